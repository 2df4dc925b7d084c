package energy

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	// Time that the autopilots spend beyond the sum of distance over speed.
	cornerS    = 3
	touchdownS = 4
	climbRampS = 2
	// Slower than this over the ground, an aircraft gets nowhere.
	leastHeadwayMPS = 0.5
)

// Aircraft holds the performance figures that determine the cost of a trip.
type Aircraft struct {
	AccelMPS2, MaxTiltRad         float64
	ClimbMPS, DescentMPS, LandMPS float64
	SlowBelowM                    float64
	// CreepS is the time constant of an autopilot that closes on a stop ever more slowly, or 0.
	CreepS float64

	Power *Model
	Air   Air
}

// Trip is a flight: a climb, legs, and a descent.
type Trip struct {
	Velocity geo.Vec // at the start
	// StopS is the time spent braking before the trip begins, and StopAt is where that ends.
	StopS    float64
	StopAt   geo.Vec
	ClimbM   float64
	Legs     []geo.Vec
	Flowing  bool    // corners are flown through, as in a mission; otherwise each leg ends in a stop
	RiseM    float64 // the height gained along the legs
	SpeedMPS float64
	LoiterS  float64
	DescentM float64 // with none, the trip ends in the air
}

// Cost is what a trip takes. All of it is +Inf if the wind is too strong to make headway.
type Cost struct {
	TimeS float64
	// HoverS is the hover that would use as much energy. It lies between LeastS and MostS,
	// which allow for the uncertainty about the wind and the power.
	LeastS, HoverS, MostS float64
	// DescentS is how much of each of them is spent over the site.
	DescentS float64
	// PerMetreS is what each further metre of the first leg would add to MostS.
	PerMetreS float64
}

// PaddedS returns the energy needed, with a safety factor. The factor's margin and the model's uncertainty are
// independent, so they are combined as a root sum of squares.
func (c Cost) PaddedS(factor float64) float64 {
	if math.IsInf(c.MostS, 1) {
		return c.MostS
	}
	return c.HoverS + math.Hypot((factor-1)*c.HoverS, c.MostS-c.HoverS)
}

// Then returns the cost of this trip followed by another.
func (c Cost) Then(next Cost) Cost {
	return Cost{c.TimeS + next.TimeS, c.LeastS + next.LeastS, c.HoverS + next.HoverS, c.MostS + next.MostS, next.DescentS, c.PerMetreS}
}

// EnRoute returns the cost of getting over the site.
func (c Cost) EnRoute() Cost {
	less := func(s float64) float64 { return max(s-c.DescentS, 0) }
	return Cost{less(c.TimeS), less(c.LeastS), less(c.HoverS), less(c.MostS), 0, c.PerMetreS}
}

// Cost estimates the time and energy of a trip.
func (a *Aircraft) Cost(trip *Trip) (c Cost) {
	least, _ := a.load(trip, -1)
	likely, _ := a.load(trip, 0)
	most, firstMPS := a.load(trip, 1)
	price := func(l *Load, sigmas float64) float64 {
		if math.IsInf(l[0], 1) {
			return l[0]
		}
		hoverS, sigmaS := a.Power.HoverS(l)
		return hoverS + sigmas*sigmaS
	}
	c.TimeS, c.HoverS = likely[0], price(&likely, 0)
	c.LeastS, c.MostS = min(price(&least, 0), c.HoverS), max(price(&most, 1), c.HoverS)
	if len(trip.Legs) == 0 {
		c.DescentS = c.MostS
	} else if trip.DescentM > 0 {
		var down Load
		a.addDescent(&down, Effort{}, trip.DescentM)
		c.DescentS = down[0] + touchdownS // a descent takes about the power of a hover
	}
	if firstMPS > 0 {
		c.PerMetreS = c.MostS / most[0] / firstMPS
	}
	return c
}

