// The flight report: draws the data that the file carries.
"use strict";

const flight = JSON.parse(byId("flight").textContent), samples = flight.samples ?? [], events = flight.events ?? [];
const decisions = events.filter(e => e.kind === "action" && e.action !== "continue");
const units = {m: "m", s: "s", mps: "m/s", pct: "%", v: "V", w: "W"};
const valueNames = {
  fence_at_rest_m: "Fence, at rest", hover_left_s: "Hover left, at worst", hover_likely_s: "Hover left, likely", hover_w: "Hover power",
  return_hover_s: "Return, as hover", diversion_hover_s: "Diversion, as hover", battery_v: "Voltage", lat: "Latitude", lon: "Longitude",
};

const known = key => samples.map(s => s[key]).filter(x => x != null);
const extreme = (pick, key) => known(key).length ? pick(...known(key)) : null;

function valueFigure([key, value]) {
  const [, name, suffix] = key.match(/^(.+?)(?:_(m|s|mps|pct|v|w))?$/);
  return figure(valueNames[key] ?? sentence(name), suffix ? `${value.toFixed(1)} ${units[suffix]}` : String(value));
}

// drawPlot draws each curve against time, and breaks it where its value was unknown.
function drawPlot(element, unit, curves, whyEmpty) {
  const width = Math.max(element.clientWidth, 200), height = Math.max(element.clientHeight, 100), left = 68, right = 22, top = 28, bottom = 24;
  const own = known(curves[0].key);
  if (!own.length) {
    element.replaceChildren(svg("text", {x: "50%", y: "50%", class: "minor", "text-anchor": "middle"}, whyEmpty));
    return;
  }
  // A limit may run far above the curve that it limits, and is then cut off.
  const most = Math.max(1, ...own), least = Math.min(0, ...own);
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
    const d = samples.map((s, i) => s[key] == null ? "" : `${samples[i - 1]?.[key] == null ? "M" : "L"}${x(s.t).toFixed(1)} ${y(s[key]).toFixed(1)}`);
    parts.push(svg("path", {class: className, d: d.join("")}));
  }
  decisions.forEach((e, i) => parts.push(
    svg("path", {class: "moment", d: `M${x(e.t)} ${top}V${height - bottom}`}), svg("g", {transform: moved([x(e.t), 14])}, marks.decision(i + 1))));
  element.replaceChildren(...parts);
}

function draw() {
  const track = flight.track ?? [];
  const pins = (flight.sites ?? []).map((site, i) => ({at: site.position, mark: marks.site("unknown", i ? "L" : "H"), text: clipped(site.name), optional: i > 0}));
  if (track.length) pins.push({at: track.at(-1), mark: marks.aircraft(null)});
  decisions.forEach((e, i) => e.values?.lat != null && pins.push({at: [e.values.lon, e.values.lat], mark: marks.decision(i + 1), text: e.action.toUpperCase()}));
  drawPlot(byId("energy"), "s", [{key: "left_s", className: "curve"}, {key: "needed_s", className: "limit"}], "Energy could not be judged");
  drawPlot(byId("fence"), "m", [{key: "fence_m", className: "curve"}, {key: "buffer_m", className: "limit"}], "No fence to judge by");
  drawPlot(byId("height"), "m", [{key: "height_m", className: "curve"}], "No flight in this log");
  drawMap(byId("map"), flight.map, {track, pins, leastRoomM: 200});
}

for (const s of samples) {
  s.buffer_m = s.fence_m == null ? null : flight.buffer_m;
  s.margin_s = s.left_s == null || s.needed_s == null ? null : s.left_s - s.needed_s;
}
byId("headline").append(flight.headline);
byId("reason").append(document.title = `Flight report: ${flight.name}`);
byId("aircraft").append(flight.about);
byId("warnings").append(...(flight.warnings ?? []).map(text => html("li", "", text)));
byId("figures").append(
  figure("Time in the air", clock(flight.flown_s)), figure("Farthest from home", distance(flight.farthest_m)),
  figure("Greatest height", amount(extreme(Math.max, "height_m"), "m")), figure("Nearest to the fence", amount(extreme(Math.min, "fence_m"), "m")),
  figure("Least energy margin", amount(extreme(Math.min, "margin_s"), "s")));
byId("legend").append(...legend([[marks.line("track"), "Track"], [marks.aircraft(null), "Last position"], [marks.decision(1), "Decision"], ...zoneLegend(flight.map)]));
byId("energy-legend").append(...legend([[marks.line("curve"), "Left, at worst"], [marks.line("limit"), "Needed to return, with reserve"]]));
byId("fence-legend").append(...legend([[marks.line("curve"), "Distance"], [marks.line("limit"), "Buffer"]]));
byId("decisions").append(...decisions.map((e, i) => html("tr", "",
  html("td", "fit", html("span", "badge", `${i + 1} · ${clock(e.t)}`)),
  html("td", "", html("b", "", e.text), html("dl", "values", Object.entries(e.values ?? {}).map(valueFigure))))));
if (!decisions.length) byId("decisions").append(html("tr", "", html("td", "", "The supervisor found no reason to act.")));
byId("events").append(...events.map(e => eventRow(e, clock(e.t))));
byId("all").open = events.length <= 40;
draw();
addEventListener("resize", draw);
