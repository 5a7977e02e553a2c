// A page as a handout. As it is printed, each step and whole figure gets a still figure; paper.css does the rest.
// The browser's own Print waits for nothing, so what those figures need is fetched while the page is idle.

import { html, isSameLink } from "../dom.js";
import { Figure } from "../figure.js";
import { urlOf } from "../link.js";
import { stepOpening } from "../places.js";
import { plotlyFor } from "../plotly.js";
import { printed } from "./printed.js";

// In milliseconds:
const HEAD_START = 500; // for the figure on screen
const LONGEST_WAIT = 10_000; // after which the page is printed with what it has
const MISSING = "This figure had not loaded. To wait for it, choose “Print this lesson” in a figure’s menu.";

const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
const idle = () => (window.requestIdleCallback ? new Promise((resolve) => requestIdleCallback(resolve)) : pause(50));

/** What a figure on screen shows, unless it is between states or in 3-D, which cannot be drawn at once. */
function stateOnScreen(node) {
  const model = Figure.in(node)?.model;
  if (!model?.backdrop || model.isBehind || model.backdrop.panels.some(({ layout }) => layout.scene)) return null;
  return { backdrop: model.backdrop, frame: model.frame, row: model.row, link: model.link };
}

export class Handout {
  /** Python's replies, by their requests as JSON. Many steps share one. */
  #replies = new Map();
  #Plotly = null;

  constructor(root, outline, host, signal) {
    Object.assign(this, { root, outline, host, signal });
    this.places = [...root.querySelectorAll(".step, .explore")];
    window.addEventListener("beforeprint", () => this.#prepare(), { signal });
    if (root.querySelector(".figure, [data-widget]")) this.#fetchWhenIdle();
    else root.dataset.printable = "";
  }

  /** Prints once every figure can be drawn. */
  async print() {
    await Promise.race([this.#fetch(async () => {}), pause(LONGEST_WAIT)]);
    if (!this.signal.aborted) window.print();
  }

  /** The request that gives a place's figure as it begins, and what the place shows of it. */
  #opening(place) {
    if (place.matches(".explore")) return { request: { figure: place.dataset.at, link: {} }, view: {} };
    const [figure, link, { view }] = stepOpening(this.outline, place, {});
    return { request: { figure, link }, view };
  }

  /** One request at a time, each after `turn`. */
  async #fetch(turn) {
    this.#Plotly = await plotlyFor([]);
    for (const place of this.places) {
      const { request } = this.#opening(place);
      if (this.#replies.has(JSON.stringify(request))) continue;
      await turn();
      if (this.signal.aborted) return;
      const reply = await this.host.ask(request);
      if (!reply.error) this.#replies.set(JSON.stringify(request), reply);
    }
    this.root.dataset.printable = "";
  }

  async #fetchWhenIdle() {
    this.#Plotly = await plotlyFor([]);
    await pause(HEAD_START);
    const isBusy = () => [...this.root.querySelectorAll(".figure")].some((node) => Figure.in(node)?.held);
    await this.#fetch(async () => {
      while (isBusy()) await pause(HEAD_START);
      await idle();
    });
  }

  /** A step's state from the figure beside the steps, if that is in it. It is all that a page has at first. */
  #onStage({ figure, link }) {
    const node = this.root.querySelector(".stage .figure");
    const state = Figure.in(node)?.model.figure === figure ? stateOnScreen(node) : null;
    return state && isSameLink(state.link, link) ? state : null;
  }

  #figure(state, view) {
    const parts = state ? printed(state, view, this.host, this.#Plotly) : [html("p", { class: "undrawn" }, MISSING)];
    return html("div", { class: "on-paper printed wll" }, ...parts);
  }

  /** What this adds stays afterwards, unseen: a phone lays out its pages again after it has said that it is done. */
  #prepare() {
    for (const node of this.root.querySelectorAll(".on-paper")) node.remove();
    const link = urlOf(this.outline.address, {});
    if (this.host.joinAt) link.hostname = this.host.joinAt;
    this.root.querySelector("h1").before(html("p", { class: "on-paper source" }, "Why Log Loss · ", link.href));

    // A step is printed as it begins, which is what its words are about, and a whole figure as the reader has it.
    for (const place of this.places) {
      const { request, view } = this.#opening(place);
      const state = stateOnScreen(place.querySelector(".figure")) ?? this.#replies.get(JSON.stringify(request));
      place.append(this.#figure(state ?? this.#onStage(request), view));
    }
    for (const node of this.root.querySelectorAll("[data-widget] .figure")) {
      node.after(this.#figure(stateOnScreen(node), {}));
    }
  }
}
