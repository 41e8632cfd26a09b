/**
 * What a tournament or a challenge may change on the table's page. These values are an ordinary
 * table's, and a contest assigns its own before the page is built. It may also fill `#strip`, a
 * line above the felt, and show `#overview` in the felt's place.
 */

/** @typedef {[key: unknown, make: () => HTMLElement | null]} Controls Made anew when `key` changes. */
/** @typedef {[title: string, open: () => unknown]} Panel */

export const contest = {
  /** What the bar's heading says before the name of the game. */
  title: "",
  /** What the player's chips are called. */
  purse: "Chips",
  canSitOut: true,
  /** @type {(() => Controls | null) | undefined} The dock's controls for one who is not playing. */
  controls: undefined,
  /** @type {(() => string | null) | undefined} The dock's line of status for the same. */
  status: undefined,
  /** @type {Record<string, Panel | null>} The bar's panels to replace or drop, by their icons. */
  panels: {},
};
