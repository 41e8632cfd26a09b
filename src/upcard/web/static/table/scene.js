/** The views between two of the server's, one for each event. No rule of the game is applied. */

/** @import { Began, Bet, Seat, TableEvent, View } from "../lib/wire" */
import { seatAt } from "./state.js";

/**
 * The table just before these events: the old cards and chips, with whoever is here now.
 * @param {View} before
 * @param {TableEvent[]} events
 * @param {View} after
 * @returns {View}
 */
export function rewound(before, events, after) {
  const gone = before.seats.filter(({ seat }) => !seatAt(seat, after));
  const seats = [...after.seats, ...gone].map((seat) => {
    const old = seatAt(seat.seat, before);
    const was = old?.player === seat.player ? old : null;
    const { hands = [], wagers = [], next_bet = null, secret = false } = was ?? {};
    return { ...seat, hands, wagers, next_bet, secret, asked_to_bet: false };
  });
  const { dealer, shoe, scores, round } = before;
  const you = after.you && { ...after.you, prompt: null, broke: false };
  const quiet = { phase: /** @type {const} */ ("playing"), turn: null, timer: null };
  const scene = structuredClone({ ...after, ...quiet, dealer, shoe, scores, round, seats, you });
  for (const event of events) moveChips(scene, event, -1);
  return scene;
}

/**
 * @param {View} scene It is changed in place.
 * @param {TableEvent} event
 */
export function advance(scene, event) {
  moveChips(scene, event, 1);
  if (event.type === "began") return begin(scene, event);
  if (event.type === "dealt") scene.shoe.left = Math.max(0, scene.shoe.left - 1);
  if ("dealer" in event && event.dealer) scene.dealer = event.dealer;
  const seat = "seat" in event && seatAt(event.seat, scene);
  if (!seat) return;
  if ("hands" in event && event.hands) seat.hands = event.hands;
  if (event.type === "acted" && event.action === "insure") {
    seat.wagers.push(openWager("insurance", event.staked));
  } else if (event.type === "wager-settled") {
    const { name, net, line } = event;
    seat.wagers = seat.wagers.map((each) => (each.name === name ? { ...each, net, line } : each));
  }
}

/**
 * @param {View} scene
 * @param {Began} event
 */
function begin(scene, { round, bets }) {
  scene.round = round;
  scene.dealer = { cards: [], total: "", points: 0, natural: false, bust: false };
  for (const seat of scene.seats) {
    const bet = bets.find((each) => each.seat === seat.seat);
    const laid = bet ? beforeDeal(bet) : { hands: [], wagers: [] };
    Object.assign(seat, laid, { next_bet: null, secret: Boolean(bet?.secret) });
  }
}

/**
 * What lies at a seat that has bet and has no cards yet.
 * @param {Bet} bet
 * @returns {Pick<Seat, "hands" | "wagers">}
 */
export function beforeDeal({ amount, side_bets }) {
  const unsettled = { result: null, bonus: null, note: null, reason: null };
  const stakes = { stake: amount, free_stake: 0, doubled: false };
  return {
    hands: [{ cards: [], total: "", points: 0, ...stakes, ...unsettled }],
    wagers: Object.entries(side_bets).map(([name, stake]) => openWager(name, stake)),
  };
}

/**
 * @param {string} name
 * @param {number} stake
 */
function openWager(name, stake) {
  return { name, stake, net: null, line: null };
}

/**
 * @param {View} scene
 * @param {TableEvent} event
 * @param {1 | -1} direction
 */
function moveChips(scene, event, direction) {
  if (!("paid" in event || "staked" in event)) return;
  const amount = direction * ("paid" in event ? event.paid : -event.staked);
  const player = seatAt(event.seat, scene)?.player;
  for (const seat of scene.seats) {
    if (seat.player === player && seat.chips !== null) seat.chips += amount;
  }
  if (scene.you && scene.you.id === player) scene.you.chips += amount;
}
