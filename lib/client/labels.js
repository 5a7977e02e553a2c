// Puts each label beside its mark, inside the axes and clear of the other labels, curves and dots.

import { clamp, setAttribute, setText, svg } from "./dom.js";
import { covered } from "./obstacles.js";

const SIDES = {
  c: [0, 0],
  n: [0, -1],
  ne: [1, -1],
  e: [1, 0],
  se: [1, 1],
  s: [0, 1],
  sw: [-1, 1],
  w: [-1, 0],
  nw: [-1, -1],
};
const LEADING = 1.15;
const CLEAR = 4; // square pixels; a place that covers less is free
const OVER_A_LABEL = 3; // times worse than over a curve, because then neither can be read

/** The places to try for a label on one side, nearest first. A 2 or a 3 is that many lines away. */
function placesFrom([dx, dy]) {
  const mirrored = [
    [dx, dy],
    [dx, -dy],
    [-dx, dy],
    [-dx, -dy],
  ];
  const around = ["n", "s", "ne", "nw", "se", "sw", "e", "w"].map((side) => SIDES[side]);
  const further = [-2, 2, -3].flatMap((down) => [dx, -1, 1].map((across) => [across, down]));
  return [...new Map([...mirrored, ...around, ...further].map((place) => [String(place), place])).values()];
}

const PLACES = Object.fromEntries(Object.entries(SIDES).map(([side, direction]) => [side, placesFrom(direction)]));

const ruler = document.createElement("canvas").getContext("2d");
const widths = new Map();
document.fonts.addEventListener("loadingdone", () => widths.clear());

/** Digits are all as wide as each other, so a number that changes is seldom measured again. */
export function widthOf(line, font) {
  const shape = line.replace(/\d/g, "0");
  const key = font + shape;
  if (!widths.has(key)) {
    ruler.font = font;
    widths.set(key, ruler.measureText(shape).width);
  }
  return widths.get(key);
}

const overlap = (a, b) =>
  Math.max(0, (a.width + b.width) / 2 - Math.abs(a.x - b.x)) *
  Math.max(0, (a.height + b.height) / 2 - Math.abs(a.y - b.y));

const gapTo = (box, { x, y }) =>
  Math.hypot(Math.max(0, Math.abs(x - box.x) - box.width / 2), Math.max(0, Math.abs(y - box.y) - box.height / 2));

/** Two marks' labels can be taken for each other if they differ in colour, or if both are names. */
const areRivals = (a, b) => a !== b && b.text && (a.colour !== b.colour || !(a.isValue || b.isValue));

/** Whether a label here would seem to belong to a rival: by lying nearer to its dot, or on the far side of it. */
const misleads = (box, label, rival) =>
  gapTo(box, rival) < gapTo(box, label) - 0.5 ||
  (Math.abs(rival.x - label.x) < box.width && (rival.y - label.y) * (box.y - rival.y) > 0);

/** The free place nearest to the side that the label asks for, or else the least crowded. */
function place(label, width, height, { taken, rivals, obstacles }, scale) {
  const gap = label.radius + 3 * scale.unit;
  let best;
  for (const [across, down] of PLACES[label.side]) {
    const reach = across && down ? 0.7 * gap : gap;
    const lift = Math.sign(down) * (reach + height * (Math.abs(down) - 0.5));
    const box = {
      x: clamp(label.x + across * (reach + width / 2), width / 2 + 2, scale.width - width / 2),
      y: clamp(label.y + lift, height / 2, scale.height - height / 2),
      width,
      height,
    };
    box.crowding = OVER_A_LABEL * taken.reduce((sum, other) => sum + overlap(box, other), 0);
    if (rivals.some((rival) => misleads(box, label, rival))) box.crowding += width * height;
    if (best && box.crowding >= best.crowding) continue;
    box.crowding += covered(obstacles, box, scale);
    if (!best || box.crowding < best.crowding) best = box;
    if (best.crowding < CLEAR) break;
  }
  return best;
}

/** `layers` are each { labels, obstacles }. The first labels get the first choice of place. */
export function drawLabels(group, layers, scale) {
  const size = 14.5 * scale.unit;
  const font = `600 ${size}px ${scale.family}`;
  const dots = layers.flatMap(({ labels }) => labels.filter(({ radius }) => radius));
  const taken = dots.map(({ x, y, radius }) => ({ x, y, width: 1.4 * radius, height: 1.4 * radius }));
  let used = 0;
  const write = (label, obstacles) => {
    const lines = label.text.split("\n");
    const width = Math.max(...lines.map((line) => widthOf(line, font))) + 4;
    const rivals = label.radius ? dots.filter((other) => areRivals(label, other)) : [];
    const box = place(label, width, lines.length * size * LEADING, { taken, rivals, obstacles }, scale);
    taken.push(box);
    lines.forEach((line, index) => {
      const node = group.children[used++] ?? group.appendChild(svg("text"));
      const y = box.y + (index - (lines.length - 1) / 2) * size * LEADING + 0.35 * size;
      setAttribute(node, "transform", `translate(${box.x.toFixed(1)} ${y.toFixed(1)})`);
      setAttribute(node, "style", `fill:color-mix(in srgb,${label.colour} 70%,currentColor)`);
      setAttribute(node, "class", label.isValue ? "value" : "name");
      setText(node, line);
    });
  };
  for (const { labels, obstacles } of layers) for (const label of labels) if (label.text) write(label, obstacles);
  while (group.children.length > used) group.lastChild.remove();
  const halo = `stroke:var(--paper);stroke-width:${6 * scale.unit}px;stroke-linejoin:round;paint-order:stroke`;
  setAttribute(group, "style", `font:${font};text-anchor:middle;${halo}`);
}
