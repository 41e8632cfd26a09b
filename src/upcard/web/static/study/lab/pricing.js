/** Keeping the figures true to the plan: at once where the last run serves, else by a new run. */

/** @import { Options } from "../../lib/wire" */
/** @import { About, LabRun, PlanFigures } from "../lib/wire" */
/** @import { StepOf } from "../lib/job.js" */
import { isRefusal } from "../../lib/api.js";
import { following, refusalElement, remarkElements, solve } from "../../lib/asking.js";
import { el, fill, redraw } from "../../lib/dom.js";
import { button } from "../../lib/fields.js";
import { chips } from "../../lib/format.js";
import { jobBar } from "../lib/job.js";
import { moneyFigures } from "../lib/money.js";
import { recallInTab, rememberInTab } from "../lib/tab-storage.js";
import { fitTerms, form, keep, kept, planFor } from "./draft.js";

/** @typedef {ReturnType<typeof runTerms>} Terms */
/** @typedef {LabRun & { terms: Terms, remarks: string[], whole: boolean }} Run */
/** @typedef {PlanFigures & About & { run: Run, fitted: boolean }} Priced */

/** So that a burst of changes starts one run. */
const PAUSE_MS = 250;
const LOST_AGAIN_MS = 120_000;
const WITH_COVER = "The ramp was fitted without cover, so a new run prices it with cover.";

/**
 * All that a run depends on, under the words for a change to it.
 * @param {Options} rules
 */
function runTerms(rules) {
  const { strategy: s, others } = planFor(rules);
  const hands = [form.value("hands"), form.value("fit_hands"), ...kept.bets.map((b) => b.hands)];
  return {
    "Another game": { ...rules, min_bet: 0, max_bet: 0 },
    "Another count": [s.count, s.side_count, s.rounding, s.deck_estimate],
    "A change of indices": s.indices,
    "A change in wonging": [s.enter_at, s.leave_below, s.table_change],
    "A change of cover": [s.max_rise, s.max_fall],
    "A change in mistakes": [s.play_errors, s.count_errors, s.deck_error],
    "A change of company": others,
    "A change of hands": Math.max(...hands.map(Number)),
    "With cover, a change of bets": hasCover() ? s.bets : null,
    "Another length or seed": [form.value("rounds"), form.value("seed")],
  };
}

function hasCover() {
  return Boolean(form.value("max_rise") ?? form.value("max_fall"));
}

/**
 * @param {HTMLElement} bar Gets the four figures, and a run's progress.
 * @param {() => Options} rules
 * @param {(priced: Priced) => unknown} show Shows all the rest.
 */
export function pricing(bar, rules, show) {
  const figures = el("div", { class: "money", role: "status" }, moneyFigures(null));
  const [job, why] = [jobBar(), el("p", { class: "why small", role: "status" })];
  const offLimits = el("div", { class: "off-limits", role: "status" });
  let run = recallInTab("study.lab-run", /** @type {Run | null} */ (null));
  /** The terms of the latest run, which may have no result yet. */
  let started = run?.terms;
  let lostAt = -Infinity;
  let [fitting, pause, runs] = [!kept.bets.length, 0, 0];

  /** @param {HTMLElement} refusal */
  function refuse(refusal) {
    figures.dataset.state = "unknown";
    fill(figures, refusal);
  }

  const reprice = following(figures, price, (priced) => priced && take(priced), refuse);

  /** @returns {Promise<Priced | null>} */
  async function price() {
    if (!run) return null;
    const [used, fit] = [run, fitting ? fitTerms() : null];
    try {
      const body = { run: used.key, plan: planFor(rules()), fit };
      return { ...(await solve("/study/lab/figures", body)), run: used, fitted: fit !== null };
    } catch (error) {
      if (!isRefusal(error, "run-gone")) throw error;
      if (run !== used) return null;
      // A site that loses one run after another would otherwise simulate for ever.
      if (performance.now() < lostAt + LOST_AGAIN_MS) throw error;
      lostAt = performance.now();
      restart("The server no longer has the last run, so here is a new one.");
      return null;
    }
  }

  /** @param {Priced} priced */
  function take(priced) {
    if (priced.run !== run || priced.fitted !== fitting) return;
    if (priced.fitted) keep({ bets: priced.bets });
    // Bets that were fitted to a first look are fitted again to the whole run.
    fitting &&= !run.whole && !hasCover();
    figures.dataset.state = "known";
    fill(figures, moneyFigures(priced.money));
    redraw(offLimits, priced.off_limits, () => remarkElements(priced.off_limits));
    show(priced);
    if (priced.fitted && hasCover()) restart(WITH_COVER);
  }

  /** Follow any edit. */
  function update() {
    try {
      const before = Object.values(started ?? {});
      const [change] =
        Object.entries(runTerms(rules())).find(
          ([, term], place) => JSON.stringify(term) !== JSON.stringify(before[place]),
        ) ?? [];
      if (change) restart(started ? `${change} needs a new run.` : "Simulating your game.");
      else reprice();
    } catch (error) {
      refuse(refusalElement(error));
    }
  }

  /** @param {string} reason */
  function restart(reason) {
    const [terms, plan] = [runTerms(rules()), planFor(rules())];
    [started, run] = [terms, null];
    const mine = ++runs;
    if (figures.dataset.state === "unknown") fill(figures, moneyFigures(null));
    else figures.dataset.state = "outdated";
    fill(why, reason);
    clearTimeout(pause);
    pause = setTimeout(async () => {
      const [rounds, seed] = terms["Another length or seed"];
      const body = { plan, hands: terms["A change of hands"], rounds, seed };
      const hear = (/** @type {StepOf<LabRun>} */ { result, remarks, done, total }) => {
        if (!result || mine !== runs) return;
        run = { ...result, terms, remarks, whole: done === total };
        if (run.whole) rememberInTab("study.lab-run", run);
        else fill(why, `${reason} These are its first ${chips(done)} rounds.`);
        reprice();
      };
      const ending = await job.run("/study/lab/run", body, hear, again);
      if (mine === runs) conclude(ending);
    }, PAUSE_MS);
  }

  function again() {
    started = undefined;
    update();
  }

  /** @param {import("../lib/job.js").Ending} ending */
  function conclude(ending) {
    fill(why);
    if (ending === "cancelled") job.say(button("Run again", again));
    if (run) {
      // What has been played is all that there will be, so one more fit is the last.
      run.whole = true;
      if (ending !== "done") reprice();
      return;
    }
    // Any edit may cure a refusal, so the next one tries again.
    started = undefined;
    figures.dataset.state = "unknown";
    fill(figures, moneyFigures(null));
  }

  fill(bar, figures, why, job.element, offLimits);
  return {
    update,
    /** @param {boolean} on Whether the best bets are to replace the plan's. */
    fit(on) {
      fitting = on;
      update();
    },
  };
}
