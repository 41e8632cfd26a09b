/** The table's page for an attempt at a challenge: one button to deal, and an end. */

/** @import { ChallengeProgress } from "../lib/wire" */
/** @import { Controls } from "./contest.js" */
import { byId, el, redraw } from "../lib/dom.js";
import { button } from "../lib/fields.js";
import { signed, tone } from "../lib/format.js";
import { chatButton } from "./chat/panel.js";
import { answer } from "./commands.js";
import { contest } from "./contest.js";
import { play } from "./sound.js";
import { onChange, table } from "./state.js";

/** @param {ChallengeProgress} challenge */
export function setUpChallenge({ id, rules, player, bet }) {
  const progress = () => /** @type {ChallengeProgress} */ (table.view.challenge);
  const isOwn = () => table.view.you?.id === player;
  const showResults = () => location.assign(`/c/${id}`);

  /** @returns {Controls | null} */
  function controls() {
    const { finished, played } = progress();
    const prompt = table.view.you?.prompt;
    if (finished || !isOwn()) return ["results", () => onlyButton("See the results", showResults)];
    if (prompt?.kind !== "bet") return null;
    function deal() {
      play("chip");
      if (prompt) answer(prompt, `bet ${bet}`);
    }
    return [prompt.id, () => onlyButton(played ? "Next deal" : "Deal", deal)];
  }

  function status() {
    if (!isOwn()) return "You are watching another player’s attempt";
    if (progress().finished) return "That was the last deal";
    return table.view.you?.prompt?.kind === "bet" ? "Ready when you are" : null;
  }

  function drawStrip() {
    const { rounds } = progress();
    const { round, scores } = table.view;
    const net = scores[0]?.net ?? 0;
    redraw(byId("strip"), [round, net], () => [
      el("p", {}, "Deal ", el("b", {}, Math.max(1, round)), ` of ${rounds}`),
      el("p", {}, "Chips won ", el("span", { class: tone(net) }, signed(net))),
    ]);
  }

  table.rules.name = rules;
  chatButton.hidden = true;
  Object.assign(contest, {
    title: "Challenge",
    purse: "Stack",
    canSitOut: false,
    canSit: () => false,
    controls,
    status,
    panels: { invite: ["Invite", showResults], seats: null, scores: ["Standings", showResults] },
  });
  onChange(drawStrip);
}

/**
 * @param {string} title
 * @param {() => unknown} act
 */
function onlyButton(title, act) {
  const attributes = { kind: "primary deal", "aria-keyshortcuts": "Enter" };
  return el("div", { class: "seating" }, button(title, act, attributes));
}
