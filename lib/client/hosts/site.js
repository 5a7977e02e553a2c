// The static site as a host: pages are fetched and swapped in, and figures ask the stored answers, then the worker.

import { downloadBlob } from "../dom.js";
import { isEmbedded } from "../embed.js";
import { currentPage, pageOf, startLinks, urlOf } from "../link.js";
import { announce, fetchBundle, replacePage, showPage } from "../page.js";
import { usePlotly } from "../plotly.js";
import { Stored } from "../transports/stored.js";
import { workerAt } from "../transports/worker.js";

const contentOf = (page) => JSON.parse(page.getElementById("content").textContent);
const first = contentOf(document);
const ROOT = new URL(first.root, location);
const ASSETS = new URL(`${first.assets}/`, ROOT);
const { style } = document.documentElement;

usePlotly((name) => fetchBundle(new URL(name, ASSETS).href));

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

let shown;

async function show(root, content) {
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
  root.addEventListener("pointerover", ({ target }) => {
    const link = target.closest("a[href]");
    if (link && pageOf(link) !== null) fetchPage(pageOf(link));
  });
  await showPage(root, content.outline, host, shown.signal);
  if (isEmbedded()) {
    // A deck may hold many frames, and Python is too heavy for those that are only looked at.
    for (const type of ["pointerover", "focusin"]) root.addEventListener(type, python.start);
    return;
  }
  const next = root.querySelector("a[rel=next]");
  await Promise.all([stored.fetchEarly(), next?.isConnected ? fetchPage(pageOf(next)) : null]);
  python.start();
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
  replacePage(root);
  show(root, content);
});

show(document.querySelector(".wll-page"), first);
