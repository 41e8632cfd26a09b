/** Numbers and names as people read them. */

const CHIPS = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const LIST = new Intl.ListFormat("en");

/**
 * `1,250` or `7.5`.
 * @param {number} amount
 */
export function chips(amount) {
  return CHIPS.format(amount).replace("-", "−");
}

/**
 * `+15`, `−7.5` or `0`.
 * @param {number} amount
 */
export function signed(amount) {
  return (amount > 0 ? "+" : "") + chips(amount || 0);
}

/**
 * A share as a percentage: 0.0043 is `0.43%`.
 * @param {number} share
 */
export function percent(share, digits = 2) {
  return `${(share * 100).toFixed(digits)}%`.replace("-", "−");
}

/**
 * Whom a bet favours, from its value to the player.
 * @param {number} ev
 */
export function edge(ev) {
  return `${ev > 0 ? "Player" : "House"} edge ${percent(Math.abs(ev))}`;
}

/**
 * The CSS class that colours a gain or a loss.
 * @param {number} amount
 */
export function tone(amount) {
  return amount > 0 ? "good" : amount < 0 ? "bad" : "even";
}

/**
 * `1 deck` or `6 decks`.
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${chips(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * `1st`, `2nd` or `11th`.
 * @param {number} place
 */
export function ordinal(place) {
  const isTeen = Math.floor(place / 10) % 10 === 1;
  return `${place}${(!isTeen && ["th", "st", "nd", "rd"][place % 10]) || "th"}`;
}

/** @param {string} words */
export function capital(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/**
 * `Ann, Bob, and Cy`. Isolating marks keep a right-to-left name from reordering its neighbours.
 * @param {string[]} names
 */
export function listed(names) {
  return LIST.format(names.map(isolated));
}

/**
 * A name that can stand among other words, whichever way it is written.
 * @param {string} name
 */
function isolated(name) {
  return /[\u0590-\u08ff]/.test(name) ? `\u2068${name}\u2069` : name;
}
