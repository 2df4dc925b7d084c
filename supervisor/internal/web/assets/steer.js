// Panning, zooming and reading a map or a plot, by touch, mouse and keyboard.
"use strict";

// What the user may do to each drawing, as its latest redraw gave it.
const helms = new WeakMap();

// steer lets the user move a drawing. The helm has pan(dx, dy), zoom(factor, at) and reset(), which change what
// its redraw() draws; isMoved; and read(at), which returns the lines of text for a point and where to mark it.
function steer(element, helm) {
  const stage = helms.get(element)?.stage ?? buildStage(element);
  helms.set(element, {...helm, stage});
  stage.fit.disabled = !helm.isMoved;
  showReading(element);
}

function move(element, change) {
  const helm = helms.get(element);
  change(helm);
  helm.redraw();
}

const middleOf = element => [element.clientWidth / 2, element.clientHeight / 2];

function buildStage(element) {
  const button = (text, name, change) => {
    const made = build(html("button", "", text), {type: "button", title: name, "aria-label": name}, []);
    made.addEventListener("click", () => move(element, change));
    return made;
  };
  const stage = {fit: button("Fit", "Fit the view", helm => helm.reset()), reading: html("output", "reading"), cursor: html("i", "cursor")};
  element.after(stage.cursor, stage.reading, html("div", "controls",
    button("+", "Zoom in", helm => helm.zoom(2, middleOf(element))), button("−", "Zoom out", helm => helm.zoom(0.5, middleOf(element))), stage.fit));
  build(element, {tabindex: 0, "aria-description": "Arrows pan, + and − zoom, 0 fits, and Shift with an arrow reads values."}, []);
  followPointers(element, stage);
  followKeys(element, stage);
  return stage;
}

function showReading(element) {
  const {read, stage: {at, reading, cursor}} = helms.get(element);
  const found = at && read(at);
  reading.hidden = cursor.hidden = !found;
  if (!found) return;
  const [x, y] = found.at;
  reading.textContent = found.lines.filter(Boolean).join("\n");
  const left = x + 16 + reading.offsetWidth < element.clientWidth ? x + 16 : x - 16 - reading.offsetWidth;
  // Above the point, where a finger does not cover it.
  reading.style.translate = `${Math.max(left, 0)}px ${Math.max(y - 12 - reading.offsetHeight, 0)}px`;
  cursor.style.translate = `${x}px ${y}px`;
}

function followPointers(element, stage) {
  const held = new Map(), slackPx = 4;
  let dragging = false;
  const placeOf = event => {
    const box = element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const readAt = at => {
    stage.at = at;
    showReading(element);
  };
  element.addEventListener("pointerdown", event => {
    if (event.button) return;
    element.setPointerCapture(event.pointerId);
    held.set(event.pointerId, placeOf(event));
    dragging = held.size > 1;
    readAt(placeOf(event));
  });
  element.addEventListener("pointermove", event => {
    const from = held.get(event.pointerId), to = placeOf(event);
    if (!from) return readAt(to);
    dragging ||= apart(from, to) > slackPx;
    if (!dragging) return;
    const other = [...held].find(([id]) => id !== event.pointerId)?.[1];
    held.set(event.pointerId, to);
    stage.at = null;
    move(element, helm => other ? helm.zoom(Math.max(apart(to, other), 1) / Math.max(apart(from, other), 1), other) : helm.pan(to[0] - from[0], to[1] - from[1]));
  });
  for (const name of ["pointerup", "pointercancel"]) element.addEventListener(name, event => held.delete(event.pointerId));
  // A tap's reading stays when the finger lifts.
  element.addEventListener("pointerleave", event => event.pointerType === "mouse" && readAt(null));
  for (const name of ["blur", "pointercancel"]) element.addEventListener(name, () => readAt(null));
  element.addEventListener("wheel", event => {
    // Scrolling down a page must not be caught by each drawing that passes under the mouse.
    if (event.deltaY > 0 && !event.ctrlKey && !helms.get(element).isMoved && document.activeElement !== element) return;
    event.preventDefault();
    const scrolledPx = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    move(element, helm => helm.zoom(2 ** (-scrolledPx / 240), placeOf(event)));
  }, {passive: false});
}

function followKeys(element, stage) {
  const arrows = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]}, zooms = {"+": 2, "=": 2, "-": 0.5};
  const panPx = 60, readPx = 12;
  element.addEventListener("keydown", event => {
    const arrow = arrows[event.key], at = stage.at ?? middleOf(element);
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || zooms[event.key] || event.key === "0")) return;
    event.preventDefault();
    move(element, helm => {
      if (arrow && event.shiftKey) stage.at = [element.clientWidth, element.clientHeight].map((size, i) => clamp(at[i] + readPx * arrow[i], 0, size));
      else if (arrow) helm.pan(-panPx * arrow[0], -panPx * arrow[1]);
      else if (event.key === "0") helm.reset();
      else helm.zoom(zooms[event.key], at);
    });
  });
}
