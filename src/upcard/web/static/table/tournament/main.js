/** A tournament on the table's page, put together. */

import { byId, redraw, set } from "../../lib/dom.js";
import { chips, listed } from "../../lib/format.js";
import { contest } from "../contest.js";
import { showNote } from "../dock/note.js";
import { say } from "../narrator.js";
import { isMine, onChange, seatAt, table } from "../state.js";
import { controls, secretSwitch, status } from "./controls.js";
import { ending } from "./ending.js";
import { plate, stripParts, warningWords } from "./felt.js";
import {
  isContending,
  isIn,
  isTieBreak,
  isUnderWay,
  ownStanding,
  roundWords,
  showStandings,
  tournament,
  winnerWords,
} from "./standings.js";
import { drawEntrants, waitingRoom } from "./waiting.js";

/** The next round's bets clear the cards away at once, so the results are left for this long. */
const PAUSE_MS = 2200;
const GIVING_UP = "If you leave, you give up the tournament for good, and come last.";

/** The round that was last announced, and the seats whose bets on it were. */
let announced = { round: /** @type {number | "over" | null} */ (null), bets: new Set() };

export function setUpTournament() {
  /** @type {Partial<typeof contest>} */
  const changes = {
    title: "Tournament",
    purse: "Chips left",
    canSitOut: false,
    lateBet: "The minimum was bet for you.",
    pause: PAUSE_MS,
    controls,
    status,
    plate,
    betOption: secretSwitch,
    canSit: () => !tournament().started && !table.view.you?.seats.length,
    isPlaying: isContending,
    canChangeSeats: () => !tournament().started,
    leavingWarning: () => (isContending() ? GIVING_UP : ""),
    panels: { scores: ["Standings", showStandings] },
  };
  Object.assign(contest, changes);
  onChange(draw);
}

function draw() {
  const { started, finished, round, standings } = tournament();
  const overview = byId("overview");
  const stage = finished ? "finished" : started ? "playing" : "waiting";
  set(byId("room"), { "data-tournament": stage, "data-contending": isContending() });
  set(overview, { hidden: isUnderWay(), role: "region", "aria-label": "The tournament" });
  redraw(overview, [stage, finished && [standings, table.view.you?.id]], () =>
    finished ? ending() : !started && waitingRoom(),
  );
  if (!started) drawEntrants();
  redraw(byId("strip"), [stage, round], () => isUnderWay() && stripParts());
  // After the narrator has told how the last round ended.
  if (started && !table.dealing) queueMicrotask(announce);
}

/** Tell of a new round, of who has gone out, and of each bet as it is made. */
function announce() {
  const { finished, round } = tournament();
  const now = finished ? "over" : round;
  if (announced.round !== now) {
    const isFirstSight = announced.round === null;
    announced = { round: now, bets: new Set() };
    if (!finished) announceRound(isFirstSight);
    else say(`${winnerWords()}. ${status()}.`);
  }
  for (const seat of table.view.seats) {
    // The last bets are dealt to at once, and so are never seen waiting.
    const isDealt = table.view.phase === "playing" && seat.hands.length > 0;
    const bet = isDealt ? seat.last_bet : seat.next_bet;
    if (!bet || isMine(seat) || announced.bets.has(seat.seat)) continue;
    announced.bets.add(seat.seat);
    say(`${seat.label} bets ${seat.secret ? "in secret" : chips(bet.amount)}.`);
  }
}

/** @param {boolean} isFirstSight */
function announceRound(isFirstSight) {
  const { round, rounds, button, standings } = tournament();
  const own = ownStanding();
  const holder = seatAt(button);
  const lead = own && isIn(own) && own.gap > 0 && `You are ${chips(own.gap)} behind the leader`;
  const first = holder && `${isMine(holder) ? "You have" : `${holder.label} has`} the button`;
  say(`${[roundWords(), warningWords(), first, lead].filter(Boolean).join(". ")}.`);
  if (isFirstSight) return;
  const lasts = () => tournament().round === round && table.view.phase === "betting";
  const names = (/** @type {typeof standings} */ some) => listed(some.map(({ label }) => label));
  const gone = standings.filter(({ out_after }) => out_after === round - 1);
  if (isTieBreak() && round === rounds + 1) {
    showNote("tip", "A tie for first.", `${names(standings.filter(isIn))} play on.`, lasts);
  } else if (gone.some(isMine)) {
    showNote("tip", "You are out.", "You can watch to the end, and then play again.", lasts);
  } else if (gone.length) {
    showNote("tip", `${names(gone)} ${gone.length > 1 ? "are" : "is"} out.`, "", lasts);
  }
}
