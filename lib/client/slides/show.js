// Presenting a teacher's own slides. Each is its lesson's presenter view, with `mine` for its place in the deck.

import { currentPage, parameter, urlOf } from "../link.js";
import { DeckError, partsOf } from "./deck.js";
import { keptSlides } from "./kept.js";

/** Of a slide's parameters, those that say where it is and how its figure is set. */
export function urlOfSlide(slide, outline, extra = {}) {
  const { page, values } = partsOf(slide);
  const known = ["at", "figure", ...Object.values(outline.parameters).flat()];
  const given = Object.entries(values).filter(([name]) => known.includes(name));
  return urlOf(page, { ...Object.fromEntries(given), ...extra });
}

export const urlToPresent = (slides, index, outline) =>
  urlOfSlide(slides[index], outline, { present: 1, mine: index + 1 });

/** The deck and the place in it that the address names, or null. Another browser has another deck, or none. */
export function ownSlide(outline) {
  if (parameter("present") !== "1" || !parameter("mine")) return null;
  try {
    const [slides, index] = [keptSlides(outline), parameter("mine") - 1];
    return slides[index] && partsOf(slides[index]).page === currentPage() ? { slides, index } : null;
  } catch (error) {
    if (error instanceof DeckError) return null;
    throw error;
  }
}
