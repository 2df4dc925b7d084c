// The data and the charts that a flight's report and a plan's page share.
"use strict";

const flight = JSON.parse(byId("flight").textContent), samples = flight.samples ?? [];
for (const s of samples) {
  s.buffer_m = s.fence_m == null ? null : flight.buffer_m;
  s.margin_s = s.left_s == null || s.needed_s == null ? null : s.left_s - s.needed_s;
}

const known = key => samples.map(s => s[key]).filter(x => x != null);
const extreme = (pick, key) => known(key).length ? pick(...known(key)) : null;

const sites = flight.sites ?? [], roleLetters = {home: "H", base: "B", destination: "D"};
const sitePins = () => sites.map(site => ({
  at: site.position, mark: marks.site(site, roleLetters[site.role] ?? "L"), text: clipped(site.name), ringed: site.in_use,
  optional: !site.in_use && !["home", "destination"].includes(site.role),
}));

// stretches are the samples of each spell in the air.
const stretches = runs(samples.flatMap(s => s.ends ? [s, null] : [s]));

const readings = [["height_m", "Height", "m"], ["fence_m", "To the fence", "m"], ["left_s", "Energy left", "s"], ["needed_s", "Energy needed", "s"]];
const describeSample = (s, keys = readings) => [`At ${clock(s.t)}`, ...keys.filter(([key]) => s[key] != null).map(([key, name, unit]) => `${name}: ${amount(s[key], unit)}`)];

// All the plots show the same period, and are redrawn together.
const wholePeriod = {startS: samples[0]?.t, spanS: Math.max(samples.at(-1)?.t - samples[0]?.t, 1)}, redraws = new Map();
let period = wholePeriod;

function showPeriod(startS, spanS) {
  period = spanS >= wholePeriod.spanS ? wholePeriod : {spanS, startS: clamp(startS, wholePeriod.startS, wholePeriod.startS + wholePeriod.spanS - spanS)};
}

function plotHelm({left, right, timeAt}) {
  const leastSpanS = 5, {startS, spanS} = period;
  return {
    isMoved: period !== wholePeriod,
    reset: () => showPeriod(wholePeriod.startS, wholePeriod.spanS),
    pan: dx => showPeriod(startS - dx / (right - left) * spanS, spanS),
    zoom(factor, [x]) {
      const nextS = Math.max(spanS / factor, leastSpanS);
      showPeriod(timeAt(x) - (timeAt(x) - startS) * nextS / spanS, nextS);
    },
    redraw() {
      for (const redraw of redraws.values()) redraw();
    },
  };
}

// axesFor scales a plot to its first curve. A limit may run far above the curve that it limits, and is then cut off.
function axesFor(element, curves) {
  const left = 68, right = Math.max(element.clientWidth, 200) - 22, top = 36, bottom = Math.max(element.clientHeight, 100) - 24, {startS, spanS} = period;
  const all = curves.flatMap(c => known(c.key)), most = Math.max(1, ...known(curves[0].key)), least = Math.min(0, ...all);
  const greatest = Math.min(2 * most, Math.max(...all, most));
  const step = roundStep((greatest - least) / 4), low = Math.floor(least / step) * step, high = Math.ceil(greatest / step) * step;
  return {
    left, right, top, bottom, step, low, high,
    x: t => left + (t - startS) / spanS * (right - left), timeAt: x => startS + (x - left) / (right - left) * spanS,
    y: v => top + (high - Math.min(v, high)) / (high - low) * (bottom - top),
  };
}

function drawAxes({left, right, bottom, step, low, high, x, y}, unit) {
  const {startS, spanS} = period, parts = [], tick = (atX, atY, anchor, text) => svg("text", {x: atX, y: atY, class: "minor", "text-anchor": anchor}, text);
  for (let v = low; v <= high + step / 2; v += step) {
    parts.push(svg("path", {class: "grid", d: `M${left} ${y(v)}H${right}`}), tick(left - 8, y(v) + 5, "end", `${+v.toFixed(1)} ${unit}`));
  }
  const everyS = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800].find(s => spanS / s <= (right - left) / 65) ?? 3600 * roundStep(spanS / 3600 / 4);
  for (let t = Math.ceil(startS / everyS) * everyS; t <= startS + spanS; t += everyS) parts.push(tick(x(t), bottom + 20, "middle", clock(t)));
  return parts;
}

