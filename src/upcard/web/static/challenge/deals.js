/** Each deal of a finished challenge: what was best, and what everyone did. */

/** @import { Card, ChoiceMade, Compared, Finisher, PlayOfDeal } from "../lib/wire" */
import { cardElement } from "../art/cards.js";
import { el, fill } from "../lib/dom.js";
import { toggle } from "../lib/fields.js";
import { capital, listed, signed, tone } from "../lib/format.js";
import { mistakesWords } from "./standings.js";

const MOST_NAMED = 5;

/**
 * @param {Compared[]} deals
 * @param {Finisher[]} standings
 * @param {string} me
 */
export function dealsPanel(deals, standings, me) {
  const labels = new Map(standings.map(({ player, label }) => [player, label]));
  const list = el("ol", { class: "deals" });

  /** @param {string[]} players */
  function whoWords(players) {
    const others = players.filter((id) => id !== me).map((id) => labels.get(id) ?? "A newcomer");
    const names = [...(players.includes(me) ? ["You"] : []), ...others];
    if (names.length <= MOST_NAMED) return listed(names) || "Nobody did this";
    return listed([...names.slice(0, MOST_NAMED - 1), `${names.length - MOST_NAMED + 1} others`]);
  }

  /** @param {PlayOfDeal} line */
  function lineElement({ players, choices, hands, net, cost }) {
    const verdict = cost ? `Mistakes ${mistakesWords(-cost)}` : "Best play";
    return el(
      "div",
      { class: "line", "data-mine": players.includes(me) },
      el("b", {}, whoWords(players)),
      choices.length > 0 && el("span", { class: `verdict ${cost ? "bad" : "good"}` }, verdict),
      el(
        "div",
        { class: "hands" },
        hands.map(({ cards, points }) => handElement(cards, points)),
      ),
      el("span", { class: `won ${tone(net)}` }, `${signed(net)} chips`),
      el("p", { class: "small" }, choices.length ? choices.map(choiceElement) : "No decision"),
    );
  }

  /** @param {Compared} deal */
  function dealElement({ number, lines }) {
    // The dealer draws no cards against a hand that is already lost, so take the longest.
    const [dealer] = lines
      .map((line) => line.dealer)
      .sort((a, b) => b.cards.length - a.cards.length);
    const title = el("h3", {}, `Deal ${number}`);
    const shown = [
      el("span", { class: "small" }, "Dealer"),
      handElement(dealer.cards, dealer.points),
    ];
    return el("li", {}, el("header", {}, title, shown), lines.map(lineElement));
  }

  const contested = deals.filter(({ lines }) => lines.length > 1);
  /** @param {boolean} onlyContested */
  const draw = (onlyContested) => fill(list, (onlyContested ? contested : deals).map(dealElement));
  const canFilter = contested.length > 0 && contested.length < deals.length;
  draw(false);
  return el(
    "section",
    { class: "panel" },
    el("h2", {}, "The deals"),
    el(
      "p",
      { class: "small muted" },
      "The best play wins most on average, by the cards that were showing. It can still lose.",
    ),
    canFilter && toggle("Only deals where someone slipped", false, draw),
    list,
  );
}

/**
 * @param {Card[]} cards
 * @param {number} points
 */
function handElement(cards, points) {
  return el("div", { class: "hand" }, cards.map(cardElement), el("span", {}, points));
}

/**
 * @param {ChoiceMade} choice
 * @param {number} at
 */
function choiceElement({ words, better }, at) {
  const said = at ? words : capital(words);
  const answer = better ? el("span", { class: "bad" }, `${said} (better: ${better})`) : said;
  return el("span", {}, at > 0 && ", ", answer);
}
