// The symbols on the maps and the plots, and their legends.
"use strict";

const isBase = site => ["home", "base", "destination"].includes(site.role);
const reaches = {reachable: ["✓", "in reach"], marginal: ["!", "marginal"], too_far: ["✕", "too far"], no_route: ["✕", "no route"], unknown: ["?", "not judged"]};
const glyph = (text, onDark) => svg("text", {y: 5.5, "text-anchor": "middle", class: onDark ? "on-dark" : "", "stroke-opacity": 0}, text);

const marks = {
  aircraft: course => course == null ? svg("circle", {class: "aircraft", r: 11})
    : svg("path", {class: "aircraft", d: "M0-19L14 15 0 8-14 15z", transform: `rotate(${course})`}),
  stop: () => svg("path", {class: "stop", d: "M-6-6h12v12h-12z"}),
  site: (site, text = reaches[site.reach][0]) => svg("g", {}, site.in_use && svg("circle", {class: "in-use", r: 25}),
    isBase(site) ? svg("path", {class: `site base ${site.reach}`, d: "M0-19L16-6V14H-16V-6z"}) : svg("circle", {class: `site ${site.reach}`, r: 14}),
    glyph(text, site.reach === "reachable")),
  inUse: () => svg("circle", {class: "in-use", r: 15}),
  touchdown: () => svg("g", {class: "touchdown"}, svg("circle", {r: 13}), svg("path", {d: "M-18 0H-6M6 0H18M0-18V-6M0 6V18"})),
  decision: (number, width = 26) => svg("g", {}, svg("rect", {class: "decision", x: -width / 2, y: -13, width, height: 26, rx: 5}), glyph(String(number), true)),
  line: className => svg("path", {class: className, d: "M-17 0H17"}),
  area: className => svg("rect", {class: className, x: -16, y: -10, width: 32, height: 20}),
};

const legend = entries => entries.filter(Boolean).map(([mark, text]) => html("span", "", svg("svg", {viewBox: "-21 -18 42 36"}, mark), text));
const zoneLegend = map => [
  map.zones?.some(z => !z.keep_out) && [marks.line("keep-in"), "Fence"],
  map.zones?.some(z => z.keep_out) && [marks.area("keep-out"), map.omitted ? `Keep out (${map.omitted} farther ones not drawn)` : "Keep out"],
  map.no_land && [marks.area("no-land"), map.no_land_omitted ? `No landing (${map.no_land_omitted} farther ones not drawn)` : "No landing"],
];
const siteLegend = sites => [
  sites.some(isBase) && [marks.site({role: "base", reach: "unknown"}, ""), "Base"],
  !sites.every(isBase) && [marks.site({reach: "unknown"}, ""), "Other site"],
  sites.some(site => site.in_use) && [marks.inUse(), "In use"],
];

const reliefLegend = ({relief}) => relief && [marks.line("contour"), `Contours every ${amount(survey(relief).intervalM, "m")}`];

// reachLegend gives the distances too, since the edge is often beyond the map.
function reachLegend(reach) {
  if (!reach) return null;
  const [least, most] = [Math.min, Math.max].map(pick => distance(pick(...reach.distances_m)));
  return [marks.area("within-reach"), `Ground in reach: ${least === most ? most : `${least} to ${most}`}`];
}

const markerPx = 28;

// spreadOut moves each pin to the nearest place that those before it have left free, since decisions often come seconds apart.
function spreadOut(pins, view) {
  const steps = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6].map(n => n * markerPx), half = markerPx / 2;
  const offsets = steps.flatMap(dy => steps.map(dx => [dx, dy])).sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  pins.forEach((pin, i) => {
    const before = pins.slice(0, i), hides = ([x, y]) => before.some(({at}) => Math.abs(at[0] - x) < markerPx - 1 && Math.abs(at[1] - y) < markerPx - 1);
    const isFree = ([x, y]) => view.shows([x - half, y - half]) && view.shows([x + half, y + half]) && !hides([x, y]);
    pin.at = offsets.map(([dx, dy]) => [pin.at[0] + dx, pin.at[1] + dy]).find(isFree) ?? pin.at;
  });
}
