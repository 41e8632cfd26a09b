/** Fields whose values this browser keeps. The server judges what is typed in them. */

/** @import { Attributes } from "../../lib/dom.js" */
/** @import { Menus } from "./wire" */
import { el } from "../../lib/dom.js";
import { field, select } from "../../lib/fields.js";
import { capital } from "../../lib/format.js";
import { gameTitle } from "../../lib/rules-form.js";
import { recallInTab, rememberInTab } from "./tab-storage.js";

/**
 * @template {string} Name
 * @param {string} key
 * @param {Record<Name, string>} usual
 */
export function keptForm(key, usual) {
  const values = { ...usual, ...recallInTab(key, {}) };
  /** @type {Map<Name, HTMLInputElement | HTMLSelectElement>} */
  const controls = new Map();

  /**
   * @param {Name} name
   * @param {string} title
   * @param {HTMLInputElement | HTMLSelectElement} control
   */
  function kept(name, title, control) {
    values[name] = control.value;
    controls.set(name, control);
    control.addEventListener("input", () => {
      values[name] = control.value;
      rememberInTab(key, values);
    });
    return field(title, control);
  }

  return {
    /** @param {Name} name Null where the field is empty. */
    value: (name) => values[name].trim() || null,
    /** Fill in some fields. No event is sent. @param {Partial<Record<Name, string>>} changes */
    assign(changes) {
      rememberInTab(key, Object.assign(values, changes));
      for (const [name, control] of controls) if (name in changes) control.value = values[name];
    },
    /**
     * @param {Name} name
     * @param {string} title
     * @param {{ value: string, title: string }[]} choices
     */
    menu: (name, title, choices) => kept(name, title, select(choices, values[name])),
    /**
     * @param {Name} name
     * @param {string} title
     * @param {Attributes} [attributes]
     */
    text: (name, title, attributes = {}) =>
      kept(name, title, el("input", { ...PLAIN, value: values[name], ...attributes })),
  };
}

export const PLAIN = { autocomplete: "off", spellcheck: "false", maxlength: 1000 };

/** A menu's choices, from each value's title. @param {Record<string, string>} titles */
export function choicesOf(titles) {
  return Object.entries(titles).map(([value, title]) => ({ value, title }));
}

/**
 * @param {number} low
 * @param {number} high
 */
export function numberChoices(low, high) {
  const all = Array.from({ length: high - low + 1 }, (_, place) => `${low + place}`);
  return all.map((value) => ({ value, title: value }));
}

export const NONE = { value: "", title: "None" };
export const CHARTS = choicesOf({ "": "Basic chart", own: "Your chart" });
export const ROUNDS = choicesOf({
  "1e6": "1 million",
  "1e7": "10 million",
  "1e8": "100 million",
  "1e9": "1 billion",
});

/**
 * The choices that describe a count.
 * @param {Menus} menus
 */
export function countingChoices(menus) {
  const titled = (/** @type {string[]} */ names, /** @type {(name: string) => string} */ title) =>
    names.map((value) => ({ value, title: title(value) }));
  return {
    counts: titled(menus.counts, countTitle),
    indices: titled(menus.indices, (name) => gameTitle(name).replace("+", " + ")),
    roundings: titled(menus.roundings, capital),
    estimates: titled(menus.deck_estimates, capital),
    sideCounts: choicesOf({ "": "None", ace: "Aces" }),
  };
}

/** `hi-opt-ii` is "Hi-Opt II". @param {string} name */
export function countTitle(name) {
  return gameTitle(name)
    .replace("Hi ", "Hi-")
    .replace(/\b(Ko|Ii|Apc|Ss)\b/g, (letters) => letters.toUpperCase());
}
