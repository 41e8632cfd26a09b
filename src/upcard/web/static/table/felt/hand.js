/** A hand on the felt. Its cards keep their elements from one drawing to the next, to be moved. */

/** @import { Card, Hand } from "../../lib/wire" */
import { cardElement, showFace } from "../../art/cards.js";
import { stackElement, tokenElement } from "../../art/chips.js";
import { el, redraw, set, unseen } from "../../lib/dom.js";
import { chips, signed, tone } from "../../lib/format.js";
import { preferences } from "../preferences.js";
import { outcomeTitle } from "../results.js";

/** The share of each card's width that the next leaves uncovered. */
export const CARD_SHOWN = 0.4;

export function handElement() {
  const tags = ["total", "result", "circle"].map((name) => el("div", { class: name }));
  const cards = el("div", { class: "cards", "--step": CARD_SHOWN });
  return el("div", { class: "hand" }, cards, el("div", { class: "tags" }, tags));
}

/**
 * @param {HTMLElement} element
 * @param {Hand} hand With no cards, it is just a betting circle.
 * @param {boolean} inTurn
 * @param {string} secret What to call the stake while it is secret, and otherwise "".
 */
export function drawHand(element, hand, inTurn, secret) {
  const [cards, tags] = element.children;
  const [total, result, circle] = tags.children;
  const { doubled, result: settled } = hand;
  set(element, {
    "data-turn": inTurn,
    "data-doubled": doubled && hand.cards.length > 2,
    "data-result": settled && tone(settled.net),
  });
  const faceDown = hand.cards.includes(null) ? " + ?" : "";
  const points = settled ? `${hand.points}` : hand.total + faceDown;
  const figure = preferences.casino ? "" : points;
  redraw(total, figure, () => figure && el("span", {}, unseen("Total "), figure));
  drawCards(cards, hand.cards);
  redraw(result, settled, () => {
    if (!settled) return null;
    const net = settled.net ? el("b", {}, signed(settled.net)) : null;
    const costNothing = !secret && !hand.stake && !settled.net && settled.outcome !== "push";
    const title = outcomeTitle(hand) + (costNothing ? " (free)" : "");
    return el("p", {}, el("span", {}, title), " ", net);
  });
  const [own, free] = settled ? [0, 0] : [hand.stake, hand.free_stake];
  const hidden = !settled && !own && secret;
  redraw(circle, [own, free, hidden], () => (hidden ? secretParts(hidden) : stakeParts(own, free)));
}

/** @param {string} words */
function secretParts(words) {
  const label = el("span", { class: "secret-token" }, words);
  return [tokenElement("secret"), el("span", { class: "amounts" }, label)];
}

/**
 * @param {number} own The player's chips.
 * @param {number} free What the house put up.
 */
function stakeParts(own, free) {
  if (!own && !free) return [];
  const amounts = [
    own > 0 && el("span", { class: "stake" }, unseen("Bet "), chips(own)),
    free > 0 && el("span", { class: "free-token" }, `Free ${chips(free)}`),
  ];
  return [
    own ? stackElement(own) : tokenElement("free"),
    el("span", { class: "amounts" }, amounts),
  ];
}

/**
 * @param {Element} holder
 * @param {Card[]} cards
 */
export function drawCards(holder, cards) {
  while (holder.children.length > cards.length) holder.lastChild?.remove();
  for (const [at, card] of cards.entries()) {
    const element = /** @type {HTMLElement | undefined} */ (holder.children[at]);
    if (!element) holder.append(cardElement(card));
    else if (element.dataset.card !== (card ?? "")) showFace(element, card);
  }
}
