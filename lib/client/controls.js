// Sliders, typed boxes, choices and play buttons. Each widget is { node, sync, stop? }.

import { button, clamp, html, nearest, prefersStillness, setAttribute, setText } from "./dom.js";

const STOPS_A_SECOND = 60;
let groups = 0;

/** The numbers that some typing could mean. A comma may be a decimal mark, or may set off thousands. */
function readings(typing) {
  const text = typing.trim().replaceAll("−", "-");
  const spellings = [text.replace(",", ".")];
  if (/^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text)) spellings.push(text.replaceAll(",", ""));
  return spellings.filter((spelling) => /^[-+]?[\d.]+(e[-+]?\d+)?$/i.test(spelling)).map(Number);
}

function typedBox(control, figure) {
  const fits = (value) => value >= control.low && value <= control.high && (!control.whole || Number.isInteger(value));
  const accept = () => {
    const values = readings(box.value).filter(fits);
    typing = false;
    if (values.length === 1) figure.set({ [control.name]: values[0] });
    else if (values.length) figure.tell(`${box.value} could mean ${values.join(" or ")}. Type the one that you mean.`);
    else figure.tell(`${control.label} must be ${control.rule}.`);
    figure.draw();
  };
  const step = (event) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction || !control.whole) return;
    event.preventDefault();
    figure.set({ [control.name]: clamp(figure.model.number(control.name) + direction, control.low, control.high) });
  };
  let typing = false;
  const box = html("input", {
    type: "text",
    class: control.stops.length ? "box" : "box brief",
    // Phones' decimal keypads have no minus sign.
    inputmode: control.low < 0 ? "text" : "decimal",
    autocomplete: "off",
    "aria-label": `Type ${control.label}`,
    "data-key": `${control.name}-box`,
    oninput: () => (typing = true),
    onchange: accept,
    onblur: () => (typing = false),
    onkeydown: step,
  });
  return {
    node: box,
    sync() {
      const text = figure.model.written(control.name);
      if (!typing && box.value !== text) box.value = text;
    },
  };
}

function player(control, figure, position) {
  const last = control.stops.length - 1;
  const go = (index) => figure.set({ [control.name]: control.stops[clamp(index, 0, last)] });
  let request = null;
  const stop = () => {
    cancelAnimationFrame(request);
    request = null;
    setText(toggle, "Play");
  };
  const play = () => {
    // With reduced motion the same run is shown as a few still pictures a second.
    const least = prefersStillness() ? STOPS_A_SECOND / 3 : 0.7;
    let before = performance.now();
    const tick = (now) => {
      const due = ((now - before) / 1000) * STOPS_A_SECOND;
      if (due >= least) {
        before = now;
        go(position() + Math.round(due));
      }
      if (position() < last) request = requestAnimationFrame(tick);
      else stop();
    };
    if (position() === last) go(0);
    setText(toggle, "Pause");
    request = requestAnimationFrame(tick);
  };
  const jump = (to) => () => {
    stop();
    go(to());
  };
  const toggle = button("Play", () => (request === null ? play() : stop()), { class: "play" });
  const others = [
    button(
      "Step",
      jump(() => position() + 1),
      { class: "single-step" },
    ),
    button(
      "Reset",
      jump(() => 0),
    ),
  ];
  return { node: html("span", { class: "buttons" }, toggle, ...others), stop };
}

function number(control, figure) {
  const box = typedBox(control, figure);
  const name = html("span", { class: "control-name" }, control.label);
  if (!control.stops.length) {
    box.node.setAttribute("aria-label", control.label);
    return { node: html("label", { class: "control" }, name, box.node), sync: box.sync };
  }
  const position = () => {
    const value = figure.model.number(control.name);
    return nearest(control.stops, (stop) => Math.abs(stop - value));
  };
  const playing = control.play ? player(control, figure, position) : null;
  const range = html("input", {
    type: "range",
    min: 0,
    max: control.stops.length - 1,
    "aria-label": control.label,
    "data-key": control.name,
    oninput() {
      playing?.stop();
      figure.set({ [control.name]: control.stops[range.valueAsNumber] });
    },
  });
  return {
    node: html(
      "div",
      { class: playing ? "control slider long" : "control slider" },
      playing?.node ?? "",
      name,
      range,
      box.node,
    ),
    stop: playing?.stop,
    sync() {
      const index = position();
      if (range.valueAsNumber !== index) range.value = index;
      setAttribute(range, "aria-valuetext", figure.model.written(control.name));
      box.sync();
    },
  };
}

function choice(control, figure) {
  const group = `choice-${groups++}`;
  const radios = control.options.map(([value]) =>
    html("input", {
      type: "radio",
      name: group,
      value,
      "data-key": `${control.name}-${value}`,
      // Not "change": choosing a data set again must still undo edits to it.
      onclick: () => figure.set({ [control.name]: value }),
    }),
  );
  const options = control.options.map(([, text], index) => html("label", {}, radios[index], html("span", {}, text)));
  return {
    node: html(
      "div",
      { class: "control", role: "radiogroup", "aria-label": control.label },
      html("span", { class: "control-name" }, control.label),
      html("span", { class: "options" }, ...options),
    ),
    sync() {
      for (const radio of radios) radio.checked = radio.value === figure.model.value(control.name);
    },
  };
}

const WIDGETS = { number, choice }; // the other controls are set on a panel

export function makeWidget(control, figure) {
  const widget = WIDGETS[control.kind]?.(control, figure);
  const inputs = widget?.node.querySelectorAll("input, button") ?? [];
  for (const input of inputs) input.disabled = !figure.model.canSet(control.name);
  return widget;
}
