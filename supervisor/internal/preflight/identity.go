package preflight

import "fmt"

// checkIdentity finds firmware and MAVLink ID problems that would stop the supervisor from commanding, or
// would confuse its telemetry.
func (ch *checker) checkIdentity() {
	s := ch.vehicle
	oldest := fmt.Sprintf("%s %v", s.Firmware, s.OldestSupported())
	switch {
	case s.OldFirmware:
		ch.add("firmware", ch.failIfCommanding(), "the firmware is older than "+oldest+", so the supervisor only observes", "update the firmware")
	case s.Version == "":
		ch.add("firmware", Warn, "the autopilot does not give its version", "make sure that it is "+oldest+" or later")
	}
	if s.ComponentShared {
		ch.add("component", Fail, "another program has the supervisor's component id, so each gets the other's answers", "remove component_id, or set a free one")
	}
	if s.FalseGroundStation.Since(s.Now - maxAge) {
		ch.add("on board", Warn, "a program on board sends a ground station's heartbeat, which can keep the autopilot's link failsafe from acting",
			"have it call itself an onboard controller")
	}
}
