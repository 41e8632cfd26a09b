/** Casino chips, alone and in stacks. */

import { el, svg } from "../lib/dom.js";

/**
 * Each chip's value, colour and the colour of its edge spots, highest first.
 * @type {[number, string, string][]}
 */
const CHIPS = [
  [100000, "#0e7c86", "#ffe9a8"],
  [25000, "#a8447a", "#ffffff"],
  [5000, "#7a4a24", "#ffe9a8"],
  [1000, "#d99a1c", "#2a2114"],
  [500, "#6b3fb0", "#ffffff"],
  [100, "#22262b", "#f1d48f"],
  [25, "#168a4c", "#ffffff"],
  [5, "#cc2936", "#ffffff"],
  [1, "#e9e6dc", "#2b62b8"],
  [0.5, "#e58bb0", "#ffffff"],
];
/** Each token's two colours, and its sign. */
const TOKENS = { free: ["#0e7c86", "#d9f4f2", "★"], secret: ["#3b2d63", "#e6dcfa", "?"] };
const TALLEST_STACK = 7;

export const DENOMINATIONS = CHIPS.map(([value]) => value).reverse();

/**
 * One chip, as wide as the CSS variable `--chip`.
 * @param {number} value One of `DENOMINATIONS`.
 */
export function chipElement(value) {
  const [, colour, spots] = CHIPS.find(([each]) => each === value) ?? CHIPS[0];
  const label = value < 1 ? "½" : value < 1000 ? `${value}` : `${value / 1000}K`;
  const ring = { fill: "none", stroke: spots, pathLength: 48 };
  const size = [0, 42, 36, 27, 21][label.length];
  return svg(
    "svg",
    { class: "chip", viewBox: "-50 -50 100 100", "aria-hidden": true },
    svg("circle", { r: 50, fill: colour }),
    svg("circle", { ...ring, r: 44, "stroke-width": 12, "stroke-dasharray": "2.8 5.2" }),
    svg("circle", { ...ring, r: 34, "stroke-width": 1.6, "stroke-dasharray": "1.2 .8" }),
    svg("circle", { r: 49, fill: "none", stroke: "#0004", "stroke-width": 2 }),
    svg("circle", { r: 29, fill: "#fffaf0", stroke: "#0003" }),
    svg("text", { y: size * 0.35, "font-size": size }, label),
  );
}

/**
 * What stands in for the chips of a stake that is the house's, or is secret.
 * @param {"free" | "secret"} kind
 */
export function tokenElement(kind) {
  const [rim, face, sign] = TOKENS[kind];
  const token = svg(
    "svg",
    { class: "chip", viewBox: "-50 -50 100 100", "aria-hidden": true },
    svg("circle", { r: 50, fill: rim }),
    svg("circle", { r: 40, fill: face, stroke: "#fff", "stroke-width": 3 }),
    svg("text", { y: 18, "font-size": 52 }, sign),
  );
  return el("span", { class: "stack" }, token);
}

/**
 * A stack that suggests an amount, largest chips at the bottom.
 * @param {number} amount
 */
export function stackElement(amount) {
  const values = [];
  let left = amount;
  for (const [value] of CHIPS) {
    for (; left >= value && values.length < TALLEST_STACK; left -= value) values.push(value);
  }
  const layers = values.map((value, level) => el("span", { "--level": level }, chipElement(value)));
  return el("span", { class: "stack" }, layers);
}
