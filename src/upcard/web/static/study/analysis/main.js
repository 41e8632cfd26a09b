/** The analysis: one game's edge, and four tools that follow its rules. */

/** @import { Menus } from "../lib/wire" */
import { api } from "../../lib/api.js";
import { refusalElement } from "../../lib/asking.js";
import { byId, fill } from "../../lib/dom.js";
import { showHeader } from "../../lib/header.js";
import { chosenRules } from "../lib/chosen.js";
import { showTabs } from "../lib/tabs.js";
import { chartTool } from "./chart.js";
import { compareTool } from "./compare.js";
import { showWaiting } from "./edge.js";
import { handTool } from "./hand.js";
import { simulateTool } from "./simulate.js";

async function start() {
  /** @type {[Menus, Awaited<ReturnType<typeof chosenRules>>]} */
  const [menus, form] = await Promise.all([api("GET", "/study/menus"), chosenRules(follow)]);
  const above = { edge: byId("edge"), about: byId("about") };
  const reprice = chartTool(byId("chart-tool"), above, menus, form.options);
  const tabs = showTabs(byId("tabs"), [
    { id: "chart", title: "Chart" },
    { id: "hand", title: "Hand", update: handTool(byId("hand-tool"), menus, form.options) },
    {
      id: "simulate",
      title: "Simulate",
      update: simulateTool(byId("simulate-tool"), menus, form.options),
    },
    { id: "compare", title: "Compare", update: compareTool(byId("compare-tool"), menus, form) },
  ]);

  function follow() {
    reprice();
    tabs.update();
  }

  fill(byId("rules"), form.element);
  // Beside the chart there is room for every rule.
  form.element.querySelector("details")?.toggleAttribute("open", innerWidth >= 960);
  reprice();
}

function open() {
  showWaiting(byId("edge"));
  start().catch((error) => fill(byId("edge"), refusalElement(error, open)));
}

showHeader();
open();
