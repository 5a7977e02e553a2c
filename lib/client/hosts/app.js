// The Streamlit app as a host: <wll-page> shows the page that Python hands it, and figures ask over a socket.

import { download } from "../dom.js";
import { startLinks } from "../link.js";
import { announce, showPage } from "../page.js";
import { usePlotly } from "../plotly.js";
import { texOptions } from "../tex.js";
import { socketTo } from "../transports/socket.js";
import { tableSocket } from "../transports/table-socket.js";

const ROOT = new URL("../../../", import.meta.url);
// Streamlit ships KaTeX 0.18's script with 0.16's style sheet, in which most class names have no prefix yet.
const katex = import(document.getElementById("katex").href);
const NEW_PREFIX = /katex-(?!display|html|mathml)/g;

usePlotly((name) => import(`../${name}`));

// Streamlit changes page when the history does.
startLinks(ROOT, "", (byHistory) => byHistory || window.dispatchEvent(new PopStateEvent("popstate")));

const socketAt = (name) => new URL(`wll/${name}`, ROOT).href.replace(/^http/, "ws");
const host = {
  ask: socketTo(socketAt("socket"), announce),
  ownData: {
    connect: (signal) => tableSocket(socketAt("your-data"), signal),
    privacy: "Your file is sent to the server, which holds it in memory, for you alone, only while this page is open.",
  },
  save: (figure, link) => download(new URL(`wll/saved/${figure}?${new URLSearchParams(link)}`, ROOT), `${figure}.html`),
};

class PageElement extends HTMLElement {
  static observedAttributes = ["content"];

  attributeChangedCallback(_, before, after) {
    // Streamlit sets the same content again whenever it reruns; the page keeps its state.
    if (before !== after && this.isConnected) this.connectedCallback();
  }

  async connectedCallback() {
    if (!this.hasAttribute("content")) return;
    this.shown?.abort();
    const { signal } = (this.shown = new AbortController());
    const { renderToString } = (await katex).default;
    if (signal.aborted) return;
    const { html, outline, joinAt } = JSON.parse(this.getAttribute("content"));
    this.innerHTML = html;
    for (const node of this.querySelectorAll(".tex")) {
      node.innerHTML = renderToString(node.textContent, texOptions(node.matches(".equation"))).replace(NEW_PREFIX, "");
    }
    showPage(this, outline, { ...host, joinAt, localAdvice: "For a class, start the app with --classroom." }, signal);
  }

  disconnectedCallback() {
    this.shown?.abort();
  }
}

customElements.define("wll-page", PageElement);
