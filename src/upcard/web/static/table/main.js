/** The table's page, put together. */

/** @import { Push, View } from "../lib/wire" */
import { Witness } from "../fair/witness.js";
import { api, isRefusal } from "../lib/api.js";
import { byId, el, fill } from "../lib/dom.js";
import { brand } from "../lib/header.js";
import { gameTitle } from "../lib/rules-form.js";
import { loadSaved } from "../lib/saved.js";
import { attempt, toast } from "../lib/toast.js";
import { noteVisit } from "../lib/visits.js";
import { showBar, showSeal } from "./bar.js";
import { setUpChallenge } from "./challenge.js";
import { followChat } from "./chat/messages.js";
import { showChat } from "./chat/panel.js";
import { receive } from "./director.js";
import { showDock } from "./dock/dock.js";
import { takeSeat } from "./dock/seating.js";
import { showFelt } from "./felt/felt.js";
import { listenForKeys } from "./keys.js";
import { watchLosses } from "./losses.js";
import { showFairness } from "./panels/fairness.js";
import { announceHost } from "./panels/hosting.js";
import { showInvite } from "./panels/invite.js";
import { showSeats } from "./panels/seats.js";
import { preferences } from "./preferences.js";
import { connect } from "./socket.js";
import { TABLE_ID, TABLE_PATH, table, update } from "./state.js";
import { setUpTournament } from "./tournament/main.js";

async function start() {
  table.rules = await tableRules();
  if (preferences.standard === "strategy") await attempt(loadSaved);
  const witness = new Witness(TABLE_ID, table.rules.options, (shoe, { fault }) => {
    if (fault) toast(`Shoe ${shoe} failed its check. ${fault}`);
    showSeal(witness);
    update();
  });
  /** @param {Push} news */
  function push(news) {
    if (!table.view.id) build(witness, news.view);
    receive(news);
    witness.see(news);
    followChat(news.view);
  }
  connect({ push, refused: showRefusal });
}

/** The server may be in the middle of a restart. */
async function tableRules() {
  try {
    return await api("GET", `${TABLE_PATH}/rules`);
  } catch (error) {
    if (!isRefusal(error, "unreachable", "slow", "busy", "too-fast", "storage")) throw error;
    toast(/** @type {Error} */ (error).message);
    await new Promise((resume) => setTimeout(resume, 3000));
    return tableRules();
  }
}

/**
 * @param {Witness} witness
 * @param {View} view
 */
function build(witness, view) {
  if (view.tournament) setUpTournament();
  if (view.challenge) setUpChallenge(view.challenge);
  noteVisit(TABLE_ID, gameTitle(table.rules.name), Boolean(view.challenge));
  showBar(witness);
  showFelt((seat) => (table.view.you?.seats.length ? showSeats(seat) : takeSeat(seat)));
  showDock();
  showChat();
  announceHost();
  watchLosses(() => showFairness(witness, true));
  listenForKeys();
  if (location.hash !== "#invite") return;
  history.replaceState(null, "", location.pathname);
  showInvite();
}

/** @param {string} message */
function showRefusal(message) {
  const lobby = el("a", { class: "button primary", href: "/" }, "Go to the lobby");
  const words = [el("h1", {}, "This table is not open"), el("p", {}, message), lobby];
  fill(byId("bar"), brand());
  byId("strip").hidden = byId("dock").hidden = true;
  byId("overview").hidden = false;
  fill(byId("overview"), el("div", { class: "panel closed" }, words));
}

start().catch((error) => showRefusal(error.message));
