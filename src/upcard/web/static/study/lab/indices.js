/** The Indices tab, which finds the index plays for the plan's game, count and bets. */

/** @import { Options } from "../../lib/wire" */
/** @import { FoundIndices, Menus } from "../lib/wire" */
/** @import { StepOf } from "../lib/job.js" */
import { refusalElement, remarkElements } from "../../lib/asking.js";
import { dataTable, el, fill } from "../../lib/dom.js";
import { button } from "../../lib/fields.js";
import { capital, signed } from "../../lib/format.js";
import { typeset } from "../lib/figures.js";
import { download } from "../lib/files.js";
import { choicesOf, countTitle } from "../lib/form.js";
import { indicesUpload } from "../lib/indices-menu.js";
import { jobBar } from "../lib/job.js";
import { withError } from "../lib/money.js";
import { form, planFor } from "./draft.js";

const HOW = "Make the play from that count up. The gain is in chips for 10,000 rounds.";

/**
 * @param {HTMLElement} panel
 * @param {Menus} menus
 * @param {() => Options} rules
 * @param {(text: string) => unknown} use Makes a list the plan's.
 */
export function indicesTool(panel, menus, rules, use) {
  const { menu, value } = form;
  const [job, report] = [jobBar(), el("div", { class: "stacked" })];

  async function find() {
    const hear = (/** @type {StepOf<FoundIndices>} */ { result, remarks }) =>
      result && fill(report, ...found(result, use), remarkElements(remarks));
    try {
      const body = {
        plan: planFor(rules()),
        top: Number(value("top")),
        risk_averse: value("risk_averse") !== null,
        split_tens: value("split_tens") !== null,
      };
      await job.run("/study/lab/indices", body, hear, find);
    } catch (error) {
      job.say(refusalElement(error));
    }
  }

  const fields = [
    menu("top", "How many", choicesOf({ 6: "6", 12: "12", 18: "18", 30: "30", 50: "50" })),
    menu("risk_averse", "Chosen for", choicesOf({ "": "Most win", yes: "Less risk" })),
    menu("split_tens", "Splitting tens", choicesOf({ yes: "Allowed", "": "Never" })),
  ];
  fill(
    panel,
    el(
      "div",
      { class: "stacked" },
      el("p", { class: "small muted" }, "The plays that gain most with your game, count and bets."),
      el("div", { class: "fields" }, fields),
      el("div", { class: "row fit" }, button("Find indices", find, { kind: "primary" })),
      job.element,
      report,
      indicesUpload(menus, use),
    ),
  );
}

/**
 * @param {FoundIndices} result
 * @param {(text: string) => unknown} use
 */
function found({ game, count, indices, text }, use) {
  const about = el("p", { class: "small muted" }, `For ${countTitle(count)} in ${game}. ${HOW}`);
  if (!indices.length) return [el("p", { class: "verdict" }, "No index clearly gains anything.")];
  const rows = indices.map(({ hand, play, otherwise, index, gain }) => [
    capital(typeset(hand)),
    [capital(play), " ", el("span", { class: "muted below" }, `else ${otherwise}`)],
    el("b", {}, signed(index)),
    withError(gain),
  ]);
  const save = () => download(new Blob([text], { type: "text/csv" }), "indices.csv");
  const buttons = [button("Use in the plan", () => use(text)), button("Save CSV", save)];
  return [
    el("div", { class: "row" }, buttons),
    dataTable("Index plays, the best first", ["Hand", "Play", "Index", "Gain"], rows),
    about,
  ];
}
