/** A drill in progress: it shows a problem, marks the answer, and goes on until it is finished. */

/** @import { About, Marked, OpenedDrill, Problem, Scene } from "../lib/wire" */
import { cardElement } from "../../art/cards.js";
import { isRefusal } from "../../lib/api.js";
import { ifSlow, refusalElement, remarkElements, SLOW, solve } from "../../lib/asking.js";
import { el, fill, unseen } from "../../lib/dom.js";
import { button } from "../../lib/fields.js";
import { answerButtons, pressByKey } from "../lib/answers.js";
import { typeset } from "../lib/figures.js";
import { keypad } from "./keypad.js";
import { handWords, newsOf, sceneElement } from "./scene.js";
import { trayElement } from "./tray.js";

const AFTER_A_RIGHT_ANSWER_MS = 1000;
/** Between loose cards the felt is bare, so that two of a kind are seen as two. */
const GAP_MS = 60;

/**
 * @param {HTMLElement} element
 * @param {string} title
 * @param {() => Promise<OpenedDrill & About>} open
 * @param {() => boolean} hurried Whether a right answer leads straight to the next problem.
 * @param {(score: string, error?: unknown) => unknown} ended
 */
export function runDrill(element, title, open, hurried, ended) {
  const intro = el("p", { id: "intro", class: "small muted" }, "Shuffling…");
  const remarked = el("div", { class: "stacked" });
  const felt = el("div", { class: "baize stage" });
  const question = el("h2", { id: "question", tabindex: -1 });
  const controls = el("div", { class: "controls" });
  const verdict = el("div", { role: "status" });
  const spoken = el("div", { class: "visually-hidden", role: "log" });
  const tally = el("p", { class: "small muted tally" });
  const heading = el("h1", { tabindex: -1 }, title);
  const listening = new AbortController();
  let [over, timer, path] = [false, 0, ""];
  /** @type {Scene | null} */
  let lastShown = null;

  /** @param {unknown} [error] */
  function finish(error) {
    if (over) return;
    over = true;
    clearTimeout(timer);
    listening.abort();
    fill(element);
    ended(tally.textContent ?? "", error);
  }

  /** This never ends if the session does. @param {number} ms */
  function pause(ms) {
    return new Promise((done) => {
      timer = setTimeout(done, ms);
    });
  }

  /** @param {Scene} scene */
  function show(scene, quietly = false) {
    fill(felt, sceneElement(scene));
    if (!quietly) fill(spoken, el("p", {}, newsOf(scene, lastShown)));
    if (!scene.note) lastShown = scene;
  }

  /** @param {Problem} problem */
  async function present(problem) {
    clearTimeout(timer);
    for (const each of [controls, verdict, felt]) fill(each);
    fill(question, "Keep the count.");
    question.focus({ preventScroll: true });
    for (const scene of problem.flashes) {
      const gap = scene.loose.length ? GAP_MS : 0;
      show(scene);
      await pause(scene.seconds * 1000 - gap);
      fill(felt);
      if (gap) await pause(gap);
    }
    ask(problem);
  }

  /** @param {Problem} problem */
  function ask({ number, text, can, names, scene, tray, flashes, repeat }) {
    const asked = performance.now();
    let sent = false;
    /** @param {string} answer */
    async function give(answer) {
      if (sent) return;
      sent = true;
      const seconds = (performance.now() - asked) / 1000;
      try {
        const marked = await solve(path, { problem: number, answer, seconds });
        if (!over) mark(marked);
      } catch (error) {
        sent = false;
        if (isRefusal(error, "not-found", "closed-prompt", "no-player")) finish(error);
        else fill(verdict, refusalElement(error));
      }
    }

    const picture = tray && trayElement(tray);
    if (scene) show(scene, scene.seats.length === 1);
    else fill(felt, picture ?? (flashes.length > 0 && el("p", { class: "note" }, "?")));
    const seen = scene ? handWords(scene) : picture && `${picture.getAttribute("aria-label")}. `;
    const again = repeat && el("span", { class: "again" }, "Back from your mistakes. ");
    fill(question, again, seen && unseen(seen), typeset(text));
    felt.classList.toggle("bare", !felt.firstChild);
    fill(controls, can.length ? answerButtons(can, give, names) : keypad(give));
    question.blur(); // Focusing it afresh has a screen reader say it.
    (controls.querySelector("input") ?? question).focus({ preventScroll: true });
    controls.scrollIntoView({ block: "nearest" });
  }

  /** @param {Marked} marked */
  function mark({ mark: { correct, text }, score, next, remarks }) {
    fill(
      verdict,
      el("p", { class: `mark ${correct ? "" : "missed"}` }, typeset(text)),
      remarkElements(remarks),
    );
    fill(tally, typeset(score));
    // The second half of a double click on an answer must not take its verdict away.
    const on = button("Next", ({ detail }) => detail < 2 && present(next), { kind: "primary" });
    fill(controls, on);
    on.focus();
    verdict.scrollIntoView({ block: "nearest" });
    if (correct && hurried()) pause(AFTER_A_RIGHT_ANSWER_MS).then(() => present(next));
  }

  /** @param {OpenedDrill & About} opened */
  function begin({ id, intro: words, problem, game, remarks }) {
    if (over) return;
    path = `/study/drills/${id}`;
    fill(intro, typeset(words), ` The game is ${game}.`);
    fill(remarked, remarkElements(remarks));
    if (!problem.flashes.length) return void present(problem);
    // Cards that come and go must not start before the player is looking.
    const ready = { kind: "primary", "aria-describedby": "intro" };
    fill(felt, el("div", { class: "loose", "aria-hidden": true }, cardElement(null)));
    fill(question, "Ready?");
    fill(
      controls,
      button("Deal", () => present(problem), ready),
    );
    controls.querySelector("button")?.focus();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") finish();
    else pressByKey(event);
  }

  const top = el(
    "header",
    {},
    heading,
    tally,
    button("Finish", () => finish()),
  );
  const parts = [top, intro, remarked, felt, question, controls, verdict, spoken];
  fill(element, el("div", { class: "stacked" }, parts));
  document.addEventListener("keydown", onkeydown, { signal: listening.signal });
  addEventListener("popstate", () => finish(), { signal: listening.signal });
  heading.focus();
  scrollTo(0, 0);
  ifSlow(open(), () => fill(intro, SLOW)).then(begin, finish);
}
