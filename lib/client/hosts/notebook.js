// A notebook as a host: one view of a widget, whose link it keeps in step with Python's.

import { html, isSameLink } from "../dom.js";
import { Figure } from "../figure.js";
import { usePlotly } from "../plotly.js";

export { usePlotly };

const TELL_EVERY = 250; // milliseconds; telling Python of every move would slow a drag

export function showFigure(holder, style, model, channel, signal) {
  // A shadow root keeps the notebook's styles out and ours in. The attribute turns off JupyterLab's own keys.
  const root = html("div");
  holder.attachShadow({ mode: "open" }).append(html("style", {}, style), html("div", { class: "cell" }, root));
  holder.setAttribute("data-lm-suppress-shortcuts", "true");
  // JupyterLab cancels a line break anywhere in a cell, and with it a typed number's Enter.
  root.addEventListener("beforeinput", (event) => event.stopPropagation());

  let telling = null;
  function tellPython() {
    clearTimeout(telling);
    telling = null;
    if (isSameLink(figure.link, model.get("_link"))) return;
    model.set("_link", { ...figure.link });
    channel.attempt(() => model.save_changes());
  }

  const figure = new Figure(root, {
    source: channel,
    onchange: () => (telling ??= setTimeout(tellPython, TELL_EVERY)),
    onrest: tellPython,
  });

  /** Python, or another view of the same widget, has changed the link. */
  function follow() {
    const link = model.get("_link");
    if (!figure.model.backdrop) {
      figure.open(model.get("_figure"), link);
    } else if (!isSameLink(figure.link, link)) {
      const unset = Object.fromEntries(Object.keys(figure.link).map((name) => [name, null]));
      figure.set({ ...unset, ...link });
    }
  }

  model.on("change:_link", follow);
  follow();
  signal.addEventListener("abort", () => {
    tellPython();
    figure.destroy();
  });
}
