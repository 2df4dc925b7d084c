// The review of a logbook: draws the data that the file carries.
"use strict";

const book = JSON.parse(byId("flight").textContent), {summary} = book;
const flights = book.flights ?? [], logs = book.logs ?? [];
const severities = ["slow", "hold", "return", "divert", "land"];
const severity = a => severities.indexOf(a.action);
const plural = (n, thing) => `${n} ${thing}${n === 1 ? "" : "s"}`;
const topicWords = topics => topics.join(", ").replaceAll("_", " ").replace("gnss", "GNSS").replace("fence", "boundary");
const worstOf = actions => actions.reduce((worst, a) => !worst || severity(a) > severity(worst) ? a : worst, null);
const actionBadge = action => html("span", `badge ${["divert", "land"].includes(action) ? "fail" : "warn"}`, action.toUpperCase());
const reasonFor = a => book.reasons[a.cause] ?? sentence(a.cause);
// Silence on a flight whose energy or position is unknown is not a clean bill of health.
const isBlind = f => ["position", "energy"].some(topic => f.not_judged.includes(topic));

const fenceName = f => f.fence_is_ceiling ? "Ceiling" : "Fence";
const fenceSide = f => f.fence_is_ceiling ? `${f.fence_m < 0 ? "over" : "under"} the ceiling` : `${f.fence_m < 0 ? "past" : "from"} the boundary`;
const farOrNear = m => Math.abs(m) >= 1e4 ? `${Math.round(m / 1000).toLocaleString("en")}\u00a0km` : distance(m);
const notes = f => f.notes.map(note => html("small", "note", `${sentence(note)}.`));

function verdict(f, actions = f.actions) {
  if (actions.length) return actionBadge(worstOf(actions).action);
  if (f.ends_in_air) return html("span", "badge warn", "NO LANDING");
  return isBlind(f) ? html("span", "badge unknown", "NOT JUDGED") : html("span", "badge ok", "NO ACTION");
}

// timeline draws spans of a flight in lanes, by percentages, so that it needs no redrawing at another width.
function timeline(f, lanes) {
  const percent = t => Math.min(100, Math.max(0, 100 * (t - f.take_off_t) / Math.max(f.end_t - f.take_off_t, 1)));
  const span = ({from, until, className, text}) => {
    const width = Math.max(percent(until) - percent(from), 1), x = Math.min(percent(from), 100 - width);
    return svg("svg", {x: `${x}%`, width: `${width}%`, class: className}, svg("title", {}, `${text}, from ${clock(from)}`),
      svg("rect", {width: "100%", height: "100%"}), width > 2.6 * text.length && svg("text", {x: 4, y: "72%"}, text));
  };
  const failsafe = ({t}) => svg("line", {class: "failsafe", x1: `${percent(t)}%`, x2: `${percent(t)}%`, y1: 0, y2: "100%"});
  return html("div", "timeline",
    ...lanes.flatMap(([name, spans]) => [html("small", "", name), svg("svg", {role: "img", "aria-label": name}, spans.map(span), f.failsafes.map(failsafe))]),
    html("small", ""), html("small", "ends", html("span", "", clock(f.take_off_t)), html("span", "", clock(f.end_t))));
}
const actionSpans = actions => actions.map(a => ({from: a.t, until: a.until_t, className: severity(a) > 2 ? "emergency" : "caution", text: a.action}));
const modeSpans = f => f.modes.map((m, i) => ({from: m.t, until: f.modes[i + 1]?.t ?? f.end_t, className: m.by ?? m.mode, text: m.mode}));

function lead(failsafe) {
  if (failsafe.lead_s == null) return "no action";
  return Math.abs(failsafe.lead_s) < 0.5 ? "same time" : `${amount(Math.abs(failsafe.lead_s), "s")} ${failsafe.lead_s > 0 ? "earlier" : "later"}`;
}
const failsafeWords = f => `${f.mode ? `Failsafe chose ${f.mode}` : "Failsafe raised"}${f.text ? `: “${f.text}”` : ""}`;
const step = (t, className, ...words) => ({t, row: html("tr", className, html("td", "fit", clock(t)), html("td", "", ...words))});
const actionStep = (a, prefix = "") => step(a.t, "", html("b", "", `${prefix}${a.action.toUpperCase()}. ${reasonFor(a)}`), html("small", "", a.text));

