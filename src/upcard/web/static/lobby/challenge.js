/** Challenges in the lobby: the day's, the player's own, and the making of a new one. */

/** @import { ChallengeList, ListedChallenge } from "../lib/wire" */
/** @import { Kind } from "./maker.js" */
import { api } from "../lib/api.js";
import { attemptPage, challengeTitle, dealsWords } from "../lib/challenges.js";
import { byId, el, fill } from "../lib/dom.js";
import { button, field, select } from "../lib/fields.js";
import { goTo } from "./going.js";

const LENGTHS = [5, 10, 20, 50, 100];
const USUAL_LENGTH = 20;
const SHOWN_AT_FIRST = 4;

/** @returns {Kind} */
export function challengeKind() {
  const choices = LENGTHS.map((value) => ({ value, title: `${value} deals` }));
  const length = select(choices, USUAL_LENGTH);
  return {
    title: "Challenge",
    about:
      "Everyone plays the same deals alone, when they like, at a flat bet with no side bets. " +
      "The best decisions win, however the cards fall.",
    fields: [field("Length", length)],
    action: "Make the challenge",
    async open(rules) {
      const { id } = await api("POST", "/challenges", { rules, rounds: Number(length.value) });
      await attemptPage(id); // This puts it among the maker's own. No card is dealt yet.
      return `/c/${id}`;
    },
  };
}

/** Show the day's challenge, and the others that the player has begun. */
export async function showChallenges() {
  /** @type {ChallengeList} */
  const { today, challenges } = await api("GET", "/challenges");
  const items = challenges.map(challengeItem);
  const list = el("ul", { class: "visits" }, items.slice(0, SHOWN_AT_FIRST));
  const more = button(`Show all ${items.length}`, showAll, { kind: "quiet" });
  function showAll() {
    fill(list, items);
    items[SHOWN_AT_FIRST].querySelector("a")?.focus();
  }
  if (items.length > SHOWN_AT_FIRST) list.append(el("li", {}, more));
  fill(byId("daily"), daily(today), items.length > 0 && [el("h3", {}, "Your challenges"), list]);
  byId("daily").hidden = false;
}

/** @param {ListedChallenge} today */
function daily(today) {
  const { id, you } = today;
  const pitch = "the same for everyone here. Your mistakes rank you, and your luck does not.";
  const words = you?.played ? progress(today) : `${dealsWords(today)}, ${pitch}`;
  const play = () => goTo(() => attemptPage(id));
  const actions = you?.finished
    ? [el("a", { class: "button", href: `/c/${id}` }, "See your result")]
    : [
        button(you?.played ? "Carry on" : "Play it", play),
        el("a", { class: "button quiet", href: `/c/${id}` }, "Standings"),
      ];
  return el(
    "div",
    { class: "daily" },
    el("div", {}, el("h2", {}, "Today’s challenge"), el("p", { class: "muted" }, words)),
    el("div", { class: "row" }, actions),
  );
}

/** @param {ListedChallenge} challenge */
function challengeItem(challenge) {
  const title = challenge.day ? challengeTitle(challenge) : dealsWords(challenge);
  const parts = [el("b", {}, title), el("span", {}, progress(challenge))];
  return el("li", {}, el("a", { href: `/c/${challenge.id}` }, parts));
}

/** @param {ListedChallenge} challenge */
function progress({ you, rounds }) {
  if (you?.finished) return "You have finished it.";
  return you?.played ? `You have played ${you.played} of ${rounds} deals.` : "Ready when you are.";
}
