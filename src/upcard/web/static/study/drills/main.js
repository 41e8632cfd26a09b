/** The drills: choose one, practise it, and see the scores over time. */

/** @import { DrillScore, Menus } from "../lib/wire" */
import { api, becomePlayer, whoAmI } from "../../lib/api.js";
import { patience, refusalElement, solve } from "../../lib/asking.js";
import { byId, el, fill } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";
import { showHeader } from "../../lib/header.js";
import { attempt } from "../../lib/toast.js";
import { showScores } from "./scores.js";
import { runDrill } from "./session.js";
import { drillTerms } from "./terms.js";
import { titleOf, topicArt } from "./topics.js";

/** @param {import("../../lib/dom.js").Child} words */
function tell(words) {
  fill(byId("last"), words);
  byId("last").hidden = false;
  byId("last").focus();
}

async function start() {
  /** @type {Menus} */
  const menus = await api("GET", "/study/menus");
  const terms = await drillTerms(byId("terms"), byId("plan"), menus);
  const topics = Object.entries(menus.drills).map(([topic, about]) => {
    const lately = el("span", { class: "small lately" });
    const words = [el("b", {}, titleOf(topic)), el("span", { class: "small muted" }, about)];
    const card = el("button", { type: "button", onclick: () => drill(topic) }, topicArt(topic));
    card.append(...words, lately);
    return { topic, card, lately };
  });

  /** @param {string} topic */
  function drill(topic) {
    const opening = async () => {
      await becomePlayer();
      return solve("/study/drills", { topic, ...terms.body(topic) });
    };
    history.replaceState(history.state, "", location.pathname + location.search);
    // So that the browser's Back ends the drill, and does not leave the page.
    if (!history.state?.drilling) history.pushState({ ...history.state, drilling: true }, "");
    byId("menu").hidden = true;
    byId("session").hidden = false;
    runDrill(byId("session"), titleOf(topic), opening, terms.hurried, (score, error) => {
      byId("session").hidden = byId("last").hidden = true;
      byId("menu").hidden = false;
      if (error) tell(refusalElement(error, () => drill(topic)));
      else if (score) tell(el("p", { class: "mark" }, `Just now. ${titleOf(topic)}: ${score}`));
      else topics.find((each) => each.topic === topic)?.card.focus();
      attempt(() => refresh(topic));
    });
  }

  /** @param {string} [latest] */
  async function refresh(latest) {
    /** @type {Record<string, DrillScore[]>} */
    const scores = (await whoAmI()) ? await api("GET", "/study/drills", undefined, patience()) : {};
    for (const { topic, lately } of topics) {
      const last = scores[topic]?.at(-1);
      fill(lately, last && latestWords(last));
    }
    showScores(byId("progress"), scores, latest);
  }

  fill(byId("topics"), ...topics.map(({ card }) => el("li", {}, card)));
  const linked = topics.find(({ topic }) => `#${topic}` === location.hash);
  if (linked) drill(linked.topic);
  else await refresh();
}

/**
 * A set may span several sessions, so it is named by its size.
 * @param {DrillScore} set
 */
function latestWords({ answers, right, seconds }) {
  return `Your last ${plural(answers, "answer")}: ${right} right, ${seconds.toFixed(1)}\u00a0s each`;
}

function open() {
  byId("last").hidden = true;
  start().catch((error) => tell(refusalElement(error, open)));
}

showHeader();
open();
