// A notebook's way to Python: the widget's own messages, which lib/hosts/notebook/widget.py answers.

import { Pending, decode } from "./replies.js";

const PATIENCE = 2000; // milliseconds without a reply

/** Fires "change" when `isSilent` may have changed. */
export class WidgetChannel extends EventTarget {
  /** Whether a request has waited long. The kernel may be busy or gone, and a widget cannot tell which. */
  isSilent = false;
  inFlight = 4; // a request passes through Jupyter's server and the kernel's queues, which can all work at once
  #pending = new Pending();
  #page = Math.random(); // every page that shows this notebook hears every reply
  #timer = null;

  /** `signal` is aborted when the widget is closed. */
  constructor(model, signal) {
    super();
    this.model = model;
    model.on("msg:custom", ({ page, id }, [{ buffer, byteOffset, byteLength }]) => {
      if (page !== this.#page) return;
      this.#pending.answer(id, decode(new Uint8Array(buffer, byteOffset, byteLength)));
      this.#heard();
    });
    signal.addEventListener("abort", () => this.#pending.fail("This figure has been closed."));
  }

  ask(request) {
    return this.#pending.ask(request, ({ id }) => {
      this.#expect();
      this.attempt(() => this.model.send({ to: { page: this.#page, id }, request }));
    });
  }

  /** Sending throws once the kernel has been shut down. */
  attempt(send) {
    try {
      send();
    } catch {
      this.#setSilent(true);
    }
  }

  #expect() {
    this.#timer ??= setTimeout(() => this.#setSilent(true), PATIENCE);
  }

  #heard() {
    clearTimeout(this.#timer);
    this.#timer = null;
    if (this.isSilent) this.#setSilent(false);
    if (this.#pending.messages.length) this.#expect();
  }

  #setSilent(isSilent) {
    this.isSilent = isSilent;
    this.dispatchEvent(new Event("change"));
  }
}
