// The flight report: draws the data that the file carries.
"use strict";

const events = flight.events ?? [];
const decisions = events.filter(e => e.kind === "action" && e.action !== "continue");
const units = {m: "m", s: "s", mps: "m/s", pct: "%", v: "V", w: "W"};
const valueNames = {
  fence_at_rest_m: "Fence, at rest", hover_left_s: "Hover left, at worst", hover_likely_s: "Hover left, likely", hover_w: "Hover power",
  return_hover_s: "Return, as hover", diversion_hover_s: "Diversion, as hover", battery_v: "Voltage", lat: "Latitude", lon: "Longitude",
};

function valueFigure([key, value]) {
  const [, name, suffix] = key.match(/^(.+?)(?:_(m|s|mps|pct|v|w))?$/);
  return figure(valueNames[key] ?? sentence(name), suffix ? `${value.toFixed(1)} ${units[suffix]}` : String(value));
}

function draw() {
  const track = flight.track ?? [], moments = decisions.map((e, i) => ({t: e.t, number: i + 1}));
  const pins = (flight.sites ?? []).map((site, i) => ({at: site.position, mark: marks.site("unknown", i ? "L" : "H"), text: clipped(site.name), optional: i > 0}));
  if (track.length) pins.push({at: track.at(-1), mark: marks.aircraft(null)});
  decisions.forEach((e, i) => e.values?.lat != null && pins.push({at: [e.values.lon, e.values.lat], mark: marks.decision(i + 1), text: e.action.toUpperCase()}));
  drawPlot(byId("energy"), "s", [{key: "left_s", className: "curve"}, {key: "needed_s", className: "limit"}], "Energy could not be judged", moments);
  drawPlot(byId("fence"), "m", [{key: "fence_m", className: "curve"}, {key: "buffer_m", className: "limit"}], "No fence to judge by", moments);
  drawSideView("No flight in this log", moments);
  drawMap(byId("map"), flight.map, {track, pins, leastRoomM: 200});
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
