/** The mistakes, costliest first, each to be tried again. The better play is hidden until then. */

/** @import { Puzzle, Review } from "../lib/wire" */
/** @import { Verb } from "../../lib/wire" */
import { el, fill, set } from "../../lib/dom.js";
import { button } from "../../lib/fields.js";
import { chips } from "../../lib/format.js";
import { recall, remember } from "../../lib/storage.js";
import { answerButtons, pressByKey } from "../lib/answers.js";
import { faceOff } from "../lib/card-rows.js";
import { costChips, typeset } from "../lib/figures.js";

const MOST_REMEMBERED = 2000;
/** @type {Record<string, string>} */
const DID = {
  hit: "hit",
  stand: "stood",
  double: "doubled",
  split: "split",
  surrender: "surrendered",
  insure: "insured",
  decline: "declined",
};

/**
 * @param {Pick<Review, "costliest" | "mistakes_made">} review
 * @param {string} round What the page calls a round.
 */
export function puzzles({ costliest, mistakes_made: made }, round = "Round") {
  if (!costliest.length) return null;
  const solved = new Set(solvedIds());
  const tally = el("p", { class: "small muted" });
  const board = el("div", { class: "stacked puzzle", onkeydown: pressByKey });
  const entries = costliest.map((puzzle, place) =>
    el(
      "button",
      { type: "button", onclick: () => open(place).focus() },
      el("b", {}, typeset(puzzle.words)),
      el("span", { class: "bad" }, costChips(puzzle.cost)),
      el("span", { class: "small muted" }, `${round} ${chips(puzzle.round)}: ${did(puzzle)}`),
      el("span", { class: "small good solved" }, solved.has(puzzle.id) && "Solved"),
    ),
  );

  /** @param {number} place */
  function open(place) {
    const puzzle = costliest[place];
    const title = el("h3", { tabindex: -1 }, `${typeset(puzzle.words)}. What is best?`);
    const verdict = el("div", { role: "status" });
    const more = place + 1 < costliest.length;
    const next = button("Next decision", () => open(place + 1).focus(), { hidden: true });

    /** @param {Verb} verb */
    function attempt(verb) {
      const { mistake, headline, why } = puzzle.verdicts[verb];
      const kind = `mark ${mistake ? "missed" : ""}`;
      fill(verdict, el("p", { class: kind }, el("b", {}, headline), " ", why || puzzle.why));
      if (!mistake) markSolved(place);
      next.hidden = !more;
    }

    for (const entry of entries) set(entry, { "aria-current": entry === entries[place] || null });
    fill(
      board,
      title,
      faceOff(puzzle.cards, puzzle.dealer),
      el("p", { class: "small muted" }, typeset(puzzle.setting)),
      answerButtons(/** @type {Verb[]} */ (Object.keys(puzzle.verdicts)), attempt, puzzle.names),
      verdict,
      next,
    );
    return title;
  }

  /** @param {number} place */
  function markSolved(place) {
    const { id } = costliest[place];
    solved.add(id);
    remember("study.solved", [...new Set([...solvedIds(), id])].slice(-MOST_REMEMBERED));
    for (const [other, puzzle] of costliest.entries()) {
      if (puzzle.id === id) fill(/** @type {Element} */ (entries[other].lastChild), "Solved");
    }
    count();
  }

  function count() {
    const done = costliest.filter(({ id }) => solved.has(id)).length;
    const cut = made > costliest.length && ` These are the costliest of ${chips(made)}.`;
    fill(tally, `${chips(done)} of ${chips(costliest.length)} solved.`, cut);
  }

  const unsolved = costliest.findIndex(({ id }) => !solved.has(id));
  open(Math.max(0, unsolved));
  count();
  const list = el("ol", {}, ...entries.map((entry) => el("li", {}, entry)));
  return el(
    "section",
    { class: "panel", "aria-labelledby": "puzzles-title" },
    el("h2", { id: "puzzles-title" }, "Your mistakes, the costliest first: try them again"),
    tally,
    el("div", { class: "puzzles" }, board, list),
  );
}

function solvedIds() {
  return recall("study.solved", /** @type {string[]} */ ([]));
}

/** @param {Puzzle} puzzle */
function did({ played, timed_out, by_chart, names }) {
  if (timed_out) return "time ran out";
  const past = names[played] === "rescue" ? "rescued the hand" : DID[played];
  return `you ${past}${by_chart ? ", as the basic chart does" : ""}`;
}
