/** Leaving the lobby for a table. */

import { api, becomePlayer } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { attempt } from "../lib/toast.js";

export const nameBox = /** @type {HTMLInputElement} */ (byId("name"));
let isLeaving = false;

/**
 * Become a player, and go to another page. A second press while this is under way does nothing.
 * @param {() => Promise<string>} findPage Gives the page's address.
 */
export async function goTo(findPage) {
  if (isLeaving) return;
  isLeaving = true;
  await attempt(async () => {
    await becomePlayer(nameBox.value.trim());
    location.assign(await findPage());
  });
  isLeaving = false;
}

/**
 * Make a table, take a seat at it, and give its address.
 * @param {object} terms The body of `POST /api/tables`.
 */
export async function newTable(terms) {
  return sitAt((await api("POST", "/tables", terms)).id);
}

/**
 * Take a seat near the middle, unless already seated, and give the table's address.
 * @param {string} id
 */
export async function sitAt(id) {
  const { free_seats, seats } = await api("GET", `/tables/${id}`);
  const near = Math.ceil((free_seats.length + seats.length) / 2);
  await api("POST", `/tables/${id}/seats`, { near });
  return `/t/${id}`;
}
