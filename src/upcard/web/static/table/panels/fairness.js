/** The check of each shoe, a seed of the player's own, and how likely a losing run is. */

/** @import { ShoeNotes, Verdict } from "../../fair/check.js" */
/** @import { Witness } from "../../fair/witness.js" */
import { takesSeeds } from "../../fair/witness.js";
import { send } from "../../lib/api.js";
import { el, fill, redraw } from "../../lib/dom.js";
import { button, field } from "../../lib/fields.js";
import { plural } from "../../lib/format.js";
import { attempt } from "../../lib/toast.js";
import { download } from "../../study/lib/files.js";
import { TABLE_PATH, table, update } from "../state.js";
import { losingRuns } from "./luck.js";
import { openPanel } from "./panel.js";

const SHOES_AT_A_TIME = 6;
const PROMISE =
  "The server seals each shoe's seed before players add theirs. After the shuffle it shows the " +
  "seed, and this browser deals the shoe again and compares it with the cards, bets and payouts that it saw.";
const CHALLENGE_PROMISE =
  "Each deal has a shoe of its own, sealed before you bet. Your cards come from its front and the " +
  "dealer's from its back. It takes no seeds, since everyone gets the same one. After the deal the " +
  "server shows the seed, and this browser deals the shoe again and compares it with what it saw.";
const CONSISTENT =
  "Its cards follow from its seeds. This browser has no notes of it to compare, so ask someone " +
  "who was here.";
const LIMIT =
  "This proves that nobody changed the order after the seeds were in. It does not prove that " +
  "the order was secret: whoever runs the server can know it.";

/**
 * @param {Witness} witness
 * @param {boolean} [runsFirst]
 */
export function showFairness(witness, runsFirst = false) {
  const shoes = el("ul", { class: "shoes" });
  const more = button("Show earlier shoes", showMore);
  let shown = SHOES_AT_A_TIME;
  const check = [
    el("h3", {}, "The check"),
    el("p", {}, table.view.challenge ? CHALLENGE_PROMISE : PROMISE),
    shoes,
    el("p", {}, more),
    el("p", { class: "small muted" }, LIMIT),
    el(
      "p",
      { class: "small muted" },
      el("code", {}, "upcard verify FILE"),
      " checks a downloaded record offline, and that each listed bet was paid by the rules.",
    ),
    takesSeeds(table.view) && seedForm(witness),
  ];
  const content = el("div", {}, ...(runsFirst ? [losingRuns(), check] : [check, losingRuns()]));
  function showMore() {
    shown += 4 * SHOES_AT_A_TIME;
    draw();
  }
  function draw() {
    const { notes } = witness;
    const { shoe, next_shoe, challenge } = table.view;
    const newest = Math.min(next_shoe.number, challenge?.rounds ?? Infinity);
    // However old, a failed shoe is on the list.
    const failed = Object.keys(notes).filter((number) => notes[number].verdict?.fault);
    const recent = Array.from({ length: Math.min(shown, newest) }, (_, n) => newest - n);
    const numbers = [...new Set([...recent, ...failed.map(Number).reverse()])];
    more.hidden = shown >= newest;
    redraw(shoes, numbers, () => numbers.map((number) => itemOf(number)));
    for (const number of numbers) {
      const own = notes[number];
      redraw(
        itemOf(number),
        own && [own.seeds, own.verdict, Math.sign(number - shoe.number)],
        () => (own ? watchedShoe(number, own) : unwatchedShoe(number, witness)),
      );
    }
  }
  /** @type {HTMLElement[]} Kept by number, so that a new shoe leaves the others as they are. */
  const items = [];
  /** @param {number} number */
  function itemOf(number) {
    items[number] ??= el("li");
    return items[number];
  }
  openPanel("Fairness", content, draw);
}

/** @param {number} number */
function recordLink(number) {
  const path = `${TABLE_PATH}/shoes/${number}`;
  /** @param {MouseEvent} event A plain link sends no token, which a challenge's table needs. */
  function onclick(event) {
    event.preventDefault();
    const save = async () => (await send("GET", path)).blob();
    attempt(async () => download(await save(), `upcard-shoe-${number}.json`));
  }
  return el("a", { href: `/api${path}`, download: "", onclick }, "Download its record");
}

/**
 * @param {number} number
 * @param {Witness} witness
 */
function unwatchedShoe(number, witness) {
  const outcome = el("p", { role: "status" });
  const check = button("Check its record", () =>
    attempt(async () => {
      const { fault } = await witness.checkUnseen(number);
      outcome.className = fault ? "bad" : "good";
      fill(outcome, fault ?? CONSISTENT);
    }),
  );
  return [
    el("b", {}, `Shoe ${number}: not watched`),
    el("div", { class: "row" }, check, recordLink(number)),
    outcome,
  ];
}

/**
 * @param {number} number
 * @param {ShoeNotes} notes
 */
function watchedShoe(number, { commitment, seeds, verdict }) {
  const { shoe } = table.view;
  const waiting =
    number > shoe.number ? "next" : number === shoe.number ? "in play" : "being checked";
  const state = verdict ? (verdict.fault ? "FAILED" : "verified") : waiting;
  const unseeded = table.view.challenge ? "" : "It has no seed from this browser.";
  const seeded = seeds.length ? "Your seed is in it." : unseeded;
  const words = verdict
    ? (verdict.fault ?? `${matchedWords(verdict)} ${seeded}`)
    : `Sealed. ${seeded}`;
  return [
    el("b", { class: verdict && (verdict.fault ? "bad" : "good") }, `Shoe ${number}: ${state}`),
    el("p", {}, words, " ", verdict && recordLink(number)),
    el(
      "details",
      {},
      el("summary", {}, "Commitment and seeds"),
      el("p", {}, "Commitment ", el("code", {}, commitment)),
      seeds.map((seed) => el("p", {}, "Your seed ", el("code", {}, seed))),
    ),
  ];
}

/** @param {Verdict} verdict */
function matchedWords({ cards, bets }) {
  const matched = `The ${plural(cards, "card")} that you saw match the shuffle`;
  return bets
    ? `${matched}, and the record has the ${plural(bets, "bet")} that you saw.`
    : `${matched}.`;
}

/** @param {Witness} witness */
function seedForm(witness) {
  const input = el("input", { required: true, maxlength: 128, autocomplete: "off" });
  const done = el("p", { role: "status", class: "small good" });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const shoe = table.view.next_shoe;
    attempt(async () => {
      await witness.addSeed(shoe, input.value.trim().replace(/\s+/g, "-"));
      done.textContent = `Your seed is in shoe ${shoe.number}.`;
      input.value = "";
      update();
    });
  }
  const add = button("Add", () => {}, { type: "submit" });
  const form = el(
    "form",
    { class: "seating", onsubmit },
    field("Add a seed of your own to the next shoe", input),
    add,
  );
  return el("div", {}, form, done);
}
