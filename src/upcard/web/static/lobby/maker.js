/** The form that makes a table or a contest, with the price of its rules beside it. */

/** @import { Catalogue, Described, Edge, Options } from "../lib/wire" */
import { following, remarkElements, solve } from "../lib/asking.js";
import { el, fill } from "../lib/dom.js";
import { field, toggle } from "../lib/fields.js";
import { chips, edge, percent } from "../lib/format.js";
import { rulesForm } from "../lib/rules-form.js";
import { loadSaved } from "../lib/saved.js";
import { timerMenu } from "../lib/timer-menu.js";
import { attempt } from "../lib/toast.js";
import { goTo, newTable } from "./going.js";

/**
 * @typedef {object} Kind Something that the form can make: a table, or a contest.
 * @property {string} title
 * @property {string} about
 * @property {HTMLElement[]} fields What is chosen for it besides the rules.
 * @property {string} action The words on the button that makes it.
 * @property {(rules: Options) => Promise<string>} open Makes it, and gives its address.
 */

/** @returns {Kind} */
export function tableKind() {
  const settings = settingsFields(true);
  return {
    title: "Table",
    about: "Friends come and go as they like, and each plays with their own chips.",
    fields: [settings.timer, settings.hints],
    action: "Open the table",
    open: async (rules) => `${await newTable({ rules, ...settings.chosen })}#invite`,
  };
}

/**
 * The controls for a new table's timer and hints, and what is chosen in them.
 * @param {boolean} hints Whether hints are allowed at first.
 */
export function settingsFields(hints) {
  const chosen = { timer: 30, hints };
  const menu = timerMenu(chosen.timer, (timer) => Object.assign(chosen, { timer }));
  return {
    chosen,
    timer: field("Time to answer, with company", menu),
    hints: toggle("Allow hints and the coach", hints, (hints) => Object.assign(chosen, { hints })),
  };
}

/**
 * @param {HTMLElement} form
 * @param {Catalogue} catalogue
 * @param {Kind[]} kinds
 */
export function showMaker(form, catalogue, kinds) {
  let [kind] = kinds;
  const price = el("div", { class: "price", role: "status" });
  const rules = rulesForm(catalogue, () => reprice());
  const about = el("p", { class: "muted" });
  const fields = el("div", { class: "terms" });
  const submit = el("button", { class: "button primary" });

  /** @param {Kind} chosen */
  function choose(chosen) {
    kind = chosen;
    fill(about, kind.about);
    fill(fields, kind.fields);
    fill(submit, kind.action);
  }

  const reprice = following(
    price,
    async () => {
      const body = { rules: rules.options() };
      const described = await solve("/rules", body);
      fill(price, summary(described, null));
      return summary(described, await solve("/edge", body));
    },
    (priced) => fill(price, priced),
  );

  const choices = kinds.map((each) => {
    const attributes = { name: "kind", checked: each === kind, onchange: () => choose(each) };
    return el("label", {}, el("input", { type: "radio", ...attributes }), each.title);
  });
  const menu = el("div", { class: "kinds", role: "radiogroup", "aria-label": "Kind" }, choices);
  choose(kind);
  fill(
    form,
    el("div", {}, menu, about, rules.element, fields),
    el("div", { class: "offer" }, price, submit),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await rules.settled()) goTo(() => kind.open(rules.options()));
    else rules.element.scrollIntoView({ block: "start" });
  });
  reprice();
  attempt(loadSaved);
}

/**
 * @param {Described} rules
 * @param {Edge | null} priced Null while it is being worked out.
 */
function summary({ options, felt, description, side_bets, remarks }, priced) {
  const lines = [
    ...felt,
    `Bets from ${chips(options.min_bet)} to ${chips(options.max_bet)}`,
    ...side_bets.map((bet) => `${bet.title}: ${edge(bet.ev).toLowerCase()}`),
  ];
  const whose = priced && priced.ev > 0 ? "Player" : "House";
  return [
    el("p", { class: "small" }, `${whose} edge off the top, with perfect play`),
    el("p", { class: "figure" }, priced ? percent(Math.abs(priced.ev)) : "…"),
    el("p", { class: "small" }, description),
    el("ul", {}, ...lines.map((line) => el("li", {}, line))),
    ...remarkElements([...new Set([...remarks, ...(priced?.remarks ?? [])])]),
  ];
}
