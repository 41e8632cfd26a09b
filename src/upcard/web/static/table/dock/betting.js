/** Placing a bet: chips to click or an amount to type, with side bets at their price. */

/** @import { Prompt } from "../../lib/wire" */
import { chipElement, DENOMINATIONS } from "../../art/chips.js";
import { amountInput, parseAmount } from "../../lib/amounts.js";
import { el, fill, set } from "../../lib/dom.js";
import { button } from "../../lib/fields.js";
import { chips, edge } from "../../lib/format.js";
import { toast } from "../../lib/toast.js";
import { contest } from "../contest.js";
import { play } from "../sound.js";
import { canSitOut, openPrompt, table, update } from "../state.js";
import { placeBet } from "./advice.js";
import { rebetAllButton, rebetNextSeat, totalOf } from "./rebet.js";

const MOST_CHIPS = 5;

/**
 * @typedef {object} Field The main bet, or a side bet.
 * @property {string} name Its word in an answer.
 * @property {string} title
 * @property {number} min_bet
 * @property {number} max_bet
 * @property {number} [ev]
 * @property {HTMLInputElement} input
 */

const bankroll = () => table.view.you?.chips ?? 0;
const sum = (/** @type {number[]} */ amounts) => amounts.reduce((a, b) => a + b, 0);

/** @param {Prompt} prompt */
export function bettingForm(prompt) {
  const { options, side_bets } = table.rules;
  const main = { name: "bet", title: "Bet", min_bet: options.min_bet, max_bet: options.max_bet };
  /** @type {Field[]} */
  const fields = [main, ...side_bets].map((field, at) => ({
    ...field,
    input: amountInput({ oninput: () => edited(at), onfocus: () => aim(at) }),
  }));
  const deal = el("button", { class: "button primary deal", "aria-keyshortcuts": "Enter" });
  /** What each field stands for while it is empty. */
  let defaults = usualBet(fields, prompt);
  let isRebet = sum(defaults) === totalOf(prompt.last_bet);
  let aimed = 0;
  const option = contest.betOption();
  const wanted = () =>
    fields.map(({ input }, at) => (input.value.trim() ? parseAmount(input.value) : defaults[at]));

  /** @param {number} at The field that chips go to. */
  function aim(at) {
    aimed = at;
    for (const [each, { input }] of fields.entries()) set(input, { "data-aimed": each === at });
  }

  function label() {
    for (const [at, { input }] of fields.entries()) input.placeholder = chips(defaults[at]);
    const verb = isRebet ? "Rebet" : "Bet";
    const total = sum(wanted());
    set(deal, { "data-rebet": isRebet });
    fill(deal, total ? `${verb} ${chips(total)}` : verb);
  }

  /**
   * At the first change the other side bets are written in, so that it is plain that they stay.
   * @param {number} changed
   */
  function edited(changed) {
    for (const [at, { input }] of fields.entries()) {
      if (at && at !== changed && defaults[at]) input.value = `${defaults[at]}`;
    }
    startFrom(defaults[0]);
    update({ draft: Math.min(wanted()[0] || 0, main.max_bet) });
  }

  /** @param {number} amount What an empty main bet stands for. An empty side bet is now none. */
  function startFrom(amount) {
    defaults = fields.map((_, at) => (at ? 0 : amount));
    isRebet = false;
    label();
  }

  function clear() {
    for (const { input } of fields) input.value = "";
    startFrom(main.min_bet);
    update({ draft: 0 });
  }

  /** @param {number} value */
  function addChip(value) {
    const { input, max_bet } = fields[aimed];
    const others = sum(wanted().map((amount, at) => (at === aimed ? 0 : amount || 0)));
    const most = Math.min(max_bet, Math.max(0, Math.floor(bankroll() - others)));
    input.value = `${Math.min((parseAmount(input.value) || 0) + value, most)}`;
    play("chip");
    edited(aimed);
  }

  /** Each bet is doubled as far as its limit, and the chips that are left, allow. */
  function doubleAll() {
    const amounts = wanted().map((amount) => amount || 0);
    let spare = Math.max(0, Math.floor(bankroll() - sum(amounts)));
    startFrom(defaults[0]);
    for (const [at, { input, max_bet }] of fields.entries()) {
      const more = Math.min(amounts[at], max_bet - amounts[at], spare);
      input.value = amounts[at] ? `${amounts[at] + more}` : "";
      spare -= more;
    }
    play("chip");
    edited(0);
  }

  /** @param {SubmitEvent} event */
  function place(event) {
    event.preventDefault();
    // This form stays for a moment after its bet is sent. A press then is meant for the next seat.
    if (openPrompt()?.id !== prompt.id) return isRebet && rebetNextSeat(prompt);
    const amounts = wanted();
    const fault = faultIn(fields, amounts);
    if (fault) return toast(fault);
    const words = fields.flatMap(({ name }, at) => (amounts[at] ? [name, amounts[at]] : []));
    play("chip");
    placeBet(prompt, [...words, option?.word() ?? ""].join(" ").trim());
  }

  const rack = rackFor(fields).map((value) => {
    const attributes = { type: "button", "aria-label": `Add ${chips(value)}` };
    const onclick = () => addChip(value);
    return el(
      "button",
      { ...attributes, onclick, disabled: value > bankroll() },
      chipElement(value),
    );
  });
  const hasSeveral = (table.view.you?.seats.length ?? 0) > 1;
  aim(0);
  label();
  return el(
    "form",
    { class: "betting", onsubmit: place, "data-sides": side_bets.length > 0 },
    el("div", { class: "amount-fields" }, fields.map(labelled)),
    el("div", { class: "chip-rack" }, rack),
    el(
      "div",
      { class: "bet-buttons" },
      button("Clear", clear),
      button("×2", doubleAll, { title: "Double the bet" }),
      canSitOut() && button("Sit out", () => placeBet(prompt, null)),
      option?.element,
      hasSeveral && rebetAllButton(),
      deal,
    ),
  );
}

