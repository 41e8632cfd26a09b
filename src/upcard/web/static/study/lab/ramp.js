/** The ramp, as a row for each count in which to set the bet and the hands. */

/** @import { BetStep, CountShare } from "../lib/wire" */
import { el, fill, set, unseen } from "../../lib/dom.js";
import { button } from "../../lib/fields.js";
import { percent, signed, tone } from "../../lib/format.js";
import { toast } from "../../lib/toast.js";
import { gain } from "../lib/figures.js";
import { PLAIN } from "../lib/form.js";
import { wholeNumber } from "../lib/money.js";
import { form, keep, kept, MOST_BET } from "./draft.js";

/** @param {() => unknown} edited */
export function rampEditor(edited) {
  const [heading, body] = [el("th", { scope: "col" }, "Count"), el("tbody")];
  const fold = button("Show each low count", unfold, { kind: "quiet", "aria-pressed": false });
  const headings = ["Edge, share", "Bet", "Hands"].map((title) =>
    el("th", { scope: "col" }, title),
  );
  const caption = el("caption", { class: "visually-hidden" }, "The bet at each count");
  const head = el("thead", {}, el("tr", {}, heading, headings));
  const element = el("div", { hidden: true });
  fill(element, fold, el("table", { class: "data ramp" }, caption, head, body));
  let [counts, unfolded] = [/** @type {CountShare[]} */ ([]), false];
  let rows = /** @type {ReturnType<typeof betRow>[]} */ ([]);

  function unfold() {
    unfolded = !unfolded;
    set(fold, { "aria-pressed": unfolded });
    draw();
  }

  function read() {
    keep({ bets: merged(rows.map((row) => row.step)) });
    scale();
    edited();
  }

  function scale() {
    const most = Math.max(1, ...rows.map(({ step }) => step.chips * step.hands));
    for (const { element, step } of rows)
      set(element, { "--bet": (step.chips * step.hands) / most });
  }

  /** Rows are kept while their counts are the same, so that typing and the focus survive. */
  function draw() {
    const shown = shownCounts(counts, unfolded);
    if (`${shown.map(({ count }) => count)}` !== `${rows.map(({ step }) => step.count)}`) {
      rows = shown.map(({ count }, place) => betRow(count, reach(shown, place), read));
      fill(body, ...rows.map((row) => row.element));
    }
    for (const [place, row] of rows.entries()) row.show(shown[place], betAt(shown[place].count));
    scale();
  }

  return {
    element,
    /**
     * Show the plan's bets, beside what a run found at each count.
     * @param {CountShare[]} found
     * @param {string} name
     */
    show(found = counts, name = heading.textContent) {
      counts = found;
      element.hidden = !counts.length || !kept.bets.length;
      fill(heading, name);
      if (!element.hidden) draw();
    },
  };
}

/**
 * @param {number} count
 * @param {string} beyond
 * @param {() => unknown} edited
 */
