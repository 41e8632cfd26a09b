/** A link to be passed on. */

import { el, fill } from "./dom.js";
import { button, field } from "./fields.js";

/**
 * A box that holds the link, and under it a row with a button that copies it.
 * @param {string} title
 * @param {string} url
 * @param {import("./dom.js").Child} [beside] Another button for the row.
 */
export function linkBox(title, url, beside) {
  const link = el("input", { readonly: true, value: url });
  link.addEventListener("focus", () => link.select());
  const outcome = el("span", { role: "status" });
  const copyLink = async () =>
    fill(outcome, (await copy(link)) ? "Copied." : "Copy it from the box.");
  const buttons = [button("Copy the link", copyLink, { kind: "primary" }), beside];
  return [field(title, link), el("div", { class: "row" }, buttons, outcome)];
}

/**
 * Over plain HTTP there is no `navigator.clipboard`.
 * @param {HTMLInputElement} input
 */
async function copy(input) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}
