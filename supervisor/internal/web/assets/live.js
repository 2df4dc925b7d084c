// The status page: asks for the state twice a second, and shows its age when none comes.
"use strict";

const pollMS = 500, patienceMS = 2000, staleS = 2.5, eventsShown = 14;
const signs = {idle: "–", normal: "✓", caution: "!", emergency: "!!", blind: "?"};
const guardWords = {ok: "✓ OK", degraded: "! POOR", failed: "✕ FAIL", unknown: "– NONE", "no-data": "? NO DATA"};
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

function showBanner(ageS, cutOff) {
  const {level, headline, reason} = !cutOff ? state : {
    level: "blind", headline: state.age_s > staleS ? "The supervisor has stopped" : "No contact with the supervisor",
    reason: `Nothing new for ${clock(ageS)}. Its last word was “${state.headline}”.`,
  };
  const craft = state.aircraft, title = state.distress ? `${state.distress.call} · ${headline}` : headline;
  byId("banner").className = level;
  document.title = `${title} · ${state.name || "flightwarden"}`;
  setText("sign", signs[level]);
  setText("headline", title);
  setText("reason", reason);
  const mode = `${cutOff || !craft.fresh ? "was " : ""}${craft.armed ? "armed" : "disarmed"}, ${craft.mode} mode`;
  const about = craft.autopilot ? [`${craft.autopilot}, system ${craft.system_id}`, mode] : [];
  patch(byId("aircraft"), [html("b", "", state.name), html("span", "", [...about, `authority: ${state.authority}`].join(",\n"))]);
  setText("program", `flightwarden ${state.program_version ?? ""}`);
}

function show() {
  if (!state) return;
  const ageS = state.age_s + Math.abs(Date.now() - heardAt) / 1000, cutOff = ageS > staleS, craft = state.aircraft;
  document.body.classList.toggle("stale", cutOff || !craft.fresh);
  setText("stamp", craft.position_age_s == null ? "NO DATA" : `STALE: ${clock(craft.position_age_s + ageS)} old`);
  // Without this, a map that lacks its zones looks like open sky.
  const unmapped = state.chart_id === map.chart_id ? [] : ["The map's zones have not loaded yet"];
  patch(byId("warnings"), [...unmapped, ...state.warnings ?? []].slice(0, 5).map(text => html("li", "", text)));

  showBanner(ageS, cutOff);
  showDistress(state.distress, ageS, cutOff);
  showFigures(state, cutOff);
  showTables(cutOff);
  showEvents(ageS);
  showTree();
  showMap();
  byId("side-card").hidden = !state.route?.side;
  if (state.route?.side) {
    setText("side-name", wayName(state.route));
    drawRouteSide(byId("side-view"), state.route.side);
  }
}

function showTables(cutOff) {
  const row = (kind, word, name, detail, value) => html("tr", "",
    html("td", "fit", html("span", `badge ${cutOff ? "unknown" : kind}`, cutOff ? "? OLD" : word)),
    html("td", "", html("b", "", name), detail && html("small", "", detail)), html("td", "number", value));
  const kindOf = g => g.blind && g.state === "unknown" ? "no-data" : g.state;
  patch(byId("guards"), state.guards.map(g => row(kindOf(g), guardWords[kindOf(g)], sentence(g.name), g.text, amount(g.margin, g.unit))));
  const nearest = [...state.sites ?? []].sort((a, b) => !a.in_use - !b.in_use || (a.flight_s ?? 1e9) - (b.flight_s ?? 1e9)).slice(0, 8);
  const about = s => [isBase(s) && s.role !== s.name && s.role, s.in_use && "in use"].filter(Boolean).join(", ");
  patch(byId("sites"), nearest.map(s => row(s.reach, reaches[s.reach].join(" ").toUpperCase(), s.name, about(s), clock(s.flight_s))));
}

// showEvents keeps each event's own row as newer ones push it down, so that its text can be selected.
function showEvents(ageS) {
  const table = byId("events"), old = new Map([...table.children].map(row => [row.dataset.key, row]));
  const rows = (state.events ?? []).slice(-eventsShown).reverse().map(event => {
    const key = `${event.t} ${event.kind} ${event.text}`, fresh = eventRow(event, `${clock(state.t + ageS - event.t)} ago`), row = old.get(key) ?? fresh;
    old.delete(key);
    row.dataset.key = key;
    patch(row, [...fresh.children]);
    return row;
  });
  for (const row of [...table.children]) if (!rows.includes(row)) row.remove();
  rows.forEach((row, i) => {
    if (table.children[i] !== row) table.insertBefore(row, table.children[i] ?? null);
  });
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
  patch(byId("tree"), rows);
}

function wayName(route) {
  if (state.action === "divert") return "Diversion";
  if (route.finishes) return "Rest of the mission";
  return ["base", "destination"].includes(route.role) ? `Way to ${clipped(route.site)}` : "Way back";
}

function showMap() {
  const {aircraft: {position, stop, course_deg, height_m, speed_mps}, route, landing, within_reach: reach, sites = []} = state;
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
  if (position) pins.push({at: position, mark: marks.aircraft(course_deg), about: `Aircraft: ${amount(height_m, "m")} up, ${amount(speed_mps, "m/s")}`});
  const track = position && state.track ? [...state.track, position] : [];
  byId("legend").replaceChildren(...legend([
    [marks.aircraft(45), "Aircraft"], [marks.line("track"), "Track"], stop && [marks.stop(), "Stop"],
    route && [marks.line("route"), wayName(route)], landing?.points && [marks.line("forced"), "Way to open ground"],
    landing?.position && [marks.touchdown(), "Touchdown"], ...siteLegend(sites), ...zoneLegend(map), reliefLegend(map), reachLegend(reach),
  ]));
  drawMap(byId("map"), map, {track, lines, pins, reach, aircraft: position, heightM: height_m, close, leastRoomM: 600});
}

byId("copy").addEventListener("click", copyCoordinates);
poll();
setInterval(() => Date.now() - heardAt > 2 * pollMS && show(), pollMS);
addEventListener("resize", show);
