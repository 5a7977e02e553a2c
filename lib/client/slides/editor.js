// /my-slides: the deck as a list to edit, present, send and open. lib/course/render.py writes its fixed parts.

import { button, downloadBlob, html } from "../dom.js";
import { address, currentPage, fragment, go, urlOf } from "../link.js";
import { fillScreen } from "../presenter.js";
import { share } from "../share.js";
import { noteOpened } from "./add.js";
import { DeckError, LONGEST_CAPTION, fromFile, pack, partsOf, serialise, unpack } from "./deck.js";
import { EDITOR, KEY, NOT_KEPT, isStored, keep, keptSlides, keptText, pagesOf } from "./kept.js";
import { urlOfSlide, urlToPresent } from "./show.js";

const IN_LINK = "#deck=";

const count = ({ length }) => (length === 1 ? "1 slide" : `${length} slides`);
const saveFile = (text) => downloadBlob(new Blob([text], { type: "application/json" }), "why-log-loss-slides.json");

export class Editor {
  #slides = [];
  #earlier = []; // the deck before each change

  constructor(node, host, signal, outline) {
    Object.assign(this, { node, host, outline });
    const chooser = html("input", { type: "file", accept: ".json,application/json", hidden: true });
    chooser.onchange = () => {
      const [file] = chooser.files;
      if (file) this.#receive(`“${file.name}”`, fromFile(file, pagesOf(outline)));
      chooser.value = ""; // so that the same file can be chosen again
    };
    this.needSlides = [
      button("Present", () => this.#present(0), { class: "primary" }),
      button("Share as a link", () => this.#share()),
      button("Save as a file", () => saveFile(serialise(this.#slides))),
    ];
    this.undo = button("Undo", () => this.#keep(this.#earlier.pop()));
    this.status = html("div", { class: "status", role: "status" });
    this.list = html("ol");
    const open = button("Open a file", () => chooser.click());
    node.prepend(
      html("div", { class: "actions" }, ...this.needSlides, open, chooser, this.undo),
      this.status,
      this.list,
    );

    const onstorage = ({ key }) => (key === KEY || key === null) && this.#load();
    window.addEventListener("storage", onstorage, { signal });
    address.addEventListener("move", () => this.#followLink(), { signal });
    this.#load();
    this.#followLink();
  }

  #load() {
    this.#earlier = []; // they would undo another tab's work too
    this.isUnreadable = false;
    try {
      this.#slides = keptSlides(this.outline);
      this.#tell(isStored() ? "" : NOT_KEPT);
    } catch (error) {
      if (!(error instanceof DeckError)) throw error;
      [this.#slides, this.isUnreadable] = [[], true];
      const startAgain = () => {
        saveFile(keptText());
        keep([]);
        this.#load();
        this.#followLink();
      };
      const told = `The deck that this browser keeps cannot be opened. ${error.message}`;
      this.#tell(told, button("Save it as a file, and start again", startAgain));
    }
    this.#draw();
  }

  #tell(message, ...buttons) {
    this.status.replaceChildren(...(message ? [html("p", {}, message), ...buttons] : []));
  }

  #keep(slides, message = "") {
    keep(slides);
    this.#slides = slides;
    this.#tell(isStored() ? message : NOT_KEPT);
    this.#draw();
  }

  #change(slides, message) {
    const before = this.#slides;
    try {
      this.#keep(slides, message);
    } catch (error) {
      if (!(error instanceof DeckError)) throw error;
      this.status.firstChild.textContent = `${error.message} Your slides are as they were.`;
      return false;
    }
    this.#remember(before);
    return true;
  }

  #remember(slides) {
    this.#earlier.push(slides);
    this.undo.disabled = false;
  }

  #followLink() {
    if (currentPage() !== EDITOR || !fragment().startsWith(IN_LINK)) return;
    this.#receive("This link", unpack(fragment().slice(IN_LINK.length), pagesOf(this.outline)));
  }

  /** Takes in a deck from a link or a file. It replaces slides only if the teacher says so. */
  async #receive(source, reading) {
    const slides = await reading.catch((error) => error);
    if (this.isUnreadable || !this.node.isConnected) return;
    if (slides instanceof Error) {
      return this.#tell(`${source} cannot be opened. ${slides.message} Your slides are as they were.`);
    }
    const take = (deck, message) => this.#change(deck, message) && go(urlOf(EDITOR, {}));
    if (!this.#slides.length || serialise(slides) === serialise(this.#slides)) {
      return take(slides, `Opened ${count(slides)}.`);
    }
    this.#tell(
      `${source} has ${count(slides)}, and you have ${count(this.#slides)} here.`,
      button("Add them after mine", () => take([...this.#slides, ...slides], `Added ${count(slides)}.`)),
      button("Replace mine", () => take(slides, `Opened ${count(slides)}. Undo brings yours back.`)),
      button("Keep mine", () => take(this.#slides)),
    );
  }

  #present(index) {
    fillScreen();
    go(urlToPresent(this.#slides, index, this.outline), { isNew: true });
  }

  async #share() {
    const url = urlOf(EDITOR, {});
    url.hash = IN_LINK + (await pack(this.#slides));
    share(this.node.closest(".wll-page"), url, this.host);
  }

  #move(index, by) {
    const to = index + by;
    this.#change(this.#slides.toSpliced(index, 1).toSpliced(to, 0, this.#slides[index]), `Now slide ${to + 1}.`);
    const [up, down] = this.list.children[to].querySelectorAll(".mover");
    const [same, other] = by < 0 ? [up, down] : [down, up];
    (same.disabled ? other : same).focus();
  }

  #remove(index) {
    this.#change(this.#slides.toSpliced(index, 1), `Removed slide ${index + 1}.`);
    (this.list.children[index]?.querySelector("textarea") ?? this.undo).focus();
  }

  /** The lesson and headline of a slide's place, as the page lists them. */
  #titleOf(page, name) {
    const places = [...this.node.querySelectorAll("[data-lesson]")].filter(({ dataset }) => dataset.lesson === page);
    return (places.find(({ dataset }) => dataset.place === name) ?? places[0]).cloneNode(true).childNodes;
  }

  #item(slide, index) {
    const { page, values } = partsOf(slide);
    const { at, figure, ...state } = values;
    const name = `slide ${index + 1}`;
    let isTyping = false;
    const caption = html("textarea", {
      rows: 2,
      maxlength: LONGEST_CAPTION,
      placeholder: "No caption: the slide shows the lesson’s headline",
      "aria-label": `Caption of ${name}`,
      onfocus: () => (isTyping = false),
      oninput: () => {
        if (!isTyping) this.#remember(this.#slides); // all that is typed at one go is one change
        isTyping = true;
        this.#slides = this.#slides.with(index, { ...slide, caption: caption.value });
        keep(this.#slides);
        if (!isStored()) this.#tell(NOT_KEPT);
      },
    });
    caption.value = slide.caption;
    const href = urlOfSlide(slide, this.outline);
    const link = html("a", { href, onclick: () => noteOpened(index, slide) }, ...this.#titleOf(page, at ?? figure));
    const settings = Object.entries(state).map((pair) => pair.join(" = "));
    const mover = (text, word, by) =>
      button(text, () => this.#move(index, by), {
        class: "mover",
        "aria-label": `Move ${name} ${word}`,
        disabled: !this.#slides[index + by],
      });
    const buttons = [
      mover("↑", "up", -1),
      mover("↓", "down", 1),
      button("Show", () => this.#present(index), { "aria-label": `Show ${name}` }),
      button("Remove", () => this.#remove(index), { "aria-label": `Remove ${name}` }),
    ];
    const about = html("p", {}, link, " ", html("span", {}, settings.join(", ")));
    return html("li", {}, caption, about, html("div", { class: "actions" }, ...buttons));
  }

  #draw() {
    this.list.replaceChildren(...this.#slides.map((slide, index) => this.#item(slide, index)));
    for (const each of this.needSlides) each.disabled = !this.#slides.length;
    this.undo.disabled = !this.#earlier.length;
  }
}
