/** The last rounds at this table. */

/** @import { Dealer, Hand, PastSeat, Round } from "../../lib/wire" */
import { cardElement } from "../../art/cards.js";
import { api } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { button } from "../../lib/fields.js";
import { chips, signed, tone } from "../../lib/format.js";
import { preferences } from "../preferences.js";
import { dealerTotal, outcomeTitle, wagerWords } from "../results.js";
import { isMine, TABLE_PATH, table } from "../state.js";
import { openPanel } from "./panel.js";

const ROUNDS_SHOWN = 20;

export function showHistory() {
  const list = el("div", {}, "Loading…");
  const review = el("a", { href: "/study/review" }, "Review your play");
  const failure = el("p", { class: "row notice", role: "status", hidden: true });
  const about = table.view.challenge
    ? "What was best in each deal is shown once you have finished."
    : [review, " to tell luck from mistakes."];
  const content = el("div", {}, el("p", {}, about), failure, list);
  /** The last finished round and the connection's state, when the rounds were last asked for. */
  let asked = "";

  async function load() {
    const request = asked;
    try {
      const rounds = await pastRounds(ROUNDS_SHOWN);
      if (request !== asked) return;
      failure.hidden = true;
      fill(list, rounds.length ? rounds.map(roundElement) : "No round has been played here yet.");
    } catch (error) {
      if (request !== asked) return;
      failure.hidden = false;
      fill(failure, /** @type {Error} */ (error).message, button("Try again", load));
      if (!list.children.length) fill(list);
    }
  }

  openPanel("History", content, () => {
    const finished = table.view.round - (table.view.phase === "playing" ? 1 : 0);
    const wanted = `${finished} ${table.online}`;
    if (asked && (table.dealing || wanted === asked)) return;
    asked = wanted;
    load();
  });
}

/**
 * The last finished rounds, newest first.
 * @param {number} last
 * @returns {Promise<Round[]>}
 */
export async function pastRounds(last) {
  return (await api("GET", `${TABLE_PATH}/rounds?last=${last}`)).rounds;
}

/** @param {Round} round */
function roundElement({ number, shoe, dealer, seats }) {
  return el(
    "div",
    { class: "past-round" },
    el("h3", {}, `Round ${number} `, el("small", {}, `shoe ${shoe}`)),
    el(
      "div",
      { class: "past-seat" },
      el("span", {}, "Dealer"),
      handLine(dealer, dealerTotal(dealer)),
    ),
    seats.map(seatLine),
  );
}

/** @param {PastSeat} seat */
function seatLine(seat) {
  const hands = seat.hands.map((hand) =>
    handLine(
      hand,
      (preferences.casino ? "" : `${hand.points} · `) + (hand.bonus ?? outcomeTitle(hand)),
    ),
  );
  const stakes = seat.hands.flatMap(({ stake, free_stake }) => [
    stake && chips(stake),
    free_stake && `${chips(free_stake)} free`,
  ]);
  const plays = seat.actions.map((action, at) =>
    action === "surrender" && seat.actions[at - 1] === "double" ? "rescue" : action,
  );
  const bet = `Bet ${stakes.filter(Boolean).join(" + ")}`;
  const notes = [bet, plays.join(", "), ...seat.wagers.map(wagerWords)].filter(Boolean);
  return el(
    "div",
    { class: "past-seat", "data-mine": isMine(seat) },
    el("span", {}, el("bdi", {}, seat.label)),
    el("div", {}, hands, el("small", {}, notes.join(" · "))),
    el("b", { class: tone(seat.net) }, signed(seat.net)),
  );
}

/**
 * @param {Dealer | Hand} hand
 * @param {string} words
 */
function handLine({ cards }, words) {
  return el("div", { class: "past-hand" }, cards.map(cardElement), el("span", {}, words));
}
