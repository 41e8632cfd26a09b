/** The lobby's list of the player's tables. */

/** @import { ListedTable } from "../lib/wire" */
import { api } from "../lib/api.js";
import { byId, el, fill } from "../lib/dom.js";
import { button } from "../lib/fields.js";
import { listed } from "../lib/format.js";
import { gameTitle } from "../lib/rules-form.js";
import { visits } from "../lib/visits.js";

const SHOWN_AT_FIRST = 4;
const MOST_NAMED = 4;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @returns {Promise<ListedTable[]>} */
export async function ownTables() {
  return (await api("GET", "/tables")).tables;
}

/**
 * Show the server's list, and then the tables that this browser has only watched.
 * @param {ListedTable[]} tables
 */
export function showTables(tables) {
  const watched = visits().filter(
    ({ id, unlisted }) => !unlisted && !tables.some((table) => table.id === id),
  );
  const items = [
    ...tables.map((table) =>
      tableItem(table.id, titleOf(table), gameTitle(table.rules), 1000 * table.at, noteOn(table)),
    ),
    ...watched.map(({ id, game, at }) => tableItem(id, "You watched", game, at)),
  ];
  const more = button(`Show all ${items.length}`, showAll, { kind: "quiet" });
  function showAll() {
    fill(byId("visits"), items);
    items[SHOWN_AT_FIRST].querySelector("a")?.focus();
  }
  const first = items.slice(0, SHOWN_AT_FIRST);
  fill(byId("visits"), first, items.length > first.length && el("li", {}, more));
  byId("visited").hidden = !items.length;
}

/** @param {ListedTable} table */
function titleOf({ practice, tournament, players }) {
  if (practice) return "Practice";
  const company = players.length > 0 && companyWords(players);
  if (tournament) return company ? `Tournament with ${company}` : "Tournament";
  return company ? `With ${company}` : "On your own";
}

/**
 * Why the player should go back, if they should.
 * @param {ListedTable} table
 */
function noteOn({ tournament, staked }) {
  if (tournament)
    return { waiting: "Waiting to start", playing: "Under way", finished: "" }[tournament];
  return staked ? "Your chips are on the table" : "";
}

/** @param {string[]} players */
function companyWords(players) {
  const named = players.length > MOST_NAMED ? players.slice(0, MOST_NAMED - 1) : players;
  const rest = players.length - named.length;
  return listed(rest ? [...named, `${rest} others`] : named);
}

/**
 * @param {string} id
 * @param {string} title
 * @param {string} game
 * @param {number} at In milliseconds since 1970.
 */
function tableItem(id, title, game, at, note = "") {
  const link = el(
    "a",
    { href: `/t/${id}` },
    el("b", {}, title),
    el("span", {}, `${game} · ${WHEN.format(at)}`),
    note && el("em", {}, note),
  );
  return el("li", {}, link);
}
