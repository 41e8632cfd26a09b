/**
 * What a tournament or a challenge may change on the table's page. These values are an ordinary
 * table's, and a contest assigns its own before the page is built. It may also fill `#strip`, a
 * line above the felt, and show `#overview` in the felt's place.
 */

/** @typedef {[key: unknown, make: () => HTMLElement | null]} Controls Made anew when `key` changes. */
/** @typedef {[key: unknown, make: () => (Node | false)[]]} Plate What a name plate holds, likewise. */
/** @typedef {{ element: HTMLElement, word: () => string }} BetOption `word` ends the answer. */
/** @typedef {[title: string, open: () => unknown]} Panel */

export const contest = {
  /** What the bar's heading says before the name of the game. */
  title: "",
  /** What the player's chips are called. */
  purse: "Chips",
  canSitOut: true,
  /** Whether the player may take a seat, or one more. */
  canSit: () => true,
  /** Whether the host may add bots and remove players. */
  canChangeSeats: () => true,
  /** Whether the player's seats take part. One who is out keeps a seat, and watches. */
  isPlaying: () => true,
  /** What leaving would cost, if it would. */
  leavingWarning: () => "",
  /** What the player is told when their time to bet has run out. */
  lateBet: "You sat the round out.",
  /** How long a round's results stay on the felt before anything else happens, in milliseconds. */
  pause: 0,
  /** @type {() => BetOption | null} One more control for the bet being placed. */
  betOption: () => null,
  /** @type {((seat: import("../lib/wire").Seat) => Plate) | undefined} */
  plate: undefined,
  /** @type {(() => Controls | null) | undefined} The dock's controls for one who is not playing. */
  controls: undefined,
  /** @type {(() => string | null) | undefined} The dock's line of status for the same. */
  status: undefined,
  /** @type {Record<string, Panel | null>} The bar's panels to replace or drop, by their icons. */
  panels: {},
};
