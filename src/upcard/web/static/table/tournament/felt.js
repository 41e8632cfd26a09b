/** What a tournament adds to the felt: the round above it, and the button and gaps on its plates. */

/** @import { Seat } from "../../lib/wire" */
/** @import { Plate } from "../contest.js" */
import { el, unseen } from "../../lib/dom.js";
import { chips } from "../../lib/format.js";
import { nameElement } from "../felt/seat.js";
import { isIn, isTieBreak, roundWords, tournament } from "./standings.js";

/** The line above the felt. */
export function stripParts() {
  const { round, rounds } = tournament();
  const warning = warningWords();
  const share = { "--done": Math.min(1, round / rounds) };
  return [
    el("p", {}, el("b", {}, roundWords())),
    el("span", { class: "rounds-played", ...share }),
    warning && el("p", { class: "warning" }, warning),
  ];
}

/** What is at stake in this round besides the chips, if anything. */
export function warningWords() {
  const { round, rounds, eliminations } = tournament();
  if (isTieBreak()) return "Most chips wins";
  if (round === rounds) return "Last round";
  if (eliminations.includes(round)) return "Lowest leaves after this round";
  const next = eliminations.find((cut) => cut > round);
  return next ? `Lowest leaves after round ${next}` : "";
}

/**
 * A name plate. Its stack is the one that the round began with, which is what a bet is sized by.
 * @param {Seat} seat
 * @returns {Plate}
 */
export function plate(seat) {
  const { standings, button } = tournament();
  const standing = standings.find(({ player }) => player === seat.player);
  if (!standing) return [seat.label, () => [nameElement(seat)]];
  const hasButton = button === seat.seat;
  const isLevel = standings.every((each) => !isIn(each) || !each.gap);
  const state = !isIn(standing) ? "out" : standing.gap ? "behind" : isLevel ? "level" : "leads";
  const gap = {
    out: "Out",
    level: "Level",
    leads: "Leads",
    behind: [chips(-standing.gap), unseen(" from the leader")],
  }[state];
  return [
    [seat.label, standing.chips, standing.gap, state, hasButton],
    () => [
      hasButton && el("span", { class: "puck", role: "img", "aria-label": "Has the button" }, "B"),
      nameElement(seat),
      el(
        "span",
        { class: "standing", "data-state": state },
        el("span", {}, chips(standing.chips), unseen(" chips,")),
        el("span", { class: "gap" }, gap),
      ),
    ],
  ];
}
