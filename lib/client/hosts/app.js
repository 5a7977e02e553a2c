// The Streamlit app as a host. The first page comes inside the document, so that it need not wait for Streamlit to
// start. Streamlit then routes the others, and its one component hands each over. Figures ask over a socket.

import { download } from "../dom.js";
import { isEmbedded } from "../embed.js";
import { currentPage, restoreAddress, startLinks } from "../link.js";
import { announce, fetchBundle, replacePage, showPage } from "../page.js";
import { usePlotly } from "../plotly.js";
import { texOptions } from "../tex.js";
import { socketTo } from "../transports/socket.js";
import { tableSocket } from "../transports/table-socket.js";

const ROOT = new URL("../../", import.meta.url); // it is served as wll/VERSION/app.js
const PATIENCE = 3000; // milliseconds
const textOf = (id) => document.getElementById(id).textContent;
const scripts = JSON.parse(textOf("scripts"));

const socketAt = (name) => new URL(`wll/${name}`, ROOT).href.replace(/^http/, "ws");
const host = {
  ask: socketTo(socketAt("socket"), announce),
  ownData: {
    connect: (signal) => tableSocket(socketAt("your-data"), signal),
    privacy: "Your file is sent to the server, which holds it in memory, for you alone, only while this page is open.",
  },
  save: (figure, link) => download(new URL(`wll/saved/${figure}?${new URLSearchParams(link)}`, ROOT), `${figure}.html`),
  localAdvice: "For a class, start the app with --classroom.",
};

usePlotly((name) => fetchBundle(new URL(name, import.meta.url).href));

const startStreamlit = () => import(new URL(scripts.streamlit, ROOT).href).catch(() => {}); // see askForPage
let patience;

/** Streamlit changes page when the history does. If it is slow to start, or failed to, the browser fetches the page. */
function askForPage() {
  window.dispatchEvent(new PopStateEvent("popstate"));
  if ("routed" in document.documentElement.dataset) return;
  patience ??= setTimeout(() => location.reload(), isEmbedded() ? 0 : PATIENCE);
}

startLinks(ROOT, "", askForPage);

// Streamlit ships KaTeX 0.18's script with 0.16's style sheet, in which most class names have no prefix yet.
const { renderToString } = (await import(new URL(scripts.katex, ROOT).href)).default;
const NEW_PREFIX = /katex-(?!display|html|mathml)/g;

let shown = null;

async function show({ html, outline, joinAt }) {
  shown?.leaving.abort();
  shown = { address: outline.address, leaving: new AbortController() };
  const root = Object.assign(document.createElement("main"), { innerHTML: html });
  for (const node of root.querySelectorAll(".tex")) {
    node.innerHTML = renderToString(node.textContent, texOptions(node.matches(".equation"))).replace(NEW_PREFIX, "");
  }
  replacePage(root);
  await showPage(root, outline, { ...host, joinAt }, shown.leaving.signal);
  if (!isEmbedded()) startStreamlit();
}

// Streamlit hands a page over again whenever it reruns, and the one on show then keeps its state.
window.addEventListener("wll-page", ({ detail }) => {
  const content = JSON.parse(detail);
  document.documentElement.dataset.routed = "";
  clearTimeout(patience);
  if (content.outline.address !== currentPage()) {
    // The reader moved on while Streamlit was starting, and it has put back the address that it began with.
    restoreAddress();
    askForPage();
  } else if (content.outline.address !== shown.address) {
    show(content);
  }
});

show(JSON.parse(textOf("content")));
