/** The game told aloud for a screen reader, and the signs that it is the player's turn. */

/** @import { Hand, Prompt, TableEvent } from "../lib/wire" */
import { cardName } from "../art/cards.js";
import { byId, el } from "../lib/dom.js";
import { chips, signed } from "../lib/format.js";
import { isSheetOpen } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { preferences } from "./preferences.js";
import { dealerTotal, outcomeTitle, ownResult, playName, wagerWords } from "./results.js";
import { play } from "./sound.js";
import { hasCompany, isMine, seatAt, table } from "./state.js";

const LINES_KEPT = 12;
const log = byId("narration");
const TITLE = document.title;
let lastPrompt = 0;

/** @param {TableEvent[] | null} events Null where some were missed. */
export function narrate(events) {
  const prompt = table.view.you?.prompt;
  const isNew = prompt && prompt.id !== lastPrompt;
  lastPrompt = prompt?.id ?? 0;
  say([...(events ?? []).map(eventWords), isNew && promptWords(prompt)].filter(Boolean).join(" "));
  document.title = prompt && hasCompany() ? `Your turn · ${TITLE}` : TITLE;
  // A sheet hides the dock, from a screen reader too.
  if (isNew && table.view.timer && isSheetOpen()) toast("It is your turn.");
  const result = events?.some(({ type }) => type === "finished") ? ownResult() : null;
  if (result?.net) play(result.natural ? "natural" : result.net > 0 ? "win" : "lose");
  else if (isNew && hasCompany()) play("turn");
}

/** @param {string} words */
export function say(words) {
  if (!words) return;
  log.append(el("p", {}, words));
  while (log.children.length > LINES_KEPT) log.firstChild?.remove();
}

/**
 * Other players' cards are on the felt to be read, and would take too long to speak.
 * @param {TableEvent} event
 */
function eventWords(event) {
  const seat = "seat" in event ? seatAt(event.seat) : undefined;
  const own = isMine(seat);
  switch (event.type) {
    case "dealt":
    case "revealed": {
      const does = event.type === "dealt" ? "get" : "turn over";
      if (event.seat === null) return event.card && `Dealer: ${cardName(event.card)}.`;
      return own && `You ${does}: ${cardName(event.card)}.`;
    }
    case "acted":
      return own ? `You ${playName(event)}.` : seat && `${seat.label} ${playName(event)}s.`;
    case "peeked":
      return !event.natural && "The dealer has no blackjack.";
    case "settled":
      return own && settledWords(event.hands[event.hand], event.net);
    case "wager-settled":
      return own && `${wagerWords(event)}.`;
    case "finished":
      return endWords();
    case "shuffled":
      return "The shoe is shuffled.";
    case "refilled":
      return "The discards are shuffled to finish the round.";
    case "began":
      return `Round ${event.round}.`;
  }
}

/**
 * @param {Hand} hand
 * @param {number} net
 */
function settledWords(hand, net) {
  const isSecret = !hand.stake && !hand.free_stake;
  const amount = isSecret ? "" : `, ${signed(net)}`;
  return [`${outcomeTitle(hand)}${amount}.`, hand.note].filter(Boolean).join(" ");
}

function endWords() {
  const result = ownResult();
  const total = dealerTotal(table.view.dealer);
  const dealer = total && `Dealer's total: ${total}.`;
  return result ? `${dealer} ${result.title.replace("!", "")}: ${signed(result.net)}.` : dealer;
}

/** @param {Prompt} prompt */
function promptWords({ kind, seat, hand = 0, can, names, max_insurance = 0 }) {
  const { you, dealer } = table.view;
  const where = you && you.seats.length > 1 ? ` on seat ${seat}` : "";
  if (kind === "bet" && table.view.challenge) return "The next deal is ready.";
  if (kind === "bet") return `Place your bet${where}. You have ${chips(you?.chips ?? 0)} chips.`;
  const hands = seatAt(seat)?.hands ?? [];
  const which = hands.length > 1 ? `, hand ${hand + 1} of ${hands.length}` : "";
  const plays = can.map((verb) => names?.[verb] ?? verb).join(", ");
  const showing = dealer.cards.filter(Boolean).map(cardName).join(" and the ");
  const asked = max_insurance ? `Insure for up to ${chips(max_insurance)}` : plays;
  const held = preferences.casino
    ? hands[hand]?.cards.map(cardName).join(", ")
    : hands[hand]?.total;
  const against = `${held} against the ${showing}`;
  return `Your turn${where}${which}: ${against}. ${asked}?`;
}
