package checker

import (
	"slices"
	"time"
)

// fatalFault is a fault that no supervisor can reliably recover from. It excuses only later harm.
type fatalFault struct {
	why         string
	from, until time.Duration
	sparesPack  bool // it does not excuse an exhausted pack
}

func (d fatalFault) covers(at time.Duration, harm string) bool {
	return at >= d.from && at <= d.until && (harm != Exhausted || !d.sparesPack)
}

// fatalFaults finds the unrecoverable faults from the injected faults and the true track.
func (f *Flight) fatalFaults() (fatalFaults []fatalFault) {
	const (
		// The EKFs stop dead reckoning, and accept a GPS offset, after these times.
		blindAfter, believedAfter = 5 * time.Second, 7 * time.Second
		// After an outage, a supervisor needs this long to hear the aircraft and read its fence.
		recovery = 5 * time.Second
		// The time for the EKF to reconverge and the aircraft to come to rest.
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
				fatalFaults = append(fatalFaults, fatalFault{"wind above airspeed", fault.From, Forever, false})
			}
		case NoGPS:
			if fault.lasts() >= blindAfter { // the failsafe landing drifts with the wind until touchdown
				fatalFaults = append(fatalFaults, fatalFault{"blind drift", fault.From, max(after, fault.From+4*aftermath), true})
			}
		case GPSOffset:
			if fault.lasts() >= believedAfter && fault.Size >= f.Limits.BufferM {
				fatalFaults = append(fatalFaults, fatalFault{"GPS offset", fault.From, after, true})
			}
		case Reboot:
			fatalFaults = append(fatalFaults, fatalFault{"reboot in the air", fault.From, Forever, false})
		case LinkCut, NoSupervisor, Deaf:
			until := fault.Until
			if fault.Kind != Deaf {
				until += recovery
			}
			if at := f.leavesBufferAt(); at >= fault.From && at <= until && at != Forever || f.losesRoomToStop(fault.From, until) {
				fatalFaults = append(fatalFaults, fatalFault{"cut off at the fence", fault.From, after, true})
			}
		}
	}
	return fatalFaults
}

// losesRoomToStop reports whether an aircraft that could stop inside the fence at one time in a span no longer could at a later one.
func (f *Flight) losesRoomToStop(from, until time.Duration) bool {
	cannot := func(s Sample) bool { return s.Airborne && f.restSpareM(&s, 0, 0) < 0 }
	span := f.between(from, until)
	could := slices.IndexFunc(span, func(s Sample) bool { return !cannot(s) })
	return could >= 0 && slices.ContainsFunc(span[could:], cannot)
}
