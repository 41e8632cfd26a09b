/** What the player asks of the table. What follows from it arrives over the socket. */

/** @import { Prompt, View } from "../lib/wire" */
import { api, becomePlayer, isRefusal } from "../lib/api.js";
import { attempt, toast } from "../lib/toast.js";
import { hasSeen, receive } from "./director.js";
import { greet } from "./socket.js";
import { openPrompt, TABLE_PATH, update } from "./state.js";

const RETRY_MS = [500, 1500, 3000];
const ANSWER_MS = 8000;
const PUSH_MS = 3000;

/**
 * A request under the table's path. A refusal is shown, and gives undefined.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 */
export function command(method, path, body) {
  return attempt(() => api(method, `${TABLE_PATH}/${path}`, body));
}

/**
 * @param {{ seat: number } | { near: number }} where
 * @param {string} [name]
 */
export function sit(where, name) {
  return attempt(async () => {
    await becomePlayer(name);
    await api("POST", `${TABLE_PATH}/seats`, where);
    greet();
  });
}

/** Give up every seat, and go to the lobby. */
export async function leaveTable() {
  if (await command("DELETE", "seats")) location.assign("/");
}

/**
 * Answer a prompt, once. Gives whether the server took the answer.
 * @param {Prompt} prompt
 * @param {string | null} words Null sits the round out.
 */
export async function answer(prompt, words) {
  if (openPrompt()?.id !== prompt.id) return false;
  update({ answered: prompt.id });
  try {
    const view = await (words
      ? deliver("answers", { prompt: prompt.id, do: words })
      : deliver("sit-out", { prompt: prompt.id }));
    setTimeout(() => {
      if (hasSeen(view)) return;
      receive({ events: [], view });
      greet(); // The socket's server may have gone without a word.
    }, PUSH_MS);
    return true;
  } catch (error) {
    const isLate = isRefusal(error, "closed-prompt");
    toast(isLate ? "The table had already moved on." : /** @type {Error} */ (error).message);
    update({ answered: 0 });
    greet();
    return false;
  }
}

/**
 * An answer names its prompt, so it is safe to send again, through whichever server takes it.
 * @param {string} path
 * @param {{ prompt: number, do?: string }} body
 * @returns {Promise<View>}
 */
async function deliver(path, body, tries = 0) {
  try {
    return await api("POST", `${TABLE_PATH}/${path}`, body, AbortSignal.timeout(ANSWER_MS));
  } catch (error) {
    const mayPass = isRefusal(error, "unreachable", "slow", "storage", "busy");
    if (!mayPass || tries === RETRY_MS.length) throw error;
    await new Promise((resume) => setTimeout(resume, RETRY_MS[tries]));
    return deliver(path, body, tries + 1);
  }
}
