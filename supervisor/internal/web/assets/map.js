// The map: zones, no-land areas, the ground within reach, lines and pins.
"use strict";

// reachOutline returns the edge of the ground within reach.
function reachOutline({centre: [lon, lat], distances_m}) {
  const metresPerDegree = 111200;
  return distances_m.map((m, i) => {
    const bearing = 2 * Math.PI * i / distances_m.length, degrees = m / metresPerDegree;
    return [lon + degrees * Math.sin(bearing) / Math.cos(lat * Math.PI / 180), lat + degrees * Math.cos(bearing)];
  });
}

// wayLines draws a way on a white casing, so that it shows over the track.
const wayLines = (className, points) => [{className: "casing", points}, {className, points}];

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
    svg("mask", {id: `${view.id}-group-${group}`}, svg("rect", {...whole, fill: "white"}),
      zones.filter(z => z.group === group).map(z => svg("path", {d: outline(z), "fill-rule": "evenodd"}))),
    svg("rect", {...whole, class: "outside", mask: `url(#${view.id}-group-${group})`}),
  ]);
  const misses = z => heightM != null && (z.floor_m > Math.max(heightM, 0) || (z.ceiling_m ?? Infinity) < heightM);
  const [cx, cy] = map.centre ? view.place(map.centre) : [0, 0];
  return svg("g", {"clip-path": `url(#${view.id}-extent)`},
    svg("clipPath", {id: `${view.id}-extent`}, svg("circle", {cx, cy, r: (map.reach_m ?? 0) / view.metresPerPx})),
    svg("pattern", {id: "hatch", width: 11, height: 11, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)"}, svg("path", {class: "hatch", d: "M5 0v11"})),
    svg("pattern", {id: "dots", width: 10, height: 10, patternUnits: "userSpaceOnUse"}, svg("path", {class: "tint", d: "M0 0h10v10h-10z"}), svg("circle", {class: "dot", cx: 5, cy: 5, r: 1.4})),
    shades,
    (map.no_land ?? []).map(z => svg("path", {class: "no-land", d: outline(z)}, svg("title", {}, z.name))),
    zones.map(z => svg("path", {class: z.keep_out ? `keep-out ${misses(z) ? "overhead" : ""}` : "keep-in", d: outline(z)}, svg("title", {}, z.name))));
}

function nameZones(view, map) {
  return (map.zones ?? []).filter(z => z.keep_out).flatMap(zone => {
    const shown = zone.rings.flat().map(view.place).filter(view.shows), box = bounds(shown);
    const heights = zone.floor_m > 0 ? `, above ${amount(zone.floor_m, "m")}` : "";
    return shown.length ? label(view, [box.x, box.y + box.height / 2], clipped(zone.name) + heights, {className: "zone-name", below: true}) : [];
  });
}

// nameNoLand writes each of the nearest areas' names on it or, if it is as narrow as a road, beside it.
function nameNoLand(view, map) {
  const mostNamed = 12, stepPx = 40, grid = [];
  for (let x = stepPx; x < view.width; x += stepPx) for (let y = stepPx; y < view.height; y += stepPx) grid.push([x, y]);
  const meetsView = box => Math.abs(box.x - view.width / 2) < (box.width + view.width) / 2 && Math.abs(box.y - view.height / 2) < (box.height + view.height) / 2;
  const areas = (map.no_land ?? []).map(area => [clipped(area.name), area.rings.map(ring => ring.map(view.place))]);
  return areas.filter(([, rings]) => meetsView(bounds(rings.flat()))).slice(0, mostNamed).map(([name, rings]) =>
    labelNear(view, grid.filter(p => encloses(rings, p)), name, {className: "no-land-name", centred: true}) ??
    labelNear(view, rings.flatMap(ring => dotsAlong([...ring, ring[0]])).filter(view.shows), name, {className: "no-land-name", below: true}));
}

// drawMap draws the zones and the track, then the scene's lines, and its pins with their labels.
// Marks are copied, since two maps may share a scene. The view holds all but the optional pins.
// A close view leaves out the track, and tries to hold the reach.
function drawMap(element, map, {track, lines = [], pins, reach, heightM, close, leastRoomM}) {
  const width = Math.max(element.clientWidth, 200), height = Math.max(element.clientHeight, 200);
  const wanted = [...pins.filter(pin => !pin.optional).map(pin => pin.at), ...close ? [] : track, ...lines.flatMap(l => l.points)];
  if (!wanted.length) {
    element.replaceChildren(svg("text", {x: "50%", y: "50%", "text-anchor": "middle"}, "No position to show"));
    return;
  }
  const fences = (map.zones ?? []).filter(z => !z.keep_out).map(z => z.rings.flat()), edge = reach && reachOutline(reach);
  const view = {id: element.id, ...frame(wanted, close && edge ? [edge, ...fences] : fences, width, height, leastRoomM)};
  const [grid, scale] = drawGrid(view, view.place(wanted[0]));
  const shown = pins.map(pin => ({...pin, at: view.place(pin.at)})).filter(pin => view.shows(pin.at));
  spreadOut(shown, width);
  view.taken.push(...shown.map(({at: [x, y]}) => [x - 14, y - 14, x + 14, y + 14]));
  const boxesAlong = points => dotsAlong(points.map(view.place)).filter(view.shows).map(([x, y]) => [x - 1, y - 1, x + 1, y + 1]);
  view.taken.push(...lines.flatMap(l => boxesAlong(l.points)));
  // A pin's name may cover the track if it has no other place. An area's name may not.
  const onTrack = boxesAlong(track), name = (pin, avoid) => label(view, pin.at, pin.text, {gap: pin.ringed ? 31 : 22, avoid});
  const labels = shown.map(pin => pin.text && (name(pin, onTrack) ?? name(pin, [])));
  view.taken.push(...onTrack);
  element.replaceChildren(svg("g", {},
    drawRelief(view, map), grid, edge && svg("path", {class: "within-reach", d: `${line(edge.map(view.place))}z`}), drawZones(view, map, heightM),
    [{className: "track", points: track}, ...lines].map(l => svg("path", {class: l.className, d: line(l.points.map(view.place))})),
    shown.map(pin => svg("g", {transform: moved(pin.at)}, pin.mark.cloneNode(true))), labels, nameZones(view, map), nameNoLand(view, map), nameSummit(view, map), scale));
}
