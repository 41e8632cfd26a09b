/** A seat: its hands side by side, its other bets, and its player's name. */

/** @import { Hand, Seat, Wager } from "../../lib/wire" */
import { icon } from "../../art/icons.js";
import { el, redraw, set, unseen } from "../../lib/dom.js";
import { chips, signed, tone } from "../../lib/format.js";
import { contest } from "../contest.js";
import { netOf, wagerWords } from "../results.js";
import { beforeDeal } from "../scene.js";
import { isMine, seatAt, table } from "../state.js";
import { CARD_SHOWN, drawHand, handElement } from "./hand.js";
import { span } from "./layout.js";

/**
 * @param {number} number
 * @param {(seat: number) => void} choose What a click on the free seat does.
 */
export function seatElement(number, choose) {
  const free = el(
    "button",
    { class: "vacancy", "aria-label": `Seat ${number} is free`, onclick: () => choose(number) },
    icon("hit"),
  );
  const nameplate = el("div", { class: "nameplate" }, el("div", { class: "plate" }));
  const foot = el("div", { class: "foot" }, el("div", { class: "wagers" }), nameplate);
  return el(
    "div",
    { class: "seat", "data-seat": number },
    el("div", { class: "hands" }),
    foot,
    free,
  );
}

/**
 * What lies before a seat. The last round's cards stay until a new bet takes their place.
 * @param {Seat} seat
 * @returns {{ hands: Hand[], wagers: Wager[] }}
 */
function laidOut(seat) {
  const { you } = table.view;
  const draft = you?.prompt?.kind === "bet" && you.prompt.seat === seat.seat ? table.draft : 0;
  const stake = seat.next_bet?.amount ?? draft;
  if (seat.hands.length && !stake && !seat.next_bet) return seat;
  return beforeDeal({ amount: stake, side_bets: seat.next_bet?.side_bets ?? {} });
}

/**
 * @param {HTMLElement} element
 * @param {number} number
 */
export function drawSeat(element, number) {
  const { turn, you } = table.view;
  const seat = seatAt(number);
  const { hands = [], wagers = [] } = seat ? laidOut(seat) : {};
  const [handsRow, foot, vacancy] = /** @type {HTMLElement[]} */ ([...element.children]);
  const [wagersRow, nameplate] = foot.children;
  const isAsked = isMine(seat) ? you?.prompt?.seat === number : seat?.asked_to_bet;
  set(element, {
    role: seat && "group",
    "aria-label": seat && `Seat ${number}: ${seat.label}${isMine(seat) ? " (you)" : ""}`,
    "data-mine": isMine(seat),
    "data-asked": turn?.seat === number || Boolean(isAsked),
    "data-split": hands.length > 1,
    "--hands": Math.max(1, hands.length),
    "--span": span(hands, CARD_SHOWN) || 1,
  });
  vacancy.hidden = Boolean(seat);
  handsRow.hidden = foot.hidden = !seat;
  while (handsRow.children.length > hands.length) handsRow.lastChild?.remove();
  for (const [at, hand] of hands.entries()) {
    const holder = handsRow.children[at] ?? handsRow.appendChild(handElement());
    const inTurn = turn?.seat === number && turn.hand === at;
    drawHand(/** @type {HTMLElement} */ (holder), hand, inTurn, secretWords(seat));
  }
  redraw(wagersRow, wagers, () => [...wagers.map(wagerElement), wagersInBrief(wagers)]);
  if (seat) redraw(nameplate.children[0], ...(contest.plate ?? plate)(seat));
  else redraw(nameplate.children[0], null, () => null);
}

/** @param {Seat | undefined} seat */
function secretWords(seat) {
  if (!seat?.secret) return "";
  const own = isMine(seat) && table.view.you?.secret_bet;
  return own ? `Secret ${chips(own)}` : "Secret";
}

/** @param {Wager} wager */
function wagerElement(wager) {
  const line = wager.line && el("i", {}, ` ${wager.line}`);
  return el("p", { class: `wager ${tone(wager.net ?? 0)}` }, wagerWords(wager), line);
}

/**
 * All of a seat's side bets and insurance as one figure, for where the seat is drawn small.
 * @param {Wager[]} wagers
 */
function wagersInBrief(wagers) {
  if (!wagers.length) return null;
  const open = wagers.filter(({ net }) => net === null).reduce((sum, { stake }) => sum + stake, 0);
  const net = open ? 0 : netOf(wagers);
  const title = wagers.every(({ name }) => name === "insurance") ? "Ins." : "Side";
  const attributes = { class: `in-brief ${tone(net)}`, "aria-hidden": true };
  const isSecret = wagers.some(({ stake }) => !stake);
  return el("p", attributes, `${title} ${isSecret ? "?" : open ? chips(open) : signed(net)}`);
}

/**
 * @param {Seat} seat
 * @returns {import("../contest.js").Plate}
 */
function plate(seat) {
  const { label, chips: held, next_player } = seat;
  const absence = next_player ? `Next: ${next_player.label}` : "Has left";
  const parts = () => [
    el("span", { class: "number", "aria-hidden": true }, seat.seat),
    nameElement(seat),
    el("span", { class: "held" }, held === null ? absence : [chips(held), unseen(" chips")]),
  ];
  return [[label, held, absence], parts];
}

/**
 * A long name is cut short, but not the mark that tells it from its namesake.
 * @param {Seat} seat
 */
export function nameElement({ name, label }) {
  const mark = label.slice(name.length);
  return el("b", { title: label }, el("bdi", {}, name), mark && el("span", {}, mark));
}
