// A 2-D panel: a still Plotly figure under a thin SVG layer of marks.
// Ranges and margins are fixed, so the marks are placed without asking Plotly where anything is.

import { clamp, html, svg } from "./dom.js";
import { drawLabels, widthOf } from "./labels.js";
import { Layer } from "./layer.js";
import { obstaclesIn, stillObstacles } from "./obstacles.js";
import { CONFIG, inTurn, plotlyFor } from "./plotly.js";
import { snapshotOf } from "./snapshot.js";

/** What flat and 3-D panels share: a title over a box that Plotly draws in. */
export class BasePanel {
  constructor() {
    this.title = html("div", { class: "panel-title" });
    this.plot = html("div", { class: "backdrop", "aria-hidden": "true" });
    this.box = html("div", { class: "panel-box" }, this.plot);
    this.node = html("div", { class: "panel" }, this.title, this.box);
  }

  /** `without` names the parts to leave out. */
  setSpec(spec, without) {
    const data = spec.data.filter(({ meta = [] }) => !meta.some((part) => without.includes(part)));
    const plotted = JSON.stringify([spec.layout, data]);
    this.isChanged ||= plotted !== this.plotted;
    Object.assign(this, { spec: { ...spec, data }, without, plotted, drawn: null });
    this.title.textContent = spec.title;
    this.node.dataset.panel = spec.name;
    this.node.style.flexGrow = spec.weight;
  }

  /** Takes the box's size and type. Returns whether there is anything new to plot. */
  measure() {
    const { clientWidth: width, clientHeight: height } = this.box;
    const { fontSize, fontFamily: family } = getComputedStyle(this.box);
    const unit = parseFloat(fontSize) / 16;
    const { size } = this;
    const same = size?.width === width && size.height === height && size.unit === unit && !this.isChanged;
    this.size = { width, height, unit, family };
    this.isChanged = false;
    if (!same) this.plot.style.cssText = `width:${width}px;height:${height}px`;
    return !same && width > 0 && height > 0;
  }

  /** Plots when Plotly is here and its turn comes, unless it has been asked again by then. */
  replot() {
    delete this.node.dataset.plotted;
    const turn = (this.turn = Symbol());
    const plot = async (Plotly) => {
      if (turn !== this.turn || !this.size.width || !this.size.height) return;
      await this.plotWith(Plotly);
      if (turn === this.turn) this.node.dataset.plotted = "";
    };
    this.plotting = plotlyFor(this.spec.data).then((Plotly) => inTurn(() => plot(Plotly)));
  }

  /** Plots now. A flat panel is whole by the time this returns, which printing relies on. */
  plotWith(Plotly) {
    if (Plotly !== this.Plotly) this.Plotly?.purge(this.plot);
    this.Plotly = Plotly;
    const { data, layout, config } = this.figure();
    return Plotly.react(this.plot, { data, layout, config: { ...CONFIG, ...config } });
  }

  destroy() {
    this.turn = null;
    this.node.remove();
    inTurn(() => this.Plotly?.purge(this.plot));
  }
}

/** An SVG over the whole box, with its origin at the corner of the axes, and a canvas under the plot. */
class Sheet {
  canvas = html("canvas", { hidden: true, "aria-hidden": "true" });
  lines = svg("svg");
  points = svg("g");
  origin = svg("g", {}, this.lines, this.points);

  constructor(name) {
    this.node = svg("svg", { class: `overlay ${name}`, "aria-hidden": "true" }, this.origin);
  }
}

export class Panel extends BasePanel {
  constructor() {
    super();
    // Still marks have a sheet of their own, so that a drag does not repaint them.
    const [still, moving] = (this.sheets = [new Sheet("still"), new Sheet("moving")]);
    this.area = html("div", { class: "plot-area" });
    // Only a touch that has taken hold of something keeps the page from scrolling.
    this.area.addEventListener("touchstart", (event) => this.isHeld() && event.preventDefault(), { passive: false });
    this.box.prepend(still.canvas, moving.canvas);
    this.box.append(still.node, moving.node, this.area);
    this.still = new Layer(still);
    this.moving = new Layer(moving);
    this.grips = new Layer({ points: moving.origin.appendChild(svg("g")) });
    this.labels = moving.origin.appendChild(svg("g"));
  }

