// Draws a list of marks, reusing its elements from one frame to the next.

import { clamp, setAttribute, svg, textAt } from "./dom.js";
import { HOLLOW, OUTLINES, glyph, head, rowOf, varies } from "./shapes.js";

const PAPER = "var(--paper)";
const DASHES = { solid: [], dash: [3, 1.7], dot: [1.4, 2] };

function styles(mark, unit) {
  const { kind, colour, shape, dash } = mark;
  const stroke = (paint, width) => `fill:none;stroke:${paint};stroke-width:${width * unit}px;stroke-linejoin:bevel;`;
  if (kind === "area") return [`fill:${colour};fill-opacity:${mark.opacity}`];
  if (kind === "bars") return [`${stroke(colour, 1.5)}fill:${colour};fill-opacity:${dash === "solid" ? 0.9 : 0.25}`];
  if (kind === "dots" || kind === "point") {
    if (!HOLLOW.includes(shape))
      return [`${kind === "point" ? stroke(PAPER, 3) : ""}fill:${colour};paint-order:stroke`];
    return kind === "point" ? [stroke(PAPER, 6.5), stroke(colour, 3)] : [stroke(colour, 2)];
  }
  if (kind === "arrows") return [`${stroke(colour, mark.width)}stroke-opacity:0.7`];
  if (kind === "label") return [];
  const dashes = DASHES[dash].map((length) => length * mark.width * unit).join(" ") || "none";
  const casing = mark.cased ? [`${stroke(PAPER, mark.width + 3)}stroke-opacity:0.8`] : [];
  return [...casing, `${stroke(colour, mark.width)}stroke-dasharray:${dashes}`];
}

function paint(canvas, mark, tableRow, hidden) {
  const { cells, count: area } = rowOf(mark, tableRow);
  const [count, rows] = [mark.width, area / mark.width];
  const palette = new Uint32Array(
    Uint8ClampedArray.from(mark.palette.flatMap(([r, g, b, a]) => [r, g, b, 255 * a])).buffer,
  );
  const image = new ImageData(count, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let row = 0; row < rows; row++) {
    for (let i = 0; i < count; i++) pixels[(rows - 1 - row) * count + i] = palette[cells(row * count + i)];
  }
  Object.assign(canvas, { width: count, height: rows, hidden }).getContext("2d").putImageData(image, 0, 0);
}

/** A row of a mark that is part of the way from one to another. */
function between(from, to, progress) {
  if (progress === 1 || from?.count !== to.count) return to;
  const view = { count: to.count };
  for (const name of Object.keys(to).filter((key) => key !== "count")) {
    const start = from[name] ?? to[name];
    const at = (i) => (Number.isNaN(start(i)) ? to[name](i) : start(i) + progress * (to[name](i) - start(i)));
    // Worked out now, since the next glide may start from here and must not call back through every earlier one.
    const values = Array.from({ length: to.count }, (_, i) => at(i));
    view[name] = (i) => values[i];
  }
  return view;
}

export class Layer {
  #slots = [];

  /** `groups` are what it draws in: lines, which is clipped to the axes, points, and a canvas for a field. */
  constructor(groups) {
    this.groups = groups;
  }

  beginGlide() {
    for (const slot of this.#slots) slot.from = slot.view;
  }

  /** Draws one row of `marks`, and returns the labels that they ask for. */
  draw(marks, row, { scale, without, progress }) {
    const labels = [];
    const look = marks.map((m) => [m.kind, m.colour, m.shape, m.dash, m.width, m.opacity, m.cased]).join() + scale.unit;
    if (look !== this.look) this.#rebuild(marks, scale.unit);
    this.look = look;
    marks.forEach((mark, index) => {
      const slot = this.#slots[index];
      const isLeftOut = mark.parts.some((part) => without.includes(part));
      const isSame = slot.mark === mark && slot.scale === scale && (slot.row === row || !varies(mark));
      const isDrawn = isSame && slot.isLeftOut === isLeftOut && !slot.from;
      const view = between(slot.from, rowOf(mark, row), progress);
      Object.assign(slot, { mark, scale, row, view, isLeftOut, from: progress < 1 ? slot.from : null });
      if (mark.kind === "field") {
        if (!isDrawn) paint(this.groups.canvas, mark, row, isLeftOut);
      } else if (isLeftOut) {
        for (const path of slot.paths) setAttribute(path, "d", "");
      } else if (!(mark.kind in OUTLINES)) {
        labels.push(this.#point(slot));
      } else if (!isDrawn) {
        const d = OUTLINES[mark.kind](view, scale, mark);
        for (const path of slot.paths) setAttribute(path, "d", d);
      }
    });
    return labels;
  }

  #rebuild(marks, unit) {
    for (const slot of this.#slots) for (const path of slot.paths) path.remove();
    if (this.groups.canvas) this.groups.canvas.hidden = true;
    this.#slots = marks.map((mark) => {
      const made = mark.kind === "field" ? [] : styles(mark, unit);
      const paths = made.map((style) => svg("path", { style, class: `mark-${mark.kind}` }));
      this.groups[mark.kind === "point" ? "points" : "lines"].append(...paths);
      return { paths };
    });
  }

  #point({ mark, scale, row, paths, view }) {
    const [trueX, trueY] = [scale.X(view.x(0)), scale.Y(view.y(0))];
    const [x, y] = [clamp(trueX, 0, scale.width), clamp(trueY, 0, scale.height)];
    const text = textAt(mark.text, row);
    const away = mark.kind === "point" && Math.hypot(trueX - x, trueY - y) > 1 && (mark.size > 0 || text !== "");
    const radius = (away ? 9 : mark.size) * scale.unit;
    let d = radius ? glyph(mark.shape, radius)(x, y) : "";
    if (away) {
      const angle = Math.atan2(Math.sign(trueY - y), Math.sign(trueX - x));
      d = `${head(x, y, angle, 2.2 * radius)}Z`;
    }
    for (const path of paths) setAttribute(path, "d", d);
    return {
      x,
      y,
      radius: away ? 2 * radius : radius,
      text,
      side: mark.side,
      colour: mark.colour,
      isValue: mark.kind === "point" && !mark.isName,
    };
  }
}
