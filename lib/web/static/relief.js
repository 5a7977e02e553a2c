// A 3-D panel. Plotly redraws these too slowly to follow a hand, so its marks catch up when the hand rests.

import { html } from "./dom.js";
import { BasePanel } from "./panel.js";
import { plotly } from "./plotly.js";
import { rowOf } from "./shapes.js";

let webgl;
const hasWebGL = () => (webgl ??= Boolean(document.createElement("canvas").getContext("webgl")));

const INK = "#14161c"; // the surfaces are light in both themes

function trace(mark, row) {
  const view = rowOf(mark, row);
  const [x, y, z] = [view.x, view.y, view.z].map((at) => Array.from({ length: view.count }, (_, i) => at(i)));
  const common = { type: "scatter3d", hoverinfo: "skip", x, y, z };
  if (mark.kind === "line") return { ...common, mode: "lines", line: { color: INK, width: mark.width } };
  const marker = { color: INK, size: mark.size, symbol: mark.shape, line: { color: "#fff", width: 1 } };
  return {
    ...common,
    mode: "markers+text",
    marker,
    text: [mark.text],
    textposition: "top center",
    textfont: { color: INK },
  };
}

export class Relief extends BasePanel {
  /** `cameras` outlives the panel, so that a view keeps its angle when it is left and opened again. */
  constructor(cameras) {
    super();
    this.cameras = cameras;
    this.box.classList.add("relief");
    if (!hasWebGL()) {
      const told = "This browser has no WebGL, so it cannot draw in 3-D. The contour maps show the same surfaces.";
      this.box.append(html("p", { class: "no-webgl" }, told));
      this.node.dataset.plotted = "";
    } else {
      const label = "3-D surface; the left and right arrow keys turn it";
      this.box.append(html("div", { class: "turner", role: "application", tabindex: 0, "aria-label": label }));
      this.box.addEventListener("keydown", (event) => this.#turn({ ArrowLeft: 0.25, ArrowRight: -0.25 }[event.key]));
    }
  }

  async #turn(angle) {
    const eye = this.plot.layout?.scene.camera.eye;
    if (!angle || !eye) return;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const turned = { x: eye.x * cos - eye.y * sin, y: eye.x * sin + eye.y * cos, z: eye.z };
    (await plotly).relayout(this.plot, { "scene.camera.eye": turned });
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

  #keepCamera() {
    const camera = this.plot.layout?.scene?.camera;
    if (camera) this.cameras[this.spec.name] = structuredClone(camera);
  }

  figure() {
    this.#keepCamera();
    const { width, height, unit, family } = this.size;
    const layout = structuredClone(this.spec.layout);
    layout.scene.camera = this.cameras[this.spec.name] ?? layout.scene.camera;
    // Plotly fits a scene to the panel's height alone.
    for (const axis of "xyz") layout.scene.aspectratio[axis] *= Math.min(1, (0.8 * width) / height);
    const sizes = { width, height, margin: { l: 0, r: 0, t: 0, b: 0 }, font: { family, size: 13.5 * unit } };
    const [marks, row] = this.latest;
    this.drawn = marks;
    return {
      data: [...this.spec.data, ...marks.map((mark) => trace(mark, row))],
      layout: { ...layout, ...sizes, uirevision: "kept" },
    };
  }

  draw(marks, row) {
    this.latest = [marks, row];
  }

  catchUp() {
    if (this.latest[0] !== this.drawn) this.replot();
  }

  destroy() {
    this.#keepCamera();
    super.destroy();
  }

  async pictures() {
    const { width, height } = this.size;
    return hasWebGL()
      ? [[await (await plotly).toImage(this.plot, { width, height, scale: 2 }), 0, 0, width, height]]
      : [];
  }
}
