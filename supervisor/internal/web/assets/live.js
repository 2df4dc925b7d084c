// The status page: asks for the state twice a second, and shows its age when none comes.
"use strict";

const pollMS = 500, patienceMS = 2000, staleS = 2.5, eventsShown = 14;
const signs = {idle: "–", normal: "✓", caution: "!", emergency: "!!", blind: "?"};
const guardWords = {ok: "✓ OK", degraded: "! POOR", failed: "✕ FAIL", unknown: "– NONE"};
const nodeWords = {running: "▶ running", success: "yes", failure: "no", idle: "not asked"};
const plumbing = /^((Reactive)?(Sequence|Fallback)|Parallel|ForceSuccess|KeepRunningUntilFailure)$/;

let state, map = {}, heardAt;

async function get(path) {
  const response = await fetch(path, {signal: AbortSignal.timeout(patienceMS)});
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.json();
}

async function poll() {
  try {
    state = await get("api/state");
    heardAt = Date.now(); // unlike performance.now, it counts the time that a tablet sleeps
    if (state.chart_id !== map.chart_id) map = await get("api/map");
  } catch {
    // The state's age says it.
  }
  setTimeout(poll, pollMS);
  show();
}

function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text; // a screen reader speaks each change
}

function show() {
  if (!state) return;
  const ageS = state.age_s + Math.abs(Date.now() - heardAt) / 1000, cutOff = ageS > staleS, craft = state.aircraft;
  const {level, headline, reason} = !cutOff ? state : {
    level: "blind", headline: state.age_s > staleS ? "The supervisor has stopped" : "No contact with the supervisor",
    reason: `Nothing new for ${clock(ageS)}. Its last word was “${state.headline}”.`,
  };
  byId("banner").className = level;
  document.title = `${headline} · flightwarden`;
  setText("sign", signs[level]);
  setText("headline", headline);
  setText("reason", reason);
  const stale = cutOff || !craft.fresh;
  const about = craft.autopilot && `${craft.autopilot}, system ${craft.system_id},\n${stale ? "was " : ""}${craft.armed ? "armed" : "disarmed"}, ${craft.mode} mode,\n`;
  setText("aircraft", `${about}authority: ${state.authority}`);
  document.body.classList.toggle("stale", stale);
  setText("stamp", craft.position_age_s == null ? "NO DATA" : `STALE: ${clock(craft.position_age_s + ageS)} old`);
  // Without this, a map that lacks its zones looks like open sky.
  const unmapped = state.chart_id === map.chart_id ? [] : ["The map's zones have not loaded yet"];
  byId("warnings").replaceChildren(...[...unmapped, ...state.warnings ?? []].slice(0, 5).map(text => html("li", "", text)));

  showFigures(cutOff);
  showTables(cutOff, ageS);
  showTree();
  showMap();
  showSideView(state.route);
}

function showSideView(route) {
  const side = route?.side;
  if ((byId("side-card").hidden = !side)) return;
  setText("side-name", wayName(route));
  const element = byId("side-view"), width = Math.max(element.clientWidth, 200), height = Math.max(element.clientHeight, 100), left = 72, baseY = height - 26;
  const heights = side.flatMap(s => [s.ground_m, s.height_m, s.ceiling_m < s.height_m + 100 ? s.ceiling_m : null]).filter(m => m != null);
  const low = Math.min(...heights), high = Math.max(...heights, low + 20), end = side.at(-1), lengthM = Math.max(end.along_m, 1);
  const y = m => baseY - 8 - (m - low) / (high - low) * (baseY - 22);
  const place = (s, key) => s[key] == null ? null : [left + s.along_m / lengthM * (width - left - 8), y(s[key])];
  const places = key => side.map(s => place(s, key)), curve = (className, points) => svg("path", {class: className, d: runs(points).map(line).join("")});
  const note = (x, y, anchor, text) => svg("text", {x, y, class: "minor", "text-anchor": anchor}, text);
  const clearances = side.filter(s => s.ground_m != null).map(s => s.height_m - s.ground_m);
  const clearance = clearances.length ? `at least ${amount(Math.min(...clearances), "m")} above ${clearances.length < side.length ? "known" : "the"} ground` : "over unknown ground";
  element.replaceChildren(svg("g", {},
    [low, high].flatMap(m => [svg("path", {class: "grid", d: `M${left} ${y(m)}H${width}`}), note(left - 16, y(m) + 5, "end", amount(m, "m"))]),
    drawGround(places("ground_m"), baseY), curve("limit", places("ceiling_m")), curve("route", [...places("height_m"), place(end, "ground_m")]),
    svg("g", {transform: moved(place(side[0], "height_m"))}, marks.aircraft(null)),
    note(width - 8, height - 5, "end", `${distance(lengthM)}, ${clearance}`)));
}

// countdowns returns the times that matter most now, each with its name, a note and its value.
function countdowns() {
  const {energy, route, landing, withheld} = state, point = energy.no_return;
  if (landing) {
    const where = landing.points ? "on open ground" : landing.over ? `in ${clipped(landing.over)}, a no-land area` : "straight down";
    return [[withheld ? "Time it takes to land" : "Time to land", where, clock(landing.flight_s)]];
  }
  if (route && ["return", "divert"].includes(state.action)) return [[`${withheld ? "Flight time to" : "Time to land at"} ${clipped(route.site)}`, "", clock(route.flight_s)]];
  const turnBack = energy.no_turn_back ? ["Turning back", "for energy, flying on like this", "Not needed"]
    : [point ? `Time until going to ${clipped(point.base)}` : "Time until turning back", "for energy, flying on like this", clock(energy.turn_back_s)];
  if (!point) return [turnBack];
  return [turnBack, ["Point of no return", `${point.passed ? "a" : "then a"} return goes on to ${clipped(point.base)}`, point.passed ? "Passed" : clock(point.in_s)]];
}

