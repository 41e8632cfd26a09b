/** Hands and results in words, for the felt, the history and the screen reader alike. */

/** @import { Acted, Dealer, Hand, Outcome, Wager } from "../lib/wire" */
import { capital, chips, signed } from "../lib/format.js";
import { preferences } from "./preferences.js";
import { isMine, table } from "./state.js";

/** @type {Record<Outcome, string>} */
const OUTCOMES = {
  natural: "Blackjack",
  charlie: "Charlie",
  win: "Win",
  push: "Push",
  lose: "Lose",
  bust: "Bust",
  surrender: "Surrender",
  returned: "Returned",
};

/**
 * How a hand ended, in a word; nothing until it is settled.
 * @param {Hand} hand
 */
export function outcomeTitle({ result, doubled, bonus }) {
  if (bonus) return "Bonus";
  if (result?.outcome === "surrender" && doubled) return "Rescued";
  return result ? OUTCOMES[result.outcome] : "";
}

/**
 * An answer by the name that players give it: "hit", or "rescue" for a surrender after a double.
 * @param {Acted} event
 */
export function playName({ action, hands, hand }) {
  return action === "surrender" && hands[hand].doubled ? "rescue" : action;
}

/** @param {Dealer} dealer */
export function dealerTotal({ total, natural, bust }) {
  if (natural) return "Blackjack";
  if (preferences.casino) return bust ? "Bust" : "";
  return bust ? `${total}, bust` : total;
}

/** @param {string} name */
function wagerTitle(name) {
  return table.rules.side_bets.find((bet) => bet.name === name)?.title ?? capital(name);
}

/**
 * `Insurance: 5` or, once settled, `21+3 +25`. A secret bet's wagers come with no stake.
 * @param {Wager} wager
 */
export function wagerWords({ name, stake, net }) {
  if (!stake) return `${wagerTitle(name)}: secret`;
  return wagerTitle(name) + (net === null ? `: ${chips(stake)}` : ` ${signed(net)}`);
}

/**
 * How the last round ended for the player; null if they had no part in it.
 * @returns {{ title: string, reason: string, net: number, natural: boolean } | null}
 */
export function ownResult() {
  const { phase, seats, dealer } = table.view;
  const own = seats.filter((seat) => isMine(seat) && seat.hands.length);
  if (phase !== "betting" || !own.length) return null;
  const net = netOf(own);
  const hands = own.flatMap((seat) => seat.hands);
  const only = hands.length === 1 ? hands[0] : null;
  const natural = only?.result?.outcome === "natural" && net > 0;
  return {
    title: natural ? "Blackjack!" : headline(net, only, dealer),
    reason: reason(
      hands,
      own.flatMap(({ wagers }) => wagers),
    ),
    net,
    natural,
  };
}

/** @param {{ net: number | null }[]} parts Seats or wagers. */
export function netOf(parts) {
  return Math.round(100 * parts.reduce((sum, { net }) => sum + (net ?? 0), 0)) / 100;
}

/**
 * @param {number} net
 * @param {Hand | null} hand The player's, if they had only one.
 * @param {Dealer} dealer
 */
function headline(net, hand, dealer) {
  const outcome = hand?.result?.outcome;
  if (net > 0) return "You win";
  if (net === 0) return outcome === "push" ? "Push" : "You break even";
  if (outcome === "bust") return "You bust";
  if (outcome === "surrender") return hand?.doubled ? "Rescued" : "You surrender";
  if (dealer.natural) return "Dealer has blackjack";
  return outcome === "lose" ? "Dealer wins" : "You lose";
}

/**
 * What explains the headline: why the hands ended so, if for one reason, and what other bets added.
 * @param {Hand[]} hands
 * @param {Wager[]} wagers
 */
function reason(hands, wagers) {
  const [first] = hands;
  const isShared = hands.every((hand) => hand.reason === first.reason);
  const needsNone = ["natural", "surrender"].includes(first.result?.outcome ?? "");
  const names = new Set(wagers.map(({ name }) => name));
  const title = names.size === 1 ? wagerTitle(wagers[0].name) : "Other bets";
  const parts = [
    isShared && !needsNone && !preferences.casino && first.reason,
    names.size && `${title} ${signed(netOf(wagers))}.`,
  ];
  return parts.filter(Boolean).join(" ");
}
