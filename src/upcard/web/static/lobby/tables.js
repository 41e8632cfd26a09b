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
  const watched = visits().filter(({ id }) => !tables.some((table) => table.id === id));
  const items = [
    ...tables.map(({ id, rules, players, at, staked, practice }) =>
      tableItem(
        id,
        practice ? "Practice" : companyWords(players),
        gameTitle(rules),
        1000 * at,
        staked,
      ),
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

/** @param {string[]} players */
function companyWords(players) {
  if (!players.length) return "On your own";
  const named = players.length > MOST_NAMED ? players.slice(0, MOST_NAMED - 1) : players;
  const rest = players.length - named.length;
  return `With ${listed(rest ? [...named, `${rest} others`] : named)}`;
}

/**
 * @param {string} id
 * @param {string} title
 * @param {string} game
 * @param {number} at In milliseconds since 1970.
 */
function tableItem(id, title, game, at, isStaked = false) {
  const link = el(
    "a",
    { href: `/t/${id}` },
    el("b", {}, title),
    el("span", {}, `${game} · ${WHEN.format(at)}`),
    isStaked && el("em", {}, "Your chips are on the table"),
  );
  return el("li", {}, link);
}
