// The status page's figures, of which the largest is the next thing that will happen, and its distress call.
"use strict";

const timerWords = {hold_unanswered: "unless you take over", ground_station: "unless the ground station is heard"};
const actionWords = {slow: "Slowing", hold: "Holding", return: "Returning", divert: "Diverting", land: "Landing"};

// arrival returns the countdowns of a flight that is on its way down, or null.
function arrival({action, energy, route, landing, withheld, sites}) {
  if (landing) {
    const where = landing.points ? "on open ground" : landing.over ? `in ${clipped(landing.over)}, a no-land area` : "straight down";
    return [[withheld ? "Time it takes to land" : "Time to land", where, clock(landing.flight_s)]];
  }
  if (!["return", "divert"].includes(action)) return null;
  if (!route) return [["Energy left", "as time in a hover; no route is known", clock(energy.likely_s)]];
  const site = clipped(route.site), flying = [`Flight time to ${site}`, "", clock(route.flight_s)];
  if (sites?.some(s => s.in_use && s.reach === "too_far")) return [["Energy left", `as time in a hover; too little for ${site}`, clock(energy.likely_s)], flying];
  return [withheld ? flying : [`Time to land at ${site}`, "", clock(route.flight_s)]];
}

function turningBack({energy}) {
  const point = energy.no_return, note = "for energy, flying on like this";
  const turnBack = energy.no_turn_back ? ["Turning back", note, "Not needed"]
    : [point ? `Time until going to ${clipped(point.base)}` : "Time until turning back", note, clock(energy.turn_back_s)];
  if (!point) return [turnBack];
  return [turnBack, ["Point of no return", `${point.passed ? "a" : "then a"} return goes on to ${clipped(point.base)}`, point.passed ? "Passed" : clock(point.in_s)]];
}

// countdowns returns the times that matter now, the most urgent first, each with its name, a note and its value.
function countdowns(state) {
  const {next, action, cause, withheld, energy} = state;
  if (state.distress?.down) return [];
  if (state.disobeyed) return [["Orders have no effect", "only the pilot can act", "Take over"], ["Energy left", "as time in a hover", clock(energy.likely_s)]];
  if (next) return [[withheld || state.authority === "observe" ? `Would ${next.action} in` : `${actionWords[next.action]} in`, timerWords[next.cause], clock(next.in_s)]];
  if (action === "hold" && cause === "position" && !withheld) return [["Waiting for a position", "it lands if that stays lost", "May land"]];
  return arrival(state) ?? turningBack(state);
}

function showFigures(state, cutOff) {
  const {aircraft, energy} = state;
  patch(byId("figures"), [
    ...countdowns(state).map(([name, note, value]) =>
      figure([name, note && html("small", "", note)], cutOff ? unknown : value, /^[A-Z]/.test(value) ? "countdown words" : "countdown")),
    figure("Battery", amount(energy.battery_pct, "%")), figure("Height", amount(aircraft.height_m, "m")),
    figure("From home", distance(aircraft.home_distance_m)),
  ]);
}

function showDistress(call, ageS, cutOff) {
  byId("distress").hidden = !call;
  if (!call) return;
  byId("distress").classList.toggle("down", call.down);
  const compass = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][Math.round(call.bearing_deg / 45) % 8];
  const bearing = String(Math.round(call.bearing_deg) % 360).padStart(3, "0"), isOld = call.last_good || cutOff;
  const since = call.position_age_s == null ? "" : `, ${clock(call.position_age_s + ageS)} ago`;
  setText("whereabouts", isOld ? `Last good position${since}` : call.down ? "The aircraft lies" : "The aircraft is");
  setText("bearing", call.distance_m == null ? unknown : `${distance(call.distance_m)} ${compass} of home`);
  setText("bearing-note", call.bearing_deg == null ? "" : `Bearing ${bearing}° true`);
  // A change of the text would drop the selection of someone who is copying it.
  const selection = getSelection();
  if (selection.isCollapsed || !selection.containsNode(byId("coordinates"), true)) setText("coordinates", call.position ? coordinatesOf(call.position) : "No position is known");
  byId("copy").hidden = !call.position;
}

// The clipboard's own interface is refused to a page without TLS, as a tablet sees this one.
function copyCoordinates() {
  getSelection().selectAllChildren(byId("coordinates"));
  if (!document.execCommand("copy")) return;
  getSelection().removeAllRanges();
  setText("copy", "Copied");
  setTimeout(() => setText("copy", "Copy"), 2000);
}