// story lists what would have happened among what did. In brief it has no repeats, and of the modes only the first way down.
function story(f, brief) {
  const isFirst = (a, i) => f.actions.findIndex(b => b.action === a.action && b.cause === a.cause) === i;
  const wayDown = f.modes.find(m => ["return", "land"].includes(m.mode));
  const margins = {
    energy: () => step(f.energy_margin_t, "", `Least energy margin: ${amount(f.energy_margin_s, "s")}`),
    fence: () => step(f.fence_t, "", `${farOrNear(Math.abs(f.fence_m))} ${fenceSide(f)}`),
    ground: () => step(f.ground_t, "", `Nearest to the ground: ${amount(f.ground_m, "m")}`),
  };
  const steps = [
    ...f.actions.filter((a, i) => !brief || isFirst(a, i)).map(a => actionStep(a)),
    ...f.failsafes.slice(0, brief ? 2 : undefined).map(failsafe => step(failsafe.t, "real", failsafeWords(failsafe))),
    ...f.close.filter(() => !brief || !f.actions.length).map(name => margins[name]()),
    ...f.modes.filter(m => !brief || m === wayDown && m.by !== "failsafe").map(m => step(m.t, "", `Really flown in ${m.mode} mode${m.by ? `, chosen by the ${m.by}` : ""}`)),
    ...f.ends_in_air ? [step(f.end_t, "real", "The log ends in the air")] : [],
  ];
  return html("table", "events", steps.sort((a, b) => a.t - b.t).map(s => s.row));
}

const gaps = f => [
  f.not_judged.length && `Not judged: ${f.supervised ? topicWords(f.not_judged) : "it is not a multicopter"}.`,
  f.partly_judged.length && `Judged only in part: ${topicWords(f.partly_judged)}.`,
].filter(Boolean).join(" ");
const about = f => [f.date && `${f.date.slice(0, 16).replace("T", " ")} UTC`, f.aircraft].filter(Boolean).join(" · ");
const ownTimeline = f => timeline(f, [["Would", actionSpans(f.actions)], ["Really", modeSpans(f)]]);
const card = (badges, name, ...parts) => html("article", "", html("h3", "", badges, html("span", "", name)), ...parts);

function comparison(f) {
  const second = f.compared_actions ?? [];
  const only = (these, those) => these.filter(a => !those.some(b => a.action === b.action && a.cause === b.cause && Math.abs(a.t - b.t) <= 1));
  const steps = [...only(f.actions, second).map(a => actionStep(a, "First: ")), ...only(second, f.actions).map(a => actionStep(a, "Second: "))];
  return card([verdict(f), "→", verdict(f, second)], f.name,
    timeline(f, [["First", actionSpans(f.actions)], ["Second", actionSpans(second)]]), html("table", "events", steps.sort((a, b) => a.t - b.t).map(s => s.row)));
}

// flightRow fills in its details when it is first opened, which keeps a page of thousands of flights quick.
function flightRow(f) {
  const cell = (name, text, isClose) => html("span", isClose ? "cell close" : "cell", html("small", "", name), text);
  const worst = worstOf(f.actions);
  const row = html("details", "", html("summary", "", verdict(f),
    html("span", "name", f.name, html("small", "", worst ? `${reasonFor(worst)}, at ${clock(worst.t)}` : gaps(f)), ...notes(f)),
    cell("In the air", clock(f.airborne_s)), cell("Range", distance(f.farthest_m)), cell("Energy", amount(f.energy_margin_s, "s"), f.close.includes("energy")),
    cell(fenceName(f), farOrNear(f.fence_m), f.close.includes("fence")), cell("Ground", amount(f.ground_m, "m"), f.close.includes("ground"))));
  row.addEventListener("toggle", () => row.append(html("div", "more", html("small", "", about(f)), ownTimeline(f), story(f, false),
    html("small", "", gaps(f), f.unlisted && ` ${f.unlisted} more events are not listed.`))), {once: true});
  return row;
}

function aircraftCard(a) {
  const stop = a.hardest_stop;
  return card(a.old_firmware ? html("span", "badge warn", "OLD FIRMWARE") : a.ageing && html("span", "badge warn", "AGEING"), a.name,
    html("dl", "values", figure("Cells", a.cells ? `${a.cells}S` : unknown), figure("Usable capacity", amount(a.usable_mah, "mAh")),
      figure("Hover power", amount(a.hover_w, "W")), figure("Endurance", clock(a.endurance_s)),
      figure("Hardest stop", stop ? `${amount(stop.distance_m, "m")} from ${amount(stop.speed_mps, "m/s")}` : unknown), figure("Flights", String(a.flights))),
    html("pre", "", a.config));
}

