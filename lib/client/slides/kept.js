// The deck that this browser keeps. It is read afresh for each use, since another tab may have changed it.

import { checkCount, parse, serialise } from "./deck.js";

export const KEY = "wll-slides";
export const EDITOR = "my-slides";
export const NOT_KEPT = "This browser is not keeping your slides. Save them as a file before you reload or leave.";

let unstored = null; // the deck, while storage is full or forbidden

export const pagesOf = (outline) => outline.slides.map(([page]) => page);
export const isStored = () => unstored === null;

export function keptText() {
  try {
    return unstored ?? localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** Throws a DeckError if what is kept cannot be read, so that nothing is written over it unawares. */
export function keptSlides(outline) {
  const text = keptText();
  return text === null ? [] : parse(text, pagesOf(outline));
}

export function keep(slides) {
  checkCount(slides);
  try {
    localStorage.setItem(KEY, serialise(slides));
    unstored = null;
  } catch {
    unstored = serialise(slides);
  }
}
