/** Talking to the server, as this browser's player. */

/** @import { Browser, Me } from "./wire" */
import { allTokens, chooseToken, learnTokens, setAside, token } from "./tokens.js";

export { token };

const UNREACHABLE = "The server cannot be reached. Check the connection, and try again.";
const SLOW = "The server is taking too long to answer. Try again in a moment.";
const PATIENCE_MS = 60_000;
/** What a proxy answers when the server that it chose has gone. Another may be there. */
const SERVER_GONE = [502, 503, 504];
const SECOND_TRY_MS = 300;

/** @type {Promise<Browser> | undefined} The latest `findPlayer`, unless it failed. */
let found;

/** A refusal. `code` is the server's, or `unreachable` or `slow`. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {unknown} error
 * @param {...string} codes
 */
export function isRefusal(error, ...codes) {
  return error instanceof Refusal && codes.includes(error.code);
}

/**
 * Ask which of this browser's tokens the server knows, and have it renew their copy in a cookie.
 * @param {string[]} [discard] Tokens to drop for good.
 * @returns {Promise<Browser>}
 */
export function findPlayer(discard = []) {
  const ask = async () => {
    const news = await (await request("POST", "/browser", { tokens: allTokens(), discard })).json();
    learnTokens(news, discard);
    return news;
  };
  // One at a time, so that an older answer never replaces a newer cookie.
  const asking = found ? found.then(ask, ask) : ask();
  found = asking;
  asking.catch(() => {
    if (found === asking) found = undefined;
  });
  return asking;
}

/** @param {string} chosen The token to play with from now on. */
export async function playAs(chosen) {
  chooseToken(chosen);
  await findPlayer().catch(() => {}); // The next page saves the cookie if this cannot.
}

/**
 * Have the server delete this browser's player for good.
 * @param {string[]} tokens All of that player's.
 */
export async function deletePlayer(tokens) {
  const bearer = token();
  // The table's news of this arrives before the answer, and the page must not follow it as the player.
  setAside(tokens);
  try {
    await request("DELETE", "/me", undefined, undefined, bearer);
  } catch (error) {
    await findPlayer().catch(() => {});
    throw error;
  }
  await findPlayer(tokens).catch(() => {});
}

/**
 * The response to a request under `/api`; a `Refusal` is thrown unless it succeeded.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] Sent as JSON, unless it is a file.
 * @param {AbortSignal} [signal]
 */
export async function send(method, path, body, signal) {
  if (!token()) await (found ?? findPlayer());
  else if (!found) findPlayer();
  const bearer = token();
  try {
    return await request(method, path, body, signal, bearer);
  } catch (error) {
    if (!bearer || !isRefusal(error, "no-player")) throw error;
    await findPlayer();
    // Only a look is repeated: an action was meant for the player who is gone.
    if (method !== "GET" || token() === bearer) throw error;
    return request(method, path, body, signal, token());
  }
}

/**
 * The same, read as JSON.
 * @param {Parameters<typeof send>} parts
 * @returns {Promise<any>}
 */
export async function api(...parts) {
  return (await send(...parts)).json();
}

/** @returns {Promise<Me | null>} This browser's player, if it has one. */
export async function whoAmI() {
  // The data that a token was set aside for may be back.
  if (!token()) await (found && !allTokens().length ? found : findPlayer());
  try {
    return token() ? await api("GET", "/me") : null;
  } catch (error) {
    if (isRefusal(error, "no-player")) return null;
    throw error;
  }
}

/**
 * Make sure that this browser has a player, and that it goes by this name if one is given.
 * @param {string} [name]
 */
export async function becomePlayer(name = "") {
  const me = await whoAmI();
  // The number tells apart friends who all leave the name blank.
  const guest = `Guest ${10 + Math.floor(90 * Math.random())}`;
  if (!me) await playAs((await api("POST", "/players", { name: name || guest })).token);
  else if (name && name !== me.name) await api("PATCH", "/me", { name });
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} body
 * @param {AbortSignal} [signal]
 * @param {string | null} [bearer]
 */
async function request(method, path, body, signal = AbortSignal.timeout(PATIENCE_MS), bearer) {
  const headers = new Headers({ "Upcard-Page": "1" });
  if (bearer) headers.set("Authorization", `Bearer ${bearer}`);
  const isFile = body instanceof Blob;
  if (body !== undefined) {
    headers.set("Content-Type", `application/${isFile ? "octet-stream" : "json"}`);
  }
  const options = { method, headers, signal, body: isFile ? body : JSON.stringify(body) };
  const ask = () =>
    fetch(`/api${path}`, options).catch((error) => {
      if (error.name === "TimeoutError") throw new Refusal("slow", SLOW);
      throw error.name === "AbortError" ? error : new Refusal("unreachable", UNREACHABLE);
    });
  let response = await ask();
  // Only what changes nothing is repeated, as the first may have been carried out.
  if (SERVER_GONE.includes(response.status) && (method === "GET" || path === "/browser")) {
    await new Promise((resume) => setTimeout(resume, SECOND_TRY_MS));
    response = await ask();
  }
  if (response.ok) return response;
  const { error = "unreachable", message = UNREACHABLE } = await response.json().catch(() => ({}));
  throw new Refusal(error, message);
}
