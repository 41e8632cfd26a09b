/** The WebSocket to the table. It reconnects by itself, and notices a connection that has died. */

/** @import { Push } from "../lib/wire" */
import { findPlayer, token } from "../lib/api.js";
import { toast } from "../lib/toast.js";
import { TABLE_PATH, table, update } from "./state.js";

const QUIET_MS = 15_000;
const REPLY_MS = 6000;
const LONGEST_PAUSE_MS = 5000;
const FINAL = [4403, 4404];
const NEVER_CONNECTED =
  "Cannot connect to the table, but still trying. " +
  "If this lasts, ask the host whether their proxy passes WebSockets.";

/** @type {WebSocket | undefined} */
let socket;
let failures = 0;
let timer = 0;
let refusal = "";
let version = 0;
/** @type {{ push: (push: Push) => void, refused: (message: string) => void }} */
let listener;

/** @param {typeof listener} handlers */
export function connect(handlers) {
  listener = handlers;
  addEventListener("online", greet);
  addEventListener("storage", (event) => event.key?.endsWith(".token") && greet());
  document.addEventListener("visibilitychange", () => document.hidden || greet());
  dial();
}

/** Say who is here. The server answers with a fresh view, which shows that the socket works. */
export function greet() {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify({ token: token() }));
  next(hangUp, REPLY_MS);
}

function dial() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/api${TABLE_PATH}/socket`);
  // The server may now have other data, and know this browser by another token or by none.
  socket.onopen = () => findPlayer().then(greet, greet);
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = ({ code }) => {
    hangUp();
    if (!FINAL.includes(code)) return;
    clearTimeout(timer);
    listener.refused(refusal);
  };
  next(hangUp, QUIET_MS);
}

/** @param {Push | { message: string }} message */
function hear(message) {
  if ("message" in message) {
    refusal = message.message;
    return;
  }
  if (message.view.version < version) {
    // A backup has been restored, so all that the page holds is ahead of the table.
    location.reload();
    return;
  }
  version = message.view.version;
  failures = 0;
  next(greet, QUIET_MS);
  listener.push(message);
  update({ online: true });
}

function hangUp() {
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  update({ online: false });
  // Until the first view arrives, the page is blank and has no dock to say so.
  if (failures && !table.view.id) toast(NEVER_CONNECTED);
  // At random, so that a restarted server is not called by everyone at once.
  next(dial, Math.min(LONGEST_PAUSE_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2));
}

/**
 * What to do if nothing is heard first.
 * @param {() => void} step
 * @param {number} ms
 */
function next(step, ms) {
  clearTimeout(timer);
  timer = setTimeout(step, ms);
}
