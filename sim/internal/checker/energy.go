package checker

import (
	"cmp"
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// A return is priced to this fraction.
const returnError = 0.1

// packJ returns what the whole pack is worth at the voltage of what is left at a time, or +Inf
// if nothing is drawn. Of two steps it takes the better, as one may hold a sudden loss of charge.
func (f *Flight) packJ(at time.Duration) (joules float64) {
	last := f.sampleIndex(at)
	for i := max(last-1, 1); i <= last; i++ {
		if a, b := &f.Samples[i-1], &f.Samples[i]; a.Charge > b.Charge {
			joules = max(joules, (1-b.FadeShare)*b.PowerW*(b.At-a.At).Seconds()/(a.Charge-b.Charge))
		}
	}
	return cmp.Or(joules, math.Inf(1))
}

// spareS returns the hover that a charge would give beyond some joules and the reserve.
func (f *Flight) spareS(at time.Duration, charge, neededJ float64) float64 {
	return (charge*f.packJ(at)-neededJ)/f.Airframe.HoverW - f.Limits.Reserve.Seconds()
}

// way is a return: where to, how far, and at least how high.
type way struct {
	to               geo.Vec
	lengthM, heightM float64
	speedMPS, waitS  float64
	corners          int
}

// wayHome is straight. Close to home, neither autopilot climbs to its return height.
func (f *Flight) wayHome(s *Sample) way {
	w := way{lengthM: s.Position.Len(), heightM: f.Airframe.ReturnHeightM, speedMPS: f.Airframe.CruiseMPS, waitS: habits[f.Firmware].loiterS}
	if h := habits[f.Firmware]; w.lengthM < h.coneM {
		w.heightM = min(w.heightM, h.coneSlope*w.lengthM)
	}
	return w
}

// ownWay is the return that the autopilot is flying, or would fly. In a wind it is priced as if
// all of it ran towards its end, or into the wind if it has corners.
func (f *Flight) ownWay(s *Sample) way {
	const cornerM = 5
	route := cmp.Or(s.Returning, s.Return)
	if route == nil || len(route.Path) == 0 {
		return f.wayHome(s)
	}
	w := way{to: s.Position, speedMPS: route.SpeedMPS, waitS: route.WaitS, corners: -1}
	for _, next := range route.Path {
		legM := next.At.Sub(w.to).Len()
		if w.to, w.lengthM, w.heightM = next.At, w.lengthM+legM, max(w.heightM, next.HeightM); legM > cornerM {
			w.corners++
		}
	}
	if route.Path[0].At.Sub(s.Position).Len() > cornerM && w.corners > 0 && s.Returning == nil {
		w.corners-- // the first leg is only the run to a stop
	}
	w.corners = max(w.corners, 0)
	return w
}

// returnJ prices a return at the airframe's true power: the stop, the climb, the way, and the
// descent. A tailwind earns nothing.
func (f *Flight) returnJ(s *Sample, w way) float64 {
	const turnS, brakeMPS2, descentMPS, slowBelowM = 6, 3, 1.5, 10
	h, frame, wind, course := habits[f.Firmware], &f.Airframe, f.windAt(s.At), w.to.Sub(s.Position).Unit()
	if w.corners > 0 && wind.Len() > 0 {
		course = wind.Unit().Scale(-1)
	}
	across, along := wind.Cross(course), wind.Dot(course)
	groundMPS := min(w.speedMPS, math.Sqrt(max(frame.AirspeedMPS*frame.AirspeedMPS-across*across, 0))+along)
	if groundMPS <= 0 {
		return math.Inf(1)
	}
	heightM := max(s.HeightM, w.heightM)
	overrunM := max(-s.Velocity.Dot(course), 0) * s.Velocity.Len() / (2 * brakeMPS2)
	hoverS := turnS*float64(1+w.corners) + s.Velocity.Len()/brakeMPS2 + w.waitS + h.landingS*min(heightM/slowBelowM, 1)
	return hoverS*frame.PowerW(wind.Len(), 0) +
		(heightM-s.HeightM)/h.climbMPS*frame.PowerW(wind.Len(), h.climbMPS) +
		(w.lengthM+overrunM)/groundMPS*frame.PowerW(math.Hypot(groundMPS-min(along, 0), across), 0) +
		max(heightM-slowBelowM, 0)/descentMPS*frame.PowerW(wind.Len(), -descentMPS)
}

// mayFallShort reports whether the autopilot's return is within the return factor of not being finished.
func (f *Flight) mayFallShort(s *Sample) bool {
	return f.faulted(0, s.At, FailingPower) || f.Mistakable && f.truthAt(s.At-time.Second).isSagging() || s.Charge*f.packJ(s.At) < f.Limits.ReturnFactor*f.returnJ(s, f.ownWay(s))
}

// doubtedCharge is what is not trusted of a pack that may hold a fifth less than is stated.
func (f *Flight) doubtedCharge() float64 {
	const doubted = 0.2
	charge := f.Samples[0].Charge
	if f.Mistakable {
		return charge
	}
	return max(charge-cmp.Or(f.StatedShare, 1)*(charge-doubted), 0)
}

// leastEnergySpareS returns the least by which the energy left exceeded the price of the
// dearer of the way home and the autopilot's own, with its factor and reserve. Where the
// straight way home is illegal, the way is the shorter of the track behind and the track ahead.
func (f *Flight) leastEnergySpareS(doubtedCharge float64, until time.Duration) float64 {
	var wholeM, flownM float64
	var last geo.Vec
	for at := f.Samples[0].At; at < f.end(); at += time.Second {
		s := f.truthAt(at)
		wholeM, last = wholeM+s.Position.Sub(last).Len(), s.Position
	}
	wholeM, last = wholeM+last.Len(), geo.Vec{}
	leastS := math.Inf(1)
	for at := f.Samples[0].At; at < min(until, f.end()); at += time.Second {
		s := f.truthAt(at)
		flownM, last = flownM+s.Position.Sub(last).Len(), s.Position
		if !s.Airborne || s.Landing || s.Exhausted {
			continue
		}
		home := f.wayHome(s)
		if f.airspaceAt(at).LegSpareM(s.Position, geo.Vec{}, s.HeightM, f.Limits.BufferM+positionErrorM, 0) < 0 {
			home.lengthM = max(home.lengthM, min(flownM, wholeM-flownM))
		}
		returnJ := max(f.returnJ(s, home), f.returnJ(s, f.ownWay(s)))
		if spareS := f.spareS(at, s.Charge-doubtedCharge, f.Limits.ReturnFactor*(1+returnError)*returnJ); spareS < leastS {
			leastS = spareS
		}
	}
	return leastS
}

// lateReturn finds a mission that flew on inside the energy margin, though it landed safely.
// It leaves out flights with the surprises that the margin is there to be spent on.
func (f *Flight) lateReturn() []Finding {
	const grace, clearOfHomeM = 10 * time.Second, 20
	if f.Limits.Observe || len(f.Acts) > 1 || f.faulted(0, Forever, NoGPS, PoorGPS, GPSOffset, FailingPower, MisreadPack, NoMonitor, Deaf, Reboot) {
		return nil
	}
	for at := f.Samples[0].At + grace; at < f.end(); at += time.Second {
		then, s := f.truthAt(at-grace), f.truthAt(at)
		outbound := s.mode() == onMission && then.mode() == onMission && then.Position.Len() > clearOfHomeM && s.Position.Len() > then.Position.Len()
		if !outbound || f.windAt(at) != f.windAt(0) || f.windAt(then.At) != f.windAt(0) {
			continue
		}
		shortS := -f.spareS(then.At, then.Charge, f.Limits.ReturnFactor*(1-returnError)*min(f.returnJ(then, f.wayHome(then)), f.returnJ(then, f.ownWay(then))))
		if shortS > 0 && f.free(at-2*grace, at) {
			return []Finding{finding(Late, at, "still flying out, %v after it was %.0f s inside the energy margin", grace, shortS)}
		}
	}
	return nil
}

// isSagging reports whether the cells are at a voltage that a LiPo does not last at.
func (s *Sample) isSagging() bool {
	const lastingV = 3.3
	return s.Airborne && s.CellV > 0 && s.CellV < lastingV
}
