package checker

import (
	"cmp"
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// The relative error of returnJ.
const returnError = 0.1

// packJ returns the full pack's energy at the mean voltage of the remaining charge, or +Inf with no
// load. It takes the larger of two samples, as one may include a sudden loss of charge.
func (f *Flight) packJ(at time.Duration) (joules float64) {
	last := f.sampleIndex(at)
	for i := max(last-1, 1); i <= last; i++ {
		if a, b := &f.Samples[i-1], &f.Samples[i]; a.Charge > b.Charge {
			joules = max(joules, (1-b.FadeShare)*b.PowerW*(b.At-a.At).Seconds()/(a.Charge-b.Charge))
		}
	}
	return cmp.Or(joules, math.Inf(1))
}

// spareS returns the hover time that a charge leaves after neededJ and the reserve.
func (f *Flight) spareS(at time.Duration, charge, neededJ float64) float64 {
	return (charge*f.packJ(at)-neededJ)/f.airframeAt(f.truthAt(at)).HoverW - f.Limits.Reserve.Seconds()
}

// way is a return path: its destination, length and minimum height.
type way struct {
	to               geo.Vec
	lengthM, heightM float64
	speedMPS, waitS  float64
	corners          int
}

// withDetour is longer than any way round a zone in a campaign's fields.
func (w way) withDetour() way {
	const mostM = 600
	w.lengthM, w.corners = w.lengthM+min(w.lengthM, mostM), 2
	return w
}

// wayHome is straight. Close to home, neither autopilot climbs to its return height.
func (f *Flight) wayHome(s *Sample) way {
	w := way{lengthM: s.Position.Len(), heightM: f.Airframe.ReturnHeightM, speedMPS: f.Airframe.CruiseMPS, waitS: rtlProfiles[f.Firmware].loiterS}
	if h := rtlProfiles[f.Firmware]; w.lengthM < h.coneM {
		w.heightM = min(w.heightM, h.coneSlope*w.lengthM)
	}
	w.heightM = max(w.heightM, f.clearingM(s.Position, w.to))
	return w
}

// rtlWay is the RTL that the autopilot is flying, or would fly. In wind it is costed as one straight
// leg to its end, or as all upwind if it has corners.
func (f *Flight) rtlWay(s *Sample) way {
	const cornerM = 5
	route := cmp.Or(s.Returning, s.Return)
	if route == nil || len(route.Path) == 0 {
		return f.wayHome(s)
	}
	w := way{to: s.Position, speedMPS: route.SpeedMPS, waitS: route.WaitS, corners: -1}
	for _, next := range route.Path {
		legM := next.At.Sub(w.to).Len()
		if legM > cornerM {
			w.heightM = max(w.heightM, f.clearingM(w.to, next.At))
		}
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

// returnJ is the energy of a return at the airframe's true power: stop, climb, cruise and descent. It
// takes no credit for a tailwind.
func (f *Flight) returnJ(s *Sample, w way) float64 {
	const turnS, brakeMPS2, descentMPS, slowBelowM = 6, 3, 1.5, 10
	h, frame, wind, course := rtlProfiles[f.Firmware], f.airframeAt(s), f.windAt(s.At), w.to.Sub(s.Position).Unit()
	if w.corners > 0 && wind.Len() > 0 {
		course = wind.Unit().Scale(-1)
	}
	across, along := wind.Cross(course), wind.Dot(course)
	groundMPS := min(w.speedMPS, math.Sqrt(max(frame.AirspeedMPS*frame.AirspeedMPS-across*across, 0))+along)
	if groundMPS <= 0 {
		return math.Inf(1)
	}
	heightM := max(s.HeightM, w.heightM)
	// The descent slows by height above home, wherever the ground is.
	siteM := f.Ground.HeightM(w.to)
	slowM := max(min(heightM, slowBelowM)-siteM, 0)
	overrunM := max(-s.Velocity.Dot(course), 0) * s.Velocity.Len() / (2 * brakeMPS2)
	hoverS := turnS*float64(1+w.corners) + s.Velocity.Len()/brakeMPS2 + w.waitS + h.landingS*slowM/slowBelowM
	return hoverS*frame.PowerW(wind.Len(), 0) +
		(heightM-s.HeightM)/h.climbMPS*frame.PowerW(wind.Len(), h.climbMPS) +
		(w.lengthM+overrunM)/groundMPS*frame.PowerW(math.Hypot(groundMPS-min(along, 0), across), 0) +
		max(heightM-max(slowBelowM, siteM), 0)/descentMPS*frame.PowerW(wind.Len(), -descentMPS)
}

// mayFallShort reports whether the energy left may be less than the RTL's cost times the return factor.
func (f *Flight) mayFallShort(s *Sample) bool {
	return f.faulted(0, s.At, FailingPower) || f.Mistakable && f.truthAt(s.At-time.Second).isSagging() || s.Charge*f.packJ(s.At) < f.Limits.ReturnFactor*f.returnJ(s, f.rtlWay(s))
}

// uncertainCharge is the charge that cannot be relied on, as a pack may hold 20% less than stated.
func (f *Flight) uncertainCharge() float64 {
	const uncertainShare = 0.2
	charge := f.Samples[0].Charge
	if f.Mistakable {
		return charge
	}
	return max(charge-cmp.Or(f.StatedShare, 1)*(charge-uncertainShare), 0)
}

// allowingForDrop keeps the payload on board for as long as it takes to measure the power without it.
func (f *Flight) allowingForDrop(s *Sample) *Sample {
	const measuredIn = 20 * time.Second
	if before := f.truthAt(s.At - measuredIn); s.DroppedKg == 0 || before.DroppedKg == s.DroppedKg && !before.AtStop {
		return s
	}
	laden := *s
	laden.DroppedKg = 0
	return &laden
}

// knowledge is whether a margin is judged by the truth alone, or allows for what no supervisor can know.
type knowledge bool

const knowingAll, withAllowances knowledge = false, true

// leastEnergySpareS returns the flight's smallest energy margin, in seconds of hover, over the way to the
// cheapest base, with factor and reserve. Home costs the more of a direct return and RTL. If the direct path
// is illegal, its length is the shorter of the track already flown and the track still to fly.
func (f *Flight) leastEnergySpareS(k knowledge, until time.Duration) float64 {
	var wholeM, flownM, uncertainCharge float64
	if k == withAllowances {
		uncertainCharge = f.uncertainCharge()
	}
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
		if k == withAllowances {
			s = f.allowingForDrop(s)
		}
		home := f.wayHome(s)
		if !f.airspaceAt(at).keepsBufferOn(s.Position, geo.Vec{}, s.HeightM, f.Limits.BufferM+positionErrorM) {
			home.lengthM = max(home.lengthM, min(flownM, wholeM-flownM))
		}
		rtl := f.rtlWay(s)
		if k == withAllowances {
			home, rtl = f.allowingForGround(s, home), f.allowingForGround(s, rtl)
		}
		_, otherJ := f.otherBaseJ(s, k)
		returnJ := min(max(f.returnJ(s, home), f.returnJ(s, rtl)), otherJ)
		if spareS := f.spareS(at, s.Charge-uncertainCharge, f.Limits.ReturnFactor*(1+returnError)*returnJ); spareS < leastS {
			leastS = spareS
		}
	}
	return leastS
}

// lateReturn finds a mission that flew away from the cheapest base inside the energy margin, even if it landed
// safely. It skips flights with the faults that the margin exists to absorb.
func (f *Flight) lateReturn() []Finding {
	const grace, clearOfBaseM = 10 * time.Second, 20
	if f.Limits.Observe || len(f.Acts) > 1 || f.faulted(0, Forever, NoGPS, PoorGPS, GPSOffset, FailingPower, MisreadPack, NoMonitor, Deaf, Reboot) {
		return nil
	}
	for at := f.Samples[0].At + grace; at < f.end(); at += time.Second {
		then, s := f.truthAt(at-grace), f.truthAt(at)
		if s.mode() != onMission || then.mode() != onMission || f.windAt(at) != f.windAt(0) || f.windAt(then.At) != f.windAt(0) {
			continue
		}
		base, baseJ, leastJ := f.cheapestReturn(then)
		if fromM := then.Position.Sub(base).Len(); fromM <= clearOfBaseM || s.Position.Sub(base).Len() <= fromM || f.mayFinish(then, baseJ) {
			continue
		}
		shortS := -f.spareS(then.At, then.Charge, f.Limits.ReturnFactor*(1-returnError)*leastJ)
		if shortS > 0 && f.couldAct(at-2*grace, at) {
			return []Finding{finding(Late, at, "still flying out, %v after it was %.0f s inside the energy margin", grace, shortS)}
		}
	}
	return nil
}

// cheapestReturn returns the base that a supervisor could best reach and its price, and the least that it could
// take any return to cost. An RTL that ends elsewhere, such as on the spot, is a return but no way home.
func (f *Flight) cheapestReturn(s *Sample) (base geo.Vec, baseJ, leastJ float64) {
	const atHomeM = 5
	home, rtl := f.wayHome(s), f.rtlWay(s)
	if f.Ground != nil && !f.Limits.TerrainKnown { // it cannot price a hill that it has not flown over
		knownM := f.flownHeightM(s)
		home.heightM, rtl.heightM = min(home.heightM, knownM), min(rtl.heightM, knownM)
	}
	baseJ, rtlJ := f.returnJ(s, home), f.returnJ(s, rtl)
	if rtl.to.Len() < atHomeM {
		baseJ = min(baseJ, rtlJ)
	}
	if other, otherJ := f.otherBaseJ(s, knowingAll); otherJ < baseJ {
		base, baseJ = other, otherJ
	}
	return base, baseJ, min(baseJ, rtlJ)
}

// isSagging reports whether the cell voltage is at a level where a LiPo is about to run out.
func (s *Sample) isSagging() bool {
	const lastingV = 3.3
	return s.Airborne && s.CellV > 0 && s.CellV < lastingV
}
