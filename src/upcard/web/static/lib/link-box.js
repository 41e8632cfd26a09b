/** A link to be passed on. */

import { el, fill, set } from "./dom.js";
import { button, field } from "./fields.js";

/**
 * A box that holds the link, and under it a row with a button that copies it.
 * @param {string} title
 * @param {string} url
 * @param {import("./dom.js").Child} [beside] Another button for the row.
 */
export function linkBox(title, url, beside) {
  return copyBox(title, el("input", { value: url }), "Copy the link", beside);
}

/**
 * The same for any text, in a box of the caller's.
 * @param {string} title
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {string} action The words on the button that copies.
 * @param {import("./dom.js").Child} [beside]
 */
export function copyBox(title, box, action, beside) {
  set(box, { readonly: true, onfocus: () => box.select() });
  const outcome = el("span", { role: "status" });
  const copyText = async () =>
    fill(outcome, (await copy(box)) ? "Copied." : "Copy it from the box.");
  const buttons = [button(action, copyText, { kind: "primary" }), beside];
  return [field(title, box), el("div", { class: "row" }, buttons, outcome)];
}

/**
 * The notice for a link that no other computer can open.
 * @param {string} what What the link leads to, such as "table".
 */
export function onlyHere(what) {
  return el(
    "p",
    { class: "notice" },
    "Only this computer can open the link for now. For friends on your network, start the server with ",
    el("code", {}, "upcard serve --host 0.0.0.0"),
    `. The ${what} will still be here.`,
  );
}

/**
 * Over plain HTTP there is no `navigator.clipboard`.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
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
