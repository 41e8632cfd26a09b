/** What the lobby and a challenge's page both say of a challenge, and how one is begun. */

/** @import { ListedChallenge } from "./wire" */
import { api } from "./api.js";
import { plural } from "./format.js";
import { gameTitle } from "./rules-form.js";

const DAY = new Intl.DateTimeFormat("en", { dateStyle: "long", timeZone: "UTC" });

/** @param {ListedChallenge} challenge */
export function challengeTitle({ day }) {
  return day ? `Challenge of ${DAY.format(new Date(day))}` : "Challenge";
}

/**
 * `20 deals of Vegas Strip`.
 * @param {ListedChallenge} challenge
 */
export function dealsWords({ rounds, rules }) {
  return `${plural(rounds, "deal")} of ${gameTitle(rules)}`;
}

/**
 * Begin this browser's player's attempt, or find it again, and give its table's address.
 * @param {string} id
 */
export async function attemptPage(id) {
  return `/t/${(await api("POST", `/challenges/${id}/attempts`)).table}`;
}
