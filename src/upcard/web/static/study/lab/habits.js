/** The Habits tab: the table, wonging, cover and mistakes. Each of these needs a new run. */

/** @import { Menus } from "../lib/wire" */
import { el, fill } from "../../lib/dom.js";
import { choicesOf, countingChoices, NONE, numberChoices, ROUNDS } from "../lib/form.js";
import { form } from "./draft.js";

const SHARES = ["0.25%", "0.5%", "1%", "2%", "3%", "5%", "10%"];

/**
 * @param {HTMLElement} panel
 * @param {Menus} menus
 * @param {() => unknown} changed
 */
export function habitsTool(panel, menus, changed) {
  const { menu, text } = form;
  const { roundings, estimates, sideCounts } = countingChoices(menus);
  const some = (/** @type {string[]} */ values, /** @type {(value: string) => string} */ title) => [
    NONE,
    ...values.map((value) => ({ value, title: title(value) })),
  ];
  const shares = some(SHARES, String);
  const factors = (/** @type {string} */ sign) => some(["1.5", "2", "3", "4"], (by) => sign + by);
  const decks = some(["0.25", "0.5", "1"], (size) => `${size} deck`);
  const groups = {
    Counting: [
      menu("rounding", "True count rounding", roundings),
      menu("deck_estimate", "Decks judged as", estimates),
      menu("side_count", "Side count", sideCounts),
    ],
    "The table, and wonging": [
      menu("others", "Other players", numberChoices(0, 6)),
      text("enter_at", "Enter at a count of", { placeholder: "Any" }),
      text("leave_below", "Leave below", { placeholder: "Never" }),
      text("table_change", "Rounds lost leaving", { placeholder: "None", inputmode: "numeric" }),
    ],
    Cover: [
      menu("max_rise", "Limit on a rise", factors("×")),
      menu("max_fall", "Limit on a fall", factors("÷")),
    ],
    Mistakes: [
      menu("play_errors", "Plays made wrongly", shares),
      menu("count_errors", "Cards miscounted", shares),
      menu("deck_error", "Decks misjudged by", decks),
    ],
    "The run": [
      menu("rounds", "Rounds", ROUNDS),
      menu("hands", "Hands dealt", choicesOf({ 2: "Two", 1: "One (faster)" })),
      text("seed", "Seed", { placeholder: "Random", inputmode: "numeric" }),
    ],
  };
  fill(
    panel,
    el(
      "p",
      { class: "small muted" },
      "A change here starts a new run. What it costs you is the fall in the win an hour, above.",
    ),
    Object.entries(groups).map(([title, fields]) =>
      el(
        "fieldset",
        { onchange: changed },
        el("legend", {}, title),
        el("div", { class: "fields" }, fields),
      ),
    ),
  );
}