function showFigures(cutOff) {
  const {aircraft, energy} = state;
  byId("figures").replaceChildren(
    ...countdowns().map(([name, note, value]) => figure([name, note && html("small", "", note)], cutOff ? unknown : value, /^[A-Z]/.test(value) ? "countdown words" : "countdown")),
    figure("Battery", amount(energy.battery_pct, "%")), figure("Height", amount(aircraft.height_m, "m")),
    figure("From home", distance(aircraft.home_distance_m)));
}

function showTables(cutOff, ageS) {
  const row = (kind, word, name, detail, value) => html("tr", "",
    html("td", "fit", html("span", `badge ${cutOff ? "unknown" : kind}`, cutOff ? "? OLD" : word)),
    html("td", "", html("b", "", name), detail && html("small", "", detail)), html("td", "number", value));
  byId("guards").replaceChildren(...state.guards.map(g => row(g.state, guardWords[g.state], sentence(g.name), g.text, amount(g.margin, g.unit))));
  const nearest = [...state.sites ?? []].sort((a, b) => !a.in_use - !b.in_use || (a.flight_s ?? 1e9) - (b.flight_s ?? 1e9)).slice(0, 8);
  const about = s => [isBase(s) && s.role !== s.name && s.role, s.in_use && "in use"].filter(Boolean).join(", ");
  byId("sites").replaceChildren(...nearest.map(s => row(s.reach, reaches[s.reach].join(" ").toUpperCase(), s.name, about(s), clock(s.flight_s))));
  const events = (state.events ?? []).slice(-eventsShown).reverse();
  byId("events").replaceChildren(...events.map(e => eventRow(e, `${clock(state.t + ageS - e.t)} ago`)));
}

// showTree opens only running nodes: below any other, the results may be from long ago.
function showTree() {
  const rows = [], open = [];
  for (const node of state.tree) {
    if (node.depth > open.length) continue;
    open.length = node.depth;
    const parent = open.at(-1) ?? {indent: 0}, running = node.status === "running", hidden = running && plumbing.test(node.name);
    const status = parent.decided && !running ? "idle" : node.status;
    parent.decided ||= running && !parent.parallel;
    if (running) open.push({indent: parent.indent + !hidden, parallel: node.name.startsWith("Parallel")});
    if (hidden) continue;
    const word = parent.parallel && status === "success" ? "done" : nodeWords[status];
    rows.push(html("p", status, html("span", "", node.name.replace(/^SubTree\[(.*)\]$/, "$1")), html("span", "", word)));
    rows.at(-1).style.setProperty("--depth", parent.indent);
  }
  byId("tree").replaceChildren(...rows);
}

function wayName(route) {
  if (state.action === "divert") return "Diversion";
  if (route.finishes) return "Rest of the mission";
  return ["base", "destination"].includes(route.role) ? `Way to ${clipped(route.site)}` : "Way back";
}

function showMap() {
  const {aircraft: {position, stop, course_deg, height_m}, route, landing, within_reach: reach, sites = []} = state;
  // A flight that will not end at home is framed closely: the way that it came no longer matters.
  const close = landing || route && (state.action === "divert" || state.action === "return" && route.role !== "home");
  const pins = sites.map(site => ({
    at: site.position, mark: marks.site(site), ringed: site.in_use, optional: !site.in_use && (close || !["home", "destination"].includes(site.role)),
    text: clipped(site.name) + (site.reach === "unknown" ? "" : `: ${reaches[site.reach][1]}`),
  }));
  const lines = [];
  if (position && route) lines.push(...wayLines("route", [position, ...route.points]));
  if (position && landing?.points) lines.push(...wayLines("forced", [position, ...landing.points]));
  if (landing?.position) pins.push({at: landing.position, mark: marks.touchdown(), text: landing.points && "open ground"});
  if (position && stop) {
    lines.push({className: "stop", points: [position, stop]});
    pins.push({at: stop, mark: marks.stop()});
  }
  if (position) pins.push({at: position, mark: marks.aircraft(course_deg)});
  const track = position && state.track ? [...state.track, position] : [];
  byId("legend").replaceChildren(...legend([
    [marks.aircraft(45), "Aircraft"], [marks.line("track"), "Track"], stop && [marks.stop(), "Stop"],
    route && [marks.line("route"), wayName(route)], landing?.points && [marks.line("forced"), "Way to open ground"],
    landing?.position && [marks.touchdown(), "Touchdown"], ...siteLegend(sites), ...zoneLegend(map), reliefLegend(map), reachLegend(reach),
  ]));
  drawMap(byId("map"), map, {track, lines, pins, reach, heightM: height_m, close, leastRoomM: 600});
}

poll();
setInterval(() => Date.now() - heardAt > 2 * pollMS && show(), pollMS);
addEventListener("resize", show);
