// Keeps the place that is being read, the figures and the address in step with each other.

import { isSameLink } from "./dom.js";
import { Figure } from "./figure.js";
import { currentPage, go, parameters, readLink, rewrite, urlOf } from "./link.js";
import { elsewhere, placeNamed, stepOpening } from "./places.js";
import { isPresenting, present, presenterLink } from "./presenter.js";
import { Scroll, isStep } from "./scroll.js";
import { share } from "./share.js";
import { addSlide } from "./slides/add.js";

const NEAR = "200px"; // a whole figure costs nothing until it is this near the screen
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

export class Story {
  /** Each whole figure by name, as { figure, link }. It holds its link here until it has been opened. */
  #wholes = new Map();
  #stepOnStage = null;

  constructor(root, outline, host, quiz, signal) {
    Object.assign(this, { root, outline, host, quiz });
    this.places = [...root.querySelectorAll("[data-at]")];
    this.stageNode = root.querySelector(".stage");
    this.scroll = new Scroll(root, this.places, (place) => this.#passed(place), signal);
    this.stage = this.stageNode && this.#makeFigure(this.stageNode, signal);

    const nearing = new IntersectionObserver(
      (entries) => entries.forEach(({ target, isIntersecting }) => isIntersecting && this.#openWhole(target)),
      { rootMargin: NEAR },
    );
    signal.addEventListener("abort", () => nearing.disconnect());
    for (const place of root.querySelectorAll(".explore")) {
      const figure = this.#makeFigure(place, signal);
      this.#wholes.set(place.dataset.at, { figure, link: {} });
      // It has no controls until it is opened, so Tab stops on the figure itself.
      Object.assign(figure.root, { tabIndex: 0, ariaLabel: "Figure" });
      nearing.observe(place);
    }

    const listen = (target, type, listener) => target.addEventListener(type, listener, { signal });
    listen(window, "keydown", (event) => this.#pressed(event));
    listen(root, "click", ({ target }) => this.#clicked(target));
    for (const type of ["pointerdown", "focusin"]) listen(root, type, ({ target }) => this.#touched(target));
  }

  get currentName() {
    return this.current?.dataset.at;
  }

  #makeFigure(holder, signal) {
    const save = () => figure.waitFor(this.host.save(figure.model.figure, figure.link));
    const figure = new Figure(holder.querySelector(".figure"), {
      source: this.host,
      tools: [
        { label: "Present", action: present },
        { label: "Share or embed", action: () => this.share() },
        { label: "Add to my slides", action: () => this.#addSlide(figure) },
        { label: "Print this lesson", action: () => figure.waitFor(this.handout.print()) },
        { label: "Save as HTML", action: save, isOffered: () => figure.model.backdrop.tables.length > 0 },
      ],
      onrest: () => this.record(),
      onrebuild() {
        // Its controls take over as the stops for Tab.
        if (document.activeElement === figure.root) figure.root.tabIndex = -1;
        else figure.root.removeAttribute("tabindex");
      },
    });
    signal.addEventListener("abort", () => figure.destroy());
    return figure;
  }

  #openWhole(place) {
    const whole = this.#wholes.get(place.dataset.at);
    if (whole.link) whole.figure.open(place.dataset.at, whole.link, { standIn: {} });
    whole.link = null;
  }

  #openStep(place, link = {}) {
    const [figure, state, options] = stepOpening(this.outline, place, link);
    const isFirstScreen = place === this.places[0] && !Object.keys(link).length;
    this.#stepOnStage = place;
    this.stage.open(figure, state, { ...options, table: isFirstScreen && this.host.firstTable });
    // Tab goes straight between the figure and its step. Stopping in another step would change the figure.
    for (const stop of this.root.querySelectorAll(".step :is(a, button)"))
      stop.tabIndex = place.contains(stop) ? 0 : -1;
  }

  /** Makes a place the one that is being read, without scrolling. */
  #enter(place) {
    this.current?.removeAttribute("aria-current");
    this.current = place;
    this.scroll.hold(place);
    place?.setAttribute("aria-current", "step");
    if (isStep(place) && place !== this.#stepOnStage) this.#openStep(place);
    if (place?.matches(".explore")) this.#openWhole(place);
    this.record();
  }

  /** Shows what the address says. */
  follow() {
    const other = elsewhere(this.outline, this.quiz.parameters);
    if (other) return go(other);
    const name = placeNamed(this.outline, parameters()) ?? this.quiz.leftAt;
    const named = this.places.find((place) => place.dataset.at === name);
    const place = named ?? (this.stage ? this.places[0] : null);
    if (isStep(place)) {
      const { figure } = this.outline.steps[place.dataset.at];
      this.#openStep(place, named ? readLink(this.outline.parameters[figure]) : {});
    } else {
      for (const [figure, whole] of this.#wholes) {
        whole.link = readLink(this.outline.parameters[figure]);
        if (whole.figure.model.figure) this.#openWhole(whole.figure.root.closest(".explore"));
      }
    }
    this.#enter(place);
    this.scroll.to(place);
  }

  /** The parameters that would bring a reader to this place and state. */
  #link(extra) {
    const values = { ...this.quiz.link };
    if (isStep(this.current)) {
      const link = this.stage.model.wanted ?? this.stage.link;
      if (!isSameLink(link, this.outline.steps[this.currentName].link)) Object.assign(values, link);
    } else {
      for (const { figure, link } of this.#wholes.values())
        Object.assign(values, link ?? figure.model.wanted ?? figure.link);
    }
    const isTop = this.current === this.places[0] && isStep(this.current) && !Object.keys(values).length;
    const isImplied = placeNamed(this.outline, { ...values, ...extra }) === this.currentName;
    const isMistaken = isStep(this.current) && !extra.slide; // its parameters alone would open the whole figure
    if (isTop || (isImplied && !isMistaken)) return { ...values, ...extra };
    return { [this.#wholes.has(this.currentName) ? "figure" : "at"]: this.currentName, ...values, ...extra };
  }

  /** Writes the place and state to the address. */
  record() {
    if (currentPage() === this.outline.address) rewrite(this.#link(presenterLink()));
  }

  share() {
    share(this.root, urlOf(this.outline.address, this.#link({})), this.host, this.#headline);
  }

  get #headline() {
    const copy = this.current.querySelector("h2:not(.own-caption)").cloneNode(true);
    for (const repeat of copy.querySelectorAll(".katex-mathml")) repeat.remove(); // KaTeX writes a formula twice
    return copy.textContent;
  }

  /** A slide names its place and spells out its state, so that it does not change when a lesson does. */
  #addSlide({ model }) {
    const place = { [isStep(this.current) ? "at" : "figure"]: this.currentName };
    addSlide(this.root, this.outline, { ...place, ...(model.wanted ?? model.link) }, this.#headline);
  }

  #passed(place) {
    if (place !== undefined) this.#enter(place);
    // Coming back up from below, the figure is in view before its last step is the place that is read.
    const lastStep = this.places.findLast(isStep);
    if (lastStep && !this.#stepOnStage && this.stageNode.getBoundingClientRect().bottom > 0) this.#openStep(lastStep);
  }

  #moveTo(place) {
    if (!place) return;
    this.#enter(place);
    place.focus({ preventScroll: true });
    this.scroll.to(place, { smoothly: true });
  }

  #move(from, by) {
    if (isPresenting()) this.onmove(by);
    else this.#moveTo(this.places[this.places.indexOf(from) + by]);
  }

  #pressed(event) {
    const isFree = event.target === document.body || event.target.matches("[data-at], h1, .moves *, .guesses *");
    const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
    if (this.stage && event.key in ARROWS && isFree && isPlain) this.#move(this.current, ARROWS[event.key]);
  }

  #clicked(target) {
    const [pressed, place] = [target.closest(".step button"), target.closest("[data-at]")];
    if (!pressed) return;
    if (pressed.matches(".guesses *")) {
      for (const guess of pressed.parentNode.children) guess.ariaPressed = guess === pressed;
      const answer = [...pressed.cloneNode(true).childNodes];
      place.nextElementSibling?.querySelector(".guessed").replaceChildren("Your guess: ", ...answer);
    }
    if ("skip" in pressed.dataset) this.#moveTo(this.root.querySelector(".explore"));
    else this.#move(place, Number(pressed.dataset.move ?? 1));
  }

  /** Using a figure or a question makes it the place that is being read. */
  #touched(target) {
    const place = this.stageNode?.contains(target) ? this.#stepOnStage : target.closest("[data-at]");
    if (place && place !== this.current) this.#enter(place);
  }
}
