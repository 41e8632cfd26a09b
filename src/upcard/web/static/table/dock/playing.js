/** The buttons that play a hand. Each keeps its place, so that none slides under a finger. */

/** @import { Prompt, Verb } from "../../lib/wire" */
import { icon } from "../../art/icons.js";
import { amountInput, parseAmount } from "../../lib/amounts.js";
import { el, redraw, set } from "../../lib/dom.js";
import { capital, chips, signed } from "../../lib/format.js";
import { toast } from "../../lib/toast.js";
import { KEYS } from "../../lib/verbs.js";
import { answer } from "../commands.js";
import { openPrompt, table } from "../state.js";
import { judge, openHint } from "./advice.js";
import { showNote } from "./note.js";

export function playButtons() {
  const { max_hands, surrender, rescue } = table.rules.options;
  /** @type {Verb[]} */
  const verbs = ["hit", "stand", "double"];
  if (max_hands > 1) verbs.push("split");
  const buttons = verbs.map((verb) => playButton(verb));
  if (surrender !== "none") buttons.push(playButton("surrender"));
  else if (rescue) buttons.push(playButton("surrender", "Rescue"));
  return el("div", { class: "plays" }, buttons);
}

export function surrenderButtons() {
  return el("div", { class: "plays" }, playButton("surrender"), playButton("decline", "Play on"));
}

/** @param {Prompt} prompt */
export function insuranceForm({ max_insurance: most = 0 }) {
  const decline = playButton("decline", "No insurance");
  // One who has bet all in secret is still asked, so that the others cannot tell.
  if (!most) return el("div", { class: "plays" }, decline);
  const input = amountInput({ inputmode: "decimal", placeholder: chips(most) });
  const insure = playButton("insure", "Insure", () => {
    const amount = input.value.trim() ? parseAmount(input.value) : most;
    if (amount > 0 && amount <= most && Number.isInteger(2 * amount)) return `insure ${amount}`;
    toast(`Insurance takes half chips, from 0.5 to ${chips(most)}.`);
    return null;
  });
  input.addEventListener("keydown", (event) => event.key === "Enter" && insure.click());
  const amount = el(
    "label",
    {},
    el("span", {}, "Amount"),
    input,
    el("small", {}, `up to ${chips(most)}`),
  );
  return el(
    "div",
    { class: "plays" },
    el("div", { class: "amount-fields" }, amount),
    insure,
    decline,
  );
}

/**
 * Light and name the buttons that answer the open prompt. The rest can still hold the focus.
 * @param {HTMLElement} holder
 */
export function lightButtons(holder) {
  const hint = openHint();
  for (const button of holder.querySelectorAll("button")) {
    const verb = /** @type {Verb | undefined} */ (button.dataset.verb);
    if (!verb) continue;
    const isOffered = Boolean(openPrompt()?.can.includes(verb));
    const isAdvised = hint?.best === verb;
    const choice = isAdvised ? undefined : hint?.choices.find((each) => each.verb === verb);
    const name = openPrompt()?.names?.[verb];
    const title = /** @type {HTMLElement} */ (button.querySelector("span"));
    redraw(title, name, () => (name ? capital(name) : button.dataset.title));
    set(button, {
      "data-renamed": Boolean(name),
      "aria-disabled": !isOffered,
      "data-hinted": isAdvised,
      "data-cost": choice && signed(Number((-choice.cost).toFixed(2))),
    });
  }
}

/**
 * @param {Verb} verb
 * @param {string} title That of its button.
 * @param {Prompt} prompt
 */
function explainRefusal(verb, title, { id, refusals }) {
  const why = refusals?.[verb]?.message ?? "";
  showNote("tip", `You cannot ${title.toLowerCase()} now.`, why, () => openPrompt()?.id === id);
}

/**
 * @param {Verb} verb
 * @param {() => string | null} words The answer to send, or null if there is none yet.
 */
function playButton(verb, title = capital(verb), words = () => verb) {
  async function onclick() {
    const prompt = openPrompt();
    if (!prompt) return;
    if (!prompt.can.includes(verb)) return explainRefusal(verb, title, prompt);
    const said = words();
    if (said && (await answer(prompt, said))) judge(prompt);
  }
  return el(
    "button",
    {
      class: "button play",
      "data-verb": verb,
      "data-title": title,
      "aria-keyshortcuts": KEYS[verb],
      onclick,
    },
    icon(verb),
    el("span", {}, title),
    el("kbd", { "aria-hidden": true }, KEYS[verb]),
  );
}
