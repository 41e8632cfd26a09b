/** What is drilled: a saved plan, or else a game, a chart and a count; and the pace. */

/** @import { Menus } from "../lib/wire" */
import { following, remarkElements, solve } from "../../lib/asking.js";
import { el, fill } from "../../lib/dom.js";
import { field, select } from "../../lib/fields.js";
import { planInUse, saved, usePlan } from "../../lib/saved.js";
import { chosenRules, ownChart } from "../lib/chosen.js";
import { CHARTS, choicesOf, countingChoices, keptForm, NONE } from "../lib/form.js";
import { indicesMenu, OWN_INDICES } from "../lib/indices-menu.js";

const HI_LO = "hi-lo";
const PACES = [3, 2, 1.5, 1, 0.75, 0.5, 0.35, 0.25].map((seconds) => ({
  value: `${seconds}`,
  title: `${seconds} s a card`,
}));
const AFTER = choicesOf({ go: "Go on", "": "Wait for me" });

/**
 * @param {HTMLElement} element
 * @param {HTMLElement} planElement Gets the choice of plan, which is shown above the drills.
 * @param {Menus} menus
 */
export async function drillTerms(element, planElement, menus) {
  const about = el("div", { class: "about", role: "status" });
  const rules = await chosenRules(() => describe());
  // A link that names a game is for that game, whatever plan is in use.
  let planned = /[?&](game|rules)=/.test(location.search) ? null : planInUse();
  const describe = following(
    about,
    () => solve("/rules", { rules: planned?.plan.rules ?? rules.options() }),
    ({ description, remarks }) =>
      fill(about, el("p", { class: "small muted" }, description), remarkElements(remarks)),
  );
  const choices = countingChoices(menus);
  const { menu, text, value } = keptForm("study.drills", {
    chart: "",
    count: "hi-lo",
    indices: "",
    ramp: "1:1, 2:2, 3:4, 4:6, 5:8",
    rounding: "floor",
    estimate: "exact",
    side: "",
    pace: "1",
    hurry: "go",
  });
  const indices = indicesMenu(menus, (sets) => menu("indices", "Index plays", sets));
  const fields = [
    ownChart() && menu("chart", "Chart", CHARTS),
    menu("count", "Count", choices.counts),
    indices.label,
    menu("rounding", "True count rounding", choices.roundings),
    menu("estimate", "Decks left, judged as", choices.estimates),
    menu("side", "Side count", choices.sideCounts),
    text("ramp", "Bet ramp (count:units)"),
  ];
  const unplanned = [rules.element, el("div", { class: "fields" }, fields), indices.upload];
  const names = saved().plans.map(({ name }) => ({ value: name, title: name }));
  const plans = select([NONE, ...names], planned?.name ?? "", {
    onchange() {
      usePlan(plans.value);
      planned = planInUse();
      followPlan();
    },
  });
  const planAbout = el("p", { class: "small muted" });
  fill(planElement, field("Plan, from the Lab", plans), planAbout);
  planElement.hidden = !names.length;
  const always = [menu("pace", "Pace", PACES), menu("hurry", "After a right answer", AFTER)];

  function followPlan() {
    for (const part of unplanned) part.hidden = planned !== null;
    fill(planAbout, planned?.description);
    describe();
  }

  /** A drill gets only what it uses, so a half-typed ramp stops no other. @param {string} topic */
  const chosen = (topic) => ({
    rules: rules.options(),
    strategy: {
      chart: (value("chart") && ownChart()?.table) ?? null,
      // The built-in indices are Hi-Lo's alone.
      count: topic === "indices" && value("indices") !== OWN_INDICES ? HI_LO : value("count"),
      rounding: value("rounding"),
      deck_estimate: value("estimate"),
      side_count: ["bet", "table", "running-count"].includes(topic) ? value("side") : null,
      indices: ["table", "indices"].includes(topic) ? indices.value() : null,
      ramp: topic === "bet" ? value("ramp") : null,
    },
  });

  fill(element, unplanned[0], about, unplanned.slice(1), el("div", { class: "fields" }, always));
  followPlan();

  return {
    hurried: () => value("hurry") !== null,
    /** @param {string} topic */
    body(topic) {
      const { rules, strategy } = planned?.plan ?? chosen(topic);
      return { rules, strategy, pace: Number(value("pace")) };
    },
  };
}
