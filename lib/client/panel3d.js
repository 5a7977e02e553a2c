// A 3-D panel. Plotly redraws these too slowly to follow a hand, so its marks catch up when the hand rests.
// The camera is turned from here and not by Plotly, which would take the scroll wheel and spin at the pole.

import { button, clamp, html, svg } from "./dom.js";
import { BasePanel } from "./panel.js";
import { rowOf } from "./shapes.js";
import { embedded } from "./snapshot.js";

let webgl;
const hasWebGL = () => (webgl ??= Boolean(document.createElement("canvas").getContext("webgl")));

const INK = "#14161c"; // the surfaces are light in both themes
const HEADS = { circle: 6, square: 7 }; // Plotly's numbers for them
// In radians:
const STEEPEST = 1.53; // just short of straight down, where left and right would have no meaning
const A_PIXEL = 0.008;
const KEYS = { ArrowLeft: [0.25, 0], ArrowRight: [-0.25, 0], ArrowUp: [0, -0.2], ArrowDown: [0, 0.2] };

function line(mark, row) {
  const view = rowOf(mark, row);
  const [x, y, z] = [view.x, view.y, view.z].map((at) => Array.from({ length: view.count }, (_, i) => at(i)));
  return { type: "scatter3d", mode: "lines", hoverinfo: "skip", x, y, z, line: { color: INK, width: mark.width } };
}

/** A point and its text. Unlike a trace, an annotation is never hidden by the surface, and needs no shader. */
function annotation(mark, row) {
  const { x, y, z } = rowOf(mark, row);
  const stalk = {
    ax: 0,
    ay: mark.side === "s" ? 22 : -22,
    arrowhead: HEADS[mark.shape],
    arrowcolor: INK,
    arrowwidth: 2,
  };
  const look = { bgcolor: "rgba(255,255,255,0.8)", borderpad: 0, font: { color: INK } };
  return { x: x(0), y: y(0), z: z(0), text: mark.text, ...stalk, ...look };
}

/** The camera after moving round, and up over, the point that it looks at. */
function turned({ eye, center }, round, up) {
  const [x, y, z] = [..."xyz"].map((axis) => eye[axis] - center[axis]);
  const [distance, azimuth] = [Math.hypot(x, y, z), Math.atan2(y, x) + round];
  const elevation = clamp(Math.atan2(z, Math.hypot(x, y)) + up, -STEEPEST, STEEPEST);
  const level = distance * Math.cos(elevation);
  return {
    center,
    eye: {
      x: center.x + level * Math.cos(azimuth),
      y: center.y + level * Math.sin(azimuth),
      z: center.z + distance * Math.sin(elevation),
    },
  };
}

export class Panel3D extends BasePanel {
  /** The camera is kept in the figure's link, under the panel's name, so it outlives the panel and is shared. */
  constructor(figure) {
    super();
    this.owner = figure;
    this.box.classList.add("solid");
    if (!hasWebGL()) {
      const told = "This browser has no WebGL, so it cannot draw in 3-D. The contour maps show the same surfaces.";
      this.box.append(html("p", { class: "no-webgl" }, told));
      this.node.dataset.plotted = "";
      return;
    }
    let last = null;
    const turner = html("div", {
      class: "turner",
      role: "application",
      tabindex: 0,
      "aria-label": "3-D surface; the arrow keys turn it",
      onpointerdown(event) {
        last = event;
        turner.setPointerCapture(event.pointerId);
      },
      onpointermove: (event) => {
        if (!last) return;
        const [left, down] = [last.clientX - event.clientX, event.clientY - last.clientY];
        // A finger that sets off up or down is scrolling.
        if (last.type === "pointerdown" && event.pointerType === "touch" && Math.abs(down) >= Math.abs(left)) return;
        this.#turn(A_PIXEL * left, A_PIXEL * down);
        last = event;
      },
      onlostpointercapture: () => (last = null),
      onkeydown: (event) => {
        if (!(event.key in KEYS)) return;
        event.preventDefault();
        this.#turn(...KEYS[event.key]);
      },
    });
    this.box.append(
      turner,
      button("Reset view", () => this.#look(null), { class: "reset" }),
    );
  }

  get #camera() {
    const place = this.owner.link[this.spec.name]?.split(",").map(Number);
    const point = ([x, y, z]) => ({ x, y, z });
    return turned(place ? { eye: point(place), center: point(place.slice(3)) } : this.spec.layout.scene.camera, 0, 0);
  }

  #turn(round, up) {
    const { eye, center } = turned(this.#camera, round, up);
    this.#look([eye, center].flatMap(({ x, y, z }) => [x, y, z].map((value) => Number(value.toFixed(4)))).join());
  }

  /** A camera changes no mark, so Python is not asked. */
  #look(place) {
    if (place) this.owner.link[this.spec.name] = place;
    else delete this.owner.link[this.spec.name];
    this.owner.changed();
    cancelAnimationFrame(this.turning);
    this.turning = requestAnimationFrame(() => this.Plotly?.relayout(this.plot, { "scene.camera": this.#camera }));
  }

  layOut() {
    if (this.measure()) this.replot();
  }

  /** Setting up WebGL blocks the page, so let the browser show the rest of the figure first. */
  replot() {
    if (!hasWebGL()) return;
    delete this.node.dataset.plotted;
    clearTimeout(this.soon);
    this.soon = setTimeout(() => super.replot(), 60);
  }

  figure() {
    const { width, height, unit, family } = this.size;
    const layout = structuredClone(this.spec.layout);
    layout.scene.camera = this.#camera;
    // Plotly fits a scene to the panel's height alone.
    for (const axis of "xyz") layout.scene.aspectratio[axis] *= Math.min(1, (0.8 * width) / height);
    const sizes = { width, height, margin: { l: 0, r: 0, t: 0, b: 0 }, font: { family, size: 13.5 * unit } };
    const [marks, row] = this.latest;
    this.drawn = marks;
    const [lines, points] = ["line", "point"].map((kind) => marks.filter((mark) => mark.kind === kind));
    layout.scene.annotations = points.map((mark) => annotation(mark, row));
    return {
      data: [...this.spec.data, ...lines.map((mark) => line(mark, row))],
      layout: { ...layout, ...sizes },
      // A static scene shares one WebGL canvas with every other. By default Plotly draws four pixels for each.
      config: { staticPlot: false, plotGlPixelRatio: clamp(devicePixelRatio, 1, 2) },
    };
  }

  draw(marks, row) {
    this.latest = [marks, row];
  }

  catchUp() {
    if (this.latest[0] !== this.drawn) this.replot();
  }

  destroy() {
    clearTimeout(this.soon);
    cancelAnimationFrame(this.turning);
    super.destroy();
  }

  /** The panel as an <svg>, which holds the surface as an image. */
  async snapshot() {
    const { width, height } = this.size;
    const image = await this.Plotly?.toImage(this.plot, { width, height, scale: 2 });
    return svg("svg", { width, height }, image ? embedded(image, { width, height }) : "");
  }
}
