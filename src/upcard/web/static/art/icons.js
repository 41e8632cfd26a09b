/** Line icons, in the colour of the text beside them. */

import { svg } from "../lib/dom.js";

const ICONS = {
  account: "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8zM4.5 20a7.5 6 0 0 1 15 0",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  close: "M6 6l12 12M18 6L6 18",
  coach: "M2 9l10-5 10 5-10 5zM6 11.5V16c3 3 9 3 12 0v-4.5M22 9v6",
  count: "M5 5v14M10 5v14M15 5v14M20 5v14M2 16L22 8",
  decline: "M6 6l12 12M18 6L6 18",
  double: "M3 8l7 8M10 8l-7 8M14 9c0-4 7-4 7 0 0 3-6 5-7 9h7",
  fairness: "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  history: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.5",
  hit: "M12 5v14M5 12h14",
  insure: "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6z",
  invite: "M10 11a4 4 0 1 0 0-8 4 4 0 0 0 0 8M3 21c0-9 14-9 14 0M19 7v6M16 10h6",
  menu: "M4 6h16M4 12h16M4 18h16",
  muted: "M4 9h4l5-4v14l-5-4H4zM17 9l5 6M22 9l-5 6",
  rules: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18M9.5 9.5c0-3.3 5-3.3 5 0 0 2-2.5 2-2.5 4M12 17v.1",
  scores: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
  seats:
    "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M2 20c0-8 14-8 14 0M16 4.5c3 1 3 5 0 6M19 15c2 1 3 3 3 5",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
  sound: "M4 9h4l5-4v14l-5-4H4zM16.5 9c1.5 1.5 1.5 4.5 0 6M19 6c3.5 3 3.5 9 0 12",
  split: "M10 12H3M6.5 8L3 12l3.5 4M14 12h7M17.5 8L21 12l-3.5 4",
  stand: "M5 12h14",
  surrender: "M6 21V4M6 5c5-3 8 3 13 0v9c-5 3-8-3-13 0",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}
