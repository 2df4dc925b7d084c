// Package sim flies the supervisor against simulated aircraft that speak MAVLink.
//
// # Hazards and their tests
//
// These scenarios in sim/scenarios test the response to each hazard:
//
//   - About to leave the airspace, so it holds: fence-*, ceiling-*.
//   - Already outside, so it flies back in or lands: fence-left-outside, fence-blown-outside.
//   - A return would cross a keep-out, so it is rerouted: return-round-keep-out, a13-illegal-return.
//   - An RTL never lands, so the supervisor lands it: return-that-never-lands.
//   - Blown off a hold or a leg, so it stops and sets out again: a09-blown-off-*.
//   - Low on energy, so it returns to a base: energy-distances, base-*.
//   - Nearly empty at take-off, so it lands: energy-take-off-short.
//   - A part-used battery, so the voltage decides: energy-part-used-pack.
//   - A dead battery monitor, so the energy is counted down by time: energy-monitor-dies.
//   - A lost battery or lost thrust, so it diverts or lands: divert-pack-lost, battery-collapse, thrust-lost.
//   - A forced landing over a village, so it flies clear first: no-land-*.
//   - A battery failsafe that would land it short, so it returns sooner: energy-failsafe-would-land-short.
//   - Wind above the airspeed, so it diverts downwind or lands: wind-above-airspeed, wind-at-the-airspeed, wind-gale-*.
//   - A lost position, so it holds and then lands: position-lost.
//   - A lost GCS, so it returns: station-lost.
//
// The supervisor could also be a hazard itself. Each rule in docs/authority.md has scenarios named after it, from
// a01-* to a13-*, and these Go tests cover the daemon:
//
//   - It arms the aircraft: TestA3OnlySimCommandsCanReachCodeThatArms.
//   - It dies during a manoeuvre: TestKillingTheDaemonLeavesReadableRecordsAndNoWrongCommand.
//   - It hangs, but seems alive: TestTheWatchdogIsFedOnlyByTicksThatEnd.
//   - A disk or a webhook delays it: TestADiskThatFailsCostsOneAlertAndNoCommand and
//     TestAHangingWebhookDelaysNoTickAndHearsEverythingLater.
//
// This package's tests fly every scenario. They reject one that still passes with its faults removed, or that
// accepts a clearance inside the buffer without giving both ends of a range.
package sim
