/** A challenge's page: its terms, the way in, the standings and, once it is finished, the deals. */

/** @import { Challenge, ComparedDeals, Finisher, Me } from "../lib/wire" */
import { api, becomePlayer, whoAmI } from "../lib/api.js";
import { ifSlow, patience, refusalElement, SLOW } from "../lib/asking.js";
import { attemptPage, challengeTitle, dealsWords } from "../lib/challenges.js";
import { byId, el, fill } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { chips, ordinal, plural, signed } from "../lib/format.js";
import { showHeader } from "../lib/header.js";
import { attempt } from "../lib/toast.js";
import { figure } from "../study/lib/figures.js";
import { puzzles } from "../study/review/puzzles.js";
import { dealsPanel } from "./deals.js";
import { mistakesWords, sharePanel, standingsPanel } from "./standings.js";

const HOW =
  "Everyone gets the same deals and plays them once, alone, with no hints and no timer. " +
  "You are ranked by the exact cost of your mistakes, so luck wins no place. " +
  "Your bankroll is not touched.";

async function show() {
  const path = `/challenges/${location.pathname.split("/")[2]}`;
  const me = await whoAmI();
  /** @type {Challenge} */
  const challenge = await scored(path);
  const own = challenge.standings.find(({ player }) => player === me?.id);
  fill(
    byId("terms"),
    el("h1", {}, challengeTitle(challenge)),
    el("p", { class: "game" }, `${dealsWords(challenge)}, with a bet of ${chips(challenge.bet)}`),
    own ? result(own, challenge) : [el("p", {}, HOW), entry(challenge, me)],
  );
  byId("terms").hidden = false;
  fill(byId("company"), standingsPanel(challenge, own), sharePanel(challenge));
  if (!own) return fill(byId("report"));
  /** @type {ComparedDeals} */
  const { deals, misses } = await scored(`/challenges/${challenge.id}/deals`);
  const drill = puzzles({ costliest: misses, mistakes_made: misses.length }, "Deal");
  fill(byId("report"), drill, dealsPanel(deals, challenge.standings, own.player));
}

/**
 * Get what may have to wait for the solver.
 * @param {string} path
 */
async function scored(path) {
  const explain = () => fill(byId("trouble"), el("p", { class: "notice" }, SLOW));
  const answer = await ifSlow(api("GET", path, undefined, patience()), explain);
  fill(byId("trouble"));
  return answer;
}

/**
 * @param {Finisher} own
 * @param {Challenge} challenge
 */
function result({ place, mistakes, net, flawless }, { standings, rounds }) {
  const isShared = standings.filter((other) => other.place === place).length > 1;
  const among = `of ${plural(standings.length, "player")}${isShared ? ", tied" : ""}`;
  return el(
    "div",
    { class: "stats" },
    figure("Your place", ordinal(place), among),
    figure("Mistakes", mistakesWords(mistakes), "chips they cost, luck aside", mistakes),
    figure("Perfect deals", chips(flawless), `of ${rounds}`),
    figure("Chips won", signed(net), "not ranked", net),
  );
}

/**
 * The form that begins an attempt, or goes back to it.
 * @param {Challenge} challenge
 * @param {Me | null} me
 */
function entry({ id, you, rounds }, me) {
  const name = el("input", { autocomplete: "nickname", placeholder: "Guest", value: me?.name });
  const words = you?.played ? `Carry on: ${rounds - you.played} to go` : "Start";
  const start = el("button", { class: "button primary" }, words);
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    start.disabled = true;
    await attempt(async () => {
      await becomePlayer(name.value.trim());
      location.assign(await attemptPage(id));
    });
    start.disabled = false;
  }
  return el("form", { class: "entry", onsubmit }, field("Your name", name), start);
}

function open() {
  show().catch((error) => fill(byId("trouble"), refusalElement(error, open)));
}

showHeader();
// The Back button may restore this page as it was left, so it is fetched on each showing.
addEventListener("pageshow", open);
