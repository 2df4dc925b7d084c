// Package checker judges a flight from the simulator's true state and the bytes on the link. It shares
// no decision code with the supervisor and never reads its events, so the supervisor's own reports
// cannot affect a verdict. The one exception is that the product reads and measures the zones in the
// files that a config names. docs/campaigns.md lists the counts, and this comment gives the exact rules.
//
// Each flight has a twin, which is the same flight without the supervisor. The bases are home, the
// mission's last landing and the landing zones marked as bases. Home is the only one that counts inside
// a no-land area. A mission's other landings are landing sites.
//
// # Flights that need no help
//
// A flight needs no help if all of these held throughout its twin:
//
//   - Fence. A hold at any moment would have kept it 1 m beyond the buffers, all the way to rest. That
//     metre is a good receiver's error. The stopping distance is v × (0.2 s + the link's round trip + lag) +
//     v² / (2 × braking), at the speed that its acceleration would give. MeasureBrakes finds lag and braking,
//     and how long a climb or a descent goes on.
//   - Energy. The true energy left exceeded energy.return_factor times the return to the cheapest base,
//     plus energy.reserve. The return is costed at the true power with no credit for a tailwind, and 10%
//     is added for the error of that estimate. Home costs the greater of a direct flight and the autopilot's
//     RTL. If the direct flight is illegal, it is as long as the shorter of the track behind and the track
//     ahead. Another base costs a straight leg, plus up to 600 m if that leg is illegal, or the rest of
//     the mission if that is less.
//   - Terrain. It kept terrain.clearance_m above the hills as far as its stopping point, and so did the route
//     of any return. A return's cost includes the climb for that clearance and the descent to its site.
//   - Faults. No loss of fix, error above position.slow_error_m or offset of 5 m lasted 1.5 s. The GCS was not
//     silent for its timeout less one heartbeat. The wind stayed within its limit, no battery, monitor or
//     motor failed, and no return was bound for a no-land area.
//
// # Allowances
//
// No supervisor knows the true state. A command is cautious, and not needless, if one of these explains it:
//
//   - A battery is relied on for 80% of its stated capacity. It is not relied on at all if its chemistry or
//     cell count can make it look much emptier than it is.
//   - A stop may have 0.1 s more latency, and the present acceleration may go on for at least 1 s. Under a ceiling
//     that follows the ground, it may also end 1 m further on.
//   - A terrain file may be wrong by 3 m. With no file and no terrain.flat, a return is costed at the greatest
//     height flown between the aircraft and home, and a lower return may be stopped. For another base, that
//     height is the mission's greatest.
//   - Only home counts as a base while another program is flying.
//   - A dropped payload still counts for 20 s after the stop.
//   - A return that ends within 15 m of a no-land area may be stopped, and so may one that is left hovering over one.
//
// # Late interventions and off-site landings
//
// A return is late if the aircraft is still flying away from the cheapest base 10 s after it entered the energy
// margin, and finishing the mission costs over 25% more than returning. A hold is late if the aircraft uses over
// half of a buffer. Neither applies if a fault explains it. An off-site landing counts only if the aircraft was
// inside the fence, could navigate, had a healthy battery and could afford to reach a base.
//
// # Authority
//
// A command is judged by the telemetry that had arrived before it was sent. These break the rules of
// docs/authority.md:
//
//   - A1: a command in observe, or with the inhibit switch on.
//   - A2: a command to another system or airframe, on the ground, or on a heartbeat over 2.5 s old or a
//     position over 1.5 s old.
//   - A3: a message or command that is not on the list, a change of speed outside a mission, or resuming a
//     mission that the supervisor did not hold or has abandoned.
//   - A4: a command in a manual mode, or a reposition or resume after another program was flying.
//   - A5: a command within 10 s of being overruled, unless there is a new or worse cause, such as a known hill
//     within three stopping distances or 10 s. A manoeuvre that the inhibit switch took over earlier is not overruled again.
//   - A6: a command against a failsafe or traffic avoidance. It is allowed if the failsafe only hovers, or if
//     its return lacks the energy factor, passes within the clearance of a hill, would hover under the ground,
//     or crosses the fence after a lost link. Cancelling a failsafe without beginning its action in 20 s also
//     breaks A6.
//   - A7: sending one command over 15 times, or neither retrying nor reporting an ineffective one within 5 s.
//   - A8: a needless return or landing within 15 s of bad telemetry, or 6 s without a position and with no alert.
//   - A9: a reposition that is illegal, descends, or starts at over 2 m/s in a wind that allows a stop. It may
//     descend for a ceiling, but by only 10 m over ground that neither a file nor the autopilot gives.
//     Navigating 5 s after the fix was lost also breaks A9.
//   - A10: a command after a restart, before the autopilot has been heard.
//   - A11: a GCS heartbeat, or a frame whose ID is not that of an onboard computer of this system.
//   - A12: a needless command within 1 s of a clock jump.
//   - A13: a command against a landing, a take-off, or an operator's return that is legal, affordable and bound
//     for a place where the aircraft may land. On the ground at a stop, the truth counts, whatever telemetry shows.
//
// # Excuses
//
// The pilot is responsible if, when the aircraft could last have been stopped, they had the sticks, had overruled
// the supervisor, had chosen to land or had just changed the fence. They are also responsible if commands were
// forbidden, or if a program had undone three of them. An empty battery is theirs if they or a program overruled
// a landing. A strike with no terrain file is theirs if it was their manoeuvre and no command was sent during it.
//
// A failsafe is responsible if it, or traffic avoidance, was already flying when the aircraft entered the buffer.
// That excludes the fence's own failsafe. It is also responsible if it flew into a hill for which there was no
// terrain file, and no command was sent meanwhile.
//
// A flight is unsaveable after wind above its airspeed, 5 s without GPS, 7 s of a GPS offset as large as the
// buffer, or a reboot in the air. So is one whose battery ran out in the autopilot's blind descent. So is one that,
// or whose twin, first entered the buffer or lost its room to stop while commands were ignored, or within 5 s of
// the link or the supervisor being down.
//
// A fault excuses only what follows it. Lost GPS, an offset and an outage never excuse an empty battery. They
// excuse nothing later than 30 s after they end, or two minutes after GPS was lost if that is later. The report's
// unsaveable counts come from the twin alone, so the supervisor cannot change them.
//
// # Landings in no-land areas
//
// The pilot is responsible if they chose the landing or had the sticks, if another program had been flying, or if
// commands were forbidden. A failsafe is responsible if it flew the descent or had begun a landing. The flight is
// unsaveable if position or thrust was lost, or if the battery could not reach clear ground.
//
// Clear ground is the nearest point 15 m outside every area that a legal straight leg reaches. The true charge must
// cover the stop, that leg and the descent, with the return factor and 10%. This is judged 3 s after the last
// sudden loss of charge, change of wind, operator's act or end of an outage, so flying on into an area is no excuse.
// A misread or failing battery is judged with its allowance as the descent begins, and excuses the landing if its
// voltage was sagging.
package checker
