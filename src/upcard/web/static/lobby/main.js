/** The lobby: play now, make a table, or go back to one. */

import { cardElement } from "../art/cards.js";
import { stackElement } from "../art/chips.js";
import { api, token, whoAmI } from "../lib/api.js";
import { byId, el, fill, set } from "../lib/dom.js";
import { button } from "../lib/fields.js";
import { chips } from "../lib/format.js";
import { showHeader } from "../lib/header.js";
import { challengeKind, showChallenges } from "./challenge.js";
import { goTo, nameBox, newTable, sitAt } from "./going.js";
import { showMaker, tableKind } from "./maker.js";
import { ownTables, showTables } from "./tables.js";
import { tournamentKind } from "./tournament.js";

const PLAY_NOW_GAME = "classic";

/** An unfinished hand, or else the player's own table, which is made the first time. */
async function playNow() {
  const tables = (await ownTables()).filter(({ practice, tournament }) => !practice && !tournament);
  const unfinished = tables.find(({ staked, seated }) => staked && seated);
  if (unfinished) return `/t/${unfinished.id}`;
  const own = tables.find(
    ({ host, players, rules }) => host && !players.length && rules === PLAY_NOW_GAME,
  );
  return own ? sitAt(own.id) : newTable({ rules: PLAY_NOW_GAME });
}

async function showPlayer() {
  const me = await whoAmI();
  set(byId("hero"), { "data-returning": Boolean(me) });
  showTables(me ? await ownTables() : []);
  if (me) {
    nameBox.value ||= me.name;
    fill(byId("bankroll"), `Welcome back. You have ${chips(me.chips)} chips.`);
  }
  await showChallenges();
}

async function showRules() {
  const kinds = [tableKind(), tournamentKind(), challengeKind()];
  showMaker(byId("maker"), await api("GET", "/rules"), kinds);
}

/**
 * Fill a part of the page. If that fails, say why in its place, with a button to try again.
 * @param {() => Promise<void>} show
 * @param {HTMLElement} place
 */
function load(show, place) {
  show().catch((error) => {
    const again = button("Try again", () => load(show, place));
    fill(place, el("span", { class: "row", role: "alert" }, error.message, again));
  });
}

showHeader();
set(byId("hero"), { "data-returning": Boolean(token()) });
fill(byId("showpiece"), [null, "KH", "AS"].map(cardElement), [900, 150, 20].map(stackElement));
byId("play-now").addEventListener("submit", (event) => {
  event.preventDefault();
  goTo(playNow);
});
// Until now, a press would only have reloaded the page.
set(byId("play"), { disabled: false });
load(showRules, byId("maker"));
// The Back button may restore this page as it was left, so the list is fetched on each showing.
addEventListener("pageshow", () => load(showPlayer, byId("bankroll")));
