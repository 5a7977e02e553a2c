// Shows any scene, whole or in part: its controls, panels and read-outs. It knows nothing of what they mean.

import { makeWidget } from "./controls.js";
import { button, html, prefersStillness, setText } from "./dom.js";
import { fit, overflows } from "./fit.js";
import { makeMenu } from "./menu.js";
import { Model } from "./model.js";
import { Panel } from "./panel.js";
import { Panel3D } from "./panel3d.js";
import { savePicture } from "./picture.js";
import { attach, makePointers } from "./pointers.js";
import { Undo } from "./undo.js";

const SLOT = /\[\[([\w-]+)\]\]/g;
const WORDS = /[a-z]{2}/i;
const NARROW = /[^\d−×+=%]/g;
// In milliseconds:
const REST = 120; // without a change, after which the hand is taken to rest
const NOTICEABLE = 200; // a shorter wait is not shown, so that a drag changes no style
const GLIDE = 350;

/** The items with these names, in this order; or all of them. */
function chosen(items, names, key = "name") {
  return names ? names.flatMap((name) => items.filter((item) => item[key] === name)) : items;
}

export class Figure {
  static #byRoot = new WeakMap();

  /** The figure that has this element as its root, if there is one. */
  static in(root) {
    return Figure.#byRoot.get(root);
  }

  panels = new Map();
  widgets = [];
  /** What a step shows: { panels, controls, presets, without, readout }. The whole figure leaves them all unset. */
  view = {};
  #nextView = null;
  #glideBegan = -Infinity;

  /**
   * `source` is the Model's; `tools` are the host's items for the menu; `onrest` hears of each state at rest.
   * `onchange` hears of every move of the controls.
   * A `fitted` figure fills its parent, whatever the size of the window.
   */
  constructor(root, { source, tools = [], fitted = false, onchange, onrest, onrebuild } = {}) {
    Object.assign(this, { root, fitted, onchange, onrest, onrebuild });
    Figure.#byRoot.set(root, this);
    this.listening = new AbortController();
    const { signal } = this.listening;
    this.model = new Model(source, {
      shown: (isNewBackdrop) => this.#shown(isNewBackdrop),
      waited: () => this.#restSoon(),
      tell: (message) => this.tell(message),
    });
    this.undo = new Undo(this);
    const part = (name, attributes) => html("div", { class: name, ...attributes });
    this.parts = {
      controls: part("controls"),
      panels: part("panels"),
      readout: part("readout"),
      presets: part("presets"),
      notice: part("notice", { role: "alert" }),
      description: part("unseen description", { role: "status" }),
    };
    const { controls, panels, readout, presets, notice, description } = this.parts;
    const pictures = ["png", "svg"].map((format) => ({
      label: `Picture (${format.toUpperCase()})`,
      action: () => this.waitFor(savePicture(this, format)),
    }));
    const footer = html("div", { class: "footer" }, presets, makeMenu([...tools, ...pictures], signal));
    root.classList.add("wll");
    root.classList.toggle("fitted", fitted);
    root.setAttribute("role", "group");
    root.replaceChildren(controls, panels, readout, footer, notice, description);

    this.resizing = new ResizeObserver(() => this.#layOut());
    this.refitting = new ResizeObserver(() => this.#refit());
    if (fitted) this.refitting.observe(root);
    root.addEventListener("pointerdown", ({ target }) => (this.held = target), { capture: true, signal });
    for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, () => this.#release(), { signal });
  }

  get link() {
    return this.model.link;
  }

  /** Goes to a figure in some state. The view changes when that state can be shown. */
  open(name, link, { view = {}, ...stored } = {}) {
    this.#nextView = view;
    this.tell("");
    this.model.open(name, link, stored);
    this.changed();
  }

  load(reply) {
    this.model.load(reply);
  }

  /** A `passing` change, such as pointing at a row, is not worth a new table until a slider needs one. */
  set(changes, { passing = false, preset } = {}) {
    if (this.#nextView) return; // the controls on show are about to be replaced
    this.tell("");
    this.passing = passing;
    this.#glideBegan = -Infinity;
    this.undo.record(() => this.model.set(changes, preset), Boolean(this.held));
    this.changed();
  }

  /** After the controls have moved, whether or not their frame is here yet. */
  changed() {
    this.onchange?.();
    this.#restSoon();
    // A held slider moves its own thumb. The rest can wait for the reply, which leaves the page time to read it.
    if (this.model.isBehind && this.held?.type !== "range") this.#drawSoon();
  }

  #shown(isNewBackdrop) {
    if (this.listening.signal.aborted) return; // a reply was on its way
    if (this.#nextView) {
      if (this.panels.size && !prefersStillness()) this.#beginGlide();
      [this.view, this.#nextView] = [this.#nextView, null];
      this.#rebuild();
    } else if (isNewBackdrop) {
      this.#rebuild();
    } else {
      this.#drawSoon();
    }
    this.#restSoon();
  }

  #beginGlide() {
    for (const panel of this.panels.values()) panel.beginGlide?.();
    this.#glideBegan = performance.now();
  }

  #release() {
    if (this.held && this.model.backdrop) this.#restSoon();
    this.held = null;
    this.undo.endGesture();
  }

  #rebuild() {
    const { title, readout, presets, pointers } = this.model.backdrop;
    this.root.setAttribute("aria-label", title);
    this.root.dataset.name = this.model.figure ?? "";
    this.root.classList.toggle("partial", Boolean(this.view.panels));
    this.#buildControls();
    this.pointers = this.view.without?.includes("pointers") ? [] : makePointers(pointers, this);
    this.#buildPanels();

    // The read-out's markup is the course's own. Values, and anything from a user, arrive as slots' text.
    this.parts.readout.innerHTML = (this.view.readout ?? readout).replace(
      SLOT,
      (_, name) => `<span class="value" data-slot="${name}"></span>`,
    );
    this.slots = [...this.parts.readout.querySelectorAll("[data-slot]")].map((node) => ({ node, width: 0 }));

    this.presets = chosen(presets, this.view.presets, "label")
      .filter(({ changes }) => Object.keys(changes).every((name) => this.model.canSet(name)))
      .map(({ label, changes, unless }) => {
        const node = button(label, () => this.#jump(label, changes), { "data-key": label });
        return [node, changes, unless];
      });
    const buttons = [
      ...this.pointers.flatMap((pointer) => pointer.buttons ?? []),
      ...this.presets.map(([node]) => node),
    ];
    const lead = buttons.length ? [html("span", {}, "Try")] : [];
    this.#keepingFocus(() => this.parts.presets.replaceChildren(...lead, ...buttons, this.undo.button));
    this.onrebuild?.();
    this.#refit();
    this.model.fetchTable(this.view.controls?.[0]);
  }

  #jump(preset, changes) {
    for (const widget of this.widgets) widget.stop?.();
    this.set(changes, { preset });
  }

