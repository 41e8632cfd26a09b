/** The tournament as the page shows it, and its standings in words and as a table. */

/** @import { Standing, Tournament } from "../../lib/wire" */
import { dataTable, el, redraw } from "../../lib/dom.js";
import { chips, listed, ordinal, plural } from "../../lib/format.js";
import { openPanel } from "../panels/panel.js";
import { isMine, seatAt, table } from "../state.js";

/** @type {Tournament} */
let shown;

/** While cards are moving this is the tournament as it was, so that no result is told early. */
export function tournament() {
  if (!table.dealing && table.view.tournament) shown = table.view.tournament;
  return shown;
}

/** The player's own standing; undefined for someone who only watches. */
export function ownStanding() {
  return tournament().standings.find(isMine);
}

/** @param {Standing} standing */
export function isIn({ out_after, left }) {
  return out_after === null && !left;
}

/** Whether the player is still in a tournament that is under way. */
export function isContending() {
  const own = ownStanding();
  return isUnderWay() && own !== undefined && isIn(own);
}

export function isUnderWay() {
  return tournament().started && !tournament().finished;
}

export function isTieBreak() {
  return tournament().round > tournament().rounds;
}

/** `Round 9 of 12`, or `Tie-break round 1`. */
export function roundWords() {
  const { round, rounds } = tournament();
  return isTieBreak() ? `Tie-break round ${round - rounds}` : `Round ${round} of ${rounds}`;
}

/** `Ann wins`, `You win` or `Ann and Bob share first place`. */
export function winnerWords() {
  const winners = tournament().standings.filter(({ place }) => place === 1);
  const names = listed(winners.map(({ label }) => label));
  if (winners.length > 1) return `${names} share first place`;
  return isMine(winners[0]) ? "You win" : `${names} wins`;
}

/** What was agreed, a sentence for each term. */
export function termsList() {
  const { rounds, chips: start, secret_bet, eliminations } = tournament();
  const cuts = `round${eliminations.length > 1 ? "s" : ""} ${listed(eliminations.map(String))}`;
  const terms = [
    `Everyone starts with ${plural(start, "chip")}. The most after ${plural(rounds, "round")} wins, and a tie for first plays on.`,
    "Bets are made in turn, from a button that moves one seat a round.",
    `Whoever cannot bet the minimum of ${chips(table.rules.options.min_bet)} is out.`,
    eliminations.length > 0 && `The lowest stack leaves after ${cuts}.`,
    secret_bet && "Each player may keep one bet secret until its round ends.",
  ];
  const items = terms.map((term) => term && el("li", {}, term));
  return el("ul", { class: "terms-list" }, items);
}

/** @param {(standing: Standing) => Node} [mark] Makes what goes before a name. */
export function standingsTable(mark) {
  const { standings, secret_bet, finished } = tournament();
  const rows = standings.map((standing) => [
    [
      el("span", { class: "place" }, standing.place),
      mark?.(standing),
      el("bdi", {}, standing.label),
      isMine(standing) && " (you)",
      secret_bet && !finished && isIn(standing) && secretNote(standing),
    ],
    el("b", {}, chips(standing.chips)),
    el("span", { class: "muted" }, gapWords(standing)),
  ]);
  const element = dataTable("Standings", ["Player", "Chips", "Behind"], rows);
  element.classList.add("standings");
  return element;
}

export function showStandings() {
  const content = el("div");
  const parts = () => [standingsTable(), el("h3", {}, "This tournament"), termsList()];
  const secrets = () => table.view.seats.map(({ secret }) => secret);
  openPanel("Standings", content, () => redraw(content, [tournament(), secrets()], parts));
}

/** The player's place, such as `2nd` or `joint 2nd`. */
export function ownPlace() {
  const place = ownStanding()?.place ?? 0;
  const sharing = tournament().standings.filter((each) => each.place === place);
  return (sharing.length > 1 ? "joint " : "") + ordinal(place);
}

/** @param {Standing} standing */
function secretNote({ secret_left, seat }) {
  const isLeft = secret_left && !seatAt(seat)?.secret;
  return el("small", {}, isLeft ? " Secret bet not used" : " Secret bet used");
}

/** @param {Standing} standing */
function gapWords({ gap, left, out_after }) {
  if (left) return "Gave up";
  if (out_after !== null) return ["Out", el("small", {}, ` round ${out_after}`)];
  return gap ? chips(gap) : "–";
}
