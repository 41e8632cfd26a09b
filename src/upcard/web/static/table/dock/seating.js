/** What the dock shows to someone who is not playing: no seat, too few chips, or sitting out. */

import { api, isRefusal, token, whoAmI } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { button, field } from "../../lib/fields.js";
import { chips } from "../../lib/format.js";
import { attempt } from "../../lib/toast.js";
import { answer, command, leaveTable, sit } from "../commands.js";
import { hasCompany, isMine, openPrompt, TABLE_ID, TABLE_PATH, table } from "../state.js";
import { showNote } from "./note.js";

const name = el("input", { autocomplete: "nickname", placeholder: "Guest" });
/** The seat that a newcomer clicked, before giving a name. */
let wanted = 0;

/**
 * A key that changes when the controls do, and what makes them. Null for someone who is playing.
 * @returns {import("../contest.js").Controls | null}
 */
export function seatingControls() {
  const { you, settings, phase } = table.view;
  if (!you?.seats.length) return canSit() ? [["sit", you?.id], seatingForm] : ["none", () => null];
  const isShort = isShortOfChips();
  const isRefillEnough = table.rules.options.min_bet <= you.fresh_bankroll;
  const isWaitedFor = hasCompany() || you.seats.length > 1;
  /** @type {[boolean, string, () => unknown][]} */
  const choices = [
    [isShort && Boolean(you.prompt) && isWaitedFor, "Sit out", sitOut],
    [you.broke && isRefillEnough, "Take a fresh bankroll", takeBankroll],
    [isShort && !isRefillEnough && !hasBet(), "Find a smaller table", leaveTable],
    [isSittingOut() && !isTooPoor(), "Bet after all", () => command("DELETE", "sit-out")],
    [settings.paused && you.host && phase === "betting" && !you.prompt, "Resume the game", resume],
  ];
  const offered = choices.filter(([applies]) => applies);
  if (!offered.length) return null;
  const buttons = () =>
    offered.map(([, title, act], at) =>
      button(title, act, { kind: at === offered.length - 1 ? "primary deal" : "deal" }),
    );
  return [offered.map(([, title]) => title), () => el("div", { class: "seating" }, buttons())];
}

/** The dock's line of status. Null for someone who is playing. */
export function seatingStatus() {
  const { you, scores } = table.view;
  if (you?.removed) return "The host removed you. You can watch.";
  if (!you?.seats.length) {
    if (table.view.practice && !you?.host) return "You are watching someone practise";
    if (!canSit()) return "The table is full. You are watching.";
    if (table.view.seats.some(isMine)) return "Your hand is still on the table";
    if (!table.view.free_seats.length) return "A bot will give you its seat";
    return scores.some(isMine) ? "Your seat was freed. Your chips are kept." : "You are watching";
  }
  if (isShortOfChips()) {
    if (you.broke && !you.chips) return "You are out of chips";
    return `You have ${chips(you.chips)}. The minimum bet is ${chips(table.rules.options.min_bet)}.`;
  }
  return isSittingOut() && !hasBet() ? "You are sitting this round out" : null;
}

/** Whether someone with no seat could get one: a free one, a bot's, or the one just left. */
export function canSit() {
  const { you, free_seats, seats } = table.view;
  const isOpen = seats.some((seat) => (seat.bot && seat.seated) || isMine(seat));
  if (table.view.practice && !you?.host) return false;
  return !you?.removed && (free_seats.length > 0 || isOpen);
}

function isTooPoor() {
  return (table.view.you?.chips ?? 0) < table.rules.options.min_bet;
}

function isShortOfChips() {
  const { you } = table.view;
  return Boolean(you?.broke) || (you?.prompt?.kind === "bet" && isTooPoor());
}

function hasBet() {
  return table.view.seats.some((seat) => isMine(seat) && seat.next_bet);
}

function isSittingOut() {
  const { you, phase, seats } = table.view;
  if (phase !== "betting" || you?.prompt) return false;
  return seats.some((seat) => isMine(seat) && !seat.next_bet);
}

export function seatingForm(title = "Take a seat") {
  const submit = el("button", { class: "button primary deal" }, title);
  name.value = table.view.you?.name ?? name.value;
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (submit.disabled) return;
    submit.disabled = true;
    // The server picks the seat, since friends who press together would all pick the same one.
    const middle = Math.ceil(table.rules.options.seats / 2);
    const near = table.view.seats.find(isMine)?.seat ?? (wanted || middle);
    await sit({ near }, name.value.trim());
    submit.disabled = false;
  }
  return el("form", { class: "seating", onsubmit }, field("Your name", name), submit);
}

/** @param {number} seat */
export function takeSeat(seat) {
  wanted = seat;
  if (token() || name.value.trim()) name.form?.requestSubmit();
  else name.focus();
}

function takeBankroll() {
  return attempt(async () => {
    try {
      await api("POST", `${TABLE_PATH}/bankroll`);
    } catch (error) {
      const me = isRefusal(error, "not-now") ? await whoAmI() : null;
      const other = me?.tables.find((id) => id !== TABLE_ID);
      if (!other) throw error;
      const link = el("a", { href: `/t/${other}` }, "Finish that hand first.");
      showNote("tip", "You still have chips on a table.", [link], isShortOfChips);
    }
  });
}

function sitOut() {
  const prompt = openPrompt();
  return prompt && answer(prompt, null);
}

export function resume() {
  return command("PATCH", "settings", { paused: false });
}
