/** This browser as a witness: it notes commitments, cards and bets, adds seeds, and checks shoes. */

/** @import { Card, Options, Push, Sealed, ShoeRecord, TableEvent, View } from "../lib/wire" */
/** @import { RoundNotes, SeatNotes, ShoeNotes, Verdict } from "./check.js" */
import { api, isRefusal } from "../lib/api.js";
import { recall, remember } from "../lib/storage.js";
import { notesKey } from "../lib/visits.js";
import { checkShoe } from "./check.js";
import { hex } from "./sha256.js";

const PASSED_SHOES_KEPT = 30;

export class Witness {
  /**
   * The round being watched since its deal.
   * @type {{ shoe: number, round: number, position: number, dealt: Card[], seats: Record<string, SeatNotes> } | null}
   */
  #live = null;
  /** @type {Map<string, number>} Where each face-down card came in that round. */
  #faceDown = new Map();
  #lastEvent = 0;
  /** Work in flight, so that none is started twice. */
  #busy = new Set();

  /**
   * @param {string} table
   * @param {Options} options
   * @param {(shoe: number, verdict: Verdict) => void} onVerdict
   */
  constructor(table, options, onVerdict) {
    this.table = table;
    this.options = options;
    this.onVerdict = onVerdict;
  }

  /** @returns {Record<string, ShoeNotes>} By shoe number. Read anew each time: tabs share it. */
  get notes() {
    return recall(notesKey(this.table), {});
  }

  /** @param {Push} push */
  see({ events, view }) {
    // After a missed event, the places of the round's later cards are not known.
    if (this.#lastEvent !== view.last_event - events.length) this.#live = null;
    this.#lastEvent = view.last_event;
    for (const event of events) this.#follow(event);
    const hasJustEnded = events.some(({ type }) => type === "finished");
    this.#edit((notes) => this.#note(notes, view, hasJustEnded));
    const { notes } = this;
    if (takesSeeds(view) && !notes[view.next_shoe.number].seeds.length) {
      this.#once(view.next_shoe.commitment, () => this.#addRandomSeed(view.next_shoe));
    }
    const due = Object.keys(notes).filter((n) => +n < view.shoe.number && !notes[n].verdict);
    for (const number of due) this.#once(number, () => this.#check(+number));
  }

  /**
   * @param {Sealed} shoe One whose commitment is already noted.
   * @param {string} seed
   */
  async addSeed({ number, commitment }, seed) {
    await api("POST", `/tables/${this.table}/seeds`, { commitment, seed });
    this.#edit((notes) => notes[number]?.seeds.push(seed));
  }

  /** @param {Sealed} shoe */
  async #addRandomSeed(shoe) {
    await this.addSeed(shoe, hex(crypto.getRandomValues(new Uint8Array(16))));
  }

  /** @param {TableEvent} event */
  #follow(event) {
    if (event.type === "began") {
      const { shoe, round, position, bets } = event;
      const seats = bets.map(({ seat, amount, side_bets, secret }) => [
        seat,
        secret ? {} : { bet: amount, side_bets },
      ]);
      this.#live = { shoe, round, position, dealt: [], seats: Object.fromEntries(seats) };
    }
    if (!this.#live || (event.type !== "dealt" && event.type !== "revealed")) return;
    const { dealt } = this.#live;
    const hand = `${event.seat} ${event.hand}`;
    if (!event.card) this.#faceDown.set(hand, dealt.length);
    dealt[event.type === "dealt" ? dealt.length : (this.#faceDown.get(hand) ?? 0)] = event.card;
  }

  /**
   * @param {Record<string, ShoeNotes>} notes
   * @param {View} view
   * @param {boolean} hasJustEnded
   */
  #note(notes, view, hasJustEnded) {
    for (const { number, commitment } of [view.shoe, view.next_shoe]) {
      notes[number] ??= { commitment, seeds: [], rounds: {} };
    }
    if (this.#live) {
      const { shoe, round, seats, ...cards } = this.#live;
      if (notes[shoe] && !notes[shoe].verdict) {
        notes[shoe].rounds[round] = { ...notes[shoe].rounds[round], ...cards };
        noteSeats(notes[shoe].rounds[round], seats);
      }
    }
    if (view.phase === "playing") notes[view.shoe.number].rounds[view.round] ??= {};
    const round = Object.values(notes).find(({ rounds }) => rounds[view.round])?.rounds[view.round];
    const hands = [view.dealer, ...view.seats.flatMap((seat) => seat.hands)];
    if (!round) return;
    round.shown = hands.flatMap(({ cards }) => cards.filter((card) => card !== null));
    if (view.phase === "betting") round.dealerCards = view.dealer.cards.length;
    for (const { seat, player, name, net } of view.seats.filter(({ hands }) => hands.length)) {
      // A record has each name as it was when the round ended; it may change before or after.
      const atEnd = { ...(view.phase === "betting" && { net }), ...(hasJustEnded && { name }) };
      noteSeats(round, { [seat]: { player, ...atEnd } });
    }
  }

  /**
   * Check a shoe that this browser did not watch. That shows only that its record is consistent.
   * @param {number} number
   */
  async checkUnseen(number) {
    const record = await this.#fetchRecord(number);
    return this.#judge(record, { commitment: record.commitment, seeds: [], rounds: {} });
  }

  /**
   * @param {number} number
   * @returns {Promise<ShoeRecord>}
   */
  #fetchRecord(number) {
    return api("GET", `/tables/${this.table}/shoes/${number}`);
  }

