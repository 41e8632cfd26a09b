/** The Lab: a counter's plan, with figures that follow each edit. */

/** @import { Menus, PlanBody } from "../lib/wire" */
import { api } from "../../lib/api.js";
import { refusalElement } from "../../lib/asking.js";
import { byId, el, fill } from "../../lib/dom.js";
import { chips } from "../../lib/format.js";
import { showHeader } from "../../lib/header.js";
import { chosenRules } from "../lib/chosen.js";
import { countingChoices, NONE } from "../lib/form.js";
import { OWN_INDICES } from "../lib/indices-menu.js";
import { showTabs } from "../lib/tabs.js";
import { betsTool } from "./bets.js";
import { compareTool } from "./compare.js";
import { form, HI_LO, keep, kept, takePlan } from "./draft.js";
import { habitsTool } from "./habits.js";
import { indicesTool } from "./indices.js";
import { keepingPanel } from "./keeping.js";
import { pricing } from "./pricing.js";

async function start() {
  /** @type {[Menus, Awaited<ReturnType<typeof chosenRules>>]} */
  const [menus, rules] = await Promise.all([api("GET", "/study/menus"), chosenRules(followGame)]);
  const followPlan = keepingPanel(byId("keep"), rules.options, openPlan);
  const figures = pricing(byId("figures"), rules.options, (priced) => {
    const { rounds, seed } = priced.run;
    const about = `${priced.game}, with its basic chart: ${chips(rounds)} rounds, seed\u00a0${seed}.`;
    fill(byId("about"), el("p", { class: "small muted" }, about));
    bets.show(priced);
    followPlan();
  });
  const bets = betsTool(byId("bets-tool"), figures);
  const choices = countingChoices(menus);
  const count = form.menu("count", "Count", choices.counts);
  const indices = form.menu("indices", "Index plays", [
    NONE,
    ...choices.indices,
    { value: OWN_INDICES, title: "Your list" },
  ]);
  let before = rules.options();

  /** A game brings its own limits, but a change of its other rules leaves the typed ones. */
  function followGame() {
    const { min_bet, max_bet } = rules.options();
    if (min_bet !== before.min_bet || max_bet !== before.max_bet) {
      form.assign({ min_bet: `${min_bet}`, max_bet: `${max_bet}` });
    }
    before = rules.options();
    figures.update();
  }

  /** Indices and bets go by one count's numbers, so they do not carry over to another. */
  function followCount() {
    form.assign({ indices: form.value("count") === HI_LO.count ? HI_LO.indices : "" });
    bets.fit();
  }

  function offerList() {
    indices.querySelector("option:last-child")?.toggleAttribute("disabled", !kept.ownIndices);
  }

  /** @param {string} text */
  function useIndices(text) {
    keep({ ownIndices: text });
    form.assign({ indices: OWN_INDICES });
    offerList();
    figures.update();
  }

  /** @param {PlanBody} plan */
  function openPlan(plan) {
    takePlan(plan);
    offerList();
    rules.replace(plan.rules);
    bets.followBets();
  }

  count.addEventListener("change", followCount);
  indices.addEventListener("change", figures.update);
  offerList();
  fill(byId("rules"), rules.element, el("div", { class: "counting" }, count, indices));
  habitsTool(byId("habits-tool"), menus, figures.update);
  indicesTool(byId("indices-tool"), menus, rules.options, useIndices);
  compareTool(byId("compare-tool"), rules);
  showTabs(byId("tabs"), [
    { id: "bets", title: "Bets" },
    { id: "habits", title: "Habits" },
    { id: "indices", title: "Indices" },
    { id: "compare", title: "Games" },
  ]);
  figures.update();
}

function open() {
  start().catch((error) => fill(byId("figures"), refusalElement(error, open)));
}

showHeader();
open();
