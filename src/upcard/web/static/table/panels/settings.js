/** The player's own settings: name, pace, keys, and the coach's standard. */

/** @import { Chosen } from "../preferences.js" */
import { showAccount } from "../../lib/account.js";
import { api, becomePlayer, send } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { button, field, select, toggle } from "../../lib/fields.js";
import { capital } from "../../lib/format.js";
import { practise } from "../../lib/practice.js";
import { loadSaved, planInUse, saved, usePlan } from "../../lib/saved.js";
import { attempt, toast } from "../../lib/toast.js";
import { prefer, preferences } from "../preferences.js";
import { greet } from "../socket.js";
import { table, update } from "../state.js";
import { openPanel } from "./panel.js";

const PACES = ["relaxed", "normal", "fast", "instant"];
const STANDARDS = [
  { value: "basic", title: "The basic chart for these rules" },
  { value: "strategy", title: "My own strategy, with its indices" },
  { value: "perfect", title: "Perfect play for the cards seen" },
];
const ABOUT_PRACTICE =
  "With these hidden, the coach asks for the count now and then. With a plan, it judges your bets. " +
  "A practice table has its own chips, and bots to watch when you sit out.";
const ILLUSTRIOUS = { name: "Illustrious 18", text: "illustrious-18" };

export async function showSettings() {
  const catalog = await attempt(() => api("GET", "/rules"));
  if (!catalog) return;
  await attempt(loadSaved);
  const { you } = table.view;
  const name = el("input", { value: you?.name, autocomplete: "nickname" });
  name.addEventListener("change", async () => {
    const wanted = name.value.trim();
    const isSaved = wanted && (await attempt(() => becomePlayer(wanted).then(() => true)));
    if (isSaved) greet();
    else name.value = table.view.you?.name ?? "";
  });
  const why = table.view.challenge
    ? "A challenge has no hints and no coach."
    : "The host has turned hints and the coach off.";
  const noHints = el("p", { class: "notice" }, why);
  const own = el(
    "div",
    { class: "pile" },
    fileChoice("chart", "Chart", "the basic chart"),
    fileChoice("indices", "Indices", "none", ILLUSTRIOUS),
  );
  const plans = field("Plan, from the Lab", planMenu());
  const counts = field(
    "Counting system",
    menu(
      "count",
      catalog.counts.map((/** @type {string} */ value) => ({ value, title: value })),
    ),
  );
  const content = el(
    "div",
    { class: "pile" },
    you &&
      el("div", { class: "seating" }, field("Your name", name), button("Account", showAccount)),
    field("Speed of the cards", menu("pace", PACES.map(titled))),
    toggle("Sound", preferences.sound, (sound) => prefer({ sound })),
    toggle("Single-key shortcuts", preferences.shortcuts, (shortcuts) => prefer({ shortcuts })),
    el("h3", {}, "The coach"),
    noHints,
    toggle("Tell me after a mistake", preferences.coach, (coach) => prefer({ coach })),
    field("Standard for hints and the coach", menu("standard", STANDARDS)),
    plans,
    own,
    counts,
    el("h3", {}, "Practice as in a casino"),
    toggle("Hide totals and the cards left", preferences.casino, (casino) => prefer({ casino })),
    el("p", {}, ABOUT_PRACTICE),
    button("Open a practice table", () => attempt(openPracticeTable)),
  );
  openPanel("Settings", content, () => {
    plans.hidden = preferences.standard !== "strategy" || !saved().plans.length;
    counts.hidden = !plans.hidden && Boolean(planInUse());
    own.hidden = preferences.standard !== "strategy" || counts.hidden;
    noHints.hidden = table.view.settings.hints;
  });
}

function planMenu() {
  const plans = saved().plans.map(({ name }) => ({ value: name, title: name }));
  return select([{ value: "", title: "None" }, ...plans], planInUse()?.name ?? "", {
    onchange(event) {
      usePlan(event.target.value);
      update();
    },
  });
}

function openPracticeTable() {
  const item = preferences.standard === "strategy" && planInUse();
  return practise(item || { name: "", plan: { rules: table.rules.options } });
}

/** @param {string} value */
function titled(value) {
  return { value, title: capital(value) };
}

/**
 * @param {"pace" | "standard" | "count"} key
 * @param {{ value: string, title: string }[]} choices
 */
function menu(key, choices) {
  return select(choices, preferences[key], {
    onchange: (event) => prefer({ [key]: event.target.value }),
  });
}

/**
 * @param {"chart" | "indices"} key
 * @param {string} title
 * @param {string} otherwise What is used while nothing is chosen.
 * @param {Chosen} [builtIn]
 */
function fileChoice(key, title, otherwise, builtIn) {
  const legend = el("legend", { "aria-live": "polite" });
  const name = () => fill(legend, `${title}: ${preferences[key]?.name ?? otherwise}`);
  /** @param {Chosen | null} chosen */
  function choose(chosen) {
    prefer({ [key]: chosen });
    name();
  }
  const input = el("input", { type: "file", hidden: true });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    const read = key === "chart" ? chartIn : indicesIn;
    if (file) await attempt(async () => choose({ name: file.name, text: await read(file) }));
    input.value = "";
  });
  name();
  const buttons = [
    builtIn && button(builtIn.name, () => choose(builtIn)),
    button("From a file", () => input.click()),
    button("Reset", () => choose(null)),
  ];
  return el("fieldset", {}, legend, el("div", { class: "row" }, buttons, input));
}

/**
 * Have the server read a file at once, so that a fault in it shows now and not in mid-hand.
 * @param {"chart" | "indices"} kind
 * @param {File} file
 */
async function upload(kind, file) {
  const path = `/study/files/${kind}?${new URLSearchParams({ name: file.name })}`;
  const answer = await api("POST", path, file);
  if (answer.remarks.length) toast(answer.remarks.join(" "));
  return answer;
}

/** @param {File} file */
async function chartIn(file) {
  const { chart } = await upload("chart", file);
  return (await send("POST", "/study/chart.csv", { rules: table.rules.options, chart })).text();
}

/** @param {File} file */
async function indicesIn(file) {
  return (await upload("indices", file)).text;
}
