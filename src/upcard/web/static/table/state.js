/** The table as this page shows it. Every part of the page draws itself from this. */

/** @import { Rules, View } from "../lib/wire" */
import { contest } from "./contest.js";

export const TABLE_ID = location.pathname.split("/")[2];
export const TABLE_PATH = `/tables/${TABLE_ID}`;

/** `view` and `rules` are set before anything is drawn. */
export const table = {
  rules: /** @type {Rules} */ ({}),
  /** While cards are moving, this trails the server's view. */
  view: /** @type {View} */ ({}),
  dealing: false,
  online: true,
  /** When the timer runs out, by `performance.now()`. */
  deadline: 0,
  /** The last prompt that this tab answered, so that it is not answered twice. */
  answered: 0,
  /** The chips that the player has set out, and not yet bet. */
  draft: 0,
};

/** @type {Set<() => void>} */
const drawers = new Set();

/** @param {() => void} draw */
export function onChange(draw) {
  drawers.add(draw);
}

/** @param {Partial<typeof table>} [changes] */
export function update(changes) {
  Object.assign(table, changes);
  if (table.view.id) for (const draw of drawers) draw();
}

/** The question that the player can answer at this moment. */
export function openPrompt() {
  const prompt = table.view.you?.prompt;
  return prompt && prompt.id !== table.answered ? prompt : null;
}

/** @param {number | null | undefined} number */
export function seatAt(number, view = table.view) {
  return view.seats.find(({ seat }) => seat === number);
}

/** @param {{ player: string } | undefined} who */
export function isMine(who) {
  return who !== undefined && who.player === table.view.you?.id;
}

/** Whether a round goes on without one of the player's bets: others, bots or another seat play. */
export function canSitOut() {
  return contest.canSitOut && table.view.seats.filter((seat) => seat.seated).length > 1;
}

/** Whether any other person has a seat. */
export function hasCompany() {
  return table.view.seats.some((seat) => seat.seated && !seat.bot && !isMine(seat));
}
