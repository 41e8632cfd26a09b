/** The end of a tournament: the podium, the standings, and a plot of the stacks. */

/** @import { Standing } from "../../lib/wire" */
import { icon } from "../../art/icons.js";
import { frame } from "../../lib/axes.js";
import { el, svg, unseen } from "../../lib/dom.js";
import { chips, ordinal, plural } from "../../lib/format.js";
import { isMine } from "../state.js";
import { isIn, isTieBreak, standingsTable, tournament, winnerWords } from "./standings.js";

const PODIUM_PLACES = [1, 2, 3];
/** Each seat's colour and dashes, so that the lines differ for those who cannot tell colours apart. */
const PENS = [
  ["#8fc1f0", "7 4"],
  ["#ff9d94", "2 5"],
  ["#7fe3a5", "12 4"],
  ["#d3a9f5", "8 4 1 4"],
  ["#f4efe2", "4 5"],
  ["#5fd6d6", "12 4 1 4 1 4"],
  ["#f5a9d8", "1 4"],
];
const OWN_PEN = ["var(--gold)", "none"];

export function ending() {
  const title = el("h2", {}, winnerWords());
  const steps = el("ol", { class: "podium" }, PODIUM_PLACES.map(step));
  return el(
    "div",
    { class: "ending" },
    el("div", { class: "baize" }, title, el("p", {}, lengthWords()), steps),
    el("div", { class: "panel" }, stacksPlot(), standingsTable(sample)),
  );
}

function lengthWords() {
  const { round, rounds } = tournament();
  if (round < rounds) return `It was over after ${round} of ${plural(rounds, "round")}.`;
  const extra = isTieBreak() ? ` and ${plural(round - rounds, "tie-break round")}` : "";
  return `After ${plural(rounds, "round")}${extra}`;
}

/** @param {number} place */
function step(place) {
  const holders = tournament().standings.filter((standing) => standing.place === place);
  if (!holders.length) return null;
  const names = holders.map(({ label }) => el("bdi", { title: label }, label, unseen(", ")));
  const [{ left, chips: stack }] = holders;
  const held = left ? "Gave up" : [chips(stack), unseen(" chips")];
  return el(
    "li",
    { "data-place": place },
    place === 1 && icon("scores"),
    names,
    el("div", {}, el("b", {}, ordinal(place)), " ", held),
  );
}

function stacksPlot() {
  const { standings, round } = tournament();
  const all = standings.flatMap(({ stacks }) => stacks);
  const courses = standings.map(({ label, stacks }) => {
    const [least, most] = [Math.min(...stacks), Math.max(...stacks)].map(chips);
    return `${label} held from ${least} to ${most}.`;
  });
  const picture = frame(
    `The stacks after each round. ${courses.join(" ")}`,
    { title: "Round", whole: true, span: [0, round], write: chips },
    { span: [Math.min(...all), Math.max(...all)], whole: true, write: chips },
    (x, y) =>
      standings.toReversed().map((standing) => {
        const points = standing.stacks.map((stack, after) => [x(after), y(stack)]);
        const [cx, cy] = points.at(-1) ?? [];
        const end = svg("circle", { cx, cy, r: 4, "data-out": !isIn(standing) });
        return line(standing, points.join(" "), points.length > 0 && end);
      }),
  );
  return el("figure", { class: "plot" }, el("figcaption", {}, "Stacks, round by round"), picture);
}

/**
 * A short piece of a player's line, which makes the standings the plot's legend.
 * @param {Standing} standing
 */
function sample(standing) {
  const attributes = { class: "sample", viewBox: "0 0 28 8", "aria-hidden": true };
  return svg("svg", attributes, line(standing, "1,4 27,4"));
}

/**
 * @param {Standing} standing
 * @param {string} points
 * @param {Node | false} [end]
 */
function line(standing, points, end) {
  const [ink, dashes] = isMine(standing) ? OWN_PEN : PENS[standing.seat - 1];
  const stroke = svg("polyline", { points, "stroke-dasharray": dashes });
  return svg("g", { class: "course", "--ink": ink, "data-mine": isMine(standing) }, stroke, end);
}
