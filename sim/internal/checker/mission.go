package checker

import "slices"

// progress returns how many of the mission's waypoints the flight passed. Finishing it counts as one more.
func (f *Flight) progress() (passed int) {
	for i := range f.Samples {
		if f.Samples[i].MissionDone {
			return len(f.Mission.Waypoints) + 1
		}
		passed = max(passed, f.Samples[i].Passed)
	}
	return passed
}

// lostMission reports whether the flight was taken off its mission, and got less far than its twin.
func (f *Flight) lostMission(twin *Flight, commands []command) bool {
	return slices.ContainsFunc(commands, func(c command) bool { return c.verb != changeSpeed }) && f.progress() < twin.progress()
}

// outlastsPack reports whether an unsupervised flight emptied a sound pack on its mission.
func (f *Flight) outlastsPack() bool {
	i := slices.IndexFunc(f.Samples, func(s Sample) bool { return s.Exhausted })
	return i >= 0 && f.Samples[i].mode() == onMission && f.lastChargeLoss(Forever) == 0 && !f.faulted(0, Forever, FailingPower)
}

// landingCharge is the fraction of the pack truly left when the aircraft was last in the air.
func (f *Flight) landingCharge() float64 {
	for _, s := range slices.Backward(f.Samples) {
		if s.Exhausted {
			return 0
		} else if s.Airborne {
			return s.Charge
		}
	}
	return 0
}