  layOut() {
    if (!this.measure()) return;
    const { width: outerWidth, height: outerHeight, unit, family } = this.size;
    this.margin = {
      l: Math.round(54 * unit),
      r: Math.round(12 * unit),
      t: Math.round(10 * unit),
      b: Math.round(42 * unit),
    };
    const { l, r, t, b } = this.margin;
    const [width, height] = [outerWidth - l - r, outerHeight - t - b];
    const [[left, right], [bottom, top]] = [this.spec.layout.xaxis.range, this.spec.layout.yaxis.range];
    this.scale = {
      X: (x) => ((x - left) / (right - left)) * width,
      Y: (y) => ((top - y) / (top - bottom)) * height,
      x: (X) => left + (X / width) * (right - left),
      y: (Y) => top - (Y / height) * (top - bottom),
      ...{ width, height, unit, family },
    };
    for (const node of [this.area, ...this.sheets.map(({ canvas }) => canvas)])
      node.style.cssText = `left:${l}px;top:${t}px;width:${width}px;height:${height}px`;
    for (const { node, origin, lines } of this.sheets) {
      Object.entries({ width: outerWidth, height: outerHeight }).forEach((pair) => node.setAttribute(...pair));
      Object.entries({ width, height }).forEach((pair) => lines.setAttribute(...pair));
      origin.setAttribute("transform", `translate(${l} ${t})`);
    }
    this.replot();
  }

  figure() {
    const { width, height, unit, family } = this.size;
    const layout = structuredClone(this.spec.layout);
    const { r, t } = this.margin;
    for (const [axis, length, spare] of [
      [layout.xaxis, this.scale.width, r],
      [layout.yaxis, this.scale.height, t],
    ]) {
      // A title is centred on its axis, and shrinks if it would run off the panel.
      const size = 14.5 * unit;
      const share = (length + spare) / widthOf(axis.title.text, `${size}px ${family}`);
      Object.assign(axis.title, { font: { size: size * Math.min(1, share) }, standoff: 4 * unit });
      Object.assign(axis, { automargin: false, nticks: clamp(Math.round(length / (28 * unit)), 3, 7), tickangle: 0 });
    }
    const data = this.spec.data.map((trace) => ({ ...trace, line: { ...trace.line, width: trace.line.width * unit } }));
    return {
      data,
      layout: { ...layout, width, height, margin: this.margin, font: { family, size: 13.5 * unit } },
    };
  }

  beginGlide() {
    this.moving.beginGlide();
    this.grips.beginGlide();
  }

  /** `progress` is how far the marks have come since `beginGlide`, from 0 to 1. */
  draw(marks, row, grips, progress) {
    const now = [marks, row, this.scale, progress];
    if (!this.scale || (!grips.length && now.every((part, index) => part === this.drawn?.[index]))) return;
    this.drawn = now;
    const how = { scale: this.scale, without: this.without, progress };
    const still = {
      labels: this.still.draw(this.spec.marks, 0, how),
      obstacles: stillObstacles(this.spec, this.without),
    };
    // A still label pays no heed to the curves that move, or it would hop about as they pass.
    const moving = {
      labels: [...this.grips.draw(grips, 0, how), ...this.moving.draw(marks, row, how)],
      obstacles: [...still.obstacles, ...obstaclesIn(marks, row, this.without)],
    };
    drawLabels(this.labels, [still, moving], this.scale);
  }

  /** Where a pointer event is, in pixels from the corner of the axes. */
  locate(event) {
    const { left, top } = this.area.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** The panel as an <svg> that needs no style sheet. */
  snapshot() {
    return snapshotOf(this.box);
  }
}
