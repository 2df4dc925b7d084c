// A map's view: what it holds, where a position falls in it, and where there is room for a label.
"use strict";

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

// frame returns a camera fitted to what must show, and to each outline that is not much larger than that.
function frame(wanted, outlines, width, height, leastRoomM) {
  const project = projection(wanted[0]), marginPx = Math.min(55, height / 6);
  let points = wanted.map(project), box = bounds(points);
  const spanM = Math.max(box.width, box.height), roomM = Math.max(leastRoomM, 3 * spanM), leastM = Math.max(leastRoomM / 4, 1.3 * spanM);
  for (const outline of outlines) {
    const wider = points.concat(outline.map(project)), widerBox = bounds(wider);
    if (Math.max(widerBox.width, widerBox.height) <= roomM) [points, box] = [wider, widerBox];
  }
  const metresPerPx = Math.max(box.width / (width - 2 * marginPx), box.height / (height - 2 * marginPx), leastM / (Math.min(width, height) - marginPx));
  return {origin: wanted[0], x: box.x, y: box.y, metresPerPx};
}

// viewThrough returns what a camera sees. A camera has its centre in metres from its origin, and its scale.
function viewThrough(camera, width, height) {
  const {origin, metresPerPx} = camera, project = projection(origin);
  const place = point => (([x, y]) => [width / 2 + (x - camera.x) / metresPerPx, height / 2 - (y - camera.y) / metresPerPx])(project(point));
  // locate undoes place by refining a guess, which settles to a centimetre in a few rounds.
  const locate = ([x, y]) => {
    let point = origin;
    for (let round = 0; round < 5; round++) {
      const [guessX, guessY] = place(point);
      point = shifted(point, (x - guessX) * metresPerPx, (guessY - y) * metresPerPx);
    }
    return point;
  };
  return {width, height, metresPerPx, place, locate, taken: [], shows: ([x, y]) => x > 0 && x < width && y > 0 && y < height};
}

function shifted([lon, lat], eastM, northM) {
  const metresPerDegree = 111200;
  return [lon + eastM / metresPerDegree / Math.cos(lat * Math.PI / 180), lat + northM / metresPerDegree];
}

// nearestOn returns the point of some rings that is nearest to the origin of their plane.
function nearestOn(rings) {
  return leastBy(rings.flatMap(ring => ring.map(([x0, y0], i) => {
    const [x1, y1] = ring.at(i - 1), share = clamp((x0 * (x0 - x1) + y0 * (y0 - y1)) / apart([x0, y0], [x1, y1]) ** 2 || 0, 0, 1);
    return [x0 + share * (x1 - x0), y0 + share * (y1 - y0)];
  })), point => Math.hypot(...point));
}

// label puts text beside a point, where it covers nothing, or else leaves it out.
function label(view, [x, y], text, {className = "", below, centred, gap = 22, avoid = []} = {}) {
  const width = 10.4 * text.length, middle = Math.max(4, Math.min(x - width / 2, view.width - width - 4));
  const spots = [[x + gap, y - 10], [middle, y - gap - 20], [x - gap - width, y - 10], [middle, y + gap]];
  for (const [left, top] of centred ? [[middle, y - 10]] : below ? [[middle, y + 4], ...spots] : spots) {
    const box = [left, top, left + width, top + 20];
    const covers = other => box[0] < other[2] && other[0] < box[2] && box[1] < other[3] && other[1] < box[3];
    if (view.shows(box) && view.shows(box.slice(2)) && !view.taken.some(covers) && !avoid.some(covers)) {
      view.taken.push(box);
      const [anchor, at] = left > x ? ["start", left] : box[2] < x ? ["end", box[2]] : ["middle", left + width / 2];
      return svg("text", {x: at, y: top + 16, class: className, "text-anchor": anchor}, text);
    }
  }
  return null;
}

// insistOn labels a point whatever that covers.
function insistOn(view, at, text, gap) {
  const element = label({...view, taken: []}, at, text, {gap});
  return element ?? svg("text", {x: view.width / 2, y: clamp(at[1] + gap + 16, 20, view.height - 6), "text-anchor": "middle"}, text);
}

// dotsAlong returns points on a line, about 15 px apart unless the map is zoomed far in.
const dotsAlong = points => points.slice(1).flatMap(([x1, y1], i) => {
  const [x0, y0] = points[i], count = Math.min(Math.ceil(Math.hypot(x1 - x0, y1 - y0) / 15), 100);
  return Array.from({length: count}, (_, n) => [x0 + (x1 - x0) * n / count, y0 + (y1 - y0) * n / count]);
});

// labelNear labels the first of the points that has room, starting from their middle.
function labelNear(view, points, text, options) {
  const {x, y} = bounds(points), away = p => Math.hypot(p[0] - x, p[1] - y);
  for (const at of points.sort((a, b) => away(a) - away(b))) {
    const element = label(view, at, text, options);
    if (element) return element;
  }
  return null;
}

// encloses goes by the even-odd rule, as the drawing does.
function encloses(rings, [x, y]) {
  const crosses = ([x0, y0], [x1, y1]) => y0 > y !== y1 > y && x < x0 + (x1 - x0) * (y - y0) / (y1 - y0);
  return rings.reduce((count, ring) => count + ring.filter((p, i) => crosses(p, ring.at(i - 1))).length, 0) % 2 === 1;
}
