// The choice between the light and dark themes. lib/hosts/head.py applies it before the first paint.

import { button } from "./dom.js";

export function themeButton() {
  const { style } = document.documentElement;
  const toggle = () => {
    const theme = style.colorScheme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    style.colorScheme = theme === "dark" ? "light" : "dark";
    try {
      localStorage.setItem("wll-theme", style.colorScheme);
    } catch {
      // The choice lasts until a reload.
    }
  };
  return button("", toggle, { class: "theme", "aria-label": "Switch between the light and dark themes" });
}
