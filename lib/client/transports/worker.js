// The site's way to Python: a Web Worker, which is started once and outlives every change of page.

import { Pending, decode } from "./replies.js";

const FAILURE = "Python could not be loaded in this browser, so only the figures’ stored states work.";

/** `size` is Python's, in bytes. `report` hears of a failure; `onprogress` of the share loaded, and then of null. */
export function workerAt(url, size, report, onprogress) {
  const pending = new Pending();
  let worker;
  let hasFailed = false;
  let isStarting = false;

  function fail() {
    hasFailed = true;
    endWait();
    report(FAILURE);
    pending.fail("That needs Python, which could not be loaded.");
  }

  function endWait() {
    isStarting = false;
    onprogress(null);
  }

  function start() {
    if (worker) return;
    onprogress(0);
    isStarting = true;
    worker = new Worker(url, { type: "module" });
    worker.onerror = (event) => {
      event.preventDefault();
      fail();
    };
    worker.onmessage = ({ data }) => {
      if (data.failure) fail();
      else if ("loaded" in data && !hasFailed) onprogress(Math.min(data.loaded / size, 1));
      else if (data.isReady) endWait();
      else if (data.bytes) pending.answer(data.id, decode(data.bytes));
    };
  }

  function ask(request) {
    start();
    return pending.ask(request, (message) => (hasFailed ? fail() : worker.postMessage(message)));
  }

  // Chromium's tab can crash if it freezes the page, to keep it for Back, while Python is starting.
  window.addEventListener("pagehide", () => {
    if (!isStarting) return;
    worker?.terminate();
    worker = null;
  });
  window.addEventListener("pageshow", () => {
    if (!isStarting || worker) return;
    start();
    for (const message of pending.messages) worker.postMessage(message);
  });

  return { start, ask };
}
