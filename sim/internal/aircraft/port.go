package aircraft

// CompanionPort is the PX4 parameter that, at 0, switches the companion's port off. A
// flight with nobody listening then spends no time on encoding. Copter streams nothing unasked.
const CompanionPort = "MAV_1_CONFIG"

func (a *Aircraft) portStreams() []stream {
	if port, set := a.spec.Params[CompanionPort]; set && port == 0 {
		return nil
	}
	return a.firmware.defaultStreams()
}
