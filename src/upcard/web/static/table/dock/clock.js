/** The timer: seconds in the dock, and a bar that drains there and on the plates of those timed. */

/** @import { Prompt } from "../../lib/wire" */
import { byId, el, fill, set } from "../../lib/dom.js";
import { contest } from "../contest.js";
import { say } from "../narrator.js";
import { openPrompt, table } from "../state.js";
import { showNote } from "./note.js";

const TICK_MS = 250;
const WARNING_SECONDS = 5;
export const clock = el("span", { class: "clock", role: "timer", "aria-label": "Seconds left" });
const SLACK_MS = 1000;
const DONE_FOR_YOU = {
  insurance: "You took no insurance.",
  "early-surrender": "You played on.",
  play: "You stood.",
};
let ticking = 0;
/** @type {{ prompt: Prompt, timer: object, ends: number } | null} */
let timed = null;

export function drawClock() {
  // A restarted server starts the timer afresh.
  const timer = table.online && table.view.timer;
  clearTimeout(ticking);
  explainTimeout();
  clock.hidden = !timer;
  const left = timer ? Math.max(0, table.deadline - performance.now()) / 1000 : 0;
  const seconds = Math.ceil(left);
  const isUrgent = Boolean(timer) && seconds <= WARNING_SECONDS;
  if (isUrgent && !byId("room").hasAttribute("data-urgent") && openPrompt()) {
    say(`${seconds} seconds left.`);
  }
  set(byId("room"), { "data-urgent": isUrgent });
  const time = { "--time": timer ? Math.min(1, left / timer.seconds) : 0 };
  for (const dial of document.querySelectorAll(".clock, .plate")) {
    set(/** @type {HTMLElement} */ (dial), time);
  }
  if (!timer) return;
  fill(clock, seconds);
  ticking = setTimeout(drawClock, TICK_MS);
}

/** Someone who comes back to the screen is told what was done for them. */
function explainTimeout() {
  const { answered, deadline, view } = table;
  if (timed && timed.prompt.id !== view.you?.prompt?.id) {
    const { prompt, ends } = timed;
    const lasts = () => table.answered === answered && !table.draft;
    if (prompt.id !== answered && performance.now() > ends - SLACK_MS) {
      const done = prompt.kind === "bet" ? contest.lateBet : DONE_FOR_YOU[prompt.kind];
      showNote("tip", "Your time ran out.", done, lasts);
    }
    timed = null;
  }
  const prompt = openPrompt();
  const { timer } = view;
  // `deadline` runs ahead of the view while cards move, so it is read once for each view.
  if (!prompt || !timer) timed = null;
  else if (timer !== timed?.timer) timed = { prompt, timer, ends: deadline };
}
