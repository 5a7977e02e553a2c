// The static site as a host: pages are fetched and swapped in, and figures ask the stored answers, then the worker.

import { button, downloadBlob, html } from "../dom.js";
import { currentPage, pageOf, startLinks, urlOf } from "../link.js";
import { announce, showPage } from "../page.js";
import { plotlyFor, usePlotly } from "../plotly.js";
import { Stored } from "../transports/stored.js";
import { workerAt } from "../transports/worker.js";

const contentOf = (page) => JSON.parse(page.getElementById("content").textContent);
const first = contentOf(document);
const ROOT = new URL(first.root, location);
const ASSETS = new URL(`${first.assets}/`, ROOT);
const { style } = document.documentElement;

usePlotly(async (name) => {
  const href = new URL(name, ASSETS).href;
  document.head.append(html("link", { rel: "modulepreload", href }));
  // Running it blocks the page, so the marks and controls get their first frames before that.
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  return import(href).catch(() => {
    announce("The plots could not be fetched. Check the connection, and reload the page.");
    return new Promise(() => {}); // the marks go on working without them
  });
});

function showProgress(share) {
  const told = share < 1 ? `Loading Python, once a visit… ${Math.floor(100 * share)}%` : "Starting Python…";
  style.setProperty("--wll-waiting", share === null ? "" : JSON.stringify(told));
}

const python = workerAt(new URL("worker.js", ASSETS), first.pythonSize, announce, showProgress);

async function save(figure, link) {
  const fetching = fetch(new URL("saved-scripts.txt", ASSETS))
    .then((response) => (response.ok ? response.blob() : null))
    .catch(() => null);
  const [{ document: page, error }, scripts] = await Promise.all([python.ask({ save: figure, link }), fetching]);
  if (error || !scripts) throw new Error(error ?? "The file could not be made. Check the connection.");
  downloadBlob(new Blob([page, scripts], { type: "text/html" }), `${figure}.html`);
}

const ownData = {
  connect: () => async (request, content) => {
    const answer = await python.ask({ yourData: request });
    return answer.lacks ? python.ask({ yourData: request, content }) : answer;
  },
  privacy: "Your file never leaves this device: Python runs here, in the browser.",
};

function themeButton() {
  const toggle = () => {
    const theme = style.colorScheme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    style.colorScheme = theme === "dark" ? "light" : "dark";
    try {
      localStorage.setItem("wll-theme", style.colorScheme);
    } catch {
      // The choice lasts until a reload.
    }
  };
  return button("", toggle, { class: "theme", "aria-label": "Switch between the light and dark themes" });
}

const pages = new Map();

/** Promises a page's document, or null. */
function fetchPage(address) {
  const read = async () => {
    const response = await fetch(urlOf(address, {}));
    return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
  };
  if (!pages.has(address))
    pages.set(
      address,
      read().catch(() => null),
    );
  return pages.get(address);
}

/** What can wait does, until the first screen has been drawn. */
async function fetchTheRest(root, stored) {
  await plotlyFor([]);
  await new Promise((resolve) => setTimeout(resolve, 400));
  root.classList.add("laid-out");
  const next = root.querySelector("a[rel=next]");
  await Promise.all([stored.fetchEarly(), next?.isConnected ? fetchPage(pageOf(next)) : null]);
  python.start();
}

let shown;

function show(root, content) {
  shown?.abort();
  shown = new AbortController();
  const stored = new Stored(content.stored, ASSETS);
  const host = {
    ask(request) {
      const entry = stored.find(request);
      return entry ? stored.reply(entry) : python.ask(request);
    },
    isStored: (request) => Boolean(stored.find(request)),
    firstTable: content.firstTable,
    save,
    ownData,
    localAdvice: "To share it, put the site on a web host.",
  };
  root.querySelector(".masthead").append(themeButton());
  root.addEventListener("pointerover", ({ target }) => {
    const link = target.closest("a[href]");
    if (link && pageOf(link) !== null) fetchPage(pageOf(link));
  });
  // See site.css. Finding a place further down needs the whole page's layout.
  const layOut = () => root.classList.add("laid-out");
  if (location.search || !content.firstTable) layOut();
  for (const type of ["scroll", "keydown", "click"]) {
    window.addEventListener(type, layOut, { capture: true, signal: shown.signal });
  }
  showPage(root, content.outline, host, shown.signal);
  fetchTheRest(root, stored);
}

startLinks(ROOT, "/", async () => {
  const address = currentPage();
  const page = await fetchPage(address);
  if (address !== currentPage()) return;
  const content = page?.getElementById("content") && contentOf(page);
  // If it could not be had, or the site has been rebuilt since this visit began, the browser takes over.
  if (content?.assets !== first.assets) return location.reload();
  const root = document.importNode(page.querySelector(".wll-page"), true);
  for (const fallback of root.querySelectorAll("noscript")) fallback.remove();
  document.querySelector(".wll-page").replaceWith(root);
  show(root, content);
});

show(document.querySelector(".wll-page"), first);
