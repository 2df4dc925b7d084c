// Drawing that the status page and the flight report share. Text is only ever a text node.
"use strict";

const byId = id => document.getElementById(id);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat().filter(Boolean));
  return element;
}
const html = (tag, className, ...children) => build(document.createElement(tag), className ? {class: className} : {}, children);
const svg = (tag, attributes, ...children) => build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const unknown = "–";
const amount = (x, unit) => x == null ? unknown : `${Math.round(x) || 0} ${unit}`.replace("-", "−");
const distance = m => m >= 1000 ? `${(m / 1000).toFixed(1)} km` : amount(m, "m");
const sentence = name => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
const clipped = name => name.length > 28 ? `${name.slice(0, 27)}…` : name;
const figure = (name, value) => html("div", "", html("dt", "", name), html("dd", "", value));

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

// projection gives metres east and north, in the plane that touches the Earth at origin.
function projection(origin) {
  const radians = Math.PI / 180, eccentricity2 = 0.00669438, sinOrigin = Math.sin(origin[1] * radians), cosOrigin = Math.cos(origin[1] * radians);
  const flat = ([lon, lat]) => {
    const sin = Math.sin(lat * radians), cos = Math.cos(lat * radians), east = (lon - origin[0]) * radians;
    const normal = 6378137 / Math.sqrt(1 - eccentricity2 * sin * sin);
    return [normal * cos * Math.sin(east), normal * ((1 - eccentricity2) * sin * cosOrigin - cos * Math.cos(east) * sinOrigin)];
  };
  const north = flat(origin)[1];
  return point => (([x, y]) => [x, y - north])(flat(point));
}

function bounds(points) {
  const range = axis => points.reduce(([low, high], p) => [Math.min(low, p[axis]), Math.max(high, p[axis])], [Infinity, -Infinity]);
  const [[west, east], [south, north]] = [range(0), range(1)];
  return {x: (west + east) / 2, y: (south + north) / 2, width: east - west, height: north - south};
}

// frame fits the view to what must show, and to each fence that is not much larger than that.
function frame(wanted, zones, width, height, leastRoomM) {
  const project = projection(wanted[0]), marginPx = 55;
  let points = wanted.map(project), box = bounds(points);
  const spanM = Math.max(box.width, box.height), roomM = Math.max(leastRoomM, 3 * spanM), leastM = Math.max(leastRoomM / 4, 1.3 * spanM);
  for (const zone of zones.filter(z => !z.keep_out)) {
    const wider = points.concat(zone.rings.flat().map(project)), widerBox = bounds(wider);
    if (Math.max(widerBox.width, widerBox.height) <= roomM) [points, box] = [wider, widerBox];
  }
  const metresPerPx = Math.max(box.width / (width - 2 * marginPx), box.height / (height - 2 * marginPx), leastM / (Math.min(width, height) - marginPx));
  const place = point => (([x, y]) => [width / 2 + (x - box.x) / metresPerPx, height / 2 - (y - box.y) / metresPerPx])(project(point));
  return {width, height, metresPerPx, place, taken: [], shows: ([x, y]) => x > 0 && x < width && y > 0 && y < height};
}

// label puts text beside a point, where it covers nothing, or else leaves it out.
function label(view, [x, y], text, {className = "", below} = {}) {
  const width = 10.4 * text.length, gap = 22, middle = Math.max(4, Math.min(x - width / 2, view.width - width - 4));
  const spots = [[x + gap, y - 10], [middle, y - gap - 20], [x - gap - width, y - 10], [middle, y + gap]];
  for (const [left, top] of below ? [[middle, y + 4], ...spots] : spots) {
    const box = [left, top, left + width, top + 20];
    const covers = other => box[0] < other[2] && other[0] < box[2] && box[1] < other[3] && other[1] < box[3];
    if (view.shows(box) && view.shows(box.slice(2)) && !view.taken.some(covers)) {
      view.taken.push(box);
      const [anchor, at] = left > x ? ["start", left] : box[2] < x ? ["end", box[2]] : ["middle", left + width / 2];
      return svg("text", {x: at, y: top + 16, class: className, "text-anchor": anchor}, text);
    }
  }
  return null;
}

