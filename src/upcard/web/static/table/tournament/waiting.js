/** The waiting room: who has joined, what was agreed, and the link for the rest. */

/** @import { Seat } from "../../lib/wire" */
import { icon } from "../../art/icons.js";
import { el, fill, redraw } from "../../lib/dom.js";
import { button } from "../../lib/fields.js";
import { gameTitle } from "../../lib/rules-form.js";
import { command } from "../commands.js";
import { invitationParts } from "../panels/invite.js";
import { isMine, table } from "../state.js";
import { termsList } from "./standings.js";

const count = el("h3", { "aria-live": "polite" });
const entrants = el("ul", { class: "entrants", tabindex: -1 });

export function waitingRoom() {
  const invitation = el("div", { class: "pile" });
  invitationParts().then((parts) => fill(invitation, parts));
  const title = el("h2", {}, `${gameTitle(table.rules.name)} tournament`);
  return el(
    "div",
    { class: "waiting-room" },
    el("div", { class: "baize" }, title, count, entrants, termsList()),
    el("div", { class: "panel" }, el("h2", {}, "Invite friends"), invitation),
  );
}

export function drawEntrants() {
  const { seats, you } = table.view;
  const words = `${seats.length} of ${table.rules.options.seats} seats taken`;
  redraw(count, words, () => words);
  const hadFocus = entrants.contains(document.activeElement);
  const facts = [seats.map(({ seat, label, host }) => [seat, label, host]), you?.id, you?.host];
  if (redraw(entrants, facts, () => seats.map(entrant)) && hadFocus) entrants.focus();
}

/** @param {Seat} seat */
function entrant(seat) {
  const marks = [isMine(seat) && "you", seat.host && "host"].filter(Boolean).join(", ");
  const remove = () => command("DELETE", `seats/${seat.seat}`);
  return el(
    "li",
    { "data-mine": isMine(seat) },
    el("bdi", {}, seat.label),
    marks && el("small", {}, ` ${marks}`),
    seat.bot &&
      Boolean(table.view.you?.host) &&
      button(icon("close"), ({ detail }) => detail < 2 && remove(), {
        kind: "quiet",
        "aria-label": `Remove ${seat.label}`,
      }),
  );
}
