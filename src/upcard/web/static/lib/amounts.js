/** Amounts that the player types. */

/** @import { Attributes } from "./dom.js" */
import { el } from "./dom.js";

/** @param {Attributes} attributes */
export function amountInput(attributes) {
  return el("input", { inputmode: "numeric", autocomplete: "off", maxlength: 13, ...attributes });
}

/**
 * `1,000`, `2.5` or `2,5` as a number; 0 if there is nothing, and NaN if it is no amount.
 * @param {string} text
 */
export function parseAmount(text) {
  const typed = text.trim();
  if (/^\d{1,3}([, ]\d{3})+$/.test(typed)) return Number(typed.replace(/\D/g, ""));
  return /^\d*([.,]\d{1,2})?$/.test(typed) ? Number(typed.replace(",", ".")) : Number.NaN;
}
