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
  const about = craft.autopilot && `${craft.autopilot}, system ${craft.system_id}\n${stale ? "was " : ""}${craft.armed ? "armed" : "disarmed"}, ${craft.mode} mode\n`;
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
  showSideView(state.route?.side);
}

function showSideView(side) {
  if ((byId("side-card").hidden = !side)) return;
  const element = byId("side-view"), width = Math.max(element.clientWidth, 200), height = Math.max(element.clientHeight, 100);
  const heights = side.flatMap(s => [s.ground_m, s.height_m, s.ceiling_m < s.height_m + 100 ? s.ceiling_m : null]).filter(m => m != null);
  const low = Math.min(...heights), span = Math.max(Math.max(...heights) - low, 20), lengthM = Math.max(side.at(-1).along_m, 1);
  const place = (s, key) => [15 + s.along_m / lengthM * (width - 30), height - 28 - (s[key] - low) / span * (height - 45)];
  const curve = (key, className) => svg("path", {class: className, d: line(side.filter(s => s[key] != null).map(s => place(s, key)))});
  const clearances = side.filter(s => s.ground_m != null).map(s => s.height_m - s.ground_m);
  element.replaceChildren(curve("ground_m", "ground"), curve("ceiling_m", "limit"), curve("height_m", "route"),
    svg("g", {transform: moved(place(side[0], "height_m"))}, marks.aircraft(null)),
    svg("text", {x: "50%", y: height - 4, class: "minor", "text-anchor": "middle"},
      `${distance(lengthM)}, at least ${amount(clearances.length ? Math.min(...clearances) : null, "m")} above the ground`));
}

function showFigures(cutOff) {
  const {aircraft, energy, route} = state, onTheWay = route && ["return", "divert"].includes(state.action);
  byId("figures").replaceChildren(
    onTheWay ? figure(`${state.withheld ? "Flight time to" : "Time to land at"} ${clipped(route.site)}`, clock(cutOff ? null : route.flight_s))
      : figure(["Time until turning back", html("small", "", "for energy, flying on like this")], clock(cutOff ? null : energy.turn_back_s)),
    figure("Battery", amount(energy.battery_pct, "%")), figure("Height", amount(aircraft.height_m, "m")),
    figure("From home", distance(aircraft.home_distance_m)));
}

function showTables(cutOff, ageS) {
  const row = (kind, word, name, detail, value) => html("tr", "",
    html("td", "fit", html("span", `badge ${cutOff ? "unknown" : kind}`, cutOff ? "? OLD" : word)),
    html("td", "", html("b", "", name), detail && html("small", "", detail)), html("td", "number", value));
  byId("guards").replaceChildren(...state.guards.map(g => row(g.state, guardWords[g.state], sentence(g.name), g.text, amount(g.margin, g.unit))));
  const nearest = [...state.sites ?? []].sort((a, b) => (a.flight_s ?? 1e9) - (b.flight_s ?? 1e9)).slice(0, 8);
  byId("sites").replaceChildren(...nearest.map(s => row(s.reach, reaches[s.reach].join(" ").toUpperCase(), s.name, "", clock(s.flight_s))));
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

function showMap() {
  const {aircraft: {position, stop, course_deg, height_m}, route, sites = []} = state;
  // A diversion is framed closely: the way that it came no longer matters.
  const close = state.action === "divert" && route;
  const pins = sites.map((site, i) => ({
    at: site.position, mark: marks.site(site.reach), optional: site.name !== route?.site && (i > 0 || close),
    text: clipped(site.name) + (site.reach === "unknown" ? "" : `: ${reaches[site.reach][1]}`),
  }));
  const lines = [];
  if (position && route) lines.push(...["casing", "route"].map(className => ({className, points: [position, ...route.points]})));
  if (position && stop) {
    lines.push({className: "stop", points: [position, stop]});
    pins.push({at: stop, mark: marks.stop()});
  }
  if (position) pins.push({at: position, mark: marks.aircraft(course_deg)});
  const track = position && state.track ? [...state.track, position] : [];
  byId("legend").replaceChildren(...legend([
    [marks.aircraft(45), "Aircraft"], [marks.line("track"), "Track"], stop && [marks.stop(), "Stop"],
    route && [marks.line("route"), close ? "Diversion" : "Way back"], ...zoneLegend(map),
  ]));
  drawMap(byId("map"), map, {track, lines, pins, heightM: height_m, close, leastRoomM: 600});
}

poll();
setInterval(() => Date.now() - heardAt > 2 * pollMS && show(), pollMS);
addEventListener("resize", show);
