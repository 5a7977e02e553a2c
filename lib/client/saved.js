// The entry of a saved file: the same figure, with its table and no Python.

import { html } from "./dom.js";
import { Figure } from "./figure.js";
import { usePlotly } from "./plotly.js";

usePlotly(async () => ({ default: window.Plotly }));
const root = document.getElementById("figure");
const figure = new Figure(root);
figure.load(JSON.parse(document.getElementById("reply").textContent));

const { model } = figure;
const frozen = model.backdrop.controls
  .filter(({ name, label }) => label && !model.canSet(name))
  .map(({ label }) => label);
const told = frozen.length ? ` Frozen in this copy: ${frozen.join(", ")}.` : "";
root.after(html("p", { class: "saved-note" }, `Saved from Why Log Loss. Values snap to the nearest saved one.${told}`));
