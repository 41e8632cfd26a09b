/** The table itself: the dealer, the seats, and the messages between them. */

/** @import { Layout } from "./layout.js" */
import { byId, el, fill, redraw, set, unseen } from "../../lib/dom.js";
import { contest } from "../contest.js";
import { note } from "../dock/note.js";
import { dealerTotal } from "../results.js";
import { isMine, onChange, table } from "../state.js";
import { banner, drawBanner, handNotes } from "./banner.js";
import { discardsElement, drawPiles, printElement, shoeElement } from "./furniture.js";
import { drawCards } from "./hand.js";
import { fit, hollow, rise, span } from "./layout.js";
import { drawSeat, seatElement } from "./seat.js";
import { arrangeBubbles } from "./speech.js";

const DEALER_CARD_SHOWN = 0.5;
const felt = byId("felt");
const dealerCards = el("div", { class: "cards", "--step": DEALER_CARD_SHOWN });
const dealerBadge = el("div", { class: "total" });
const dealer = el("div", { class: "dealer", role: "group", "aria-label": "Dealer" });
const shoe = shoeElement();
const discards = discardsElement();
const row = el("div", { class: "seats" });
const frontRow = el("div", { class: "front" });
const surface = el("div", { class: "surface" });
/** @type {HTMLElement[]} */
let seats = [];
/** The seat that a small screen brings to the front, or 0. */
let front = 0;

/** @param {(seat: number) => void} chooseSeat */
export function showFelt(chooseSeat) {
  const count = table.rules.options.seats;
  seats = Array.from({ length: count }, (_, at) => seatElement(at + 1, chooseSeat));
  for (const [at, seat] of seats.entries()) set(seat, { "--rise": rise(at, count) });
  fill(dealer, dealerBadge, dealerCards);
  fill(row, seats);
  const messages = el("div", { class: "messages" }, handNotes, note);
  fill(surface, discards, dealer, shoe, printElement(table.rules), banner, messages, row, frontRow);
  fill(felt, el("div", { class: "cloth" }), el("div", { class: "rack" }), surface);
  onChange(draw);
  new ResizeObserver(refit).observe(byId("stage"));
  new MutationObserver(refit).observe(messages, {
    childList: true,
    subtree: true,
    attributeFilter: ["hidden"],
  });
}

function draw() {
  const { view } = table;
  set(felt, {
    "data-alone": view.round > 0 && view.seats.length === 1 && isMine(view.seats[0]),
    "data-undealt": view.round === 0,
    "aria-busy": table.dealing,
  });
  set(dealer, { "--span": span([view.dealer], DEALER_CARD_SHOWN) });
  drawCards(dealerCards, view.dealer.cards);
  const total = dealerTotal(view.dealer);
  redraw(dealerBadge, total, () => total && el("span", {}, unseen("Total "), total));
  drawPiles(shoe, discards, view.shoe);
  for (const [at, element] of seats.entries()) drawSeat(element, at + 1);
  drawBanner();
  front = frontSeat();
  refit();
}

function refit() {
  if (!table.view.id) return;
  const { round, seats: taken } = table.view;
  fit(surface, [round, taken.length, front], arrange);
  arrangeBubbles();
}

/** @param {Layout} layout */
function arrange(layout) {
  const wanted = (layout !== "arc" && seats[front - 1]) || null;
  // The keyboard must be able to reach what scrolls.
  set(row, { tabindex: layout === "scrolling" ? 0 : null });
  if (frontRow.firstChild !== wanted) {
    fill(row, seats);
    fill(frontRow, wanted);
  }
  if (layout === "arc") set(surface, { "--hollow": `${hollow(row, seats)}px` });
}

/** The player's own seat that is being asked or, for a spectator, whichever is. */
function frontSeat() {
  const { you, turn, seats: taken } = table.view;
  const wanted = contest.isPlaying() && taken.some(isMine) ? taken.filter(isMine) : taken;
  const choices = [you?.prompt?.seat, turn?.seat, front, wanted[0]?.seat];
  return choices.find((number) => wanted.some(({ seat }) => seat === number)) ?? 0;
}
