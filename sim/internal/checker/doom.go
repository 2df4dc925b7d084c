package checker

import (
	"slices"
	"time"
)

// doom is a fault that no supervisor can be relied on to save a flight from. It excuses only what follows it.
type doom struct {
	why         string
	from, until time.Duration
	sparesPack  bool // it is no reason to run out of energy
}

func (d doom) covers(at time.Duration, harm string) bool {
	return at >= d.from && at <= d.until && (harm != Exhausted || !d.sparesPack)
}

// dooms classes a flight by its faults and its track.
func (f *Flight) dooms() (dooms []doom) {
	const (
		// The estimators give up on dead reckoning, and come to believe an offset, after these.
		blindAfter, believedAfter = 5 * time.Second, 7 * time.Second
		// After an outage, a supervisor needs this long to hear the aircraft and read its fence.
		recovery = 5 * time.Second
		// An estimator takes this long to come back to the truth, and an aircraft to come to rest.
		aftermath = 30 * time.Second
	)
	for _, fault := range f.Faults {
		if !slices.ContainsFunc(f.between(fault.From, fault.Until), func(s Sample) bool { return s.Airborne }) {
			continue
		}
		after := min(fault.Until, Forever-aftermath) + aftermath
		switch fault.Kind {
		case Wind:
			if fault.Size >= f.Airframe.AirspeedMPS {
				dooms = append(dooms, doom{"wind above airspeed", fault.From, Forever, false})
			}
		case NoGPS:
			if fault.lasts() >= blindAfter { // the landing that this sets off drifts to its end
				dooms = append(dooms, doom{"blind drift", fault.From, max(after, fault.From+4*aftermath), true})
			}
		case GPSOffset:
			if fault.lasts() >= believedAfter && fault.Size >= f.Limits.BufferM {
				dooms = append(dooms, doom{"GPS offset", fault.From, after, true})
			}
		case Reboot:
			dooms = append(dooms, doom{"reboot in the air", fault.From, Forever, false})
		case LinkCut, NoSupervisor, Deaf:
			until := fault.Until
			if fault.Kind != Deaf {
				until += recovery
			}
			if at := f.leavesBufferAt(); at >= fault.From && at <= until && at != Forever || f.losesRoomToStop(fault.From, until) {
				dooms = append(dooms, doom{"cut off at the fence", fault.From, after, true})
			}
		}
	}
	return dooms
}

// losesRoomToStop reports whether an aircraft that could stop inside the fence at one time no longer could by another.
func (f *Flight) losesRoomToStop(from, until time.Duration) bool {
	cannot := func(s Sample) bool { return s.Airborne && f.restSpareM(&s, 0, 0) < 0 }
	return !slices.ContainsFunc(f.between(0, from), cannot) && slices.ContainsFunc(f.between(from, until), cannot)
}
