// A 2-D panel: a still Plotly figure under a thin SVG layer of marks.
// Ranges and margins are fixed, so the marks are placed without asking Plotly where anything is.

import { html, svg } from "./dom.js";
import { drawLabels } from "./labels.js";
import { Layer } from "./layer.js";
import { CONFIG, inTurn, plotly } from "./plotly.js";

/** What flat and 3-D panels share: a title over a box that Plotly draws in. */
export class Frame {
  constructor() {
    this.title = html("div", { class: "panel-title" });
    this.plot = html("div", { class: "backdrop", "aria-hidden": "true" });
    this.box = html("div", { class: "panel-box" }, this.plot);
    this.node = html("div", { class: "panel" }, this.title, this.box);
  }

  setSpec(spec) {
    this.spec = spec;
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
    const same = size?.width === width && size.height === height && size.unit === unit && size.spec === this.spec;
    this.size = { width, height, unit, family, spec: this.spec };
    return !same && width > 0 && height > 0;
  }

  /** Plots when its turn comes, with whatever is current by then. */
  replot() {
    delete this.node.dataset.plotted;
    this.plotting ??= inTurn(async (Plotly) => {
      this.plotting = null;
      if (!this.node.isConnected) return;
      await Plotly.react(this.plot, { ...this.figure(), config: { ...CONFIG, staticPlot: !this.spec.layout.scene } });
      if (!this.plotting) this.node.dataset.plotted = "";
    });
  }

  destroy() {
    this.node.remove();
    plotly.then((Plotly) => Plotly.purge(this.plot));
  }
}

export class Panel extends Frame {
  constructor() {
    super();
    const groups = { under: svg("g"), still: svg("g"), lines: svg("g"), points: svg("g") };
    this.canvas = html("canvas", { hidden: true, "aria-hidden": "true" });
    this.clipped = svg("svg", {}, groups.under, groups.still, groups.lines);
    this.labels = svg("g");
    this.origin = svg("g", {}, this.clipped, groups.points, this.labels);
    this.overlay = svg("svg", { class: "overlay", "aria-hidden": "true" }, this.origin);
    this.area = html("div", { class: "plot-area" });
    this.box.prepend(this.canvas);
    this.box.append(this.overlay, this.area);
    this.still = new Layer({ ...groups, lines: groups.still }, this.canvas);
    this.moving = new Layer(groups, this.canvas);
    this.grips = new Layer({ points: this.origin.insertBefore(svg("g"), this.labels) });
  }

  layOut() {
    if (!this.measure()) return;
    const { width: outerWidth, height: outerHeight, unit, family } = this.size;
    this.margin = { l: Math.round(54 * unit), r: Math.round(12 * unit), t: Math.round(10 * unit), b: Math.round(42 * unit) };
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
    for (const node of [this.area, this.canvas]) node.style.cssText = `left:${l}px;top:${t}px;width:${width}px;height:${height}px`;
    this.origin.setAttribute("transform", `translate(${l} ${t})`);
    this.clipped.setAttribute("width", width);
    this.clipped.setAttribute("height", height);
    this.replot();
  }

  figure(color) {
    const { width, height, unit, family } = this.size;
    const layout = structuredClone(this.spec.layout);
    for (const axis of [layout.xaxis, layout.yaxis]) {
      Object.assign(axis.title, { font: { size: 14.5 * unit }, standoff: 4 * unit });
      Object.assign(axis, { automargin: false, nticks: 7 });
    }
    const data = this.spec.data.map((trace) => ({ ...trace, line: { ...trace.line, width: trace.line.width * unit } }));
    return { data, layout: { ...layout, width, height, margin: this.margin, font: { family, color, size: 13.5 * unit } } };
  }

  draw(marks, row, grips) {
    if (!this.scale) return;
    const still = this.still.draw(this.spec.marks, 0, this.scale);
    const moving = this.moving.draw(marks, row, this.scale);
    drawLabels(this.labels, [...still, ...this.grips.draw(grips, 0, this.scale), ...moving], this.scale);
  }

  /** Where a pointer event is, in pixels from the corner of the axes. */
  locate(event) {
    const { left, top } = this.area.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** The pictures that make up the panel, bottom first, as [source, x, y, width, height]. */
  async pictures({ color, paper }) {
    const { width, height } = this.size;
    const backdrop = await (await plotly).toImage(this.figure(color), { format: "svg", width, height });
    const overlay = this.overlay.cloneNode(true);
    Object.entries({ width, height, style: `color:${color};--paper:${paper}` }).forEach((pair) => overlay.setAttribute(...pair));
    const marks = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(overlay))}`;
    const field = [this.canvas, this.margin.l, this.margin.t, this.scale.width, this.scale.height];
    return [...(this.canvas.hidden ? [] : [field]), [backdrop, 0, 0, width, height], [marks, 0, 0, width, height]];
  }
}
