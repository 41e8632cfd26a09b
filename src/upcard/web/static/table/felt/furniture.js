/** What is always on the table: the printed rules, the shoe and the discards. */

/** @import { Rules, Shoe } from "../../lib/wire" */
import { el, fill, set, svg, unseen } from "../../lib/dom.js";
import { chips } from "../../lib/format.js";
import { preferences } from "../preferences.js";

/** @type {(y: number, half: number) => string} Arcs about one centre, far behind the dealer. */
const curve = (y, half) => {
  const radius = 700 + y;
  const end = Math.sqrt(radius ** 2 - half ** 2) - 700;
  return `M${300 - half} ${end}A${radius} ${radius} 0 0 0 ${300 + half} ${end}`;
};

const ARC_LETTERS = 62;
const LINE_HEIGHT = 21;

/**
 * The printed rules, twice: along arcs for a wide table, and as plain lines for a narrow one.
 * @param {Rules} rules
 */
export function printElement({ felt, options }) {
  const [least, most] = [options.min_bet, options.max_bet].map(chips);
  const lines = [...felt, least === most ? `Every bet ${least}` : `Bets ${least} to ${most}`];
  const plain = lines.map((line) => el("li", {}, line));
  const list = el("ul", { "aria-label": "The rules printed on the table" }, plain);
  return el("div", { class: "print" }, arcs(lines), list);
}

/** @param {string[]} lines The first is the largest, and the last lies in a band. */
function arcs([first, ...rest]) {
  const middle = joined(rest.slice(0, -1));
  const bandTop = 50 + LINE_HEIGHT * middle.length;
  /** @type {(kind: string, y: number, text: string) => Element[]} */
  const line = (kind, y, text) => [
    svg("path", { id: `print-${y}`, d: curve(y, 295), fill: "none" }),
    svg(
      "text",
      { class: kind },
      svg("textPath", { href: `#print-${y}`, startOffset: "50%" }, text),
    ),
  ];
  return svg(
    "svg",
    { viewBox: `0 -20 600 ${bandTop + 50}`, "aria-hidden": true },
    line("first", 38, first),
    middle.flatMap((text, at) => line("middle", 62 + LINE_HEIGHT * at, text)),
    svg("path", { class: "band", d: curve(bandTop + 2, 290) + curve(bandTop + 28, 300) }),
    line("last", bandTop + 20, rest.at(-1) ?? ""),
  );
}

/**
 * Short lines put together, as far as an arc has room.
 * @param {string[]} lines
 */
function joined(lines) {
  /** @type {string[]} */
  const result = [];
  for (const line of lines) {
    const both = `${result.at(-1)} · ${line}`;
    if (result.length && both.length <= ARC_LETTERS) result[result.length - 1] = both;
    else result.push(line);
  }
  return result;
}

export function shoeElement() {
  const box = el("div", { class: "box" }, el("i", { class: "back" }), el("i", { class: "edges" }));
  return el("div", { class: "shoe" }, box, el("p"));
}

export function discardsElement() {
  const box = el("div", { class: "box" }, el("i", { class: "edges" }), el("i", { class: "back" }));
  return el("div", { class: "discards" }, box, el("p"));
}

/**
 * @param {HTMLElement} shoe
 * @param {HTMLElement} discards
 * @param {Shoe} figures
 */
export function drawPiles(shoe, discards, { cards, left, discards: thrown, cut_card }) {
  const toCut = Math.max(0, cut_card - (cards - left));
  set(shoe, { "--full": left / cards, "--cut": toCut / Math.max(1, left) });
  set(discards, { "--full": thrown / cards });
  fill(shoe.children[1], preferences.casino ? "" : `${left} in the shoe`);
  fill(discards.children[1], preferences.casino ? tray(thrown / cards) : `${thrown} discarded`);
}

/**
 * The discards on their side, with no figure: all that a casino gives to judge the decks by.
 * @param {number} share
 */
function tray(share) {
  const words = `: the tray is about ${5 * Math.round(20 * share)}% full.`;
  return ["Discards", unseen(words), el("span", { class: "tray" }, el("i"))];
}
