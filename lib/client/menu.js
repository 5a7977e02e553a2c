// The one menu on a figure, which holds all the ways of taking it elsewhere.

import { button, html } from "./dom.js";

const LABEL = "Use this figure";

/** Each item is { label, action, isOffered? }. */
export function makeMenu(items, signal) {
  const summary = html("summary", { "aria-label": LABEL }, html("span", {}, LABEL));
  const list = html("div", { class: "choices" });
  const menu = html("details", { class: "menu" }, summary, list);
  const close = () => {
    menu.open = false;
    summary.focus({ preventScroll: true });
  };
  const choose = (action) => () => {
    close();
    action();
  };
  const buttons = items.map(({ label, action }) => button(label, choose(action)));
  list.append(...buttons);
  summary.onclick = () => items.forEach(({ isOffered }, index) => (buttons[index].hidden = isOffered?.() === false));

  menu.onkeydown = (event) => {
    if (event.key !== "Escape" || !menu.open) return;
    event.stopPropagation();
    close();
  };
  const closeIfOutside = (event) => (menu.open &&= event.composedPath().includes(menu));
  for (const type of ["pointerdown", "focusin"]) document.addEventListener(type, closeIfOutside, { signal });
  return menu;
}