/** @param {Field} field */
function labelled({ title, min_bet, max_bet, ev, input }) {
  const limits = `${chips(min_bet)}–${chips(max_bet)}`;
  const [side, word, share] = edge(ev ?? 0).split(" ");
  const price = [side, el("span", { class: "optional" }, ` ${word}`), ` ${share}`];
  const note = el("small", {}, ev === undefined ? limits : price);
  return el("label", { title: `${title}: ${limits}` }, el("span", {}, title), input, note);
}

/**
 * The last bet, or as much of it as the player can still pay; at first, the minimum.
 * @param {Field[]} fields
 * @param {Prompt} prompt
 */
function usualBet([main, ...sides], { last_bet: last }) {
  const again = [
    last?.amount ?? main.min_bet,
    ...sides.map(({ name }) => last?.side_bets[name] ?? 0),
  ];
  if (sum(again) <= bankroll()) return again;
  return [again[0] <= bankroll() ? again[0] : main.min_bet, ...sides.map(() => 0)];
}

/**
 * The chips that suit the table's limits.
 * @param {Field[]} fields
 */
function rackFor(fields) {
  const [{ min_bet, max_bet }] = fields;
  const useful = DENOMINATIONS.filter((value) => value >= 1 && value <= max_bet);
  const smallest = useful.findLastIndex((value) => value <= min_bet);
  return useful
    .slice(Math.max(0, Math.min(smallest, useful.length - MOST_CHIPS)))
    .slice(0, MOST_CHIPS);
}

/**
 * A slip is caught here to be explained at once. The server has the last word.
 * @param {Field[]} fields
 * @param {number[]} amounts
 */
function faultIn(fields, amounts) {
  for (const [at, { title, min_bet, max_bet }] of fields.entries()) {
    const amount = amounts[at];
    const fits = Number.isInteger(amount) && amount >= min_bet && amount <= max_bet;
    if (fits || (at && amount === 0)) continue;
    return `${at ? title : "A bet"} takes whole chips, from ${chips(min_bet)} to ${chips(max_bet)}.`;
  }
  return (
    sum(amounts) > bankroll() &&
    `You have only ${chips(bankroll())} chips, and this takes ${chips(sum(amounts))}.`
  );
}
