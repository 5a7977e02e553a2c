// What is crowded in the figure that a selector names, measured on the page as drawn. Returns a list of faults.
(selector) => {
  const figure = document.querySelector(selector);
  const faults = [];
  const isShown = (node) => node.getClientRects().length > 0;
  const holds = (box, { x, y }) => x > box.left && x < box.right && y > box.top && y < box.bottom;
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

  /** The box of the letters themselves, without the line's leading. */
  function inked(text) {
    const { left, right, top, bottom, height } = text.getBoundingClientRect();
    return { left: left + 1, right: right - 1, top: top + 0.27 * height, bottom: bottom - 0.24 * height };
  }

  /** Points on the screen, two pixels apart, along a path of moves and straight lines. */
  function pointsOn(path) {
    const [toScreen, points] = [path.getScreenCTM(), []];
    let from;
    for (const [, command, x, y] of (path.getAttribute("d") ?? "").matchAll(/([ML])([-+\d.e]+)[ ,]([-+\d.e]+)/g)) {
      const to = new DOMPoint(x, y).matrixTransform(toScreen);
      const count = command === "L" ? Math.min(Math.hypot(to.x - from.x, to.y - from.y) / 2, 2000) : 0;
      for (let i = 1; i < count; i++)
        points.push({ x: from.x + ((to.x - from.x) * i) / count, y: from.y + ((to.y - from.y) * i) / count });
      points.push((from = to));
    }
    return points;
  }

  for (const panel of [...figure.querySelectorAll(".panel")].filter(isShown)) {
    const fault = (kind, text) => faults.push({ kind, panel: panel.dataset.panel, text });
    const [title, frame] = [panel.querySelector(".panel-title"), panel.getBoundingClientRect()];
    const isCut = (box) => box.left < frame.left - 1 || box.right > frame.right + 1 || box.bottom > frame.bottom + 1;
    for (const text of panel.querySelectorAll(".xtitle, .ytitle")) {
      const box = text.matches(".xtitle") ? inked(text) : text.getBoundingClientRect();
      if (text.matches(".xtitle") ? isCut(box) : box.top < title.getBoundingClientRect().bottom - 1)
        fault("axis title cut", text.textContent);
    }
    const ticks = [...panel.querySelectorAll(".xtick text")].map((text) => text.getBoundingClientRect());
    if (ticks.some((box, i) => i && meet(box, ticks[i - 1]))) fault("ticks overlap", "");

    const lines = [...panel.querySelectorAll(".js-line, .mark-line")];
    const isGuide = (path) => parseFloat(path.style.strokeWidth) < 0.12 * parseFloat(getComputedStyle(panel).fontSize);
    const onCurves = lines.filter((path) => !isGuide(path)).flatMap(pointsOn);
    const onDots = [...panel.querySelectorAll(".mark-dots, .mark-point")].flatMap(pointsOn);
    const labels = [...panel.querySelectorAll(".overlay text")].map((text) => [text.textContent, inked(text)]);
    labels.forEach(([text, box], i) => {
      if (isCut(box)) fault("label cut", text);
      for (const [other, its] of labels.slice(0, i)) if (meet(box, its)) fault("on a label", `${text} / ${other}`);
      if (onCurves.filter((point) => holds(box, point)).length > 2) fault("on a curve", text);
      if (onDots.some((point) => holds(box, point))) fault("on a dot", text);
    });
  }
  const edge = figure.getBoundingClientRect();
  for (const part of [...figure.querySelectorAll(".readout, .card, .control")].filter(isShown)) {
    const spills = part.scrollWidth > part.clientWidth + 1 || part.getBoundingClientRect().right > edge.right + 1;
    if (spills) faults.push({ kind: "overflow", panel: part.className, text: part.textContent.slice(0, 40) });
  }
  return faults;
};
