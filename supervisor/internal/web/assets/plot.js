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

// drawPlot draws each curve against time, and breaks it where its value was unknown.
function drawPlot(element, unit, curves, whyEmpty, moments) {
  const width = Math.max(element.clientWidth, 200), height = Math.max(element.clientHeight, 100), left = 68, right = 22, top = 28, bottom = 24;
  const own = known(curves[0].key);
  if (!own.length) {
    element.replaceChildren(svg("text", {x: "50%", y: "50%", class: "minor", "text-anchor": "middle"}, whyEmpty));
    return;
  }
  // A limit may run far above the curve that it limits, and is then cut off.
  const most = Math.max(1, ...own), least = Math.min(0, ...own, ...curves.slice(1).flatMap(c => known(c.key)));
  const greatest = Math.min(2 * most, Math.max(...curves.flatMap(c => known(c.key)), most));
  const step = roundStep((greatest - least) / 4), low = Math.floor(least / step) * step, high = Math.ceil(greatest / step) * step;
  const start = samples[0].t, span = Math.max(samples.at(-1).t - start, 1);
  const x = t => left + (t - start) / span * (width - left - right), y = v => top + (high - Math.min(v, high)) / (high - low) * (height - top - bottom);
  const parts = [], tick = (x, y, anchor, text) => svg("text", {x, y, class: "minor", "text-anchor": anchor}, text);
  for (let v = low; v <= high + step / 2; v += step) {
    parts.push(svg("path", {class: "grid", d: `M${left} ${y(v)}H${width - right}`}), tick(left - 8, y(v) + 5, "end", `${+v.toFixed(1)} ${unit}`));
  }
  const every = [5, 10, 30, 60, 120, 300, 600, 1800].find(s => span / s <= width / 80) ?? 3600 * roundStep(span / 3600 / 5);
  for (let t = Math.ceil(start / every) * every; t <= start + span; t += every) parts.push(tick(x(t), height - 4, "middle", clock(t)));
  for (const {key, className} of curves) {
    const points = samples.map(s => s[key] == null ? null : [x(s.t), y(s[key])]);
    if (className === "ground") parts.unshift(...drawGround(points, y(low) + 4));
    else parts.push(svg("path", {class: className, d: runs(points).map(line).join("")}));
  }
  const pins = moments.map(e => ({at: [x(e.t), 14], numbered: true}));
  spreadOut(pins, width);
  moments.forEach((e, i) => parts.push(
    svg("path", {class: "moment", d: `M${x(e.t)} ${top}V${height - bottom}`}), svg("g", {transform: moved(pins[i].at)}, marks.decision(e.number))));
  element.replaceChildren(...parts);
}

// drawSideView draws the height flown between the ground and the ceiling, where those are known.
function drawSideView(whyEmpty, moments) {
  const curves = [["height_m", "curve", "Aircraft"], ["ground_m", "ground", "Ground"], ["ceiling_m", "limit", "Ceiling"]].filter(([key], i) => !i || known(key).length);
  drawPlot(byId("height"), "m", curves.map(([key, className]) => ({key, className})), whyEmpty, moments);
  byId("height-legend").replaceChildren(...legend(curves.map(([, className, text]) => curves.length > 1 && [marks.line(className), text])));
}
