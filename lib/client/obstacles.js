// The curves and dots that a label should not hide, and how much of them a box would.

import { arrays } from "./shapes.js";

const THINNEST = 2; // pixels; a thinner line is a guide, which a label may cross
const MOST_DOTS = 150; // more are a cloud, which leaves no clear place to look for

const traceMarks = new WeakMap();

/** A Plotly line, as the mark that would draw it. */
function asMark(trace) {
  if (!traceMarks.has(trace))
    traceMarks.set(trace, { kind: "line", parts: [], width: trace.line.width, arrays: { x: trace.x, y: trace.y } });
  return traceMarks.get(trace);
}

/** The obstacles in one row of `marks`. Their points stay in the data's units, so that nothing is copied. */
export function obstaclesIn(marks, row, without) {
  const obstacles = [];
  for (const mark of marks) {
    const isCurve = mark.kind === "line" && mark.width >= THINNEST;
    if (!(isCurve || mark.kind === "dots") || mark.parts.some((part) => without.includes(part))) continue;
    const inRow = ({ data, count, rows }) => (rows > 1 ? data.subarray(row * count, (row + 1) * count) : data);
    const { x, y, upto } = arrays(mark);
    const count = upto ? inRow(upto)[0] + 1 : Math.min(x.count, y.count);
    if (isCurve || count <= MOST_DOTS) obstacles.push({ mark, xs: inRow(x), ys: inRow(y), count });
  }
  return obstacles;
}

export function stillObstacles({ data, marks }, without) {
  return obstaclesIn([...data.filter(({ type }) => type === "scatter").map(asMark), ...marks], 0, without);
}

/** The shares of the way from a to b at which a line enters and leaves the range from low to high. */
function crossing(a, b, low, high) {
  if (a === b) return [0, 1];
  const [first, second] = [(low - a) / (b - a), (high - a) / (b - a)];
  return [Math.min(first, second), Math.max(first, second)];
}

function lengthInside({ xs, ys, count }, { left, right, bottom, top }, { X, Y }) {
  let length = 0;
  for (let i = 1; i < count; i++) {
    if ((xs[i - 1] < left && xs[i] < left) || (xs[i - 1] > right && xs[i] > right)) continue;
    if ((ys[i - 1] < bottom && ys[i] < bottom) || (ys[i - 1] > top && ys[i] > top)) continue;
    const [across, up] = [crossing(xs[i - 1], xs[i], left, right), crossing(ys[i - 1], ys[i], bottom, top)];
    const share = Math.min(1, across[1], up[1]) - Math.max(0, across[0], up[0]);
    if (share > 0) length += share * Math.hypot(X(xs[i]) - X(xs[i - 1]), Y(ys[i]) - Y(ys[i - 1]));
  }
  return length;
}

function countInside({ xs, ys, count }, { left, right, bottom, top }) {
  let inside = 0;
  for (let i = 0; i < count; i++) if (xs[i] > left && xs[i] < right && ys[i] > bottom && ys[i] < top) inside++;
  return inside;
}

/** The area of the obstacles that lies in a box, in square pixels. The box's x and y are its middle. */
export function covered(obstacles, { x, y, width, height }, scale) {
  const [left, right] = [scale.x(x - width / 2), scale.x(x + width / 2)];
  const bounds = { left, right, bottom: scale.y(y + height / 2), top: scale.y(y - height / 2) };
  let area = 0;
  for (const obstacle of obstacles) {
    const { kind, width: thickness, size } = obstacle.mark;
    if (kind === "line") area += lengthInside(obstacle, bounds, scale) * thickness * scale.unit;
    else area += countInside(obstacle, bounds) * (2 * size * scale.unit) ** 2;
  }
  return area;
}
