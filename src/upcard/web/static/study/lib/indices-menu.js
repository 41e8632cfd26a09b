/** The choice of index plays: a built-in set, or a list from the player's own file. */

/** @import { Menus, ReadIndices } from "./wire" */
import { refusalElement, remarkElements, solve } from "../../lib/asking.js";
import { el, fill } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";
import { recall, remember } from "../../lib/storage.js";
import { sendable, uploadButton } from "./files.js";
import { countingChoices, NONE } from "./form.js";

export const OWN_INDICES = "own";

/**
 * @param {Menus} menus
 * @param {(choices: { value: string, title: string }[]) => HTMLLabelElement} makeField
 */
export function indicesMenu(menus, makeField) {
  let own = recall("study.indices", /** @type {{ name: string, text: string } | null} */ (null));
  const label = makeField([
    NONE,
    ...countingChoices(menus).indices,
    ...(own ? [{ value: OWN_INDICES, title: "Your list" }] : []),
  ]);
  const menu = /** @type {HTMLSelectElement} */ (label.querySelector("select"));
  const upload = indicesUpload(menus, (text, name) => {
    if (!own) menu.append(el("option", { value: OWN_INDICES }, "Your list"));
    own = { name, text };
    remember("study.indices", own);
    menu.value = OWN_INDICES;
    menu.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return {
    label,
    upload,
    /** What the server takes as `indices`. */
    value: () => (menu.value === OWN_INDICES ? own?.text : menu.value) || null,
  };
}

/**
 * A button that reads a file of index plays, with a line that says how that went.
 * @param {Menus} menus
 * @param {(text: string, name: string) => unknown} take
 */
export function indicesUpload(menus, take) {
  const news = el("div", { role: "status" });

  /** @param {File} file */
  async function read(file) {
    const path = `/study/files/indices?${new URLSearchParams({ name: file.name })}`;
    /** @type {ReadIndices} */
    const { text, plays, remarks } = await solve(path, sendable(file, menus));
    take(text, file.name);
    fill(news, remarkElements([`Read ${plural(plays, "play")} from ${file.name}.`, ...remarks]));
  }

  const upload = uploadButton("Upload index plays", (file) =>
    read(file).catch((error) => fill(news, refusalElement(error))),
  );
  return el("div", { class: "indices-upload" }, upload, news);
}
