/** Who sits where: taking more seats, leaving, and what the host may do with a seat. */

/** @import { Seat } from "../../lib/wire" */
import { el, redraw } from "../../lib/dom.js";
import { button } from "../../lib/fields.js";
import { closeSheet } from "../../lib/sheet.js";
import { command, leaveTable, sit } from "../commands.js";
import { contest } from "../contest.js";
import { isMine, seatAt, table } from "../state.js";
import { confirmIn } from "./confirm.js";
import { hostControls } from "./hosting.js";
import { openPanel } from "./panel.js";

/** @param {number} [chosen] The seat to start at. */
export function showSeats(chosen) {
  const rows = Array.from({ length: table.rules.options.seats }, () => el("li"));
  const buttons = el("div", { class: "row" });
  const hosting = hostControls();
  const content = el(
    "div",
    { class: "pile" },
    el("ul", { class: "seat-list" }, rows),
    buttons,
    hosting.element,
  );
  // A double click's second half would land on the button that the first half brought.
  content.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), {
    capture: true,
  });
  const leave = () => leaveWithCare(buttons, table.view.seats.filter(isMine), leaveTable);
  openPanel("Seats and table", content, () => {
    const { you, free_seats } = table.view;
    for (const [at, row] of rows.entries()) {
      const { player, label, seated, host, next_player } = seatAt(at + 1) ?? {};
      const own = [you?.host, you?.seats.length, you?.removed, contest.canChangeSeats()];
      const hadFocus = row.contains(document.activeElement);
      const facts = [player, label, seated, host, next_player, own];
      const isNew = redraw(row, facts, () => seatRow(row, at + 1));
      if (isNew && hadFocus) row.querySelector("button")?.focus();
    }
    const canFill = canChangeSeats() && free_seats.length > 0;
    redraw(buttons, [canFill, you?.seats.length], () => [
      canFill && button("Fill with bots", fillWithBots),
      Boolean(you?.seats.length) && button("Leave the table", leave),
    ]);
    hosting.draw();
  });
  if (!chosen) return;
  rows[chosen - 1].querySelector("button")?.focus();
  rows[chosen - 1].classList.add("chosen");
}

/**
 * @param {HTMLElement} row
 * @param {number} number
 */
function seatRow(row, number) {
  const seat = seatAt(number);
  const who = seat
    ? el("span", { class: "who" }, el("bdi", {}, seat.label), marksOf(seat))
    : el("span", { class: "who muted" }, "Free");
  const actions = (seat ? takenSeatActions(row, seat) : freeSeatActions(number)).map(
    (action) => action && button(...action, { "aria-description": `Seat ${number}` }),
  );
  return [el("span", { class: "place" }, number), who, ...actions];
}

/** @param {Seat} seat */
function marksOf(seat) {
  const going = seat.next_player ? `giving way to ${seat.next_player.label}` : "leaving";
  const marks = [isMine(seat) && "you", seat.host && "host", !seat.seated && going].filter(Boolean);
  return marks.length > 0 && ` (${marks.join(", ")})`;
}

/** @typedef {[string, () => unknown] | false} Action A button's words, and what it does. */

/**
 * @param {number} seat
 * @returns {Action[]}
 */
function freeSeatActions(seat) {
  const { you } = table.view;
  const title = you?.seats.length ? "Play it too" : "Sit here";
  return [
    !you?.removed && contest.canSit() && [title, () => sit({ seat }).then(closeSheet)],
    canChangeSeats() && ["Add a bot", () => command("POST", "bots", { seat })],
  ];
}

/**
 * @param {HTMLElement} row
 * @param {Seat} seat
 * @returns {Action[]}
 */
function takenSeatActions(row, seat) {
  const free = () => command("DELETE", `seats/${seat.seat}`);
  if (!seat.seated) return [];
  if (isMine(seat)) return [["Give up", () => leaveWithCare(row, [seatAt(seat.seat)], free)]];
  if (!table.view.you?.host) return [];
  if (seat.bot) return [canChangeSeats() && ["Remove", free]];
  const name = () => el("bdi", {}, seat.label);
  const handOver = () => command("POST", "host", { player: seat.player });
  const asHost = " will run the table in your place.";
  const asRemoved = " can watch, but cannot sit or chat until you let them back in.";
  return [
    ["Make host", () => confirmIn(row, [name(), asHost], "Hand over", handOver)],
    canChangeSeats() && ["Remove", () => confirmIn(row, [name(), asRemoved], "Yes, remove", free)],
  ];
}

/**
 * Leave some seats at once or, if that may cost something, after a warning.
 * @param {HTMLElement} holder
 * @param {(Seat | undefined)[]} seats
 * @param {() => unknown} leave
 */
function leaveWithCare(holder, seats, leave) {
  const cost = contest.leavingWarning();
  if (cost) return confirmIn(holder, [cost], "Yes, leave", leave);
  if (!seats.some((seat) => seat?.hands.some(({ result }) => !result))) return leave();
  const warning = "You have a hand in play. If you leave, it stands as it is, and wins or loses.";
  return confirmIn(holder, [warning], "Stand and leave", leave);
}

function canChangeSeats() {
  return Boolean(table.view.you?.host) && contest.canChangeSeats();
}

async function fillWithBots() {
  closeSheet();
  for (const _ of table.view.free_seats) if (!(await command("POST", "bots"))) return;
}
