// What anywidget runs for each figure. It is small, and gets the rest of the client from the kernel, once a page.

import { WidgetChannel } from "../transports/widget.js";

const SILENCE =
  "Python has not answered. If a cell is running, the figure will catch up when it ends. " +
  "If the kernel has stopped or restarted, run this cell again.";

// Each figure has a copy of this module, so what they share is kept on the page.
const clients = (globalThis[Symbol.for("why-log-loss")] ??= new Map());

const importText = (script) => import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));

/** The client that one kernel's figures share. */
class Client {
  channels = new Set();

  /** Any figure that is still open can ask. */
  async #fetch(bundle) {
    for (const channel of this.channels) {
      const reply = await channel.ask({ bundle });
      if (reply.script) return reply;
    }
    throw new Error("The figure’s scripts could not be fetched from the kernel.");
  }

  async #load() {
    const { script, style } = await this.#fetch("figure");
    const { showFigure, usePlotly } = await importText(script);
    usePlotly(async (name) => importText((await this.#fetch(name)).script));
    return { showFigure, style };
  }

  get view() {
    this.loading ??= this.#load().catch((error) => {
      this.loading = null; // the next figure tries again
      throw error;
    });
    return this.loading;
  }
}

export default function widget() {
  let channel, client;
  return {
    initialize({ model, signal }) {
      const kernel = model.get("_kernel");
      if (!clients.has(kernel)) clients.set(kernel, new Client());
      client = clients.get(kernel);
      channel = new WidgetChannel(model, signal);
      client.channels.add(channel);
      signal.addEventListener("abort", () => client.channels.delete(channel));
    },

    async render({ model, el, signal }) {
      const [status, holder] = ["p", "div"].map((tag) => el.appendChild(document.createElement(tag)));
      status.role = "status";
      status.textContent = "Loading the figure…";
      status.style.cssText = "margin:0;color:var(--jp-ui-font-color1)";
      const report = () => (status.textContent = channel.isSilent ? SILENCE : "");
      channel.addEventListener("change", report, { signal });
      const { showFigure, style } = await client.view;
      report();
      if (!signal.aborted) showFigure(holder, style, model, channel, signal);
    },
  };
}