function betRow(count, beyond, edited) {
  const at = `at ${signed(count)} ${beyond}`.trim();
  const step = { count, chips: 0, hands: 1 };
  const about = { ...PLAIN, inputmode: "numeric", placeholder: "Out", "aria-label": `Bet ${at}` };
  const input = el("input", { ...about, oninput: typed, onblur: write, onkeydown });
  const hands = button("×2", () => change({ hands: step.hands > 1 ? 1 : 2 }));
  const found = el("td");
  input.addEventListener("focus", () => input.select());

  /** What is no bet is marked and explained, and the last bet stands. */
  function typed() {
    try {
      step.chips = wholeNumber(input.value.trim() || "0", "A bet", 0, MOST_BET);
      set(input, { "aria-invalid": null });
      set(hands, { disabled: !step.chips });
      edited();
    } catch (error) {
      set(input, { "aria-invalid": true });
      if (error instanceof Error) toast(error.message);
    }
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    change({ chips: nextBet(step.chips, way) });
  }

  /** @param {Partial<BetStep>} changes */
  function change(changes) {
    Object.assign(step, changes);
    write();
    edited();
  }

  function write() {
    input.value = `${step.chips || ""}`;
    set(input, { "aria-invalid": null });
    // A ramp that came from the simulator may play more than two hands.
    const times = `×${Math.max(2, step.hands)}`;
    fill(hands, times);
    set(hands, {
      "aria-label": `${times} hands ${at}`,
      "aria-pressed": step.hands > 1,
      disabled: !step.chips,
    });
  }

  const nudge = (/** @type {string} */ sign, /** @type {number} */ way, verb = "") =>
    button(sign, () => change({ chips: nextBet(step.chips, way) }), {
      "aria-label": `${verb} the bet ${at}`,
      tabindex: -1,
    });
  const stepper = [nudge("−", -1, "Lower"), input, nudge("+", 1, "Raise")];
  const element = el(
    "tr",
    {},
    el("th", { scope: "row" }, el("b", {}, signed(count)), " ", el("span", {}, beyond)),
    found,
    el("td", {}, el("div", { class: "stepper" }, stepper)),
    el("td", {}, hands),
  );
  return {
    element,
    step,
    /**
     * @param {CountShare} share
     * @param {BetStep} bet
     */
    show({ advantage, frequency }, { chips, hands }) {
      const often = el("span", { class: "muted" }, percent(frequency, 1), unseen(" of rounds"));
      fill(found, el("span", { class: tone(advantage) }, gain(advantage)), " ", often);
      const same = chips === step.chips && hands === step.hands;
      Object.assign(step, { chips, hands });
      if (!same || document.activeElement !== input) write();
    },
  };
}

/**
 * One chip more or less, or five of them for a large bet. Below the minimum is sitting out.
 * @param {number} bet
 * @param {number} way
 */
function nextBet(bet, way) {
  const [least, most, given] = /** @type {const} */ (["min_bet", "max_bet", "chip"]).map((name) =>
    Number(form.value(name)?.replace(/\D/g, "")),
  );
  const chip = given || (least % 5 ? 1 : 5);
  const size = bet + way > 10 * Math.max(chip, least / 2) ? 5 * chip : chip;
  const next = (way > 0 ? Math.floor(bet / size) + 1 : Math.ceil(bet / size) - 1) * size;
  if (way > 0) return Math.min(Math.max(next, least || 1), most || MOST_BET);
  return bet > least ? Math.max(next, least) : 0;
}

/**
 * The words for the other counts that a row stands for.
 * @param {CountShare[]} shown
 * @param {number} place
 */
function reach(shown, place) {
  const next = shown[place + 1];
  if (!place) return next ? "or less" : "or any";
  if (!next) return "or more";
  return next.count > shown[place].count + 1 ? `to ${signed(next.count - 1)}` : "";
}

/** @param {number} count */
function betAt(count) {
  return kept.bets.findLast((step) => step.count <= count) ?? kept.bets[0];
}

/**
 * The steps at which the bet changes, after one for all the counts below the first change.
 * @param {BetStep[]} steps
 */
function merged(steps) {
  const plain = steps.map((step) => ({ ...step, hands: step.chips ? step.hands : 1 }));
  const changes = plain.slice(1).filter(({ chips, hands }, place) => {
    return chips !== plain[place].chips || hands !== plain[place].hands;
  });
  return [{ ...plain[0], count: (changes[0]?.count ?? 1) - 1 }, ...changes];
}

/**
 * The rows to show. Folded, the low counts that lose and have one bet share the first.
 * @param {CountShare[]} counts
 * @param {boolean} unfolded
 */
function shownCounts(counts, unfolded) {
  const firstChange = kept.bets[1]?.count ?? Number.POSITIVE_INFINITY;
  // The lowest counts are rare, so one of them may seem to win by chance.
  const lastLoss = counts.findLast(({ advantage }) => advantage < 0)?.count ?? 0;
  const low = counts.filter(({ count }) => count < firstChange && count <= lastLoss);
  if (unfolded || low.length < 2 || low.length === counts.length) return counts;
  const frequency = low.reduce((sum, row) => sum + row.frequency, 0);
  const won = low.reduce((sum, row) => sum + row.frequency * row.advantage, 0);
  const first = { count: low[low.length - 1].count, frequency, advantage: won / frequency };
  return [first, ...counts.slice(low.length)];
}
