/** The tabs of the tools. The open one is in the address, so a reload or a link keeps it. */

import { byId, el, fill, set } from "../../lib/dom.js";

/**
 * @param {HTMLElement} list
 * @param {{ id: string, title: string, update?: () => unknown }[]} tools Each has a panel, ID-tool.
 */
export function showTabs(list, tools) {
  let open = 0;
  const tabs = tools.map(({ id, title }, place) => {
    set(byId(`${id}-tool`), { "aria-labelledby": `${id}-tab` });
    const about = { id: `${id}-tab`, role: "tab", "aria-controls": `${id}-tool` };
    return el("button", { ...about, type: "button", onclick: () => choose(place) }, title);
  });

  /** @param {number} place */
  function choose(place) {
    history.replaceState(history.state, "", `#${tools[place].id}`);
    show();
    tabs[place].focus();
  }

  function show() {
    const named = tools.findIndex(({ id }) => `#${id}` === location.hash);
    open = Math.max(0, named);
    tabs.forEach((tab, place) => {
      set(tab, { "aria-selected": place === open, tabindex: place === open ? 0 : -1 });
      byId(`${tools[place].id}-tool`).hidden = place !== open;
    });
    tools[open].update?.();
  }

  list.addEventListener("keydown", (event) => {
    const place = { ArrowLeft: open - 1, ArrowRight: open + 1, Home: 0, End: -1 }[event.key];
    if (place === undefined || event.altKey) return;
    event.preventDefault();
    choose((place + tabs.length) % tabs.length);
  });
  addEventListener("hashchange", show);
  fill(list, tabs);
  show();
  return { update: () => tools[open].update?.() };
}