// boxesAlong dots a line with small boxes, for labels to keep off.
const boxesAlong = points => points.slice(1).flatMap(([x1, y1], i) => {
  const [x0, y0] = points[i], count = Math.ceil(Math.hypot(x1 - x0, y1 - y0) / 15);
  return Array.from({length: count}, (_, n) => [x0 + (x1 - x0) * n / count, y0 + (y1 - y0) * n / count]).map(([x, y]) => [x - 1, y - 1, x + 1, y + 1]);
});

const reaches = {reachable: ["✓", "in reach"], marginal: ["!", "marginal"], too_far: ["✕", "too far"], no_route: ["✕", "no route"], unknown: ["?", "not judged"]};
const glyph = (text, onDark) => svg("text", {y: 5.5, "text-anchor": "middle", class: onDark ? "on-dark" : "", "stroke-opacity": 0}, text);

const marks = {
  aircraft: course => course == null ? svg("circle", {class: "aircraft", r: 11})
    : svg("path", {class: "aircraft", d: "M0-19L14 15 0 8-14 15z", transform: `rotate(${course})`}),
  stop: () => svg("path", {class: "stop", d: "M-6-6h12v12h-12z"}),
  site: (reach, text = reaches[reach][0]) => svg("g", {}, svg("circle", {class: `site ${reach}`, r: 15}), glyph(text, reach === "reachable")),
  decision: number => svg("g", {}, svg("rect", {class: "decision", x: -13, y: -13, width: 26, height: 26, rx: 5}), glyph(String(number), true)),
  line: className => svg("path", {class: className, d: "M-17 0H17"}),
  area: className => svg("rect", {class: className, x: -16, y: -10, width: 32, height: 20}),
};

const legend = entries => entries.filter(Boolean).map(([mark, text]) => html("span", "", svg("svg", {viewBox: "-21 -18 42 36"}, mark), text));
const zoneLegend = map => [
  map.zones?.some(z => !z.keep_out) && [marks.line("keep-in"), "Fence"],
  map.zones?.some(z => z.keep_out) && [marks.area("keep-out"), map.omitted ? `Keep out (${map.omitted} farther ones not drawn)` : "Keep out"],
];

function drawGrid(view, [originX, originY]) {
  const stepM = roundStep(70 * view.metresPerPx), step = stepM / view.metresPerPx;
  let d = "";
  for (let x = originX % step; x < view.width; x += step) d += `M${x} 0V${view.height}`;
  for (let y = originY % step; y < view.height; y += step) d += `M0 ${y}H${view.width}`;
  view.taken.push([0, view.height - 45, step + 20, view.height], [view.width - 55, 0, view.width, 35]);
  return [svg("path", {class: "grid", d}), [
    svg("path", {class: "scale", d: `M14 ${view.height - 20}v7h${step}v-7`}),
    svg("text", {x: 22, y: view.height - 22}, distance(stepM)),
    svg("text", {x: view.width - 14, y: 26, "text-anchor": "end"}, "↑ N"),
  ]];
}

