/** The Account sheet: a player's key, carrying on with a key, and being forgotten. */

/** @import { BrowserPlayer, Key, Me } from "./wire" */
import { icon } from "../art/icons.js";
import { api, deletePlayer, findPlayer, playAs, token, whoAmI } from "./api.js";
import { el } from "./dom.js";
import { button, field } from "./fields.js";
import { chips } from "./format.js";
import { linkBox } from "./link-box.js";
import { openSheet } from "./sheet.js";
import { attempt } from "./toast.js";

const IN_LINK = /^#key=(.*)$/;

export function accountButton() {
  const label = el("span", {}, "Account");
  return button([icon("account"), label], showAccount, { kind: "quiet account-button" });
}

export function showAccount() {
  return attempt(async () => {
    const { players } = await findPlayer();
    const me = await whoAmI();
    const others = [...new Map(players.map((each) => [each.id, each])).values()].filter(
      (player) => player.id !== me?.id,
    );
    const summary = me
      ? el("p", {}, "You are ", el("b", {}, me.name), `, with ${chips(me.chips)} chips.`)
      : el("p", {}, "This browser has no player yet. You get one when you first sit down.");
    const parts = [me && keyPart(me), enterPart(), others.length > 0 && othersPart(others)];
    show("Account", summary, ...parts, me && forgetPart(me));
  });
}

/** A key's link holds it after the #, which a browser never sends to a server. */
export function useKeyInLink() {
  const key = IN_LINK.exec(location.hash)?.[1];
  if (key === undefined) return;
  history.replaceState(null, "", location.pathname + location.search);
  attempt(async () => {
    const me = await whoAmI();
    if (!me) return useKey(key);
    // Anyone can send a link, so it must not change who is playing here by itself.
    const ask = `This link holds a player's key. This browser is playing as ${me.name}, and you can switch back under Account.`;
    const use = button("Use the key", () => attempt(() => useKey(key)), { kind: "primary" });
    show("Carry on with this key?", el("p", {}, ask), el("div", { class: "row" }, use));
  });
}

/**
 * @param {string} title
 * @param {...import("./dom.js").Child} parts
 */
function show(title, ...parts) {
  openSheet(title, el("div", { class: "account" }, parts));
}

/**
 * @param {string} title
 * @param {...import("./dom.js").Child} content
 */
function part(title, ...content) {
  return el("section", {}, el("h3", {}, title), content);
}

/** @param {string} key */
async function useKey(key) {
  await switchTo((await api("POST", "/tokens", { key })).token);
}

/** @param {string} chosen */
async function switchTo(chosen) {
  await playAs(chosen);
  location.reload();
}

/** @param {Me} me */
function keyPart(me) {
  const title = "Your key";
  const words = me.has_key
    ? "You have a key. If you have lost it, make a new one. The old one then stops working."
    : "A key lets you carry on from a phone, and gets your chips back if you lose this browser.";
  const make = button(me.has_key ? "Make a new key" : "Make a key", showKey, { kind: "primary" });
  const section = part(title, el("p", {}, words), el("div", { class: "row" }, make));
  async function showKey() {
    make.disabled = true; // A second key would replace the one about to be shown.
    const key = await attempt(() => api("POST", "/me/key"));
    make.disabled = false;
    if (!key) return;
    const shown = part(title, ...keyViews(key));
    section.replaceWith(shown);
    shown.querySelector("button")?.focus({ preventScroll: true });
    shown.scrollIntoView();
  }
  return section;
}

/** @param {Key} key */
function keyViews({ url, qr, local_only }) {
  const onlyHere =
    "Only this computer can open the link for now. A phone can use the key once the server is open to your network.";
  return [
    el("p", {}, "Scan the code or save the link now, as it is shown only once."),
    el("p", {}, el("b", {}, "Whoever has it can play as you, so do not share it.")),
    local_only && el("p", { class: "small" }, onlyHere),
    el("img", { src: qr, alt: "Your key's link as a QR code" }),
    ...linkBox("Your key's link", url),
  ];
}

function enterPart() {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = el("input", { ...plain, required: true });
  const use = el("button", { class: "button" }, "Carry on");
  const form = el("form", {}, field("A key, or its link", input), use);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(() => useKey(input.value.replace(/^.*#key=/, "")));
  });
  return part("Carry on with a key", form);
}

/** @param {BrowserPlayer[]} others */
function othersPart(others) {
  const choices = others.map((player) =>
    button(`Play as ${player.name} (${chips(player.chips)} chips)`, () => switchTo(player.token)),
  );
  return part("Other players in this browser", el("div", { class: "row" }, choices));
}

/** @param {Me} me */
function forgetPart(me) {
  const words = "This deletes your chips, history, key, messages and saved items from this server.";
  const start = button("Forget me", () => askToForget(me));
  return part("Leave for good", el("p", {}, words), el("div", { class: "row" }, start));
}

/** @param {Me} me */
function askToForget(me) {
  const sure = el("input", { type: "checkbox", role: "switch" });
  const forget = button("Forget me for good", () => attempt(() => forgetMe(me)), {
    disabled: true,
  });
  sure.addEventListener("change", () => forget.toggleAttribute("disabled", !sure.checked));
  const loss = `Your ${chips(me.chips)} chips, history, key, messages and saved items will be deleted, on every device. You leave every table.`;
  show(
    `Forget ${me.name}?`,
    el("p", {}, loss),
    el("p", {}, "Rounds that you played stay in their tables' records, under your name."),
    el("label", { class: "switch" }, sure, "I know that this cannot be undone"),
    el("div", { class: "row" }, button("Keep my player", showAccount, { kind: "primary" }), forget),
  );
}

/** @param {Me} me */
async function forgetMe(me) {
  const own = (await findPlayer()).players.filter((each) => each.id === me.id);
  const tokens = own.map((player) => player.token);
  if (!tokens.includes(token() ?? "")) {
    throw new Error("This browser's player has changed. Reload the page, and try again.");
  }
  await deletePlayer(tokens);
  location.assign("/");
}
