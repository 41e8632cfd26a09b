/** Comparing a retired shoe's record with what this browser saw while it was in play. */

/** @import { Card, Options, SeatRecord, ShoeRecord } from "../lib/wire" */
import { commitmentOf, dealtOrder } from "./shuffle.js";

/**
 * @typedef {object} RoundNotes
 * @property {number} [position] How many cards had left the shoe, if the deal was watched.
 * @property {Card[]} [dealt] The cards from there on, in order; null for one never seen.
 * @property {string[]} [shown] The cards on the felt, in no order. A reload still sees these.
 * @property {number} [dealerCards] How many the dealer had in the end.
 * @property {Record<string, SeatNotes>} [seats] By seat number.
 */

/**
 * What was seen of a seat's part in a round. After a reload or a lost connection, some is missing.
 * @typedef {Partial<Pick<SeatRecord, "player" | "name" | "bet" | "side_bets" | "net">>} SeatNotes
 */

/**
 * @typedef {object} ShoeNotes
 * @property {string} commitment As first seen.
 * @property {string[]} seeds This browser's, which the server accepted.
 * @property {Record<string, RoundNotes>} rounds
 * @property {Verdict} [verdict]
 */

/** @typedef {{ fault: string | null, cards: number, bets?: number }} Verdict */

/** @type {[keyof SeatNotes, string][]} */
const FACTS = [
  ["player", "player"],
  ["name", "name"],
  ["bet", "bet"],
  ["side_bets", "side bet"],
  ["net", "payout"],
];

/**
 * @param {ShoeRecord} record
 * @param {ShoeNotes} notes
 * @param {Options} options The rules that the table showed.
 * @param {Options} [defaults] For the options that did not yet exist when the shoe was sealed.
 * @returns {Verdict}
 */
export function checkShoe(record, notes, options, defaults = {}) {
  const cards = Object.values(notes.rounds).reduce(
    (sum, { dealt = [], shown = [] }) => sum + Math.max(dealt.filter(Boolean).length, shown.length),
    0,
  );
  const fault =
    sealFault(record, notes) ??
    rulesFault({ ...defaults, ...JSON.parse(record.terms) }, options) ??
    cardFault(record, notes) ??
    betFault(record, notes);
  return { cards, fault };
}

/**
 * @param {ShoeRecord} record
 * @param {ShoeNotes} notes
 */
function sealFault(record, notes) {
  if (commitmentOf(record) !== notes.commitment) {
    return "The revealed seed does not match the commitment that this browser was shown.";
  }
  if (!notes.seeds.every((seed) => record.player_seeds.includes(seed))) {
    return "This browser's seed was left out of the shuffle.";
  }
  return null;
}

/**
 * @param {Options} sealed
 * @param {Options} shown
 */
function rulesFault(sealed, shown) {
  return isSame(sealed, shown) ? null : "The shoe was sealed for other rules than the table's.";
}

/**
 * @param {ShoeRecord} record
 * @param {ShoeNotes} notes
 */
function cardFault(record, notes) {
  const order = dealtOrder(record, notes.rounds[record.rounds[0]?.number]?.dealerCards);
  /** @type {(cards: Card[], from: number) => boolean} */
  const follows = (cards, from) => cards.every((card, at) => !card || card === order[from + at]);

  let next = JSON.parse(record.terms).burn;
  for (const { number, position, cards } of record.rounds) {
    if (position !== next) return `Cards were skipped or dealt twice before round ${number}.`;
    if (!follows(cards, position)) return `Round ${number} was not dealt in the shuffle's order.`;
    next += cards.length;
  }
  for (const [number, { position, dealt = [], shown = [] }] of Object.entries(notes.rounds)) {
    const round = record.rounds.find((each) => `${each.number}` === number);
    if (!round) return `Round ${number} is missing from the record.`;
    const agrees =
      (position ?? round.position) === round.position &&
      dealt.length <= round.cards.length &&
      follows(dealt, round.position) &&
      isAmong(shown, round.cards);
    if (!agrees) return `This browser saw other cards in round ${number} than the shuffle gives.`;
  }
  return null;
}

/**
 * The seeds fix only the cards, so the rest of a record is checked against what was seen.
 * @param {ShoeRecord} record
 * @param {ShoeNotes} notes
 */
function betFault(record, notes) {
  for (const { number, seats } of record.rounds) {
    const seen = notes.rounds[number]?.seats ?? {};
    const sawTheDeal = Object.values(seen).some(({ bet }) => bet);
    if (sawTheDeal && seats.length !== Object.keys(seen).length) {
      return `The record has other seats in round ${number} than this browser saw.`;
    }
    for (const [seat, facts] of Object.entries(seen)) {
      const told = seats.find((each) => `${each.seat}` === seat);
      for (const [key, what] of FACTS) {
        if (key in facts && !isSame(facts[key], told?.[key])) {
          return `The record has another ${what} for seat ${seat} in round ${number} than this browser saw.`;
        }
      }
    }
  }
  return null;
}

/**
 * Whether two JSON values are equal, in whatever order their keys are.
 * @param {any} one
 * @param {any} other
 * @returns {boolean}
 */
function isSame(one, other) {
  if (!(one instanceof Object && other instanceof Object)) return one === other;
  return Object.keys({ ...one, ...other }).every((key) => isSame(one[key], other[key]));
}

/**
 * @param {string[]} some
 * @param {string[]} all
 */
function isAmong(some, all) {
  /** @type {(card: string, cards: string[]) => number} */
  const copies = (card, cards) => cards.filter((other) => other === card).length;
  return some.every((card) => copies(card, some) <= copies(card, all));
}
