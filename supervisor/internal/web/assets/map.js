// The map: zones, no-land areas, the ground within reach, lines and pins.
"use strict";

// reachOutline returns the edge of the ground within reach.
function reachOutline({centre, distances_m}) {
  return distances_m.map((m, i) => {
    const bearing = 2 * Math.PI * i / distances_m.length;
    return shifted(centre, m * Math.sin(bearing), m * Math.cos(bearing));
  });
}

// wayLines draws a way on a white casing, so that it shows over the track.
const wayLines = (className, points) => [{className: "casing", points}, {className, points}];

function drawGrid(view, [originX, originY]) {
  const stepM = roundStep(70 * view.metresPerPx), step = stepM / view.metresPerPx;
  let d = "";
  for (let x = originX % step; x < view.width; x += step) d += `M${x} 0V${view.height}`;
  for (let y = originY % step; y < view.height; y += step) d += `M0 ${y}H${view.width}`;
  view.taken.push([0, view.height - 45, step + 20, view.height], [view.width - 55, 0, view.width, 35], [view.width - 56, view.height - 138, view.width, view.height]);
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
    (map.no_land ?? []).map(z => svg("path", {class: "no-land", d: outline(z)})),
    zones.map(z => svg("path", {class: z.keep_out ? `keep-out ${misses(z) ? "overhead" : ""}` : "keep-in", d: outline(z)})));
}