  #keepingFocus(replace) {
    const { activeElement } = this.root.getRootNode(); // in a notebook, that is a shadow root
    const key = this.root.contains(activeElement) && activeElement.dataset.key;
    replace();
    if (key) this.root.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  }

  #buildControls() {
    const controls = chosen(this.model.backdrop.controls, this.view.controls);
    const built = JSON.stringify([controls, this.view]);
    if (built === this.builtControls) return;
    this.builtControls = built;
    for (const widget of this.widgets) widget.stop?.();
    this.widgets = controls.flatMap((control) => makeWidget(control, this) ?? []);
    const nodes = this.widgets.map(({ node }) => node);
    const group = (name, selector) => html("div", { class: name }, ...nodes.filter((node) => node.matches(selector)));
    // A step keeps its own order. In a whole figure the sliders go together, so that a phone can pin them.
    const groups = this.view.controls ? nodes : [group("sliders", ".slider"), group("settings", ":not(.slider)")];
    this.#keepingFocus(() => this.parts.controls.replaceChildren(...groups.filter((node) => node.firstChild)));
  }

  #buildPanels() {
    const old = this.panels;
    this.panels = new Map();
    this.resizing.disconnect();
    const isShown = (spec) => this.view.panels?.includes(spec.name) ?? !spec.steps_only;
    for (const spec of this.model.backdrop.panels.filter(isShown)) {
      const Kind = spec.layout.scene ? Panel3D : Panel;
      const panel = old.get(spec.name) instanceof Kind ? old.get(spec.name) : new Kind(this);
      panel.setSpec(spec, this.view.without ?? []);
      panel.node.classList.toggle("secondary", this.view.panels?.indexOf(spec.name) > 0);
      const pointers = this.pointers.filter(({ panels }) => panels.includes(spec.name));
      if (panel.area) panel.moveGrips = attach(panel, pointers);
      this.panels.set(spec.name, panel);
      this.resizing.observe(panel.box);
    }
    for (const [name, panel] of old) if (panel !== this.panels.get(name)) panel.destroy();
    this.parts.panels.replaceChildren(...[...this.panels.values()].map(({ node }) => node));
  }

  #refit() {
    if (!this.slots || this.#nextView) return;
    if (this.fitted) {
      this.#syncWords();
      fit(this.root);
    }
    this.#layOut();
  }

  #layOut() {
    if (this.#nextView) return;
    this.#fillSlots(); // first, because their words take room from the panels
    for (const panel of this.panels.values()) panel.layOut();
    this.draw();
  }

  /** All of the figure but its panels. */
  #syncWords() {
    for (const widget of this.widgets) widget.sync();
    this.undo.sync();
    for (const [node, , unless] of this.presets) node.hidden = unless in this.model.link;
    this.#fillSlots();
  }

  #fillSlots() {
    for (const slot of this.slots) {
      const text = this.model.text(slot.node.dataset.slot);
      setText(slot.node, text);
      // A number's slot grows but never shrinks, so that what follows it does not jump to and fro.
      const width = WORDS.test(text) ? 0 : Math.max(slot.width, text.length - 0.5 * (text.match(NARROW)?.length ?? 0));
      if (width !== slot.width) slot.node.style.cssText = width ? `display:inline-block;min-width:${width}ch` : "";
      slot.width = width;
    }
  }

  /** A drag's moves and replies can outnumber the display's frames, so they share one drawing in each. */
  #drawSoon() {
    cancelAnimationFrame(this.drawing);
    if (this.held) this.drawing = requestAnimationFrame(() => this.draw());
    else this.draw();
  }

  draw() {
    if (this.#nextView || !this.slots) return;
    const time = Math.min((performance.now() - this.#glideBegan) / GLIDE, 1);
    const progress = time * time * (3 - 2 * time);
    const { frame, row } = this.model;
    for (const [name, panel] of this.panels) {
      panel.draw(frame.marks[name] ?? [], row, panel.scale ? panel.moveGrips() : [], progress);
    }
    this.#syncWords();
    cancelAnimationFrame(this.drawing);
    if (time < 1) this.drawing = requestAnimationFrame(() => this.draw());
  }

  get description() {
    return this.model.backdrop.description.replace(SLOT, (_, name) => this.model.text(name));
  }

  #restSoon() {
    if (this.listening.signal.aborted) return;
    this.root.toggleAttribute("data-ready", false);
    this.#showWaiting(this.model.isBehind);
    clearTimeout(this.resting);
    const gliding = this.#glideBegan + GLIDE - performance.now();
    this.resting = setTimeout(() => this.#rest(), Math.max(REST, gliding + 40));
  }

  #rest() {
    if (this.#nextView) return;
    if (!this.held && !this.passing) this.model.fetchTable();
    setText(this.parts.description, this.description);
    for (const [node, changes] of this.presets) node.setAttribute("aria-current", this.model.isAt(changes));
    if (!this.held && this.fitted && overflows(this.root)) this.#refit();
    if (!this.held) for (const panel of this.panels.values()) panel.catchUp?.();
    this.onrest?.();
    this.root.toggleAttribute("data-ready", this.model.isSettled);
  }

  /** The wait is counted from the last frame shown, so a drag that is being answered never shows one. */
  #showWaiting(isWaiting) {
    this.root.toggleAttribute("data-asking", isWaiting);
    if (!isWaiting || this.waitingSince !== this.model.frame) {
      clearTimeout(this.waiting);
      this.waiting = null;
      this.root.removeAttribute("aria-busy");
    }
    this.waitingSince = this.model.frame;
    if (isWaiting) this.waiting ??= setTimeout(() => this.root.setAttribute("aria-busy", "true"), NOTICEABLE);
  }

  /** Shows that some work is going on, and why it failed if it does. */
  async waitFor(work) {
    this.#showWaiting(true);
    await Promise.resolve(work).catch(({ message }) => this.tell(message));
    this.#showWaiting(this.model.isBehind);
  }

  tell(message) {
    if (this.parts.notice.textContent !== message) this.parts.notice.textContent = message;
  }

  destroy() {
    clearTimeout(this.resting);
    clearTimeout(this.waiting);
    cancelAnimationFrame(this.drawing);
    this.listening.abort();
    this.resizing.disconnect();
    this.refitting.disconnect();
    for (const widget of this.widgets) widget.stop?.();
    for (const panel of this.panels.values()) panel.destroy();
  }
}