// load integrates a trip, with the headwind offset by sigmas times its uncertainty. It also returns the ground
// speed of the first leg.
func (a *Aircraft) load(trip *Trip, sigmas float64) (l Load, firstMPS float64) {
	hover, velocity := a.cautiousHover(), trip.Velocity
	if trip.StopS > 0 {
		l.Add(hover, trip.StopS)
		velocity = geo.Vec{}
	}
	if trip.ClimbM > 0 {
		l.Add(hover.climbing(a.ClimbMPS), trip.ClimbM/a.ClimbMPS)
	}
	if trip.ClimbM > 1 {
		l.Add(hover, climbRampS)
	}
	for i, leg := range trip.Legs {
		if i == 0 {
			leg = leg.Sub(trip.StopAt)
		}
		heading := leg.Unit()
		groundMPS, airMPS := a.speeds(heading, trip.SpeedMPS, sigmas)
		if groundMPS < leastHeadwayMPS {
			return Load{math.Inf(1)}, 0
		}
		if i == 0 {
			firstMPS = groundMPS
		}
		// Changing velocity at a steady rate loses this much against cruising throughout.
		change := heading.Scale(groundMPS).Sub(velocity)
		rampS := change.Dot(change) / max(groundMPS, velocity.Len()) / (2 * a.AccelMPS2)
		share := 1.0
		if trip.Flowing && i+1 < len(trip.Legs) {
			share = stopShare(leg, trip.Legs[i+1])
		}
		l.Add(a.Air.effortAt(airMPS), leg.Len()/groundMPS)
		stopS := groundMPS/(2*a.AccelMPS2) + max(cornerS, a.creepingS(leg.Len(), groundMPS, 0))
		l.Add(hover, rampS+share*stopS) // the drag saved at lower speed offsets the energy to accelerate
		if velocity = (geo.Vec{}); share < 1 {
			velocity = trip.Legs[i+1].Unit().Scale((1 - share) * groundMPS)
		}
	}
	if trip.RiseM > 0 {
		l.Add(Effort{ClimbMPS: trip.RiseM}, 1) // only the work: the time is that of the legs
	}
	l.Add(hover, trip.LoiterS)
	if trip.DescentM > 0 {
		a.addDescent(&l, hover, trip.DescentM)
		l.Add(hover, touchdownS)
	}
	return l, firstMPS
}

// creepingS returns the time lost against cruising on, in closing on the end of a leg until the speed is down to exitMPS.
func (a *Aircraft) creepingS(legM, cruiseMPS, exitMPS float64) float64 {
	const arrivalM = 1.5
	fromM, toM := min(legM, cruiseMPS*a.CreepS), max(arrivalM, exitMPS*a.CreepS)
	if fromM <= toM {
		return 0
	}
	return a.CreepS*math.Log(fromM/toM) - (fromM-toM)/cruiseMPS
}

// cautiousHover returns the effort of holding a position. The lift of a wind earns nothing on an aircraft
// whose power has not been measured.
func (a *Aircraft) cautiousHover() Effort {
	var second Load
	second.Add(a.Air.hover(), 1)
	if math.IsNaN(a.Power.HoverW()) && typical.mean.dot(&second) < 1 {
		return Effort{}
	}
	return a.Air.hover()
}

// addDescent adds the two stages of a landing.
func (a *Aircraft) addDescent(l *Load, hover Effort, heightM float64) {
	slowM := min(heightM, a.SlowBelowM)
	l.Add(hover.climbing(-a.DescentMPS), (heightM-slowM)/a.DescentMPS)
	l.Add(hover.climbing(-a.LandMPS), slowM/a.LandMPS)
}

// speeds returns how fast the aircraft can fly along a heading. A tailwind may drop, so only the least cost takes credit for it.
func (a *Aircraft) speeds(heading geo.Vec, wantedMPS, sigmas float64) (groundMPS, airMPS float64) {
	air, topMPS := &a.Air, a.Air.topMPS(a.MaxTiltRad)
	crossMPS := air.Wind.Cross(heading)
	alongMPS := math.Sqrt(max(topMPS*topMPS-crossMPS*crossMPS, 0))
	// The uncertainty grows with the difference between the leg's airspeed and the one last measured.
	neededMPS := min(alongMPS, wantedMPS-air.Wind.Dot(heading))
	if air.through == (geo.Vec{}) {
		neededMPS = alongMPS
	}
	uncertaintyMPS := air.uncertaintyMPS + air.uncertaintyShare*math.Abs(neededMPS-air.through.Dot(heading))
	headMPS := max(sigmas*uncertaintyMPS-air.Wind.Dot(heading), 0)
	if sigmas < 0 { // only what is sure of a tailwind
		headMPS += min(uncertaintyMPS-air.Wind.Dot(heading), 0)
	}
	groundMPS = min(wantedMPS, alongMPS-headMPS)
	if sigmas > 0 { // uncertainty alone must not make a site unreachable
		likelyMPS, _ := a.speeds(heading, wantedMPS, 0)
		groundMPS = max(groundMPS, likelyMPS/2, min(likelyMPS, leastHeadwayMPS))
	}
	return groundMPS, min(math.Hypot(groundMPS+headMPS, crossMPS), topMPS)
}

// stopShare returns how much of a full stop a corner between two legs costs. A right angle costs all of it.
func stopShare(in, out geo.Vec) float64 {
	return min(math.Abs(math.Atan2(in.Cross(out), in.Dot(out)))/(math.Pi/2), 1)
}