// drawMoments lines the numbered moments up side by side. If they do not all fit, neighbours share a marker.
function drawMoments({left, right, top, bottom, x}, moments) {
  const shown = moments.filter(m => x(m.t) >= left - 1 && x(m.t) <= right + 1).sort((a, b) => a.t - b.t), roomPx = right - markerPx;
  const stepPx = shown.length * markerPx > roomPx ? 2.5 * markerPx : markerPx, size = Math.ceil(shown.length / Math.floor(roomPx / stepPx));
  const groups = shown.flatMap((_, i) => i % size ? [] : [shown.slice(i, i + size)]);
  let lastX = -Infinity;
  return groups.flatMap((group, i) => {
    lastX = Math.min(Math.max(x(group[0].t), lastX + stepPx), right + 21 - (groups.length - i - 0.5) * stepPx);
    const name = group.length > 1 ? `${group[0].number}–${group.at(-1).number}` : group[0].number;
    return [
      ...group.map(m => svg("path", {class: "moment", d: `M${lastX} 26L${x(m.t)} ${top}V${bottom}`})),
      svg("g", {transform: moved([lastX, 14])}, marks.decision(name, stepPx - 2)),
    ];
  });
}

function readPlot({left, right, bottom, x, y, timeAt}, curves, unit, moments, [pointerX]) {
  if (pointerX < left || pointerX > right) return null;
  const nearPx = 6, t = timeAt(pointerX), stretch = stretches.find(s => pointerX > x(s[0].t) - nearPx && pointerX < x(s.at(-1).t) + nearPx);
  if (!stretch) return {at: [pointerX, bottom], lines: [`At ${clock(t)}`, "On the ground, or no data"]};
  const sample = leastBy(stretch, s => Math.abs(s.t - t)), value = sample[curves[0].key];
  return {at: [x(sample.t), value == null ? bottom : y(value)], lines: [
    ...describeSample(sample, curves.map(c => [c.key, c.name, unit])), ...moments.filter(m => Math.abs(x(m.t) - pointerX) < nearPx).slice(0, 3).map(m => m.about),
  ]};
}

// drawPlot draws each curve against time, and breaks it on the ground and where its value was unknown.
function drawPlot(element, unit, curves, whyEmpty, moments) {
  if (!known(curves[0].key).length) {
    element.replaceChildren(svg("text", {x: "50%", y: "50%", class: "minor", "text-anchor": "middle"}, whyEmpty));
    return;
  }
  const axes = axesFor(element, curves), {left, right, bottom, x, y} = axes, clip = `${element.id}-period`;
  const drawn = curves.toSorted((a, b) => (b.className === "ground") - (a.className === "ground")).flatMap(({key, className}) => {
    const points = stretches.flatMap(stretch => [...stretch.map(s => s[key] == null ? null : [x(s.t), y(s[key])]), null]);
    return className === "ground" ? drawGround(points, bottom + 4) : svg("path", {class: className, d: runs(points).map(line).join("")});
  });
  element.replaceChildren(...drawAxes(axes, unit), svg("clipPath", {id: clip}, svg("rect", {x: left - 2, width: right - left + 4, height: "100%"})),
    svg("g", {"clip-path": `url(#${clip})`}, drawn), ...drawMoments(axes, moments));
  byId(`${element.id}-legend`).replaceChildren(...legend(curves.map(({className, name}) => curves.length > 1 && [marks.line(className), name])));
  redraws.set(element, () => drawPlot(element, unit, curves, whyEmpty, moments));
  steer(element, {...plotHelm(axes), read: at => readPlot(axes, curves, unit, moments, at)});
}

const curve = (key, className, name) => ({key, className, name});
const energyCurves = [curve("left_s", "curve", "Left, at worst"), curve("needed_s", "limit", "Needed to return, with reserve")];
const fenceCurves = [curve("fence_m", "curve", "Distance"), curve("buffer_m", "limit", "Buffer")];

// drawSideView draws the height flown between the ground and the ceiling, where those are known.
function drawSideView(whyEmpty, moments) {
  const limits = [curve("ground_m", "ground", "Ground"), curve("ceiling_m", "limit", "Ceiling")].filter(({key}) => known(key).length);
  drawPlot(byId("height"), "m", [curve("height_m", "curve", "Aircraft"), ...limits], whyEmpty, moments);
}
