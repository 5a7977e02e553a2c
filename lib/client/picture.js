// The figure as a picture for slides: its title, its panels with their marks, and its description.
// It is composed as SVG, and the PNG is a rendering of that.

import { downloadBlob, html, svg } from "./dom.js";
import { plainColour } from "./snapshot.js";

const SHARPNESS = 2; // a PNG's pixels to each of the screen's
const PAD = 20;
const LEADING = 1.4;
const FAMILY = "Arial, Helvetica, sans-serif"; // a file cannot use the page's font
const SAMPLE = "Some ordinary words and a number, 0.123";
// A column's name may hold characters that XML forbids.
const NOT_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const ruler = html("canvas").getContext("2d");

function widthOf(text, weight, size, family = FAMILY) {
  ruler.font = `${weight} ${size}px ${family}`;
  return ruler.measureText(text).width;
}

function wrap(text, weight, size, width) {
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && widthOf(longer, weight, size) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** Puts a panel's texts in the file's font, at a size that takes up the room they were given on screen. */
function changeFont(snapshot) {
  for (const text of snapshot.querySelectorAll("[font-family]")) {
    const [family, size, weight] = ["family", "size", "weight"].map((name) => text.getAttribute(`font-${name}`));
    const ratio = widthOf(SAMPLE, weight, size, family) / widthOf(SAMPLE, weight, size);
    text.setAttribute("font-size", (size * ratio).toFixed(1));
    text.setAttribute("font-weight", weight > 500 ? "bold" : "normal");
    text.removeAttribute("font-family");
  }
}

async function compose(figure) {
  const shown = [...figure.panels.values()].filter(({ box }) => box.offsetWidth); // a phone shows one panel of a step
  await Promise.all(shown.map((panel) => panel.plotting));
  const snapshots = await Promise.all(shown.map((panel) => panel.snapshot()));
  snapshots.forEach(changeFont);

  const style = getComputedStyle(figure.root);
  const [ink, paper] = [style.color, style.backgroundColor].map((colour) => plainColour(colour).hex);
  const size = parseFloat(style.fontSize);
  const area = figure.parts.panels.getBoundingClientRect();
  const paragraph = (lines, weight, top) =>
    lines.map((line, row) => svg("text", { x: PAD, y: top + size * (1 + row * LEADING), "font-weight": weight }, line));

  const title = wrap(figure.model.backdrop.title, "bold", size, area.width);
  const caption = wrap(figure.description, "normal", size, area.width);
  const panelsTop = PAD + (title.length + 0.3) * LEADING * size;
  const captionTop = panelsTop + area.height + 0.3 * LEADING * size;
  const [width, height] = [area.width + 2 * PAD, captionTop + caption.length * LEADING * size + PAD].map(Math.ceil);

  const panels = shown.map((panel, index) => {
    const box = panel.box.getBoundingClientRect();
    const fittingSize = size * Math.min(1, (0.95 * box.width) / widthOf(panel.spec.title, "bold", size));
    const heading = { x: box.width / 2, y: -0.25 * size, "font-size": fittingSize, "font-weight": "bold" };
    const transform = `translate(${PAD + box.left - area.left} ${panelsTop + box.top - area.top})`;
    const name = svg("text", { ...heading, "text-anchor": "middle" }, panel.spec.title);
    return svg("g", { transform }, name, snapshots[index]);
  });
  return svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, fill: ink, "font-family": FAMILY, "font-size": size },
    svg("title", {}, figure.model.backdrop.title),
    svg("desc", {}, figure.description),
    svg("rect", { width, height, fill: paper }),
    ...paragraph(title, "bold", PAD),
    ...panels,
    ...paragraph(caption, "normal", captionTop),
  );
}

async function asPng(source) {
  const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(source)}` });
  await image.decode();
  const canvas = html("canvas", { width: SHARPNESS * image.width, height: SHARPNESS * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** `format` is "png" or "svg". */
export async function savePicture(figure, format) {
  const source = new XMLSerializer().serializeToString(await compose(figure)).replace(NOT_XML, "\ufffd");
  const file = format === "svg" ? new Blob([source], { type: "image/svg+xml" }) : await asPng(source);
  const name = figure.model.backdrop.title.toLowerCase().match(/\w+/g).join("-");
  downloadBlob(file, `${name}.${format}`);
}
