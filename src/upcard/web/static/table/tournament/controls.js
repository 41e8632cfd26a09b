/** The dock in a tournament: joining, starting, the secret bet, and playing again. */

/** @import { Controls } from "../contest.js" */
import { el, set } from "../../lib/dom.js";
import { button } from "../../lib/fields.js";
import { listed } from "../../lib/format.js";
import { command, sit } from "../commands.js";
import { canSit, resume, seatingForm } from "../dock/seating.js";
import { showHistory } from "../panels/history.js";
import { showInvite } from "../panels/invite.js";
import { table } from "../state.js";
import { isContending, isIn, isTieBreak, ownPlace, ownStanding, tournament } from "./standings.js";

const FEWEST_PLAYERS = 2;
/** @type {Controls} */
const NO_CONTROLS = ["none", () => null];
const join = button("Join", () => sit({ near: 1 }));
const addBot = button("Add a bot", () => command("POST", "bots"));
const start = button("Start", () => command("POST", "start"), { kind: "primary deal" });

/** @returns {Controls | null} Null while the player is in the tournament and it is under way. */
export function controls() {
  const { you, settings, phase } = table.view;
  const { started, finished, next } = tournament();
  if (!started) return controlsToStart();
  if (finished) return [["again", next, Boolean(ownStanding())], endButtons];
  if (settings.paused && you?.host && phase === "betting" && !you.prompt) {
    return ["resume", () => row(button("Resume the game", resume, { kind: "primary deal" }))];
  }
  return isContending() ? null : NO_CONTROLS;
}

/** The dock's line of status. Null where the usual words will do. */
export function status() {
  const { started, finished, next, standings } = tournament();
  const own = ownStanding();
  if (!started) return statusToStart();
  if (finished && next) return "The next tournament is open";
  if (finished) return own ? `You came ${ownPlace()}` : "The tournament is over";
  if (!own) return "The tournament has begun. You are watching.";
  if (own.left) return "You gave up, and are watching";
  if (isIn(own)) return null;
  const rivals = listed(standings.filter(isIn).map(({ label }) => label));
  return isTieBreak() ? `${rivals} play on` : `You are out, in ${ownPlace()} place`;
}

/** The switch that makes the bet being placed a secret one, while the player has that choice. */
export function secretSwitch() {
  if (!ownStanding()?.secret_left) return null;
  let isOn = false;
  function flip() {
    isOn = !isOn;
    set(element, { "aria-pressed": isOn });
  }
  const about = "Hide this bet until the round ends. You can do so once.";
  const element = button("Secret", flip, { "aria-pressed": false, title: about });
  return { element, word: () => (isOn ? "secret" : "") };
}

/** @returns {Controls} */
function controlsToStart() {
  const { you, seats, free_seats } = table.view;
  const canJoin = !you?.seats.length && canSit();
  if (!you?.host) return canJoin ? [["join", you?.id], () => seatingForm("Join")] : NO_CONTROLS;
  // These stay the same elements as friends arrive, so that they keep the focus.
  set(join, { hidden: !canJoin });
  set(addBot, { disabled: !free_seats.length });
  set(start, { disabled: seats.length < FEWEST_PLAYERS });
  return ["start", () => row(join, button("Invite", showInvite), addBot, start)];
}

function statusToStart() {
  const { you, seats } = table.view;
  if (you?.removed) return "The host removed you. You can watch.";
  if (!you?.host) {
    if (!you?.seats.length && canSit()) return "Join before the host starts";
    const host = seats.find(({ host }) => host)?.label ?? "the host";
    return `${you?.seats.length ? "Waiting" : "Every seat is taken. Waiting"} for ${host} to start`;
  }
  const isShort = seats.length < FEWEST_PLAYERS;
  return isShort ? "Invite a friend, or add a bot" : "Start when everyone is here";
}

function endButtons() {
  const { next } = tournament();
  const link = (/** @type {string} */ href, title = "", kind = "") =>
    el("a", { class: `button ${kind}`, href }, title);
  const onward = ownStanding()
    ? button("Play again", playAgain, { kind: "primary deal" })
    : next && link(`/t/${next}`, "Go to the next", "primary deal");
  return row(link("/", "Lobby"), button("Last round", showHistory), onward);
}

async function playAgain() {
  const next = await command("POST", "again");
  if (next) location.assign(`/t/${next.id}`);
}

/** @param {...import("../../lib/dom.js").Child} buttons */
function row(...buttons) {
  return el("div", { class: "seating" }, buttons);
}
