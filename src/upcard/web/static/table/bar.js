/** The bar above the table, and the menu that holds the same on a small screen. */

/** @import { IconName } from "../art/icons.js" */
/** @import { Witness } from "../fair/witness.js" */
/** @import { Panel } from "./contest.js" */
import { icon } from "../art/icons.js";
import { showAccount } from "../lib/account.js";
import { byId, el, fill, redraw, set, unseen } from "../lib/dom.js";
import { button } from "../lib/fields.js";
import { brand, siteNav } from "../lib/header.js";
import { gameTitle } from "../lib/rules-form.js";
import { chatButton } from "./chat/panel.js";
import { contest } from "./contest.js";
import { showFairness } from "./panels/fairness.js";
import { showHistory } from "./panels/history.js";
import { showInvite } from "./panels/invite.js";
import { openPanel } from "./panels/panel.js";
import { showRules } from "./panels/rules.js";
import { showScores } from "./panels/scores.js";
import { showSeats } from "./panels/seats.js";
import { showSettings } from "./panels/settings.js";
import { prefer, preferences } from "./preferences.js";
import { play } from "./sound.js";
import { onChange, table } from "./state.js";

const fairness = el("span", { class: "seal" });

/** @param {Witness} witness */
export function showBar(witness) {
  /** @type {Partial<Record<IconName, Panel | null>>} */
  const named = {
    invite: ["Invite", showInvite],
    seats: ["Seats", () => showSeats()],
    scores: ["Scores", showScores],
    history: ["History", showHistory],
    fairness: ["Fairness", () => showFairness(witness)],
    rules: ["How to play", showRules],
    settings: ["Settings", showSettings],
    ...contest.panels,
  };
  const panels = Object.entries(named).flatMap(([name, panel]) =>
    panel ? { name: /** @type {IconName} */ (name), title: panel[0], open: panel[1] } : [],
  );
  const buttons = panels.map(({ name, title, open }) =>
    button([icon(name), el("span", {}, title), name === "fairness" && fairness], open, {
      kind: `quiet to-${name}`,
      title,
      "aria-keyshortcuts": name === "rules" ? "?" : null,
    }),
  );
  function showMenu() {
    const entries = panels.map(({ name, title, open }) => button([icon(name), title], open));
    openPanel(
      "Menu",
      el("div", { class: "menu" }, entries, button("Account", showAccount), siteNav()),
    );
  }
  fill(
    byId("bar"),
    brand(),
    el("h1", {}, contest.title && `${contest.title} · `, gameTitle(table.rules.name)),
    buttons,
    chatButton,
    soundButton(),
    button(icon("menu"), showMenu, { kind: "quiet to-menu", "aria-label": "Menu" }),
  );
  showSeal(witness);
}

/**
 * Mark the Fairness button once a shoe has been checked.
 * @param {Witness} witness
 */
export function showSeal(witness) {
  const verdicts = Object.values(witness.notes).flatMap(({ verdict }) => verdict ?? []);
  const failed = verdicts.some(({ fault }) => fault);
  const words = unseen(failed ? ": a shoe failed" : ": verified");
  set(fairness, { hidden: !verdicts.length, "data-failed": failed });
  fill(fairness, words);
}

function soundButton() {
  function flip() {
    prefer({ sound: !preferences.sound });
    play("chip");
  }
  const element = button(null, flip, {
    kind: "quiet to-sound",
    "aria-label": "Sound",
    title: "Sound",
  });
  onChange(() => {
    set(element, { "aria-pressed": preferences.sound });
    redraw(element, preferences.sound, () => icon(preferences.sound ? "sound" : "muted"));
  });
  return element;
}
