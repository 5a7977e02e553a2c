// In black and white the shadings of two classes are the same grey. So on paper, the triangles' shading is hatched.

import { svg } from "../dom.js";
import { OUTLINES, rowOf } from "../shapes.js";
import { hexOf } from "../snapshot.js";

export const HATCHING_KEY = "Hatched: where the model predicts ▲";
const SPACING = 9; // pixels between lines
const STRIDE = 2; // pixels along a line

const context = document.createElement("canvas").getContext("2d");

/** For each kind of shading: (mark, its row, the panel's scale, a colour) → whether a pixel has that colour. */
const COVERS = {
  area(mark, view, scale, colour) {
    const outline = new Path2D(OUTLINES.area(view, scale));
    return (x, y) => mark.colour === colour && context.isPointInPath(outline, x, y);
  },
  field({ palette, width: across }, { cells, count }, { width, height }, colour) {
    const isColoured = palette.map(([red, green, blue, alpha]) => alpha > 0 && hexOf(red, green, blue) === colour);
    const down = count / across;
    return (x, y) => {
      const [column, line] = [Math.floor((x / width) * across), down - 1 - Math.floor((y / height) * down)];
      return isColoured[cells(line * across + column)];
    };
  },
};

/** Path data for the parts of a set of diagonals that are `covered`. */
function diagonals({ width, height }, covered) {
  let d = "";
  for (let top = 0; top < width + height; top += SPACING) {
    let isDown = false;
    for (let y = 0; y <= height + STRIDE; y += STRIDE) {
      const x = top - y;
      const isIn = x >= 0 && x < width && y < height && covered(x, y);
      if (isIn && !isDown) d += `M${x} ${y}`;
      if (isDown && !isIn) d += `L${x} ${y}`;
      isDown = isIn;
    }
  }
  return d;
}

/** Hatches a panel that has been drawn with this row of `moving` marks. Returns whether there was anything to hatch. */
export function hatch(panel, moving, row) {
  const isShown = (mark) => !mark.parts.some((part) => panel.without.includes(part));
  const marks = [...panel.spec.marks, ...moving].filter(isShown);
  const colour = marks.find(({ kind, shape }) => kind === "dots" && shape === "triangle")?.colour;
  const shadings = colour ? marks.filter(({ kind }) => kind in COVERS) : [];
  if (!shadings.length) return false;
  const tests = shadings.map((mark) => COVERS[mark.kind](mark, rowOf(mark, row), panel.scale, colour));
  const d = diagonals(panel.scale, (x, y) => tests.some((covers) => covers(x, y)));
  panel.still.groups.lines.prepend(svg("path", { d, fill: "none", stroke: colour, "stroke-width": 0.7 }));
  return d !== "";
}
