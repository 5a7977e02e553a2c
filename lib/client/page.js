// Brings a page's HTML (from lib/course/render.py) to life, the same way in every host.
//
// A host is an object with:
//   ask(request)         promises Python's reply; see lib/hosts/replies.py
//   isStored?(request)   whether that reply needs no Python
//   firstTable?          a table that is good for the page's first step alone, as it opens
//   save(figure, link)   downloads a figure as one HTML file; it may promise to
//   ownData              the way to Python for a visitor's table; see your-data/index.js
//   joinAt?              the host name by which others reach this computer
//   localAdvice          what to do about a link that opens only on this computer

import { button, copySelection, html } from "./dom.js";
import { isEmbedded, showEmbedded } from "./embed.js";
import { address, currentPage, go, pageOf } from "./link.js";
import { Handout } from "./paper/handout.js";
import { plotlyFor } from "./plotly.js";
import { showPresenter } from "./presenter.js";
import { Quiz } from "./quiz.js";
import { Editor } from "./slides/editor.js";
import { Story } from "./story.js";
import { themeButton } from "./theme.js";
import { mountYourData } from "./your-data/index.js";

const FIRST_SCREEN = 400; // milliseconds that it may take to draw, once Plotly is here
const WIDGETS = { "your-data": mountYourData, "my-slides": (...given) => new Editor(...given) };
const banner = html("div", { class: "wll-banner", role: "alert" });
let isFirstPage = true;

/** Says something that concerns every figure, such as a lost connection, until it is called with "". */
export function announce(message) {
  banner.textContent = message;
}

function followLinks(root, signal) {
  const onclick = (event) => {
    for (const menu of root.querySelectorAll(".masthead details[open]")) {
      if (!menu.firstChild.contains(event.target)) menu.open = false;
    }
    const link = event.target.closest("a[href]:not([download])");
    const isPlain = !(event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (!link || !isPlain || pageOf(link) === null) return;
    event.preventDefault();
    go(new URL(link.href), { isNew: true });
  };
  document.addEventListener("click", onclick, { signal });
  const close = ({ key }) => key === "Escape" && root.querySelector(".masthead details[open]")?.removeAttribute("open");
  document.addEventListener("keydown", close, { signal });
}

function addCopyButton(block) {
  const copy = button("Copy", () => {
    getSelection().selectAllChildren(block);
    copy.textContent = copySelection() ? "Copied" : "Now press Ctrl+C";
    setTimeout(() => (copy.textContent = "Copy"), 2000);
  });
  const holder = html("div", { class: "code-block" });
  block.tabIndex = 0; // it may scroll sideways
  block.replaceWith(holder);
  holder.append(block, copy);
}

/** Promises one of Plotly's bundles. Running it blocks the page, so the marks and controls get their first frames before. */
export async function fetchBundle(href) {
  document.head.append(html("link", { rel: "modulepreload", href }));
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  return import(href).catch(() => {
    announce("The plots could not be fetched. Check the connection, and reload the page.");
    return new Promise(() => {}); // the marks go on working without them
  });
}

/** It scrolls first. If the page shrinks while it is scrolled far down, Firefox later moves it by the difference. */
export function replacePage(root) {
  window.scrollTo(0, 0);
  document.querySelector("main").replaceWith(root);
}

/** See "laid-out" in page.css. Finding a place further down needs the whole page's layout. */
async function layOutAfterFirstScreen(root, signal) {
  const layOut = () => root.classList.add("laid-out");
  if (location.search || !root.querySelector(".stage")) layOut();
  for (const type of ["scroll", "keydown", "click"]) {
    window.addEventListener(type, layOut, { capture: true, signal });
  }
  await plotlyFor([]);
  await new Promise((resolve) => setTimeout(resolve, FIRST_SCREEN));
  layOut();
}

/**
 * `outline` is described in lib/course/outline.py. `signal` aborts when the page is left.
 * It resolves once the first screen has been drawn, so that the host can start on what was able to wait.
 */
export async function showPage(root, outline, host, signal) {
  document.title = outline.title;
  history.scrollRestoration = "manual"; // the address says where the reader is
  root.classList.add("wll-page", "live");
  root.dataset.page = outline.address;
  root.append(banner);
  const firstScreen = layOutAfterFirstScreen(root, signal);
  if (isEmbedded() && showEmbedded(root, outline, host, signal)) return;
  root.querySelector(".masthead").append(themeButton());
  followLinks(root, signal);
  root.querySelectorAll(".words pre").forEach(addCopyButton);
  for (const node of root.querySelectorAll("[data-widget]")) WIDGETS[node.dataset.widget](node, host, signal, outline);

  const quiz = new Quiz(root, outline, host, () => story.record());
  const story = new Story(root, outline, host, quiz, signal);
  story.handout = new Handout(root, outline, host, signal);
  const presenter = showPresenter(root, outline, story);
  // An address on another page is for the page that is about to replace this one.
  const follow = () => {
    if (currentPage() !== outline.address) return;
    presenter.sync();
    quiz.follow();
    story.follow();
    presenter.showCaption();
  };
  address.addEventListener("move", follow, { signal });
  if (!isFirstPage) root.querySelector("h1").focus({ preventScroll: true });
  isFirstPage = false;
  follow();
  await firstScreen;
}
