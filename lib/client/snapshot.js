// A still copy of a panel, as plain SVG that needs no style sheet, so that any program can draw it.

import { html, svg } from "./dom.js";

const PAINTS = ["fill", "stroke"];
const SHAPE_STYLES = ["opacity", "fill-rule", "stroke-width", "stroke-dasharray", "stroke-linejoin", "stroke-linecap"];
const TEXT_STYLES = ["font-family", "font-size", "font-weight", "font-style", "text-anchor"];
const KEPT = "id clip-path transform d x y dx dy width height".split(" ");
const SHAPES = ["path", "rect", "text", "tspan"];
const GROUPS = ["svg", "g", "defs", "clipPath"];

const swatch = html("canvas", { width: 1, height: 1 }).getContext("2d", { willReadFrequently: true });
const colours = new Map();

export const hexOf = (...levels) => `#${levels.map((level) => level.toString(16).padStart(2, "0")).join("")}`;

/** Any CSS colour as { hex, alpha }. A browser's own way of writing one, such as color(srgb …), is not SVG's. */
export function plainColour(colour) {
  if (!colours.has(colour)) {
    swatch.clearRect(0, 0, 1, 1);
    swatch.fillStyle = colour;
    swatch.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = swatch.getImageData(0, 0, 1, 1).data;
    colours.set(colour, { hex: hexOf(red, green, blue), alpha: alpha / 255 });
  }
  return colours.get(colour);
}

/** How a shape or text looks on screen, as SVG's own attributes. */
function lookOf(style, isText) {
  const look = {};
  for (const name of isText ? [...SHAPE_STYLES, ...TEXT_STYLES] : SHAPE_STYLES) {
    const value = style.getPropertyValue(name);
    look[name] = name === "font-family" ? value : value.replaceAll("px", "");
  }
  for (const name of PAINTS) {
    const paint = style.getPropertyValue(name);
    const { hex, alpha } = paint === "none" ? { hex: paint, alpha: 1 } : plainColour(resolved(paint, style));
    look[name] = hex;
    look[`${name}-opacity`] = alpha * style.getPropertyValue(`${name}-opacity`);
  }
  return look;
}

/** Some browsers leave this keyword in a computed paint. */
const resolved = (paint, style) => paint.replace(/currentcolor/gi, style.color);

/** The nodes that stand for one node of a drawing: none if it shows nothing. */
function copies(node) {
  if (node instanceof Text) return [node.data];
  const tag = node.localName;
  const isShape = SHAPES.includes(tag);
  if (!isShape && !GROUPS.includes(tag)) return [];
  const style = getComputedStyle(node);
  const isBlank = tag === "path" && !node.getAttribute("d");
  if (isBlank || (style.display === "none" && tag !== "defs")) return [];
  const children = [...node.childNodes].flatMap(copies);
  const kept = Object.fromEntries(KEPT.map((name) => [name, node.getAttribute(name)]));
  if (!isShape) return children.length ? [svg(tag, { ...kept, opacity: style.opacity }, ...children)] : [];
  const copy = svg(tag, { ...kept, ...lookOf(style, node instanceof SVGTextContentElement) }, ...children);
  if (!style.paintOrder.startsWith("stroke")) return [copy];
  // Many programs ignore paint-order, and would draw a label's halo over its letters.
  const halo = copy.cloneNode(true);
  halo.setAttribute("fill", "none");
  halo.setAttribute("aria-hidden", "true");
  copy.setAttribute("stroke", "none");
  return [halo, copy];
}

/** An <image> of a data: address, linked in the older way, which every program reads. */
export function embedded(address, place) {
  const image = svg("image", { ...place, preserveAspectRatio: "none" });
  image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", address);
  return image;
}

/** The drawings and canvases that are in a box now, as one <svg> of the same size. */
export function snapshotOf(box) {
  const { left, top, width, height } = box.getBoundingClientRect();
  const snapshot = svg("svg", { width, height, viewBox: `0 0 ${width} ${height}` });
  for (const layer of box.querySelectorAll("canvas, svg:not(svg *)")) {
    const bounds = layer.getBoundingClientRect();
    if (!bounds.width) continue;
    const place = { x: bounds.left - left, y: bounds.top - top, width: bounds.width, height: bounds.height };
    if (layer instanceof HTMLCanvasElement) {
      snapshot.append(embedded(layer.toDataURL(), place));
    } else {
      snapshot.append(svg("svg", place, ...[...layer.children].flatMap(copies)));
    }
  }
  return snapshot;
}
