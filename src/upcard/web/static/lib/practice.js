/** Opening a table to practise at: with its own chips, two bots and the coach, as in a casino. */

import { api, becomePlayer } from "./api.js";
import { usePlan } from "./saved.js";
import { recall, remember } from "./storage.js";

/** @typedef {{ name: string, plan: { rules?: unknown } }} Item A saved plan; with no name, a game. */

const BOTS = 2;
/** @type {Promise<void> | null} */
let opening = null;

/**
 * A second press while a table is being opened makes no second table.
 * @param {Item} item
 */
export function practise(item) {
  opening ??= openTable(item).finally(() => {
    opening = null;
  });
  return opening;
}

/** @param {Item} item */
async function openTable({ name, plan }) {
  await becomePlayer();
  const practice = { plan: name || undefined };
  const { id } = await api("POST", "/tables", { rules: plan.rules, practice });
  const view = await api("GET", `/tables/${id}`);
  for (let bot = 0; bot < Math.min(BOTS, view.free_seats.length); bot++) {
    await api("POST", `/tables/${id}/bots`, {});
  }
  if (name) usePlan(name);
  const wanted = { coach: true, casino: true, ...(name && { standard: "strategy" }) };
  remember("preferences", { ...recall("preferences", {}), ...wanted });
  location.assign(`/t/${id}`);
}