  /** @param {number} number */
  async #check(number) {
    const verdict = await this.#fetchRecord(number).then(
      (record) => this.#judge(record, this.notes[number]),
      (error) => {
        if (!isRefusal(error, "not-found", "not-now", "not-allowed")) throw error;
        return { cards: 0, fault: "The server did not reveal this shoe's seed." };
      },
    );
    this.#edit((notes) => {
      notes[number].verdict ??= verdict;
      if (!notes[number].verdict.fault) notes[number].rounds = {};
      const passed = Object.keys(notes).filter((each) => notes[each].verdict?.fault === null);
      for (const old of passed.slice(0, -PASSED_SHOES_KEPT)) delete notes[old];
    });
    this.onVerdict(number, verdict);
  }

  /**
   * @param {ShoeRecord} record
   * @param {ShoeNotes} notes
   * @returns {Promise<Verdict>}
   */
  async #judge(record, notes) {
    // A shoe that was sealed before an option existed leaves it out, and has its default.
    const isOld = Object.keys(this.options).some(
      (name) => !`${record.terms}`.includes(`"${name}"`),
    );
    const defaults = isOld ? (await api("POST", "/rules", { rules: "classic" })).options : {};
    const bets = Object.values(notes.rounds).flatMap(({ seats = {} }) => Object.values(seats));
    try {
      const verdict = checkShoe(record, notes, this.options, defaults);
      return { ...verdict, bets: bets.filter(({ bet }) => bet).length };
    } catch {
      return { cards: 0, fault: "The shoe's record cannot be read." };
    }
  }

  /**
   * Work that failed for want of a server is tried again with the next news from it.
   * @param {string} name
   * @param {() => Promise<void>} work
   */
  #once(name, work) {
    if (this.#busy.has(name)) return;
    this.#busy.add(name);
    work().catch((error) => {
      if (isRefusal(error, "unreachable", "slow", "too-fast", "busy", "storage"))
        this.#busy.delete(name);
    });
  }

  /** @param {(notes: Record<string, ShoeNotes>) => unknown} change */
  #edit(change) {
    const { notes } = this;
    change(notes);
    remember(notesKey(this.table), notes);
  }
}

/**
 * Whether the viewer may add a seed. In a challenge nobody may, as all must get the same cards.
 * @param {View} view
 */
export function takesSeeds({ you, challenge }) {
  return Boolean(you?.seats.length) && !challenge;
}

/**
 * Add to what is noted of a round's seats. What was seen first is kept.
 * @param {RoundNotes} round
 * @param {Record<string, SeatNotes>} seats
 */
function noteSeats(round, seats) {
  round.seats ??= {};
  for (const [seat, facts] of Object.entries(seats)) {
    round.seats[seat] = { ...facts, ...round.seats[seat] };
  }
}
