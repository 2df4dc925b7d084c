// The status page's route, seen from the side.
"use strict";

// The share of the route that is shown. Shares outlast the route, which changes as the aircraft flies.
let shownShare = {from: 0, span: 1};

function showShare(from, span) {
  shownShare = {from: clamp(from, 0, 1 - span), span};
}

function sideHelm(left, right) {
  const {from, span} = shownShare, leastSpan = 0.05;
  return {
    isMoved: span < 1,
    reset: () => showShare(0, 1),
    pan: dx => showShare(from - dx / (right - left) * span, span),
    zoom(factor, [x]) {
      const next = clamp(span / factor, leastSpan, 1);
      showShare(from + (x - left) / (right - left) * (span - next), next);
    },
  };
}

function describeClearance(side) {
  const clearances = side.filter(s => s.ground_m != null).map(s => s.height_m - s.ground_m);
  if (!clearances.length) return "over unknown ground";
  return `at least ${amount(Math.min(...clearances), "m")} above ${clearances.length < side.length ? "known" : "the"} ground`;
}

function drawRouteSide(element, side) {
  const right = Math.max(element.clientWidth, 200) - 8, height = Math.max(element.clientHeight, 100), left = 72, baseY = height - 26;
  const heights = side.flatMap(s => [s.ground_m, s.height_m, s.ceiling_m < s.height_m + 100 ? s.ceiling_m : null]).filter(m => m != null);
  const low = Math.min(...heights), high = Math.max(...heights, low + 20), end = side.at(-1), lengthM = Math.max(end.along_m, 1);
  const x = s => left + (s.along_m / lengthM - shownShare.from) / shownShare.span * (right - left), y = m => baseY - 8 - (m - low) / (high - low) * (baseY - 22);
  const place = (s, key) => s[key] == null ? null : [x(s), y(s[key])];
  const places = key => side.map(s => place(s, key)), curve = (className, points) => svg("path", {class: className, d: runs(points).map(line).join("")});
  const note = (atX, atY, text) => svg("text", {x: atX, y: atY, class: "minor", "text-anchor": "end"}, text);
  element.replaceChildren(svg("g", {},
    drawGround(places("ground_m"), baseY), curve("limit", places("ceiling_m")), curve("route", [...places("height_m"), place(end, "ground_m")]),
    [low, high].flatMap(m => [svg("path", {class: "grid", d: `M${left} ${y(m)}H${right}`}), note(left - 16, y(m) + 5, amount(m, "m"))]),
    svg("g", {transform: moved(place(side[0], "height_m"))}, marks.aircraft(null)),
    note(right, height - 5, `${distance(lengthM)}, ${describeClearance(side)}`)));
  const read = ([pointerX]) => {
    const s = leastBy(side, section => Math.abs(x(section) - pointerX));
    return {at: place(s, "height_m"), lines: [`${distance(s.along_m)} along`, `Route: ${amount(s.height_m, "m")}`, `Ground: ${amount(s.ground_m, "m")}`]};
  };
  steer(element, {...sideHelm(left, right), read, redraw: () => drawRouteSide(element, side)});
}
