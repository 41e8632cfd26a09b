/** What is said at a seat. It lies over the name plates, so it hides no card and moves none. */

import { byId, el, set } from "../../lib/dom.js";
import { seatAt } from "../state.js";

const CALL_MS = 1100;
const CHAT_MS = 4000;
const MS_A_LETTER = 40;
const SHORT_LETTERS = 8;
const MARGIN_PX = 4;

/**
 * Show a chat message at a seat, for long enough to read it.
 * @param {number} seat
 * @param {string} text
 */
export function speak(seat, text) {
  // On a phone a long bubble spreads over several plates, so it says whose it is.
  const speaker = text.length > SHORT_LETTERS && seatAt(seat)?.label;
  const said = [speaker && el("b", {}, el("bdi", {}, speaker), ": "), el("bdi", {}, text)];
  show(seat, "bubble", said, CHAT_MS + MS_A_LETTER * text.length);
}

/**
 * Show for a moment the play that was made at a seat.
 * @param {number} seat
 * @param {string} play
 */
export function callOut(seat, play) {
  show(seat, "call", [play], CALL_MS);
}

/**
 * @param {number} seat
 * @param {"bubble" | "call"} kind
 * @param {import("../../lib/dom.js").Child[]} content
 * @param {number} ms
 */
function show(seat, kind, content, ms) {
  // The chat panel and the narrator already tell a screen reader.
  const bubble = el("p", { class: kind, "aria-hidden": true }, el("span", {}, content));
  byId("felt").querySelector(`[data-seat="${seat}"] .nameplate`)?.append(bubble);
  setTimeout(() => bubble.remove(), ms);
  arrangeBubbles();
  for (const older of byId("felt").querySelectorAll(`.${kind}`)) {
    const isInTheWay = older.parentNode === bubble.parentNode || overlap(older, bubble);
    if (older !== bubble && isInTheWay) older.remove();
  }
}

/** Move each bubble sideways until all of it is on the table. */
export function arrangeBubbles() {
  const { left, right } = byId("felt").getBoundingClientRect();
  for (const bubble of byId("felt").querySelectorAll("p.bubble")) {
    if (!(bubble instanceof HTMLElement)) continue;
    set(bubble, { "--shift": "0px" });
    const box = bubble.getBoundingClientRect();
    const shift =
      Math.max(0, left + MARGIN_PX - box.left) - Math.max(0, box.right + MARGIN_PX - right);
    set(bubble, { "--shift": `${shift}px` });
  }
}

/**
 * @param {Element} one
 * @param {Element} other
 */
function overlap(one, other) {
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
