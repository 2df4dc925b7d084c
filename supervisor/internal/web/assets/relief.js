// The terrain on a map: shaded slopes, contours and the highest point.
"use strict";

// contourIn returns the pieces of a contour in one cell, given its corners in order as [x, y, height].
function contourIn(corners, levelM) {
  const cuts = corners.flatMap(([x0, y0, m0], i) => {
    const [x1, y1, m1] = corners.at(i - 1), share = (levelM - m0) / (m1 - m0);
    return m0 < levelM === m1 < levelM ? [] : [`${(x0 + share * (x1 - x0)).toFixed(2)} ${(y0 + share * (y1 - y0)).toFixed(2)}`];
  });
  return cuts.map((cut, i) => `${i % 2 ? "L" : "M"}${cut}`).join("");
}

// survey works out a relief's shades and contours in cells from its centre, once, since the page redraws twice a second.
// A slope is shaded by how far it faces away from a light in the north-west.
function survey(relief) {
  if (relief.surveyed) return relief.surveyed;
  const rows = relief.heights_m, middle = (rows.length - 1) / 2, known = rows.flat().filter(m => m != null);
  const intervalM = roundStep(Math.max((Math.max(...known) - Math.min(...known)) / 10, 5)), shades = Array(12).fill(""), posts = [];
  let contours = "";
  const cells = rows.slice(1).flatMap((row, r) => row.slice(1).map((_, c) => [c, r]));
  for (const [c, r] of cells) {
    const corners = [[c, r], [c + 1, r], [c + 1, r + 1], [c, r + 1]].map(([x, y]) => [x - middle, y - middle, rows[y][x]]), heights = corners.map(corner => corner[2]);
    if (heights.includes(null)) continue;
    posts.push(corners[0]);
    shades[Math.round((0.2 + 0.8 * Math.max(Math.tanh((heights[0] - heights[2]) / relief.step_m), -0.25)) * (shades.length - 1))] += `M${c - middle} ${r - middle}h1v1h-1z`;
    // Heights are whole metres, so a contour half a metre lower meets no corner.
    for (let m = Math.ceil(Math.min(...heights) / intervalM) * intervalM; m <= Math.max(...heights); m += intervalM) contours += contourIn(corners, m - 0.5);
  }
  relief.surveyed = {intervalM, shades, contours, posts};
  return relief.surveyed;
}

function drawRelief(view, {relief, centre}) {
  if (!relief) return null;
  const {shades, contours} = survey(relief), soften = `${view.id}-soften`;
  return svg("g", {transform: `${moved(view.place(centre))} scale(${relief.step_m / view.metresPerPx})`},
    svg("filter", {id: soften}, svg("feGaussianBlur", {stdDeviation: 0.5})),
    svg("g", {class: "relief", filter: `url(#${soften})`}, shades.map((d, i) => d && svg("path", {d, "fill-opacity": 0.035 * i}))),
    svg("path", {class: "contour", d: contours}));
}

// nameSummit gives the height of the highest ground in view, without which a hill looks like a hollow.
function nameSummit(view, {relief, centre}) {
  if (!relief) return null;
  const [cx, cy] = view.place(centre), step = relief.step_m / view.metresPerPx, {posts, intervalM} = survey(relief);
  const shown = posts.map(([x, y, m]) => [cx + x * step, cy + y * step, m]).filter(view.shows), topM = Math.max(...shown.map(post => post[2]));
  if (shown.every(post => post[2] > topM - intervalM)) return null;
  const tops = shown.filter(post => post[2] === topM && post[0] > 50 && post[0] < view.width - 50);
  const name = centred => labelNear(view, tops, `▲ ${amount(topM, "m")}`, {className: "summit", centred});
  return name(true) ?? name(false); // the track may run over it
}
