/** Plots of lines and of bars. */

import { frame, spanOf } from "../../lib/axes.js";
/** @import { Axis } from "../../lib/axes.js" */
import { el, svg } from "../../lib/dom.js";

/** @typedef {{ title: string, at: number[], write: Axis["write"] }} Places */
/** @typedef {{ name: string, values: number[], style: "first" | "second" | "third" }} Line */

const MOST_DOTS = 40;

/**
 * @param {string} title
 * @param {Places} across
 * @param {Line[]} lines The last is drawn on top.
 * @param {Partial<Axis> & Pick<Axis, "write">} up
 */
export function linePlot(title, across, lines, up) {
  const { at } = across;
  const ends = lines.map(({ name, values }) => `${name} ends at ${up.write(values.at(-1) ?? 0)}.`);
  const room = at.length > 1 ? 0 : 0.5;
  const picture = frame(
    `${title}. ${ends.join(" ")}`,
    { ...across, whole: true, span: [at[0] - room, at[at.length - 1] + room] },
    { span: spanOf(lines.flatMap(({ values }) => values)), ...up },
    (x, y) =>
      lines.map(({ values, style }) => {
        const points = values.map((value, place) => [x(at[place]), y(value)]);
        const dotted = style === "first" && points.length <= MOST_DOTS ? points : [];
        return svg(
          "g",
          { class: `line ${style}` },
          svg("polyline", { points: points.join(" ") }),
          dotted.map(([cx, cy]) => svg("circle", { cx, cy, r: 3 })),
        );
      }),
  );
  const keys = lines.map(({ name, style }) => el("li", { class: `line ${style}` }, name));
  const key = lines.length > 1 && el("ul", { class: "legend" }, keys.reverse());
  return el("figure", { class: "plot" }, el("figcaption", {}, title), picture, key);
}

/**
 * @param {string} title
 * @param {Places} across
 * @param {{ value: number, margin?: number, style: string }[]} bars
 * @param {Axis["write"]} write
 */
export function barPlot(title, across, bars, write) {
  const { at } = across;
  const reach = bars.flatMap(({ value, margin = 0 }) => [value - margin, value + margin]);
  const picture = frame(
    `${title}. The table below holds the same figures.`,
    { ...across, whole: true, span: [at[0] - 0.6, at[at.length - 1] + 0.6] },
    { span: spanOf(reach), write },
    (x, y) =>
      bars.map(({ value, margin = 0, style }, place) => {
        const [left, middle, right] = [-0.4, 0, 0.4].map((side) => x(at[place] + side));
        return svg(
          "g",
          { class: `bar ${style}` },
          svg("title", {}, `${across.write(at[place])}: ${write(value)}`),
          svg("path", { d: `M${left} ${y(0)}V${y(value)}H${right}V${y(0)}Z` }),
          svg("line", { x1: middle, x2: middle, y1: y(value - margin), y2: y(value + margin) }),
        );
      }),
  );
  return el("figure", { class: "plot" }, el("figcaption", {}, title), picture);
}

/**
 * A share on an axis: `2.5%`.
 * @param {number} share
 */
export function axisPercent(share) {
  return `${Number((share * 100).toFixed(2))}%`.replace("-", "−");
}
