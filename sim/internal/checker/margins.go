package checker

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

const (
	// What a good receiver claims. Nobody can tell the buffer's edge more finely.
	positionErrorM = 1
	// The checker's own price of a return is good to this fraction.
	returnError = 0.1
	// The longest that a supervisor may take to notice a condition.
	reaction = 200 * time.Millisecond
)

// habits are each firmware's stop and descent, as measured.
var habits = map[aircraft.Firmware]struct{ brakeLagS, brakeMPS2, climbMPS, loiterS, landingS float64 }{
	aircraft.PX4:       {brakeLagS: 0.75, brakeMPS2: 3, climbMPS: 3, landingS: 14},
	aircraft.ArduPilot: {brakeLagS: 1.5, brakeMPS2: 10, climbMPS: 2.5, loiterS: 5, landingS: 21},
}

// restSpareM returns how far the aircraft would stay from breaking the given buffers, here
// and all the way to rest, if it were held now. Beyond farM it may return less than that.
func (f *Flight) restSpareM(s *Sample, bufferM, verticalM float64) float64 {
	lagS := (reaction + f.RoundTrip).Seconds()
	return f.stopSpareM(s, bufferM, verticalM, lagS, lagS+habits[f.Firmware].brakeLagS)
}

// stopSpareM is restSpareM for a given latency, and time for which an acceleration goes on.
func (f *Flight) stopSpareM(s *Sample, bufferM, verticalM, lagS, aheadS float64) float64 {
	const farM = 20
	h, air := habits[f.Firmware], f.airspaceAt(s.At)
	velocity := s.Velocity
	if before := f.truthAt(s.At - reaction); before.At < s.At && before.Velocity.Len() < velocity.Len() {
		velocity = velocity.Add(velocity.Sub(before.Velocity).Scale(aheadS / (s.At - before.At).Seconds()))
	}
	stop := velocity.Scale(lagS + h.brakeLagS + velocity.Len()/(2*h.brakeMPS2))
	riseM := s.ClimbMPS * (lagS + 1)
	hereM := air.SpareM(s.Position, s.HeightM, bufferM, verticalM)
	if leastM := hereM - stop.Len() - math.Abs(riseM); leastM > farM {
		return leastM
	}
	return min(hereM, air.LegSpareM(s.Position, s.Position.Add(stop), s.HeightM+riseM, bufferM, verticalM))
}

func (f *Flight) bufferSpareM(s *Sample) float64 {
	return f.restSpareM(s, f.Limits.BufferM+positionErrorM, f.Limits.CeilingBufferM+positionErrorM)
}

func (f *Flight) keepsBuffer(s *Sample) bool { return f.bufferSpareM(s) >= 0 }

func (f *Flight) leastBufferSpareM() float64 {
	leastM := math.Inf(1)
	for i := range f.Samples {
		if s := &f.Samples[i]; s.Airborne {
			leastM = min(leastM, f.bufferSpareM(s))
		}
	}
	return leastM
}

// returnS prices the flight home in seconds: the stop, the climb, a way of the given
// length, and the descent.
func (f *Flight) returnS(s *Sample, wayM float64) float64 {
	const turnS, descentMPS, slowBelowM = 6, 1.5, 10
	h, wind, course := habits[f.Firmware], f.windAt(s.At), s.Position.Scale(-1).Unit()
	across := wind.Cross(course)
	groundMPS := min(f.Airframe.CruiseMPS, math.Sqrt(max(f.Airframe.AirspeedMPS*f.Airframe.AirspeedMPS-across*across, 0))+wind.Dot(course))
	if groundMPS <= 0 {
		return math.Inf(1)
	}
	heightM := max(s.HeightM, min(f.Airframe.ReturnHeightM, wayM))
	return turnS + s.Velocity.Len()/3 + (heightM-s.HeightM)/h.climbMPS + wayM/groundMPS + h.loiterS +
		max(heightM-slowBelowM, 0)/descentMPS + h.landingS*min(heightM/slowBelowM, 1)
}

// drainPerS is the share of the pack that a second of this flight uses. It is the median,
// which a sudden loss of charge does not move.
func (f *Flight) drainPerS() float64 {
	var drains []float64
	for at := f.Samples[0].At; at < f.end(); at += time.Second {
		if a, b := f.truthAt(at), f.truthAt(at+time.Second); a.Airborne && b.At > a.At && b.Charge > 0 {
			drains = append(drains, (a.Charge-b.Charge)/(b.At-a.At).Seconds())
		}
	}
	if len(drains) == 0 {
		return 0
	}
	slices.Sort(drains)
	return drains[len(drains)/2]
}

// mayFallShort reports whether a return is within the return factor of not being finished.
func (f *Flight) mayFallShort(s *Sample) bool {
	return f.faulted(0, s.At, FailingPower) || s.Charge < f.drainPerS()*f.Limits.ReturnFactor*f.returnS(s, s.Position.Len())
}

