package energy

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// An autopilot takes about this long to build up an acceleration, and again to ease it off.
const easeS = 2

// Expected is the best estimate of what a part of a mission takes. Unlike a Cost it leans neither
// way: a tailwind helps, and a short leg never reaches its speed.
type Expected struct{ TimeS, HoverS float64 }

// Then returns what this part takes together with another.
func (e Expected) Then(next Expected) Expected {
	return Expected{e.TimeS + next.TimeS, e.HoverS + next.HoverS}
}

// Leg is a straight part of a mission.
type Leg struct {
	Way      geo.Vec
	RiseM    float64
	SpeedMPS float64 // the one asked for
	// The speeds at its ends, which must not be above its pace.
	EntryMPS, ExitMPS float64
}

// GroundMPS returns how much of a wanted speed the wind and the tilt limit allow in a direction.
func (a *Aircraft) GroundMPS(way geo.Vec, wantedMPS float64) float64 {
	heading, topMPS := way.Unit(), a.Air.topMPS(a.MaxTiltRad)
	crossMPS := math.Abs(a.Air.Wind.Cross(heading))
	if crossMPS >= topMPS {
		return 0
	}
	return min(wantedMPS, max(math.Sqrt(topMPS*topMPS-crossMPS*crossMPS)+a.Air.Wind.Dot(heading), 0))
}

// PaceMPS returns the steady ground speed of a leg. A steep one is held to its rate of climb or descent.
func (a *Aircraft) PaceMPS(leg Leg) float64 {
	return min(a.GroundMPS(leg.Way, leg.SpeedMPS), leg.Way.Len()/a.verticalS(leg.RiseM))
}

// ExpectLeg returns what a leg takes. Its pace must be above zero.
func (a *Aircraft) ExpectLeg(leg Leg) Expected {
	heading, peakMPS := leg.Way.Unit(), a.peakMPS(leg)
	var l Load
	fly := func(speedMPS, accelMPS2, seconds float64) {
		l.Add(a.Air.Effort(heading.Scale(speedMPS), heading.Scale(accelMPS2), speedMPS*leg.RiseM/leg.Way.Len()), seconds)
	}
	for _, ramp := range [][2]float64{{leg.EntryMPS, peakMPS}, {peakMPS, leg.ExitMPS}} {
		if changeMPS := ramp[1] - ramp[0]; changeMPS != 0 {
			seconds := a.rampS(math.Abs(changeMPS))
			fly(ramp[0]+changeMPS/4, changeMPS/seconds, seconds/2)
			fly(ramp[1]-changeMPS/4, changeMPS/seconds, seconds/2)
		}
	}
	// This is negative where a ramp runs on into the next leg, which is priced as if it had none.
	fly(peakMPS, 0, (leg.Way.Len()-a.rampsM(leg, peakMPS))/peakMPS)
	l.Add(a.Air.hover(), max(a.creepingS(leg.Way.Len(), peakMPS, leg.ExitMPS)-easeS, 0)) // the ramp allows for a little
	return a.expect(&l)
}

// ExpectHover returns what holding a position takes.
func (a *Aircraft) ExpectHover(seconds float64) Expected {
	var l Load
	l.Add(a.Air.hover(), seconds)
	return a.expect(&l)
}

// ExpectClimb returns what a change of height on the spot takes. A descent is negative.
func (a *Aircraft) ExpectClimb(riseM float64) Expected {
	var l Load
	seconds := a.verticalS(riseM) + climbRampS
	l.Add(a.Air.hover().climbing(riseM/seconds), seconds)
	return a.expect(&l)
}

// ExpectLanding returns what a landing takes. The seconds that the autopilot needs to notice the ground draw little.
// Both autopilots slow down by their height above home, so ground below home makes the slow stage longer.
func (a *Aircraft) ExpectLanding(heightM, belowHomeM float64) Expected {
	var l Load
	lander := *a
	lander.SlowBelowM += max(belowHomeM, 0)
	lander.addDescent(&l, a.Air.hover(), heightM)
	return a.expect(&l)
}

func (a *Aircraft) expect(l *Load) Expected {
	hoverS, _ := a.Power.HoverS(l)
	return Expected{TimeS: l[0], HoverS: hoverS}
}

// verticalS returns the least time for a change of height.
func (a *Aircraft) verticalS(riseM float64) float64 {
	return max(riseM/a.ClimbMPS, -riseM/a.DescentMPS)
}

// peakMPS returns the highest speed on a leg: its pace, or as much of that as leaves room for the ramps.
func (a *Aircraft) peakMPS(leg Leg) float64 {
	const halvings = 12
	low, high := max(leg.EntryMPS, leg.ExitMPS), a.PaceMPS(leg)
	for range halvings {
		if middle := (low + high) / 2; a.rampsM(leg, middle) > leg.Way.Len() {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}

// rampsM returns the distance covered in speeding up from a leg's entry to a peak, and in slowing to its exit.
func (a *Aircraft) rampsM(leg Leg, peakMPS float64) float64 {
	return a.rampS(peakMPS-leg.EntryMPS)*(peakMPS+leg.EntryMPS)/2 + a.rampS(peakMPS-leg.ExitMPS)*(peakMPS+leg.ExitMPS)/2
}

// rampS returns the time for a change of speed. A small one is over before the acceleration has built up.
func (a *Aircraft) rampS(changeMPS float64) float64 {
	steadyS := changeMPS / a.AccelMPS2
	if steadyS < easeS {
		return 2 * math.Sqrt(steadyS*easeS)
	}
	return steadyS + easeS
}