// fill hides a section that has nothing to show, unless that is worth saying.
function fill(id, children, whenEmpty) {
  const element = byId(id), say = text => element.tagName === "TABLE" ? html("tr", "", html("td", "", text)) : html("p", "", text);
  for (const child of children.length || !whenEmpty ? children : [say(whenEmpty)]) element.append(child);
  element.closest("section").hidden = !element.childElementCount;
}

// Beyond these, a list is folded away so that the sections below stay in reach.
function folded(items, shown, name) {
  if (items.length <= shown) return items;
  return [...items.slice(0, shown), html("details", "rest", html("summary", "", `${items.length - shown} more ${name}`), html("div", "calls", items.slice(shown)))];
}

const lacking = book.topics.filter(topic => summary.not_judged[topic]).sort((a, b) => summary.not_judged[b] - summary.not_judged[a]);
const unreadable = logs.filter(log => log.error), worstOfAll = worstOf(flights.flatMap(f => f.actions));
byId("banner").className = worstOfAll || summary.ending_in_air ? "caution" : "";
byId("headline").append(book.headline);
byId("reason").append(severities.toReversed().map(action => [action, flights.filter(f => worstOf(f.actions)?.action === action).length])
  .filter(([, n]) => n).map(([action, n]) => `${sentence(action)}\u00a0on\u00a0${n}`).join(" · "));
byId("aircraft").append(`A replay of ${plural(summary.logs, "log")}.\n${clock(summary.airborne_s)} in the air.`);
byId("warnings").append(...[
  unreadable.length && `Could not be read: ${unreadable.slice(0, 3).map(log => log.log).join(", ")}${unreadable.length > 3 ? ` and ${unreadable.length - 3} more` : ""}`,
  flights.some(f => f.old_firmware) && `Firmware too old to be commanded, on ${plural(flights.filter(f => f.old_firmware).length, "flight")}`,
  summary.copies && `Left out as copies: ${plural(summary.copies, "log")}, named in the notes`,
  lacking.length && `Not judged on some flights: ${lacking.map(topic => `${topicWords([topic])}\u00a0(${summary.not_judged[topic]})`).join(", ")}`,
].filter(Boolean).map(text => html("li", "", text)));
byId("figures").append(
  figure("Judged and left alone", plural(flights.filter(f => !isBlind(f) && !f.actions.length && !f.ends_in_air).length, "flight")),
  figure("Interventions an hour", summary.interventions_per_hour?.toFixed(1) ?? unknown),
  figure("Acted before a failsafe", summary.failsafes ? `${summary.failsafes_preceded} of ${summary.failsafes}` : unknown),
  figure("Median lead on those", amount(summary.median_lead_s, "s")));
fill("compared", folded(flights.filter(f => f.differs).map(comparison), 4, "flights"), summary.differing === 0 && "It acts alike on every flight.");
fill("calls", folded(summary.closest_calls.map(name => flights.find(f => f.name === name)).map(f => card(verdict(f), f.name, ownTimeline(f), story(f, true))), 4, "close calls"),
  "No action, no failsafe and no thin margin, in what could be judged.");
fill("causes", summary.interventions.map(one => html("tr", "", html("td", "fit", actionBadge(one.action)),
  html("td", "", reasonFor(one), html("small", "", plural(one.flights, "flight"))), html("td", "number", `${one.per_hour?.toFixed(1) ?? unknown}/h`))), "None.");
fill("failsafes", flights.flatMap(f => f.failsafes.map(failsafe => html("tr", "",
  html("td", "", f.name, html("small", "", `${clock(failsafe.t)} · ${failsafeWords(failsafe)}`)),
  html("td", "number", lead(failsafe), failsafe.action && html("small", "", `${failsafe.action}, ${failsafe.cause.replaceAll("_", " ")}`))))), "None shows in these logs.");
fill("flights", flights.map(flightRow));
fill("fleet", folded((book.aircraft ?? []).map(aircraftCard), 4, "aircraft"));
fill("notes", logs.filter(log => log.error || log.note).map(log => html("tr", "", html("td", "", log.log), html("td", "", log.error ? `Could not be read: ${log.error}` : sentence(log.note)))));