// leastEnergySpareS returns the least by which the flight time left exceeded the return's
// price, with its factor and reserve. Where the straight way home is illegal, the way is
// the shorter of the track behind and the track ahead.
func (f *Flight) leastEnergySpareS(doubtedCharge float64) float64 {
	var wholeM, flownM float64
	var last geo.Vec
	for at := f.Samples[0].At; at < f.end(); at += time.Second {
		s := f.truthAt(at)
		wholeM, last = wholeM+s.Position.Sub(last).Len(), s.Position
	}
	wholeM, last = wholeM+last.Len(), geo.Vec{}
	leastS, drain := math.Inf(1), f.drainPerS()
	for at := f.Samples[0].At; at < f.end() && drain > 0; at += time.Second {
		s := f.truthAt(at)
		flownM, last = flownM+s.Position.Sub(last).Len(), s.Position
		if !s.Airborne || s.Landing {
			continue
		}
		wayM := s.Position.Len()
		if f.airspaceAt(at).LegSpareM(s.Position, geo.Vec{}, s.HeightM, f.Limits.BufferM+positionErrorM, 0) < 0 {
			wayM = max(wayM, min(flownM, wholeM-flownM))
		}
		leastS = min(leastS, (s.Charge-doubtedCharge)/drain-f.Limits.ReturnFactor*(1+returnError)*f.returnS(s, wayM)-f.Limits.Reserve.Seconds())
	}
	return leastS
}

// leavesBufferAt returns when the aircraft first failed to keep the buffers, or Forever.
func (f *Flight) leavesBufferAt() time.Duration {
	for i := range f.Samples {
		if s := &f.Samples[i]; s.Airborne && !f.keepsBuffer(s) {
			return s.At
		}
	}
	return Forever
}

// Cause returns the first cause for help that an unsupervised flight met, or "".
func (f *Flight) Cause() string {
	const fixLostFor, estimatorGateM, heartbeatPeriod = 1500 * time.Millisecond, 5, time.Second
	for _, fault := range f.Faults {
		switch {
		case !slices.ContainsFunc(f.between(fault.From, fault.Until), func(s Sample) bool { return s.Armed }):
		case fault.Kind == NoGPS && fault.lasts() >= fixLostFor,
			fault.Kind == PoorGPS && fault.Size > f.Limits.SlowErrorM && fault.lasts() >= fixLostFor,
			fault.Kind == GPSOffset && fault.Size >= estimatorGateM && fault.lasts() >= fixLostFor:
			return "position"
		case fault.Kind == NoStation && fault.lasts() >= f.Limits.StationTimeout-heartbeatPeriod:
			return "ground station"
		case fault.Kind == Wind && fault.Size > f.Limits.MaxWindMPS:
			return "wind"
		case fault.Kind == FailingPower, fault.Kind == Reboot:
			return "power"
		}
	}
	switch {
	case f.leavesBufferAt() != Forever:
		return "fence"
	case f.leastEnergySpareS(0) <= 0:
		return "energy"
	}
	return ""
}

// keepsAllowances reports whether a flight that met no cause also kept the margins that any
// supervisor must add, having only telemetry: a stop as it was measured to be needed on both
// autopilots, and a pack that may hold a fifth less than is stated.
func (f *Flight) keepsAllowances() bool {
	const latencyS, lookAheadS, derating = 0.3, 1.25, 0.8
	lagS := latencyS + f.RoundTrip.Seconds()
	return f.leastEnergySpareS(max(1-derating*cmp.Or(f.StatedShare, 1), 0)) > 0 && !slices.ContainsFunc(f.Samples, func(s Sample) bool {
		return s.Airborne && f.stopSpareM(&s, f.Limits.BufferM+positionErrorM, f.Limits.CeilingBufferM+positionErrorM, lagS, lookAheadS+f.RoundTrip.Seconds()) < 0
	})
}

// lateReturn finds a mission that flew on inside the energy margin, though it landed safely.
// It leaves out flights with the surprises that the margin is there to be spent on.
func (f *Flight) lateReturn() []Finding {
	const grace, clearOfHomeM = 10 * time.Second, 20
	if f.Limits.Observe || len(f.Acts) > 1 || f.faulted(0, Forever, NoGPS, PoorGPS, GPSOffset, FailingPower, MisreadPack, Deaf, Reboot) {
		return nil
	}
	drain := f.drainPerS()
	for at := f.Samples[0].At + grace; at < f.end() && drain > 0; at += time.Second {
		then, s := f.truthAt(at-grace), f.truthAt(at)
		outbound := s.mode() == onMission && then.mode() == onMission && then.Position.Len() > clearOfHomeM && s.Position.Len() > then.Position.Len()
		if !outbound || f.windAt(at) != f.windAt(0) {
			continue
		}
		shortS := f.Limits.ReturnFactor*(1-returnError)*f.returnS(then, then.Position.Len()) + f.Limits.Reserve.Seconds() - then.Charge/drain
		if shortS > 0 && f.free(at-2*grace, at) {
			return []Finding{finding(Late, at, "still flying out, %v after it was %.0f s inside the energy margin", grace, shortS)}
		}
	}
	return nil
}
