// "Add to my slides": asks for a caption, and keeps it with the figure's state.

import { button, html, showDialog } from "../dom.js";
import { urlOf } from "../link.js";
import { DeckError, LONGEST_CAPTION, partsOf } from "./deck.js";
import { EDITOR, NOT_KEPT, isStored, keep, keptSlides } from "./kept.js";

/** The slide whose figure was last opened from the list, as { index, link }. It can be updated in place. */
let opened = null;

export function noteOpened(index, { link }) {
  opened = { index, link };
}

/** `values` are the parameters of a link to the figure as it is. `headline` is the caption if none is given. */
export function addSlide(root, outline, values, headline) {
  const link = outline.address + urlOf(outline.address, values).search;
  const caption = html("textarea", { rows: 3, maxlength: LONGEST_CAPTION, placeholder: headline });
  const status = html("p", { role: "status" });
  const buttons = html("div", { class: "row" });
  const form = html("form", {}, html("label", {}, "Your caption", caption), buttons);
  const list = html("a", { href: urlOf(EDITOR, {}), onclick: () => dialog.close() }, "Open my slides");
  const close = button("Cancel", () => dialog.close());
  const dialog = showDialog(root, "Add to my slides", html("h2", {}, "Add to my slides"), form, status);

  function withSlides(action) {
    try {
      action(keptSlides(outline));
    } catch (error) {
      if (!(error instanceof DeckError)) throw error;
      status.replaceChildren(`Your deck cannot take this slide. ${error.message} `, list);
    }
  }

  const isUnmoved = (slides) => opened && slides[opened.index]?.link === opened.link;

  function save(slides, index) {
    keep(slides.toSpliced(index, 1, { link, caption: caption.value.trim() }));
    opened = null;
    status.textContent = `Kept as slide ${index + 1}. ${isStored() ? "" : NOT_KEPT}`;
    form.remove();
    close.textContent = "Close";
    dialog.append(html("div", { class: "row" }, close, list));
    close.focus();
  }

  caption.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    withSlides((slides) => save(slides, slides.length));
  };
  buttons.append(html("button", { class: "primary" }, "Add as a new slide"), close);
  withSlides((slides) => {
    if (!isUnmoved(slides) || partsOf(opened).page !== outline.address) return;
    const update = () => withSlides((now) => save(now, isUnmoved(now) ? opened.index : now.length));
    caption.value = slides[opened.index].caption;
    close.before(button(`Update slide ${opened.index + 1}`, update));
  });
}
