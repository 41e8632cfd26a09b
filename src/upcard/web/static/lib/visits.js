/** The tables that this browser has opened. The server does not know those that it only watched. */

import { forget, recall, remember } from "./storage.js";

const MOST_KEPT = 50;

/** @returns {{ id: string, game: string, at: number, unlisted?: boolean }[]} Newest first. */
export function visits() {
  return recall("visits", []);
}

/**
 * Note a visit, and drop all that is kept about tables that fall off the list.
 * @param {string} id
 * @param {string} game
 * @param {boolean} [unlisted] Whether the lobby leaves it out of its list of tables.
 */
export function noteVisit(id, game, unlisted) {
  const all = [
    { id, game, at: Date.now(), unlisted },
    ...visits().filter((visit) => visit.id !== id),
  ];
  for (const old of all.slice(MOST_KEPT)) forget(notesKey(old.id));
  remember("visits", all.slice(0, MOST_KEPT));
}

/**
 * Where this browser's notes on a table's shoes are kept.
 * @param {string} id
 */
export function notesKey(id) {
  return `shoes.${id}`;
}
