// Elements, numbers and lines, for every page. Text is only ever a text node.
"use strict";

const byId = id => document.getElementById(id);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat().filter(Boolean));
  return element;
}
const html = (tag, className, ...children) => build(document.createElement(tag), className ? {class: className} : {}, children);
const svg = (tag, attributes, ...children) => build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// patch makes an element's children like those given, and touches only what differs, so that a selection survives.
function patch(element, children) {
  const old = [...element.childNodes];
  for (const extra of old.slice(children.length)) extra.remove();
  children.forEach((child, i) => {
    if (!old[i]) element.append(child);
    else if (old[i].cloneNode().isEqualNode(child.cloneNode())) patch(old[i], [...child.childNodes]);
    else old[i].replaceWith(child);
  });
}

function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text; // a screen reader speaks each change
}

const clamp = (x, least, most) => Math.max(least, Math.min(x, most));
const apart = ([x0, y0], [x1, y1]) => Math.hypot(x1 - x0, y1 - y0);
const leastBy = (list, measure) => list.reduce((best, item) => measure(item) < measure(best) ? item : best, list[0]);

const unknown = "–";
const amount = (x, unit) => x == null ? unknown : `${Math.round(x) || 0} ${unit}`.replace("-", "−");
const distance = m => m >= 1000 ? `${(m / 1000).toFixed(1)} km` : amount(m, "m");
const coordinatesOf = ([lon, lat]) => `${lat.toFixed(6)}, ${lon.toFixed(6)}`;
const sentence = name => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
const clipped = name => name.length > 28 ? `${name.slice(0, 27)}…` : name;
const figure = (name, value, className) => html("div", className, html("dt", "", name), html("dd", "", value));

function clock(seconds) {
  if (seconds == null) return unknown;
  const s = Math.max(0, Math.round(seconds)), two = n => String(n).padStart(2, "0");
  const minutes = Math.floor(s / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`}:${two(s % 60)}`;
}

const eventRow = (event, when) =>
  html("tr", event.kind, html("td", "fit", when), html("td", "fit", event.kind), html("td", "", event.text));

// roundStep returns the least of 1, 2, 5, 10, 20… that is at least x.
function roundStep(x) {
  const power = 10 ** Math.floor(Math.log10(x));
  return power * [1, 2, 5, 10].find(n => n * power >= x);
}

const line = points => points.map(([x, y], i) => `${i ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");
const moved = ([x, y]) => `translate(${x.toFixed(1)} ${y.toFixed(1)})`;

// runs splits a list at each null, so that no line is drawn across what is unknown.
function runs(list) {
  const found = [[]];
  for (const item of list) item ? found.at(-1).push(item) : found.push([]);
  return found.filter(run => run.length);
}

// drawGround draws a side view's ground as solid down to baseY.
const drawGround = (points, baseY) => runs(points).map(run => svg("g", {},
  svg("path", {class: "earth", d: `${line(run)}V${baseY}H${run[0][0].toFixed(1)}z`}), svg("path", {class: "ground", d: line(run)})));
