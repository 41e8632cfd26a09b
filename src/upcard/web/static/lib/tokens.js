/**
 * This browser's tokens. One that the server does not know is set aside and never discarded,
 * because the server may only be running on other data for now.
 */

/** @import { Browser } from "./wire" */
import { recall, remember } from "./storage.js";

const MOST_KEPT = 50;
/** @type {Set<string>} */
let unknown = new Set();

/** The token to play with, if there is one that the server has not disowned. */
export function token() {
  const current = recall("token", /** @type {string | null} */ (null));
  return current && !unknown.has(current) ? current : null;
}

/** @returns {string[]} Every token, the current one first. */
export function allTokens() {
  const stored = [recall("token", null), recall("tokens", [])].flat();
  const tokens = stored.filter((each) => typeof each === "string");
  return [...new Set(tokens)].slice(0, MOST_KEPT);
}

/** @param {string} chosen The token to play with from now on. The last one is kept too. */
export function chooseToken(chosen) {
  remember("tokens", [...new Set([chosen, ...allTokens()])]);
  remember("token", chosen);
}

/** @param {string[]} tokens Those not to play with, until the server next says that it knows them. */
export function setAside(tokens) {
  for (const each of tokens) unknown.add(each);
}

/**
 * Take in what the server says of the tokens, with any that only its cookie still had.
 * @param {Browser} news
 * @param {string[]} discarded Those of a player who has asked to be forgotten.
 */
export function learnTokens({ tokens, players }, discarded) {
  const known = new Set(players.map((player) => player.token));
  unknown = new Set([...tokens.filter((each) => !known.has(each)), ...discarded]);
  // Another tab may have added one meanwhile.
  const all = [...new Set([...allTokens(), ...tokens])].filter((each) => !discarded.includes(each));
  if (!all.length && !discarded.length) return;
  remember("tokens", all);
  remember("token", all.find((each) => !unknown.has(each)) ?? all[0] ?? null);
}
