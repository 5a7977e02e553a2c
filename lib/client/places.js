// Which place in the course an address names. A place is a step, a whole figure, a section or a question.

import { parameter, parameters, readLink, urlOf } from "./link.js";
import { isPresenting, presenterLink } from "./presenter.js";

const OWN = ["at", "figure", "present", "slide", "mine", "hide", "answers", "embed"];

/** The demo's page and step that `values` name, if they name one. */
const slideIn = (outline, values) => (String(values.present) === "1" ? outline.demo[values.slide - 1] : undefined);

/** The name of the place on this page that a link's `values` open on, or undefined for its top. */
export function placeNamed(outline, values) {
  const figures = Object.keys(outline.homes).filter((name) => outline.homes[name] === outline.address);
  const linked = figures.find((name) => outline.parameters[name].some((each) => values[each] != null));
  const named = values.at ?? slideIn(outline, values)?.[1];
  // A state that a step's words are not about belongs in the whole figure.
  const fixed = Object.entries(outline.steps[named]?.fixed ?? {});
  const isApt = fixed.every(([name, value]) => (values[name] ?? value) === value);
  return (isApt ? named : undefined) ?? (figures.includes(values.figure) ? values.figure : linked);
}

/** The arguments of `Figure.open` that show a step: as it begins, or with its controls as a `link` has them. */
export function stepOpening(outline, place, link) {
  const step = outline.steps[place.dataset.at];
  const view = { ...step, readout: place.querySelector(".step-readout").innerHTML };
  if (!Object.keys(link).length) return [step.figure, step.link, { view }];
  const given = Object.fromEntries(Object.entries(step.link).filter(([name]) => name in step.fixed));
  return [step.figure, { ...given, ...link }, { view, standIn: step.link }];
}

/** Where the address really leads, if that is on another page. `taken` are parameters that this page reads. */
export function elsewhere(outline, taken = []) {
  const values = parameters();
  const [slidePage] = slideIn(outline, values) ?? [outline.address];
  if (isPresenting() && slidePage !== outline.address) return urlOf(slidePage, presenterLink());

  // A figure is found by its name, or else by parameters that mean nothing here and belong to it alone.
  const given = Object.keys(values).filter((name) => ![...OWN, ...taken].includes(name));
  const owns = (figure) => given.length > 0 && given.every((name) => outline.parameters[figure].includes(name));
  const owners = placeNamed(outline, values) ? [] : Object.keys(outline.homes).filter(owns);
  const figure = parameter("figure") ?? (owners.length === 1 ? owners[0] : null);
  if (!Object.hasOwn(outline.homes, figure) || outline.homes[figure] === outline.address) return null;
  return urlOf(outline.homes[figure], { figure, ...readLink(outline.parameters[figure]), ...presenterLink() });
}
