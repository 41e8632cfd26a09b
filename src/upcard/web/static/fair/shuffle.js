/** The commitment and the order of a shoe, worked out again as docs/fairness.md describes. */

/** @import { ShoeRecord } from "../lib/wire" */
import { hex, hmac, sha256, utf8 } from "./sha256.js";

const METHOD = "upcard-shuffle-1";
/** A challenge's: the same shuffle, with the dealer's cards drawn from its far end. */
const TWO_ENDED_METHOD = "upcard-two-ended-1";
const WORD = 2 ** 32;
/** One suit's cards, for each value of the option `pack`. */
const SUITS = { standard: "A23456789TJQK", spanish: "A23456789JQK" };

/** @param {string[]} parts */
function joined(parts) {
  return utf8(parts.map((part) => `${utf8(part).length}:${part}`).join(""));
}

/** @param {ShoeRecord} record */
export function commitmentOf({ method, table, shoe, terms, seed }) {
  const named = method === TWO_ENDED_METHOD ? method : METHOD;
  return hex(sha256(joined([named, table, `${shoe}`, terms, seed])));
}

/**
 * The cards in the order dealt. A two-ended shoe deals one round to one seat: the player's and the
 * dealer's first cards in turn, then the rest of the player's, then the rest of the dealer's.
 * @param {ShoeRecord} record
 * @param {number} [dealerCards] How many the dealer had in the end, if that was seen.
 */
export function dealtOrder(record, dealerCards) {
  const order = orderOf(record);
  if (record.method !== TWO_ENDED_METHOD) return order;
  const [{ cards }] = record.rounds;
  const far = [...order].reverse();
  const early = ["peek", "exposed"].includes(JSON.parse(record.terms).hole_card) ? 2 : 1;
  /** @param {number} count The dealer's cards. */
  const dealtWith = (count) => [
    order[0],
    far[0],
    order[1],
    ...far.slice(1, early),
    ...order.slice(2, cards.length - count),
    ...far.slice(early, count),
  ];
  const counts = dealerCards ? [dealerCards] : cards.slice(3).map((_, at) => 2 + at);
  return counts.map(dealtWith).find((dealt) => `${dealt}` === `${cards}`) ?? [];
}

/**
 * Every card in the order that it left the shoe: the burn first, and past the end any refills.
 * @param {ShoeRecord} record
 */
export function orderOf(record) {
  const key = hmac(utf8(record.seed), joined(record.player_seeds));
  /** @type {{ decks: number, pack?: keyof typeof SUITS }} The first release had no `pack`. */
  const { decks, pack = "standard" } = JSON.parse(record.terms);
  const deck = [..."SHDC"].flatMap((suit) => [...SUITS[pack]].map((face) => face + suit));
  const order = shuffled(Array(decks).fill(deck).flat(), key, 0);
  const last = record.rounds.at(-1);
  for (let refill = 1; last && order.length < last.position + last.cards.length; refill++) {
    const discards = refill === 1 ? order.slice(0, last.position) : [];
    order.push(...shuffled(discards.length ? discards : deck, key, refill));
  }
  return order;
}

/**
 * @param {string[]} cards
 * @param {Uint8Array} key
 * @param {number} number
 */
function shuffled(cards, key, number) {
  const order = [...cards];
  const stream = words(key, number);
  for (let last = order.length - 1; last > 0; last--) {
    const limit = WORD - (WORD % (last + 1));
    let word = stream.next().value;
    while (word >= limit) word = stream.next().value;
    const other = word % (last + 1);
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}

/**
 * @param {Uint8Array} key
 * @param {number} number
 * @returns {Generator<number, never>}
 */
function* words(key, number) {
  for (let block = 0; ; block++) {
    const bytes = new DataView(hmac(key, utf8(`${number}:${block}`)).buffer);
    for (let at = 0; at < bytes.byteLength; at += 4) yield bytes.getUint32(at);
  }
}