function drawZones(view, map, heightM) {
  const zones = map.zones ?? [], outline = zone => zone.rings.map(ring => `${line(ring.map(view.place))}z`).join("");
  const whole = {width: view.width, height: view.height};
  const shades = [...new Set(zones.filter(z => !z.keep_out).map(z => z.group))].flatMap(group => [
    svg("mask", {id: `group-${group}`}, svg("rect", {...whole, fill: "white"}),
      zones.filter(z => z.group === group).map(z => svg("path", {d: outline(z), "fill-rule": "evenodd"}))),
    svg("rect", {...whole, class: "outside", mask: `url(#group-${group})`}),
  ]);
  const misses = z => heightM != null && (z.floor_m > Math.max(heightM, 0) || (z.ceiling_m ?? Infinity) < heightM);
  const [cx, cy] = map.centre ? view.place(map.centre) : [0, 0];
  return svg("g", {"clip-path": "url(#reach)"},
    svg("clipPath", {id: "reach"}, svg("circle", {cx, cy, r: (map.reach_m ?? 0) / view.metresPerPx})),
    svg("pattern", {id: "hatch", width: 11, height: 11, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)"}, svg("path", {class: "hatch", d: "M5 0v11"})),
    shades,
    zones.map(z => svg("path", {class: z.keep_out ? `keep-out ${misses(z) ? "overhead" : ""}` : "keep-in", d: outline(z)}, svg("title", {}, z.name))));
}

// drawRelief shades each slope by how far it faces away from a light in the north-west.
function drawRelief(view, {relief, centre}) {
  if (!relief) return null;
  const rows = relief.heights_m, [cx, cy] = view.place(centre), step = relief.step_m / view.metresPerPx, shades = Array(12).fill("");
  rows.slice(1).forEach((row, r) => row.slice(1).forEach((southEast, c) => {
    const northWest = rows[r][c], x = cx + (c + 0.5 - rows.length / 2) * step, y = cy + (r + 0.5 - rows.length / 2) * step;
    if (northWest == null || southEast == null) return;
    const shade = Math.round((0.35 + 0.65 * Math.tanh((northWest - southEast) / relief.step_m)) * (shades.length - 1));
    if (shade > 0) shades[shade] += `M${x.toFixed(1)} ${y.toFixed(1)}h${step.toFixed(2)}v${step.toFixed(2)}h-${step.toFixed(2)}z`;
  }));
  return svg("g", {class: "relief", filter: "url(#soften)"}, svg("filter", {id: "soften"}, svg("feGaussianBlur", {stdDeviation: step / 2})),
    shades.map((d, i) => d && svg("path", {d, "fill-opacity": 0.04 * i})));
}

function nameZones(view, map) {
  return (map.zones ?? []).filter(z => z.keep_out).flatMap(zone => {
    const shown = zone.rings.flat().map(view.place).filter(view.shows), box = bounds(shown);
    const heights = zone.floor_m > 0 ? `, above ${amount(zone.floor_m, "m")}` : "";
    return shown.length ? label(view, [box.x, box.y + box.height / 2], clipped(zone.name) + heights, {className: "zone-name", below: true}) : [];
  });
}

// drawMap draws the zones and the track, then the scene's lines, and its pins with their labels.
// The view holds all of those but optional pins and, if it is close, the track.
function drawMap(element, map, {track, lines = [], pins, heightM, close, leastRoomM}) {
  const width = Math.max(element.clientWidth, 200), height = Math.max(element.clientHeight, 200);
  const wanted = [...pins.filter(pin => !pin.optional).map(pin => pin.at), ...close ? [] : track, ...lines.flatMap(l => l.points)];
  if (!wanted.length) {
    element.replaceChildren(svg("text", {x: "50%", y: "50%", "text-anchor": "middle"}, "No position to show"));
    return;
  }
  const view = frame(wanted, map.zones ?? [], width, height, leastRoomM), [grid, scale] = drawGrid(view, view.place(wanted[0]));
  const shown = pins.map(pin => ({...pin, at: view.place(pin.at)})).filter(pin => view.shows(pin.at));
  view.taken.push(...shown.map(({at: [x, y]}) => [x - 14, y - 14, x + 14, y + 14]));
  for (const {points} of lines) view.taken.push(...boxesAlong(points.map(view.place)));
  const labels = shown.map(pin => pin.text && label(view, pin.at, pin.text));
  element.replaceChildren(svg("g", {},
    drawRelief(view, map), grid, drawZones(view, map, heightM),
    [{className: "track", points: track}, ...lines].map(l => svg("path", {class: l.className, d: line(l.points.map(view.place))})),
    shown.map(pin => svg("g", {transform: moved(pin.at)}, pin.mark)), labels, nameZones(view, map), scale));
}
