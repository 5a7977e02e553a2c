// The presenter view: the step that is being read fills the screen, and a clicker walks the steps.
// It is only a way of laying out the page (see story.css), and all its state is in the address.

import { button, clamp, html } from "./dom.js";
import { currentPage, go, parameter, parameters, rewrite, urlOf } from "./link.js";
import { EDITOR } from "./slides/kept.js";
import { ownSlide, urlToPresent } from "./slides/show.js";

export const isPresenting = () => parameter("present") === "1";
const isHiding = () => isPresenting() && parameter("hide") === "1";

/** The presenter's own parameters, as they are now. */
export function presenterLink() {
  if (!isPresenting()) return {};
  return { present: 1, slide: parameter("slide"), mine: parameter("mine"), hide: parameter("hide") };
}

let shown = null; // the page on show, or the last one while the page changes
let entry = null; // the place from which it was entered, and how far down the screen that was

function syncStyle() {
  document.documentElement.classList.toggle("wll-presenting", isPresenting());
  document.documentElement.classList.toggle("wll-hiding", isHiding());
  shown.hide.textContent = isHiding() ? "Show numbers" : "Hide numbers";
}

/** Moves through the teacher's deck or the demo if one of its slides is on show, and otherwise through all the steps. */
function step(by) {
  const own = ownSlide(shown.outline);
  if (own) {
    if (own.slides[own.index + by]) go(urlToPresent(own.slides, own.index + by, shown.outline));
    return;
  }
  const { demo, slides } = shown.outline;
  if (demo[parameter("slide") - 1]) {
    const slide = clamp(Number(parameter("slide")) + by, 1, demo.length);
    go(urlOf(demo[slide - 1][0], { present: 1, slide }));
    return;
  }
  const name = currentPage() === shown.outline.address ? shown.story.currentName : parameter("at");
  const index = slides.findIndex((slide) => slide[0] === currentPage() && slide[1] === name);
  const [page, at] = slides[clamp(index + by, 0, slides.length - 1)];
  go(urlOf(page, { at, present: 1 }));
}

function toggleHidden() {
  rewrite({ ...parameters(), hide: isHiding() ? null : 1 });
  syncStyle();
}

export function present() {
  const { current } = shown.story;
  entry = { place: current, offset: current.getBoundingClientRect().top };
  rewrite({ ...parameters(), present: 1 });
  syncStyle();
  shown.story.record();
  fillScreen();
}

export function fillScreen() {
  document.documentElement.requestFullscreen?.().catch(() => {}); // refused in a frame; the window is filled anyway
}

/** Back to just where the reader was, unless they have moved on. */
function returnToPage() {
  const { current, scroll } = shown.story;
  scroll.to(current, current === entry?.place ? { offset: entry.offset } : {});
}

function leave() {
  // Full screen ends first, and then leads back here: WebKit scrolls the page as it ends, which would lose the place.
  if (document.fullscreenElement) return document.exitFullscreen();
  if (!isPresenting()) return;
  if (ownSlide(shown.outline)) return go(urlOf(EDITOR, {}));
  rewrite({ ...parameters(), present: null, slide: null, mine: null, hide: null });
  syncStyle();
  shown.story.record();
  returnToPage();
}

// In full screen the browser keeps Escape for itself.
document.addEventListener("fullscreenchange", () => {
  if (document.fullscreenElement) return;
  leave();
});

// A clicker's third button sends "." or "b", which blanks a slide show.
const KEYS = {
  pagedown: () => step(1),
  pageup: () => step(-1),
  escape: leave,
  h: toggleHidden,
  b: toggleHidden,
  ".": toggleHidden,
};

window.addEventListener(
  "keydown",
  (event) => {
    const action = KEYS[event.key?.toLowerCase()];
    if (!shown || !isPresenting() || !action) return;
    const typing = event.key.length === 1 && event.target.matches("input[type=text]");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    event.preventDefault(); // Page Down would also move a focused slider
    action();
  },
  { capture: true },
);

export function showPresenter(root, outline, story) {
  const hide = button("Hide numbers", toggleHidden, { title: "Key: H" });
  const caption = html("h2", { class: "own-caption" });
  const count = html("span");
  root.append(
    html(
      "div",
      { class: "presenter-bar", role: "toolbar", "aria-label": "Presenter" },
      count,
      button("‹", () => step(-1), { "aria-label": "Previous slide" }),
      button("›", () => step(1), { "aria-label": "Next slide" }),
      hide,
      button("Share", () => story.share()),
      button("Exit", leave),
    ),
  );
  shown = { outline, story, hide };
  story.onmove = step;
  return {
    sync() {
      // A page with no figure has nothing to present.
      const hasSlides = outline.slides.some(([page]) => page === outline.address);
      if (isPresenting() && !hasSlides && !parameter("slide")) rewrite({ ...parameters(), present: null });
      syncStyle();
    },
    /** A slide of the teacher's own has their caption in place of its headline. */
    showCaption() {
      const own = ownSlide(outline);
      count.textContent = own ? `${own.index + 1} of ${own.slides.length}` : "";
      caption.textContent = own?.slides[own.index].caption ?? "";
      caption.remove();
      if (caption.textContent) story.current?.querySelector("h2")?.before(caption);
    },
  };
}
