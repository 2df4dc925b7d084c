package aircraft

import "github.com/flightwarden/flightwarden/geofence/geo"

// missionSteps flies the rest of the mission, and then its landing sequence or else the given ending.
func (a *Aircraft) missionSteps(ending ...step) []step {
	var steps []step
	if a.nav.item == 0 {
		up := Waypoint{a.estimator.position, a.mission[0].HeightM}
		if !a.flying {
			steps = append(steps, step{kind: spool, to: up, dwellS: a.traits.spoolUp.Seconds()})
		}
		steps = append(steps, step{kind: takeOff, to: up, resumed: a.flying})
	}
	steps = append(steps, a.waypointSteps(a.nav.item)...)
	if a.hasSequence() {
		steps = append(steps, a.sequenceSteps(a.nav.item)...)
	} else {
		for _, s := range ending {
			s.item = len(a.mission) + 1
			steps = append(steps, s)
		}
	}
	for i := range steps {
		steps[i].inMission = true
	}
	return steps
}

func (a *Aircraft) waypointSteps(fromItem int) (steps []step) {
	for item := max(fromItem, 1); item <= len(a.mission); item++ {
		steps = append(steps, a.stopSteps(item)...)
	}
	return steps
}

// landingPlace is where the mission's landing item is. It stays where it was planned, even if home moves.
func (a *Aircraft) landingPlace() geo.Vec {
	if a.spec.LandsAt != nil {
		return *a.spec.LandsAt
	}
	return geo.Vec{}
}

// landingSteps are a level leg and the landing at its end.
func landingSteps(over Waypoint) []step {
	return []step{{kind: cruise, to: over}, {kind: goTo, height: land, to: over}}
}

func (a *Aircraft) hasSequence() bool { return len(a.spec.LandingSequence) > 0 }

// sequenceSteps flies the landing sequence. DO_LAND_START is the item after the waypoints.
func (a *Aircraft) sequenceSteps(fromItem int) (steps []step) {
	sequence, item := a.spec.LandingSequence, len(a.mission)+2
	for _, w := range sequence {
		if item >= fromItem {
			steps = append(steps, step{kind: cruise, to: w, item: item})
		}
		item++
	}
	over := sequence[len(sequence)-1]
	if steps == nil {
		over.HeightM = a.estimator.heightM
		steps = []step{{kind: cruise, to: over, item: item}}
	}
	return append(steps, step{kind: goTo, height: land, to: over, item: item})
}
