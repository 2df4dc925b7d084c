package checker

import (
	"math"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

const (
	// A good GPS receiver's accuracy, which limits how finely the buffer's edge can be located.
	positionErrorM = 1
	// The longest that a supervisor may take to notice a condition.
	reaction = 200 * time.Millisecond
)

// rtlProfiles are measured from each firmware's RTL.
var rtlProfiles = map[aircraft.Firmware]struct{ climbMPS, loiterS, landingS, coneM, coneSlope float64 }{
	aircraft.PX4:       {climbMPS: 3, landingS: 14, coneM: 10, coneSlope: 1},
	aircraft.ArduPilot: {climbMPS: 2.5, loiterS: 5, landingS: 21, coneM: math.Inf(1), coneSlope: 3},
}

// restSpareM returns the least margin to the given buffers along the stopping path, if a hold were
// commanded now. Margins above farM may be underestimated.
func (f *Flight) restSpareM(s *Sample, bufferM, verticalM float64) float64 {
	lagS := (reaction + f.RoundTrip).Seconds()
	return f.stopSpareM(s, bufferM, verticalM, lagS, lagS+f.Brakes.LagS)
}

// stopSpareM is restSpareM with latency lagS, and the current acceleration continuing for aheadS.
func (f *Flight) stopSpareM(s *Sample, bufferM, verticalM, lagS, aheadS float64) float64 {
	const farM = 20
	air := f.airspaceAt(s.At)
	velocity := s.Velocity
	if before := f.truthAt(s.At - reaction); before.At < s.At && before.Velocity.Len() < velocity.Len() {
		velocity = velocity.Add(velocity.Sub(before.Velocity).Scale(aheadS / (s.At - before.At).Seconds()))
	}
	stop := velocity.Scale(lagS + f.Brakes.LagS + velocity.Len()/(2*f.Brakes.MPS2))
	riseM := s.ClimbMPS * (lagS + f.Brakes.VerticalS)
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
		case fault.Kind == FailingPower, fault.Kind == Reboot, fault.Kind == NoMonitor:
			return "power"
		}
	}
	switch {
	case slices.ContainsFunc(f.Samples, func(s Sample) bool { return s.isSagging() && s.Charge > 0.2 }):
		return "power"
	case f.leavesBufferAt() != Forever:
		return "fence"
	case f.meetsTerrain(0):
		return "terrain"
	case f.leastEnergySpareS(knowingAll, Forever) <= 0:
		return "energy"
	case slices.ContainsFunc(f.Samples, func(s Sample) bool { return f.returnsToNoLand(&s, 0) }):
		return "no-land"
	}
	return ""
}

// keepsAllowances reports whether a flight that needed no help also kept the extra margins that any
// supervisor needs for telemetry's latency and uncertainty.
func (f *Flight) keepsAllowances() bool {
	return f.leastEnergySpareS(withAllowances, Forever) > 0 && !f.meetsTerrain(gridErrorM) &&
		!slices.ContainsFunc(f.Samples, func(s Sample) bool { return f.returnsToNoLand(&s, clearOfNoLandM) }) &&
		!slices.ContainsFunc(f.Samples, func(s Sample) bool { return s.Airborne && f.mayNeedHold(&s, f.Limits.BufferM, f.Limits.CeilingBufferM) })
}

// mayNeedHold reports whether the buffers are at risk, allowing for position latency and for
// acceleration that telemetry has not yet shown.
func (f *Flight) mayNeedHold(s *Sample, bufferM, verticalM float64) bool {
	const positionPeriodS, unseenS = 0.1, 1
	lagS := (reaction + f.RoundTrip).Seconds() + positionPeriodS
	isShort := func(s *Sample, sidewaysM float64) bool {
		return f.stopSpareM(s, sidewaysM, verticalM+positionErrorM, lagS, lagS+max(unseenS, f.Brakes.LagS)) < 0
	}
	// Over a slope, an error in the position is also one in the height of a ceiling that follows the ground.
	ahead := *s
	ahead.Position = s.Position.Add(s.Velocity.Unit().Scale(positionErrorM))
	return isShort(s, bufferM+positionErrorM) || f.airspaceAt(s.At).CeilingAGLM > 0 && isShort(&ahead, bufferM)
}

// lateHold finds a flight that used over half of a buffer with no fault to account for it.
func (f *Flight) lateHold() []Finding {
	// A route may take half of the buffer where there is no other way, and is flown to within a metre.
	bufferM, verticalM := f.Limits.BufferM/2-positionErrorM, f.Limits.CeilingBufferM/2-positionErrorM
	// The first wind, and the supervisor's first start, are noted at time zero.
	surprises := slices.ContainsFunc(f.Faults, func(fault Fault) bool { return fault.From > 0 })
	if f.Limits.Observe || surprises || len(f.Acts) > 1 || len(f.Airspace) > 1 || f.RoundTrip > 0 || !f.keepsBuffer(&f.Samples[0]) {
		return nil
	}
	for i := 0; i < len(f.Samples) && f.Samples[i].Failsafe == "" && f.Samples[i].Flyer != aircraft.ByAvoidance; i++ {
		s := &f.Samples[i]
		if s.Airborne && f.Airspace[0].SpareM(s.Position, s.HeightM, bufferM, verticalM) < 0 {
			return []Finding{finding(Late, s.At, "over half of the buffer is used up")}
		}
	}
	return nil
}