function nameZones(view, map) {
  return (map.zones ?? []).filter(z => z.keep_out).flatMap(zone => {
    const shown = zone.rings.flatMap(ring => dotsAlong([...ring, ring[0]].map(view.place))).filter(view.shows), box = bounds(shown);
    const heights = zone.floor_m > 0 ? `, above ${amount(zone.floor_m, "m")}` : "";
    const text = clipped(zone.name) + heights, options = {className: "zone-name", below: true};
    return shown.length ? label(view, [box.x, box.y + box.height / 2], text, options) ?? labelNear(view, shown, text, options) : [];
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

// keepOutsNear returns a point a little way into each keep-out that is near a position, for the view to hold.
function keepOutsNear(map, position) {
  const nearM = 250, depthM = 25, project = projection(position);
  return (map.zones ?? []).filter(z => z.keep_out && z.rings.length).flatMap(zone => {
    const [x, y] = nearestOn(zone.rings.map(ring => ring.map(project))), awayM = Math.hypot(x, y), stretch = 1 + depthM / Math.max(awayM, 1);
    return awayM < nearM ? [shifted(position, x * stretch, y * stretch)] : [];
  });
}

// fitCamera holds all but the optional pins, and the keep-outs near the aircraft. A close view leaves out the track,
// and tries to hold the reach. It returns null if there is nothing to hold.
function fitCamera(map, {track, lines = [], pins, reach, aircraft, close, leastRoomM}, width, height) {
  const wanted = [
    ...pins.filter(pin => !pin.optional).map(pin => pin.at), ...close ? [] : track, ...lines.flatMap(l => l.points), ...aircraft ? keepOutsNear(map, aircraft) : [],
  ];
  const fences = (map.zones ?? []).filter(z => !z.keep_out).map(z => z.rings.flat());
  return wanted.length ? frame(wanted, close && reach ? [reachOutline(reach), ...fences] : fences, width, height, leastRoomM) : null;
}

// The camera of each map that the user has moved. It stays put until they fit the view again.
const cameras = new WeakMap();

function mapHelm(element, camera, view) {
  const leastMPerPx = 0.05, mostMPerPx = 500;
  return {
    isMoved: cameras.has(element),
    reset: () => cameras.delete(element),
    pan: (dx, dy) => cameras.set(element, {...camera, x: camera.x - dx * camera.metresPerPx, y: camera.y + dy * camera.metresPerPx}),
    zoom(factor, [x, y]) {
      const metresPerPx = clamp(camera.metresPerPx / factor, leastMPerPx, mostMPerPx), lessM = camera.metresPerPx - metresPerPx;
      cameras.set(element, {...camera, metresPerPx, x: camera.x + (x - view.width / 2) * lessM, y: camera.y - (y - view.height / 2) * lessM});
    },
  };
}

// readMap says what is at a point: a pin or a sample of the track if one is near, the areas there, and the coordinates.
function readMap(view, map, {aircraft, samples = [], describe}, pins, pointer) {
  const nearPx = 18, nearest = list => [leastBy(list, item => apart(item.at, pointer))].find(item => item && apart(item.at, pointer) < nearPx);
  const pin = nearest(pins.filter(p => p.about ?? p.text)), onTrack = !pin && nearest(samples.filter(s => s.at).map(sample => ({sample, at: view.place(sample.at)})));
  const at = onTrack?.at ?? pin?.from ?? pointer, position = view.locate(at);
  const areas = (list, describeArea) => (list ?? []).filter(z => encloses(z.rings.map(ring => ring.map(view.place)), at)).map(describeArea);
  return {at, lines: [
    pin && (pin.about ?? pin.text), ...onTrack ? describe(onTrack.sample) : [],
    ...areas(map.zones, z => `${z.keep_out ? "Keep out" : "Inside"}: ${clipped(z.name)}${z.ceiling_m == null ? "" : `, up to ${amount(z.ceiling_m, "m")}`}`),
    ...areas(map.no_land, z => `No landing: ${clipped(z.name)}`),
    aircraft && `${distance(apart(at, view.place(aircraft)) * view.metresPerPx)} from the aircraft`, coordinatesOf(position),
  ]};
}

// labelPins names the site in use first, and always. Another pin's name may cover the track if it has no other place.
function labelPins(view, pins, onTrack) {
  return pins.filter(pin => pin.text).sort((a, b) => !a.ringed - !b.ringed).map(({at, text, ringed}) => {
    const gap = ringed ? 31 : 22;
    return label(view, at, text, {gap, avoid: onTrack}) ?? label(view, at, text, {gap}) ?? (ringed && insistOn(view, at, text, gap));
  });
}

// drawMap draws the zones and the track, then the scene's lines, and its pins with their labels.
// Marks are copied, since two maps may share a scene.
function drawMap(element, map, scene) {
  const {track, lines = [], pins, reach, heightM} = scene;
  const width = Math.max(element.clientWidth, 200), height = Math.max(element.clientHeight, 120);
  const camera = cameras.get(element) ?? fitCamera(map, scene, width, height);
  if (!camera) {
    element.replaceChildren(svg("text", {x: "50%", y: "50%", "text-anchor": "middle"}, "No position to show"));
    return;
  }
  const view = {id: element.id, ...viewThrough(camera, width, height)};
  const [grid, scale] = drawGrid(view, view.place(camera.origin));
  const shown = pins.map(pin => ({...pin, from: view.place(pin.at), at: view.place(pin.at)})).filter(pin => view.shows(pin.at));
  spreadOut(shown.filter(pin => pin.numbered), view);
  view.taken.push(...shown.map(({at: [x, y]}) => [x - 14, y - 14, x + 14, y + 14]));
  const boxesAlong = points => dotsAlong(points.map(view.place)).filter(view.shows).map(([x, y]) => [x - 1, y - 1, x + 1, y + 1]);
  view.taken.push(...lines.flatMap(l => boxesAlong(l.points)));
  const onTrack = boxesAlong(track), labels = labelPins(view, shown, onTrack);
  view.taken.push(...onTrack);
  element.replaceChildren(svg("g", {},
    drawRelief(view, map), grid, reach && svg("path", {class: "within-reach", d: `${line(reachOutline(reach).map(view.place))}z`}), drawZones(view, map, heightM),
    [{className: "track", points: track}, ...lines].map(l => svg("path", {class: l.className, d: line(l.points.map(view.place))})),
    shown.filter(pin => pin.numbered).map(pin => svg("path", {class: "leader", d: line([pin.from, pin.at])})),
    shown.map(pin => svg("g", {transform: moved(pin.at)}, pin.mark.cloneNode(true))), labels, nameZones(view, map), nameNoLand(view, map), nameSummit(view, map), scale));
  steer(element, {...mapHelm(element, camera, view), read: at => readMap(view, map, scene, shown, at), redraw: () => drawMap(element, map, scene)});
}
