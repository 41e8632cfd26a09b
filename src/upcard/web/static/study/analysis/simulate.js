/** Simulating a strategy with a count and a ramp. */

/** @import { Options } from "../../lib/wire" */
/** @import { Menus, Simulation } from "../lib/wire" */
/** @import { StepOf } from "../lib/job.js" */
import { refusalElement } from "../../lib/asking.js";
import { el, fill } from "../../lib/dom.js";
import { button } from "../../lib/fields.js";
import { chips } from "../../lib/format.js";
import { MOST_BET, takePlan } from "../lab/draft.js";
import { ownChart } from "../lib/chosen.js";
import { CHARTS, countingChoices, keptForm, NONE, numberChoices, ROUNDS } from "../lib/form.js";
import { indicesMenu } from "../lib/indices-menu.js";
import { jobBar } from "../lib/job.js";
import { MOST_CHIPS, wholeNumber } from "../lib/money.js";
import { recallInTab, rememberInTab } from "../lib/tab-storage.js";
import { simulationReport } from "./simulation.js";

/** @typedef {{ asked: string, result: Simulation, remarks: string[], cancelled?: boolean }} Run */

const RAMP =
  "A ramp is count:units, so 2:4 bets 4 units from a count of +2. Below the first count the " +
  "first bet applies, and 0 units sits out. With no count, every bet is one unit.";

/**
 * @param {HTMLElement} panel
 * @param {Menus} menus
 * @param {() => Options} rules
 * @returns {() => unknown} Follows a change of rules, or of chart.
 */
