/** The dock under the table: the player's chips, what is being waited for, and the controls. */

/** @import { Prompt } from "../../lib/wire" */
/** @import { Controls } from "../contest.js" */
import { byId, el, fill, redraw, set } from "../../lib/dom.js";
import { chips, listed } from "../../lib/format.js";
import { isSheetOpen } from "../../lib/sheet.js";
import { contest } from "../contest.js";
import { canSitOut, isMine, onChange, seatAt, table, update } from "../state.js";
import { drawAdvice, tools } from "./advice.js";
import { bettingForm } from "./betting.js";
import { clock, drawClock } from "./clock.js";
import { askForCount } from "./count-question.js";
import { dropStaleNote } from "./note.js";
import { insuranceForm, lightButtons, playButtons, surrenderButtons } from "./playing.js";
import { placeWaitingBet } from "./rebet.js";
import { seatingControls, seatingStatus } from "./seating.js";
import { offerTip } from "./tips.js";

const dock = byId("dock");
const bankroll = el("b", { id: "chips" });
const purseTitle = el("span");
const purse = el("p", { class: "purse" }, purseTitle, bankroll);
const status = el("span", { id: "status" });
const controls = el("div", { class: "controls", tabindex: -1 });
/** If the last single click was on Rebet, the round that had been dealt before it. */
let lastRebetAfter = /** @type {number | null} */ (null);

export function showDock() {
  fill(dock, purse, el("p", { class: "status" }, status, clock), controls, tools);
  set(dock, { "data-sides": table.rules.side_bets.length > 0 });
  controls.addEventListener("click", guardDoubleClick, { capture: true });
  onChange(draw);
}

/**
 * A double click's second half would land on whatever the first half brought. Only Rebet may be
 * pressed that fast, for one seat after another before the same deal.
 * @param {MouseEvent} event
 */
function guardDoubleClick(event) {
  const pressed = /** @type {Element} */ (event.target).closest(".play, .deal");
  if (!pressed) return;
  const rebetAfter = pressed.matches("[data-rebet]") ? table.view.round : null;
  if (event.detail < 2) lastRebetAfter = rebetAfter;
  else if (rebetAfter === null || rebetAfter !== lastRebetAfter) {
    event.preventDefault();
    event.stopPropagation();
  }
}

function draw() {
  const { you } = table.view;
  purse.hidden = !you;
  fill(purseTitle, table.view.practice ? "Practice " : `${contest.purse} `);
  fill(bankroll, chips(you?.chips ?? 0));
  fill(status, statusWords());
  set(dock, { "data-asked": Boolean(you?.prompt) });
  drawControls();
  drawAdvice();
  dropStaleNote();
  askForCount();
  offerTip();
  drawClock();
  // After this drawing, since an answer starts another.
  queueMicrotask(placeWaitingBet);
}

function drawControls() {
  const { activeElement: focus, body } = document;
  const hadFocus = controls.contains(focus) || (focus === body && controls.hasChildNodes());
  const [key, make] = controlsWanted();
  const isNew = redraw(controls, key, make);
  lightButtons(controls);
  if (!isNew) return;
  // Never a button that plays: one Enter too many must not take a card.
  const next = /** @type {HTMLElement | null} */ (controls.querySelector(".betting .deal"));
  if (hadFocus && !isSheetOpen()) (next ?? controls).focus({ preventScroll: true });
  if (table.draft) update({ draft: 0 });
}

/** @returns {Controls} */
function controlsWanted() {
  const seating = (contest.controls ?? seatingControls)();
  if (seating) return seating;
  const prompt = table.view.you?.prompt;
  if (prompt?.kind === "bet")
    return [[prompt.id, canSitOut(), table.view.you?.seats], () => bettingForm(prompt)];
  if (prompt?.kind === "insurance") return [prompt.id, () => insuranceForm(prompt)];
  if (prompt?.kind === "early-surrender") return [prompt.id, surrenderButtons];
  return ["play", playButtons];
}

function statusWords() {
  const { you, seats, turn, settings } = table.view;
  if (!table.online) return "Reconnecting…";
  const seating = (contest.status ?? seatingStatus)();
  if (seating) return seating;
  if (you?.prompt) return question(you.prompt, you.seats.length > 1);
  if (table.dealing) return "";
  if (turn && !seats.some((seat) => isMine(seat) && seat.hands.length))
    return "You play next round";
  if (turn) return `${seatAt(turn.seat)?.label}’s turn`;
  const slow = new Set(seats.filter((seat) => seat.asked_to_bet).map((seat) => seat.label));
  if (slow.size) return `Waiting for ${slow.size > 2 ? `${slow.size} players` : listed([...slow])}`;
  return settings.paused ? "The host has paused the game" : "";
}

/**
 * @param {Prompt} prompt
 * @param {boolean} hasSeveral
 */
function question({ kind, seat, hand = 0, names }, hasSeveral) {
  const hands = seatAt(seat)?.hands ?? [];
  const isRescue = names?.surrender === "rescue";
  const words = {
    bet: "Place your bet",
    insurance: "Insurance?",
    "early-surrender": "Surrender now?",
    play: isRescue
      ? "Stand, or rescue?"
      : hands.length > 1
        ? `Hand ${hand + 1} of ${hands.length}`
        : "Your turn",
  }[kind];
  return hasSeveral ? `Seat ${seat}: ${words.toLowerCase()}` : words;
}
