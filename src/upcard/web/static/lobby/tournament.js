/** A tournament's part of the form that makes a table. */

/** @import { Kind } from "./maker.js" */
import { amountInput, parseAmount } from "../lib/amounts.js";
import { el } from "../lib/dom.js";
import { field, select, toggle } from "../lib/fields.js";
import { newTable } from "./going.js";
import { settingsFields } from "./maker.js";

const USUAL_ROUNDS = 12;
const BOTS = [0, 1, 2, 3, 4, 5, 6].map((value) => ({ value, title: `${value || "None"}` }));

/** @returns {Kind} */
export function tournamentKind() {
  const settings = settingsFields(false);
  const rounds = amountInput({ placeholder: USUAL_ROUNDS });
  const chips = amountInput({ placeholder: "1,000" });
  const bots = select(BOTS, 0);
  const cuts = el("input", { autocomplete: "off", maxlength: 60 });
  const cutsField = field("After which rounds", cuts);
  let hasSecretBet = false;

  /** Unless others are typed, the eliminations come a third and two thirds of the way through. */
  function suggestCuts() {
    const last = Number(rounds.value) || USUAL_ROUNDS;
    const thirds = [1, 2].map((part) => Math.round((last * part) / 3));
    cuts.placeholder = [...new Set(thirds)].filter((cut) => cut > 0 && cut < last).join(", ");
  }

  function terms() {
    const typed = cutsField.hidden ? "" : cuts.value.trim() || cuts.placeholder;
    return {
      rounds: wholeNumber(rounds, "The number of rounds") ?? USUAL_ROUNDS,
      chips: wholeNumber(chips, "The number of chips"),
      bots: Number(bots.value),
      secret_bet: hasSecretBet,
      eliminations: roundNumbers(typed),
    };
  }

  cutsField.hidden = true;
  rounds.addEventListener("input", suggestCuts);
  suggestCuts();
  const sizes = [field("Rounds", rounds), field("Chips each", chips), field("Bots", bots)];
  return {
    title: "Tournament",
    about:
      "Two to seven players start level, and the most chips at the end wins. No bankroll is touched.",
    fields: [
      el("div", { class: "fields", "--column": "5rem" }, sizes),
      settings.timer,
      toggle("One secret bet each", false, (on) => {
        hasSecretBet = on;
      }),
      toggle("The lowest stack leaves after set rounds", false, (on) => {
        cutsField.hidden = !on;
      }),
      cutsField,
      settings.hints,
    ],
    action: "Open the tournament",
    open: (rules) => newTable({ rules, ...settings.chosen, tournament: terms() }),
  };
}

/**
 * What is typed in a box, or undefined if it is empty. The server checks its size.
 * @param {HTMLInputElement} input
 * @param {string} what
 */
function wholeNumber(input, what) {
  const number = parseAmount(input.value);
  if (Number.isInteger(number)) return input.value.trim() ? number : undefined;
  input.focus();
  throw new Error(`${what} must be a whole number, such as ${input.placeholder}.`);
}

/** @param {string} typed Such as `4, 8` or `4 and 8`. */
function roundNumbers(typed) {
  const words = typed.split(/[\s,;]+|and/).filter(Boolean);
  if (words.every((word) => /^\d{1,4}$/.test(word))) return words.map(Number);
  throw new Error("Give the rounds after which a player leaves as numbers, such as 4, 8.");
}
