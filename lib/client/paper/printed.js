// A figure as it is printed: its panels, its controls' values in words, and its read-outs. None of it moves.

import { html } from "../dom.js";
import { Figure } from "../figure.js";
import { inTurn } from "../plotly.js";
import { HATCHING_KEY, hatch } from "./hatching.js";

// In pixels, for a page 180 mm wide. The drawings scale to any other.
const TYPE_SIZE = 13;
const STEP = { width: 384, heights: [200, 170] }; // for one panel, and for each of two
const WHOLE = { width: 680, height: 215, mostAcross: 3 };

/** A step's panels stand in a column beside its words. A whole figure's go across the page, in one row or in pairs. */
function sizeOf(panel, panels, isStep) {
  if (isStep) return [STEP.width, STEP.heights[panels.length - 1]];
  if (panels.length > WHOLE.mostAcross) return [WHOLE.width / 2, WHOLE.height];
  const weights = panels.reduce((sum, { spec }) => sum + spec.weight, 0);
  return [Math.floor((WHOLE.width * panel.spec.weight) / weights), WHOLE.height];
}

/** Draws out of sight, in black on white whatever the theme, and keeps a copy of each panel. */
function drawPanels(figure, Plotly) {
  const [panels, isStep] = [[...figure.panels.values()], Boolean(figure.view.panels)];
  for (const panel of panels) {
    const [width, height] = sizeOf(panel, panels, isStep);
    panel.box.style.cssText = `flex:none;width:${width}px;height:${height}px`;
  }
  figure.root.style.fontSize = `${TYPE_SIZE}px`;
  document.body.append(figure.root);
  for (const panel of panels) panel.layOut();
  figure.draw();
  const plotted = Promise.all(panels.map((panel) => panel.plotWith(Plotly)));
  inTurn(() => plotted); // Plotly must finish its bookkeeping before the panels are destroyed
  const { frame, row } = figure.model;
  const hatched = panels.filter((panel) => hatch(panel, frame.marks[panel.spec.name] ?? [], row));
  const drawings = panels.map((panel) => {
    const share = panel.size.width / (isStep ? STEP : WHOLE).width;
    const title = html("div", { class: "panel-title" }, panel.spec.title);
    return html("div", { style: `width:${Math.floor(1000 * share) / 10}%` }, title, panel.snapshot());
  });
  const key = hatched.length ? html("p", { class: "key" }, HATCHING_KEY) : "";
  return html("div", { class: "drawings", role: "img", "aria-label": figure.description }, ...drawings, key);
}

function settings({ model, view }) {
  const controls = view.controls?.map((name) => model.control(name)) ?? model.backdrop.controls;
  const written = ({ kind, name, options }) =>
    kind === "choice" ? new Map(options).get(model.value(name)) : model.written(name);
  return controls
    .filter((control) => control?.label)
    .map((control) => html("span", {}, `${control.label}: `, html("b", {}, written(control))));
}

/**
 * `state` is what `Model.load` takes, and `view` is a step's. Without `Plotly`, the description stands for the panels.
 * It is done when it returns, since a browser that is about to print waits for nothing.
 */
export function printed(state, view, host, Plotly) {
  // With a source the handles are drawn, and with no tables that source is never asked.
  const figure = new Figure(html("div", { class: "draft" }), { source: host });
  try {
    figure.view = view;
    figure.load({ ...state, backdrop: { ...state.backdrop, tabulated: false } });
    const panels = Plotly ? drawPanels(figure, Plotly) : html("p", { class: "undrawn" }, figure.description);
    return [panels, html("p", { class: "values" }, ...settings(figure)), figure.parts.readout];
  } finally {
    figure.destroy();
    figure.root.remove();
  }
}
