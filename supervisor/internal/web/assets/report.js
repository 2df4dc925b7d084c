// The flight report: draws the data that the file carries.
"use strict";

const events = flight.events ?? [];
const decisions = events.filter(e => e.kind === "action" && e.action !== "continue");
const choices = flight.choices ?? [];
// The last diversion or forced landing is the one that decided where the flight ended.
const emergency = decisions.findLast(e => ["divert", "land"].includes(e.action) && choicesOf(e)[0]?.from);
const lastRoute = choices.at(-1)?.route;
for (const site of sites) site.in_use = site.name === lastRoute?.site && site.role === lastRoute.role;
const units = {m: "m", s: "s", mps: "m/s", pct: "%", v: "V", w: "W"};
const valueNames = {
  fence_at_rest_m: "Fence, at rest", hover_left_s: "Hover left, at worst", hover_likely_s: "Hover left, likely", hover_w: "Hover power",
  return_hover_s: "Return, as hover", diversion_hover_s: "Diversion, as hover", battery_v: "Voltage", height_agl_m: "Above the ground", lat: "Latitude", lon: "Longitude",
};

// choicesOf returns the courses that a decision took up. Its own time and theirs may differ by rounding.
function choicesOf(decision) {
  const slackS = 0.05, next = decisions[decisions.indexOf(decision) + 1];
  return choices.filter(c => c.action === decision.action && c.t > decision.t - slackS && !(c.t > next?.t - slackS));
}

function describeChoice({t, route, landing}) {
  const place = ([lon, lat]) => `${lat.toFixed(5)},${lon.toFixed(5)}`;
  let text = "No legal route";
  if (route) text = `${route.finishes ? "The rest of the mission, to" : "To"} ${route.site}, ${clock(route.flight_s)} to land`;
  if (landing) text = `Straight down${landing.position ? ` at ${place(landing.position)}` : ""}${landing.over ? `, in no-land area ${landing.over}` : ""}`;
  if (landing?.points) text = `To open ground at ${place(landing.position)}, ${clock(landing.flight_s)} to land`;
  return html("p", "", `${clock(t)} · ${text}`);
}

// positionOf returns where an event happened: its own position, or that of the nearest sample.
function positionOf(event) {
  return event.values?.lat == null ? leastBy(samples.filter(s => s.at), s => Math.abs(s.t - event.t))?.at : [event.values.lon, event.values.lat];
}

function offerKML(link) {
  const placed = events.map(e => ({name: `${clock(e.t)} ${e.kind === "action" ? e.action.toUpperCase() : e.kind}`, text: e.text, at: positionOf(e)}));
  link.download = `${flight.name.replace(/\.\w+$/, "")}.kml`;
  link.href = URL.createObjectURL(new Blob([writeKML(flight.name, flight.track ?? [], stretches, placed)], {type: "application/vnd.google-earth.kml+xml"}));
}

function valueFigure([key, value]) {
  const [, name, suffix] = key.match(/^(.+?)(?:_(m|s|mps|pct|v|w))?$/);
  return figure(valueNames[key] ?? sentence(name), suffix ? `${value.toFixed(1)} ${units[suffix]}` : String(value));
}

// drawEmergency draws the ground around the last emergency, which is too small to see on the map of a long flight.
function drawEmergency() {
  const number = decisions.indexOf(emergency) + 1, taken = choicesOf(emergency), {from, route, within_reach: reach} = taken[0];
  const toRefuge = taken.findLast(c => c.landing?.points), touchdown = (toRefuge ?? taken.at(-1)).landing?.position;
  const pins = sitePins().map((pin, i) => ({...pin, optional: sites[i].name !== route?.site}));
  pins.push({at: from, mark: marks.decision(number)});
  if (touchdown) pins.push({at: touchdown, mark: marks.touchdown(), text: toRefuge ? "open ground" : "straight down"});
  const lines = toRefuge ? wayLines("forced", [toRefuge.from, ...toRefuge.landing.points]) : route ? wayLines("route", [from, ...route.points]) : [];
  byId("emergency-card").hidden = false;
  byId("emergency-name").replaceChildren(emergency.action === "land" ? "The forced landing " : "The diversion ", html("span", "", `at decision ${number}`));
  byId("emergency-legend").replaceChildren(...legend([
    [marks.line("track"), "Track"], route && [marks.line("route"), "Diversion"], toRefuge && [marks.line("forced"), "Way to open ground"],
    touchdown && [marks.touchdown(), "Chosen point"], ...zoneLegend(flight.map), reachLegend(reach),
  ]));
  const scene = {track: flight.track ?? [], lines, pins, reach, samples, describe: describeSample, close: true};
  // The way to open ground is often too short to see on a map that holds all the reach.
  byId("close-up").parentElement.hidden = !toRefuge;
  drawMap(byId("emergency"), flight.map, {...scene, leastRoomM: 3000});
  if (toRefuge) drawMap(byId("close-up"), flight.map, {...scene, leastRoomM: 600});
}

function draw() {
  const track = flight.track ?? [], moments = decisions.map((e, i) => ({t: e.t, number: i + 1, about: `${i + 1} · ${e.action.toUpperCase()}`}));
  const pins = sitePins();
  if (track.length) pins.push({at: track.at(-1), mark: marks.aircraft(null)});
  pins.push(...decisions.map((e, i) => ({
    at: positionOf(e), mark: marks.decision(i + 1), text: e.action.toUpperCase(), about: `${clock(e.t)} · ${e.text}`, numbered: true,
  })).filter(pin => pin.at));
  drawPlot(byId("energy"), "s", energyCurves, "Energy could not be judged", moments);
  drawPlot(byId("fence"), "m", fenceCurves, "No fence to judge by", moments);
  drawSideView("No flight in this log", moments);
  drawMap(byId("map"), flight.map, {track, pins, samples, describe: describeSample, leastRoomM: 200});
  if (emergency) drawEmergency();
}

byId("headline").append(flight.headline);
document.title = `Flight report: ${flight.name}`;
byId("reason").append(document.title);
byId("aircraft").append(flight.about);
byId("warnings").append(...(flight.warnings ?? []).map(text => html("li", "", text)));
byId("figures").append(
  figure("Time in the air", clock(flight.flown_s)), figure("Farthest from home", distance(flight.farthest_m)),
  figure("Greatest height", amount(extreme(Math.max, "height_m"), "m")), figure("Nearest to the fence", amount(extreme(Math.min, "fence_m"), "m")),
  figure("Least energy margin", amount(extreme(Math.min, "margin_s"), "s")));
byId("legend").append(...legend([
  [marks.line("track"), "Track"], [marks.aircraft(null), "Last position"], [marks.decision(1), "Decision"],
  ...siteLegend(sites), ...zoneLegend(flight.map), reliefLegend(flight.map),
]));
byId("decisions").append(...decisions.map((e, i) => html("tr", "",
  html("td", "fit", html("span", "badge", `${i + 1} · ${clock(e.t)}`)),
  html("td", "", html("b", "", e.text), choicesOf(e).map(describeChoice), html("dl", "values", Object.entries(e.values ?? {}).map(valueFigure))))));
if (!decisions.length) byId("decisions").append(html("tr", "", html("td", "", "None.")));
byId("events").append(...events.map(e => eventRow(e, clock(e.t))));
offerKML(byId("kml"));
byId("all").open = events.length <= 40;
draw();
addEventListener("resize", draw);
