// ?embed=true: the figure that the address names, alone, fitted to the frame that another page has put it in.

import { html } from "./dom.js";
import { Figure } from "./figure.js";
import { go, parameter, parameters, readLink, urlOf } from "./link.js";
import { elsewhere, placeNamed, stepOpening } from "./places.js";

const FRAME = { width: 760, height: 500 };
const FIGURES_KEYS = /^(Arrow|Home|End)/;

export const isEmbedded = () => parameter("embed")?.toLowerCase() === "true";

/** The HTML that shows a link's figure in another page. */
export function embedCode(link, title) {
  const url = new URL(link);
  url.search += `${url.search && "&"}embed=true`;
  return html("iframe", { src: url, title, ...FRAME, style: "border:0;max-width:100%" }).outerHTML;
}

/** Whether the control that has the focus needs this key. A clicker's keys are never the figure's. */
function isFigures({ key, target, defaultPrevented }) {
  if (key === "PageDown" || key === "PageUp") return false;
  if (defaultPrevented || ["Tab", "Enter", "Shift"].includes(key) || target.matches("input[type=text]")) return true;
  if (target.matches("input") && FIGURES_KEYS.test(key)) return true;
  return key === " " && target.matches("button, summary, input[type=radio]");
}

/** A frame keeps every key once it has been clicked, so those that the figure has no use for go back to the deck. */
function handBack(event) {
  if (window.parent === window || event.ctrlKey || event.metaKey || event.altKey || isFigures(event)) return;
  event.preventDefault(); // Page Down would also move a focused slider
  // Reveal.js acts on this message. Any other page at least gets the next key.
  window.parent.postMessage(JSON.stringify({ method: "triggerKey", args: [event.keyCode] }), "*");
  window.parent.focus();
}

/** Returns false if the page has no figure. */
export function showEmbedded(root, outline, host, signal) {
  const other = elsewhere(outline);
  if (other) {
    other.searchParams.set("embed", "true");
    go(other);
    return true;
  }
  const places = [...root.querySelectorAll(".step, .explore")];
  const name = placeNamed(outline, parameters());
  const place = places.find(({ dataset }) => dataset.at === name) ?? places[0];
  if (!place) return false;

  const { at } = place.dataset;
  const isStep = place.matches(".step");
  const openLesson = () => window.open(urlOf(outline.address, { [isStep ? "at" : "figure"]: at, ...figure.link }));
  const figure = new Figure(html("div"), {
    source: host,
    fitted: true,
    tools: [{ label: "Open the lesson", action: openLesson }],
  });
  document.documentElement.classList.add("wll-embedded");
  root.querySelector(".masthead").remove();
  root.querySelector("article").replaceChildren(html("h1", { class: "unseen" }, outline.title), figure.root);
  const link = readLink(outline.parameters[isStep ? outline.steps[at].figure : at]);
  if (isStep) figure.open(...stepOpening(outline, place, link));
  else figure.open(at, link, { standIn: {} });
  window.addEventListener("keydown", handBack, { signal });
  signal.addEventListener("abort", () => figure.destroy());
  return true;
}
