// Small helpers for making elements.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children);
  return node;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (text, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, text);

/** Opens a modal dialog, which is removed when it closes. */
export function showDialog(parent, label, ...children) {
  const dialog = html("dialog", { "aria-label": label, onclose: () => dialog.remove() }, ...children);
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Changes the text node in place, which costs the browser less than replacing it. */
export function setText(node, text) {
  if (!node.firstChild) node.append(text);
  else if (node.firstChild.data !== text) node.firstChild.data = text;
}

export function setAttribute(node, name, value) {
  if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** The index of the item with the least `distance`. */
export function nearest(items, distance) {
  let best = 0;
  let least = Infinity;
  items.forEach((item, index) => {
    const apart = distance(item, index);
    if (apart < least) [best, least] = [index, apart];
  });
  return best;
}

/** A frame's text is one string, or one for each row of its table. */
export const textAt = (text, row) => (Array.isArray(text) ? text[Math.min(row, text.length - 1)] : text);

export const download = (href, name) => html("a", { href, download: name }).click();

export function downloadBlob(blob, name) {
  const href = URL.createObjectURL(blob);
  download(href, name);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Returns whether it could. navigator.clipboard is only on HTTPS and localhost, and a classroom's address is neither. */
export const copySelection = () => document.execCommand("copy");

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Whether two links' values are the same, however their numbers are spelled. */
export const same = (a, b) =>
  String(a) === String(b) || (a != null && b != null && a !== "" && Number(a) === Number(b));

export const isSameLink = (a, b) => Object.keys({ ...a, ...b }).every((name) => same(a[name], b[name]));
