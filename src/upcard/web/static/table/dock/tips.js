/** For a newcomer: each choice is explained once, when it first comes up. */

import { recall, remember } from "../../lib/storage.js";
import { openPrompt, table } from "../state.js";
import { note, showNote } from "./note.js";

/** @type {[string, string, string][]} An answer's name and its tip, the most basic first. */
const TIPS = [
  ["bet", "Get closer to 21 than the dealer,", "without going over. First, choose your chips."],
  [
    "hit",
    "Hit for another card, or stand.",
    "Over 21 you lose. Pictures count 10, and an ace 1 or 11. The dealer then draws to 17.",
  ],
  [
    "insure",
    "Insurance bets that the dealer has blackjack:",
    "a card worth 10 to go with that ace. It pays 2 to 1, and loses in the long run.",
  ],
  [
    "free split",
    "Splitting is free:",
    "the house bets on the second hand, and you keep its winnings.",
  ],
  ["free double", "Doubling is free:", "the house doubles your bet, for exactly one more card."],
  ["rescue", "You may rescue this double:", "give up the hand, and keep half of what is on it."],
  ["split", "You may split:", "each card starts a hand of its own, with a second, equal bet."],
  ["double", "You may double:", "twice the bet, for exactly one more card."],
  ["surrender", "You may surrender:", "give up the hand, and keep half of your bet."],
];

/** So that one question gets one tip. */
let tipped = 0;

export function offerTip() {
  const prompt = openPrompt();
  if (!prompt || prompt.id === tipped || note.firstChild) return;
  tipped = prompt.id;
  const given = recall("tips", /** @type {string[]} */ ([]));
  if (prompt.kind === "bet" && table.view.challenge) return; // There are no chips to choose.
  const offered = prompt.can.map((verb) => prompt.names?.[verb] ?? verb);
  const tip = TIPS.find(([name]) => offered.includes(name) && !given.includes(name));
  if (!tip) return;
  const [name, headline, detail] = tip;
  remember("tips", [...given, name]);
  showNote("tip", headline, detail, () => openPrompt()?.id === prompt.id && !table.draft);
}