export function simulateTool(panel, menus, rules) {
  const { menu, text, value } = keptForm("study.simulation", {
    chart: "own",
    count: "hi-lo",
    indices: "illustrious-18",
    ramp: "1:1, 2:2, 3:4, 4:6, 5:8",
    rounds: "1e8",
    rounding: "floor",
    deck_estimate: "exact",
    leave_below: "",
    spots: "1",
    others: "0",
    seed: "",
    unit: "10",
    bankroll: "10,000",
    pace: "100",
  });
  const choices = countingChoices(menus);
  const chart = menu("chart", "Chart", CHARTS);
  const indices = indicesMenu(menus, (sets) => menu("indices", "Index plays", sets));
  const byCount = {
    indices: indices.label,
    ramp: text("ramp", "Bet ramp", { placeholder: "Flat", "aria-describedby": "ramp-help" }),
    rounding: menu("rounding", "True count rounding", choices.roundings),
    deck_estimate: menu("deck_estimate", "Decks left, judged as", choices.estimates),
    leave_below: text("leave_below", "Leave below a count of", { placeholder: "Never" }),
  };
  const [job, report] = [jobBar(), el("div", { class: "stacked" })];
  const outdated = el("p", { class: "notice small", hidden: true });
  outdated.append("The choices have changed since this run. Simulate again to match them.");
  let asked = "";

  /** The player's chart, unless it goes by one up card and the game by two, or the reverse. */
  function fittingChart() {
    const table = ownChart()?.table;
    const byTotals = Object.values(table ?? {}).some((row) => menus.dealer_totals[0] in row);
    return byTotals === (rules().hole_card === "exposed") ? table : undefined;
  }

  function request() {
    const names = /** @type {(keyof typeof byCount)[]} */ (Object.keys(byCount));
    const counting = value("count") ? names.map((name) => [name, value(name)]) : [];
    if (value("count")) counting.push(["indices", indices.value()]);
    const own = (value("chart") && fittingChart()) ?? null;
    const playing = { chart: own, count: value("count") };
    return {
      rules: rules(),
      strategy: { ...playing, ...Object.fromEntries(counting) },
      rounds: value("rounds"),
      seed: value("seed"),
      spots: Number(value("spots")),
      others: Number(value("others")),
      unit: value("unit"),
      bankroll: value("bankroll"),
      pace: value("pace") ?? "100",
    };
  }

  /** @param {Run} run Its choices and its bets become the Lab's plan. */
  function toLab({ asked, result }) {
    const { strategy, others, ...terms } = withMoney(JSON.parse(asked));
    const { rules, bankroll, pace = "100" } = terms;
    // Flat bets, or bets with no unit, leave the Lab to fit a ramp.
    const bets = result.money?.win_per_hour.error && strategy.ramp ? result.bets : [];
    takePlan({ rules, strategy: { ...strategy, bets }, others, bankroll, risk: "5%", pace });
    rememberInTab("study.game", rules);
    location.assign("/study/lab");
  }

  function update() {
    chart.hidden = !fittingChart();
    for (const label of Object.values(byCount)) {
      label.control?.toggleAttribute("disabled", !value("count"));
    }
    outdated.hidden = !report.firstChild || asked === JSON.stringify(request());
  }

  /** @param {Run} run */
  function show({ result, remarks }) {
    fill(report, simulationReport(result, remarks));
  }

  /** @param {Run} run */
  function conclude(run) {
    const { result, cancelled } = run;
    const stopped = cancelled && `Cancelled after ${chips(result.rounds)} rounds. `;
    const lab = button("Work on these bets in the Lab", () => toLab(run));
    job.say(el("p", { class: "verdict" }, stopped, result.verdict), lab);
  }

  async function simulate() {
    const body = request();
    /** @type {Run[]} */
    const latest = [];
    const hear = (/** @type {StepOf<Simulation>} */ { result, remarks }) => {
      if (!result) return;
      asked = JSON.stringify(body);
      latest[0] = { asked, result, remarks };
      show(latest[0]);
      update();
    };
    let ending = "";
    try {
      ending = await job.run("/study/simulation", withMoney(body), hear, simulate);
    } catch (error) {
      job.say(refusalElement(error));
    }
    if (!latest.length || !["done", "cancelled"].includes(ending)) return;
    const run = { ...latest[0], cancelled: ending === "cancelled" };
    rememberInTab("study.last-run", run);
    conclude(run);
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    simulate();
  }

  const last = recallInTab("study.last-run", /** @type {Run | null} */ (null));
  if (last) {
    asked = last.asked;
    show(last);
    conclude(last);
  }

  const more = [
    byCount.rounding,
    byCount.deck_estimate,
    byCount.leave_below,
    menu("spots", "Spots that you play", numberChoices(1, 7)),
    menu("others", "Other players", numberChoices(0, 6)),
    text("pace", "Rounds an hour", { placeholder: "100", inputmode: "numeric" }),
    text("seed", "Seed, to repeat a run", { placeholder: "Random", inputmode: "numeric" }),
  ];
  const usual = [
    chart,
    menu("count", "Count", [NONE, ...choices.counts]),
    byCount.indices,
    menu("rounds", "Rounds", ROUNDS),
    text("unit", "Chips in a unit", { inputmode: "numeric" }),
    text("bankroll", "Bankroll", { inputmode: "numeric" }),
    byCount.ramp,
  ];
  const form = el(
    "form",
    { onsubmit, oninput: update },
    el("div", { class: "fields" }, usual),
    el("p", { id: "ramp-help", class: "small muted" }, RAMP),
    el(
      "details",
      {},
      el("summary", {}, "More choices"),
      el("div", { class: "fields" }, more),
      indices.upload,
    ),
    el("button", { class: "button primary" }, "Simulate"),
  );
  fill(panel, el("div", { class: "stacked simulator" }, form, job.element, outdated, report));
  return update;
}

/**
 * A request whose typed amounts have been read. One that cannot be read throws a refusal.
 * @template {{ unit?: string | null, bankroll?: string | null }} Body
 * @param {Body} body
 */
function withMoney({ unit, bankroll, ...rest }) {
  return {
    ...rest,
    unit: unit ? wholeNumber(unit, "The chips in a unit", 1, MOST_BET) : null,
    bankroll: bankroll ? wholeNumber(bankroll, "The bankroll", 1, MOST_CHIPS) : null,
  };
}
