/** Plays the server's news out in the order that it happened, at a pace that can be followed. */

/** @import { Push, TableEvent, View } from "../lib/wire" */
import { contest } from "./contest.js";
import { perform } from "./felt/effects.js";
import { narrate } from "./narrator.js";
import { preferences } from "./preferences.js";
import { advance, rewound } from "./scene.js";
import { table, update } from "./state.js";

const PACES = { relaxed: 1.6, normal: 1, fast: 0.5, instant: 0 };
const MOST_BEHIND = 8;
/** Of a player's time to answer, the most that watching the cards may use up. */
const SHARE_OF_TIMER = 0.2;

/** @type {(Push & { unbroken: boolean })[]} A push is unbroken if no event before it was missed. */
const queue = [];
/** @type {View | undefined} */
let latest;

/** @param {Push} push */
export function receive({ events, view }) {
  if (latest && view.version < latest.version) return;
  const unbroken = latest?.last_event === view.last_event - events.length;
  latest = view;
  table.deadline = performance.now() + 1000 * (view.timer?.left ?? 0);
  if (queue.push({ events, view, unbroken }) === 1) playQueue();
}

/** @param {View} view */
export function hasSeen(view) {
  return latest !== undefined && latest.version >= view.version;
}

async function playQueue() {
  for (; queue.length; queue.shift()) {
    const { events, view, unbroken } = queue[0];
    // A fault in an effect must not freeze the game: the view is drawn regardless.
    if (unbroken && events.length) await playOut(events, view).catch(reportError);
    update({ view, dealing: false });
    narrate(unbroken ? events : null);
  }
}

/**
 * @param {TableEvent[]} events
 * @param {View} after
 */
async function playOut(events, after) {
  const scene = rewound(table.view, events, after);
  const usual = events.reduce((sum, event) => sum + beat(event), 0);
  const slowest = after.timer ? (SHARE_OF_TIMER * 1000 * after.timer.seconds) / usual : Infinity;
  for (const event of events) {
    const ms = beat(event) * Math.min(pace(), slowest);
    perform(event, ms, () => {
      advance(scene, event);
      if (ms) update({ view: scene, dealing: true });
    });
    if (ms) await new Promise((resume) => setTimeout(resume, ms));
  }
}

/** The further behind the table, the faster. */
function pace() {
  const behind = queue.filter(({ events }) => events.length).length;
  return document.hidden || behind > MOST_BEHIND ? 0 : PACES[preferences.pace] / behind;
}

/**
 * How long an event takes at the normal pace, in milliseconds.
 * @param {TableEvent} event
 */
function beat(event) {
  const isCrowded = table.view.seats.length > 3;
  switch (event.type) {
    case "dealt":
      return event.seat === null && event.card ? 480 : isCrowded ? 230 : 320;
    case "revealed":
    case "peeked":
      return 560;
    case "acted":
    case "began":
      return 260;
    case "settled":
    case "wager-settled":
      return isCrowded ? 170 : 300;
    case "shuffled":
    case "refilled":
      return 900;
    case "finished":
      return contest.pause;
  }
}
