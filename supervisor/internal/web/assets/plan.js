// The page on a plan: its verdict, and each finding at its place.
"use strict";

const findings = flight.findings ?? [], shown = findings.filter(f => f.verdict !== "pass" || f.brief);
const passes = findings.filter(f => !shown.includes(f)), placed = shown.filter(f => f.at);
const outOfReach = (flight.out_of_reach ?? []).map(points => ({className: "out-of-reach", points}));
const hasEndurance = known("left_s").length > 0;

const findingRow = f => html("tr", "",
  html("td", "fit", html("span", `badge ${f.verdict}`, f.verdict.toUpperCase())),
  html("td", "", html("b", "", `${f.at && shown.includes(f) ? `${placed.indexOf(f) + 1} · ` : ""}${sentence(f.check)}: `), f.text, f.fix && html("p", "fix", `Fix: ${f.fix}`)));

function draw() {
  const track = flight.track ?? [];
  const moments = placed.map((f, i) => ({t: f.t, number: i + 1, about: `${i + 1} · ${sentence(f.check)}`})).filter(m => m.t != null);
  const pins = sitePins();
  pins.push(...placed.map((f, i) => ({at: f.at, mark: marks.decision(i + 1), text: f.check, about: f.text, numbered: true, optional: f.t == null})));
  const energy = hasEndurance ? energyCurves : [curve("used_s", "curve", "Used")];
  drawPlot(byId("energy"), "s", energy, "Energy could not be judged", moments);
  drawPlot(byId("fence"), "m", fenceCurves, "No fence to judge by", moments);
  drawSideView("No plan was walked", moments);
  drawMap(byId("map"), flight.map, {track, lines: outOfReach, pins, leastRoomM: 200});
}

byId("banner").className = findings.some(f => f.verdict === "fail") ? "no-go" : "go";
byId("headline").append(flight.headline);
byId("reason").append(flight.name);
document.title = `${flight.headline}: ${flight.name}`;
byId("aircraft").append(flight.about);
byId("findings").append(...shown.map(findingRow));
byId("passed").append(`${passes.length} more passed`);
byId("passes").append(...passes.map(findingRow));
byId("legend").append(...legend([
  [marks.line("track"), "Plan"], outOfReach.length > 0 && [marks.line("out-of-reach"), "No site in reach"], placed.length > 0 && [marks.decision(1), "Finding"],
  ...siteLegend(sites), ...zoneLegend(flight.map), reliefLegend(flight.map),
]));
draw();
addEventListener("resize", draw);
