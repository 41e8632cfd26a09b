/** The frame of a plot. It is drawn at the size that it has, so its text never shrinks. */

/** @import { Child } from "./dom.js" */
import { el, fill, svg } from "./dom.js";

/** @typedef {(value: number) => number} Scale */
/** @typedef {{ span: [number, number], write: (value: number) => string, whole?: boolean }} Axis */

const [TOP, RIGHT, BOTTOM] = [10, 16, 42];
const LETTER_WIDTH = 7.5;

/**
 * @param {string} words What the plot shows, for those who cannot see it.
 * @param {Axis & { title: string }} across
 * @param {Axis} up
 * @param {(x: Scale, y: Scale) => Child[]} marks
 */
export function frame(words, across, up, marks) {
  const picture = svg("svg", { role: "img", "aria-label": words });
  const element = el("div", { class: "frame" }, picture);
  const levels = ticks(up, 7);

  /** @param {DOMRectReadOnly} size */
  function draw({ width, height }) {
    const left = 12 + LETTER_WIDTH * Math.max(...levels.map((level) => up.write(level).length));
    const [right, floor] = [width - RIGHT, height - BOTTOM];
    const x = scale(across.span, left, right);
    const y = scale([levels[0], levels[levels.length - 1]], floor, TOP);
    const [first, last] = across.span;
    const widest = Math.max(...across.span.map((end) => across.write(Math.round(end)).length));
    const places = ticks(across, Math.min(12, width / (25 + LETTER_WIDTH * widest)));
    fill(
      picture,
      levels.flatMap((level) => [
        svg("path", { class: level ? "level" : "zero", d: `M${left} ${y(level)}H${right}` }),
        svg("text", { class: "left", x: left - 7, y: y(level) + 4 }, up.write(level)),
      ]),
      places
        .filter((place) => first <= place && place <= last)
        .map((place) => svg("text", { x: x(place), y: floor + 18 }, across.write(place))),
      svg("text", { x: (left + right) / 2, y: height - 5 }, across.title),
      marks(x, y),
    );
  }

  new ResizeObserver(([{ contentRect }]) => contentRect.width && draw(contentRect)).observe(
    element,
  );
  return element;
}

/**
 * The least span that holds these values, and zero.
 * @param {number[]} values
 * @returns {[number, number]}
 */
export function spanOf(values) {
  return [Math.min(0, ...values), Math.max(0, ...values)];
}

/**
 * Round values that cover an axis in so many steps, or fewer.
 * @param {Axis} axis
 * @param {number} most
 */
function ticks({ span: [low, high], whole }, most) {
  const rough = Math.max((high - low || 1) / most, whole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough * 0.999) ?? 10);
  const first = Math.floor(low / step + 1e-9);
  const count = Math.max(1, Math.ceil(high / step - 1e-9) - first);
  return Array.from({ length: count + 1 }, (_, place) => (first + place) * step || 0);
}

/**
 * @param {[number, number]} span
 * @param {number} from
 * @param {number} to
 * @returns {Scale}
 */
function scale([low, high], from, to) {
  return (value) =>
    Math.round((from + ((value - low) / (high - low || 1)) * (to - from)) * 10) / 10;
}
