package checker

import (
	"math"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// causes is a set of reasons to act, as the truth shows them.
type causes uint16

const (
	forFence causes = 1 << iota
	forCeiling
	forPosition
	forStation
	forWind
	forEnergy
	forPower
	forFailsafe
	forUnheededHold
	forTerrain
	forLowReturn
	forNoLand
)

// A cause may be acted on for this long after it clears, as the supervisor also learns that late.
const causeLingers = 5 * time.Second

// possibleCauses returns all that telemetry may have shown as a cause at some time in a span.
func (f *Flight) possibleCauses(from, until time.Duration, earlier []command) (set causes) {
	const windTolerance = 0.7 // allows for the error of wind estimated from tilt
	const earlyS = 90
	for _, fault := range f.Faults {
		if fault.From > until || fault.Until < from-causeLingers {
			continue
		}
		switch fault.Kind {
		case NoGPS, PoorGPS, GPSOffset:
			set |= forPosition | forFence // the fence is judged by that position
		case NoStation:
			if min(fault.Until, until)-fault.From >= f.Limits.StationTimeout-2*time.Second {
				set |= forStation
			}
		case Wind:
			if fault.Size > windTolerance*f.Limits.MaxWindMPS {
				set |= forWind
			}
		case FailingPower, Reboot:
			set |= forPower | forEnergy
		case MisreadPack, NoMonitor:
			set |= forEnergy
		case Deaf:
			set |= forUnheededHold
		}
	}
	span := f.between(from-causeLingers, until)
	for i := range span {
		s := &span[i]
		if s.isSagging() {
			set |= forPower
		}
		if s.Failsafe != "" || s.Cancelled > 0 {
			set |= forFailsafe
		}
		if f.returnsToNoLand(s, clearOfNoLandM) || f.isLeftOverNoLand(s) {
			set |= forNoLand
		}
		const noLimitM = -1e6
		if set&forFence == 0 && s.Airborne && (f.mayNeedHold(s, 2*f.Limits.BufferM, noLimitM) || s.Returning != nil && !f.keepsBufferAlong(s, s.Returning)) {
			set |= forFence
		}
		if set&forCeiling == 0 && s.Airborne && f.mayNeedHold(s, noLimitM, f.Limits.CeilingBufferM) {
			set |= forCeiling
		}
	}
	if f.leastEnergySpareS(withAllowances, until+time.Second) <= earlyS { // lenient: this judges the choice of action, not its timing
		set |= forEnergy
	}
	set |= f.terrainCauses(from-causeLingers, until)
	holds := 0
	for _, c := range earlier {
		if c.verb == hold {
			if holds++; until-c.SentAt >= f.Limits.HoldTimeout || holds >= 3 {
				set |= forUnheededHold
			}
		}
	}
	return set
}

// keepsBufferAlong reports whether a route keeps the buffers from end to end.
func (f *Flight) keepsBufferAlong(s *Sample, route *aircraft.Route) bool {
	return f.routeSpareM(s, route, f.Limits.BufferM+positionErrorM, f.Limits.CeilingBufferM) >= 0
}

func (f *Flight) routeSpareM(s *Sample, route *aircraft.Route, bufferM, verticalM float64) float64 {
	air, at, leastM := f.airspaceAt(s.At), aircraft.Waypoint{At: s.Position, HeightM: s.HeightM}, math.Inf(1)
	for _, next := range route.Path {
		leastM = min(leastM, air.LegSpareM(at.At, next.At, max(at.HeightM, next.HeightM), bufferM, verticalM))
		at = next
	}
	return leastM
}

// outOfProportion finds the first command that ends the mission, if nothing that had happened
// by then called for more than a hold.
func (f *Flight) outOfProportion(commands []command) []Finding {
	for i := range commands {
		c := &commands[i]
		outside := slices.ContainsFunc(f.between(0, c.SentAt), func(s Sample) bool {
			return s.Airborne && f.airspaceAt(s.At).SpareM(s.Position, s.HeightM, positionErrorM, f.Limits.CeilingBufferM) < 0
		})
		if c.verb != goHome && c.verb != land && (c.verb != reposition || outside || f.faulted(0, c.SentAt, GPSOffset)) {
			continue // after a breach, a reposition may just be the way back inside
		}
		set := f.possibleCauses(0, c.SentAt, commands[:i])
		returnUnderWay := slices.ContainsFunc(f.between(0, c.SentAt), func(s Sample) bool { return s.Returning != nil })
		if f.answersBlindRule(&commands[0]) {
			return nil
		}
		if set&^(forFence|forCeiling|forPosition|forTerrain) == 0 && (set&forFence == 0 || !returnUnderWay) && (c.verb != land || set&forPosition == 0 && !outside) {
			return []Finding{finding(Disproportionate, c.SentAt, "%s, when nothing called for more than a hold", c.verb)}
		}
		return nil
	}
	return nil
}
