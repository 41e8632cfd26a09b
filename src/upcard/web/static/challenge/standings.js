/** Who has finished a challenge, and what there is to pass on to others. */

/** @import { Challenge, Finisher } from "../lib/wire" */
import { dataTable, el, fill, set } from "../lib/dom.js";
import { button } from "../lib/fields.js";
import { chips, plural, signed, tone } from "../lib/format.js";
import { copyBox, linkBox, onlyHere } from "../lib/link-box.js";

const SHOWN_AT_FIRST = 10;
const COLUMNS = ["Player", "Mistakes", "Perfect deals", "Chips won"];

/**
 * `−1.25`, `0` or, with the places that it takes to show, `−0.004`.
 * @param {number} mistakes Zero or less.
 */
export function mistakesWords(mistakes) {
  if (!mistakes) return "0";
  const cost = -mistakes;
  return `−${cost < 0.01 ? cost.toPrecision(1) : cost.toFixed(2)}`;
}

/**
 * @param {Challenge} challenge
 * @param {Finisher} [own]
 */
export function standingsPanel({ standings, playing, you }, own) {
  const place = el("div");
  const first = standings.filter((each, at) => at < SHOWN_AT_FIRST || each === own);
  const more = button(`Show all ${chips(standings.length)}`, () => draw(standings), {
    kind: "quiet",
  });
  /** @param {Finisher[]} shown */
  function draw(shown) {
    const table = dataTable("Standings", COLUMNS, shown.map(cells));
    if (own) set(table.tBodies[0].rows[shown.indexOf(own)], { "data-mine": true });
    fill(place, shown.length ? table : el("p", {}, "Nobody has finished yet."));
    more.hidden = shown.length === standings.length;
  }
  draw(first);
  const others = playing - (you && !own ? 1 : 0);
  const rest = `${plural(others, "other player")} ${others === 1 ? "has" : "have"} begun.`;
  return el(
    "section",
    { class: "panel standings" },
    el("h2", {}, "Standings"),
    place,
    more,
    others > 0 && el("p", { class: "small muted" }, rest),
  );
}

/** @param {Finisher} finisher */
function cells({ place, label, mistakes, flawless, net }) {
  return [
    [el("span", { class: "rank" }, chips(place)), " ", el("bdi", {}, label)],
    el("b", {}, mistakesWords(mistakes)),
    chips(flawless),
    el("span", { class: tone(net) }, signed(net)),
  ];
}

/**
 * The player's result as a line of text or, until there is one, the link alone.
 * @param {Challenge} challenge
 */
export function sharePanel({ share, url, local_only }) {
  const send = () => navigator.share(share ? { text: share } : { url }).catch(() => {});
  const beside = "share" in navigator && button("Share", send);
  return el(
    "section",
    { class: "panel stacked" },
    el("h2", {}, share ? "Share your result" : "Invite friends"),
    local_only && onlyHere("challenge"),
    share
      ? copyBox(
          "Your result and the link, with no cards",
          el("textarea", {}, share),
          "Copy the result",
          beside,
        )
      : linkBox("Anyone with this link can play", url, beside),
  );
}
