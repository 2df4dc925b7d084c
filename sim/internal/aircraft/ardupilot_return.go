package aircraft

import (
	"cmp"
	"math"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

func (c *ardupilot) isReturning() bool {
	endsMission := c.mode == copterAuto && c.nav.item > len(c.mission) && c.spec.LandsAt == nil
	return endsMission || c.mode == copterRTL || c.mode == copterSmartRTL || c.mode == copterAutoRTL
}

func (c *ardupilot) rtlSteps() ([]step, float64) {
	return c.planned(c.returnFrom(c.stopPoint())), c.si("RTL_SPEED")
}

func (c *ardupilot) returnFrom(stop Waypoint) []step {
	site, heightM := c.returnSite(stop.At)
	// In a terrain RTL, the heights are above the ground until they become waypoints.
	ground := c.returnGround()
	groundM := ground.HeightM(stop.At)
	leastM := stop.HeightM - groundM + c.si("RTL_CLIMB_MIN")
	heightM = max(heightM, leastM)
	if slope := c.params.get("RTL_CONE_SLOPE"); slope >= 0.5 { // close to home, it climbs less
		heightM = min(heightM, max(slope*site.Sub(stop.At).Len(), leastM))
	}
	if c.fenceTypes()&copterCeiling != 0 {
		heightM = min(heightM, c.ceilingM(stop.At)-groundM-c.params.get("FENCE_MARGIN"))
	}
	heightM = max(heightM, stop.HeightM-groundM)
	over := Waypoint{site, ground.HeightM(site) + heightM}
	leg := step{kind: cruise, to: over, dwellS: c.params.get("RTL_LOIT_TIME") / 1000}
	if ground != nil {
		leg.aglM = heightM
	}

	// RTL brakes 20% harder than a mission leg.
	climb := c.halt(1.2 * c.nav.tuning.horizontal.accel)
	climb.height, climb.to = reachHeight, Waypoint{stop.At, groundM + heightM}
	return []step{climb, leg, c.finalDescent(over)}
}

// finalDescent measures RTL_ALT_FINAL from home, even in an RTL that follows the terrain. With no RC link it lands.
func (c *ardupilot) finalDescent(over Waypoint) step {
	if finalM := c.si("RTL_ALT_FINAL"); finalM > 0 && !c.rcLost {
		return step{kind: goTo, to: Waypoint{over.At, c.homeM + finalM}}
	}
	return step{kind: goTo, height: land, to: over}
}

func (c *ardupilot) returnSite(from geo.Vec) (site geo.Vec, heightM float64) {
	limitM := cmp.Or(1000*c.params.get("RALLY_LIMIT_KM"), math.Inf(1))
	if c.params.choice("RALLY_INCL_HOME") != 0 {
		limitM = min(limitM, c.home.Sub(from).Len())
	}
	rally, distanceM := c.nearestRally(from, func(w Waypoint) bool { return c.breaches(w) == 0 })
	if distanceM < limitM {
		return rally.At, max(rally.HeightM-c.returnGround().HeightM(rally.At), c.si("RTL_ALT"))
	}
	if c.returnGround() != nil {
		return c.home, c.si("RTL_ALT")
	}
	return c.home, c.homeM + c.si("RTL_ALT")
}

// SmartRTL keeps the track to within this.
const trackAccuracyM = 2

// track is SmartRTL's breadcrumb path, with loops pruned.
type track []Waypoint

func apartM(a, b Waypoint) float64 { return math.Hypot(a.At.Sub(b.At).Len(), a.HeightM-b.HeightM) }

func (t *track) extend(here Waypoint) {
	if n := len(*t); n > 0 && apartM((*t)[n-1], here) < trackAccuracyM {
		return
	}
	if met := slices.IndexFunc(*t, func(w Waypoint) bool { return apartM(w, here) < trackAccuracyM }); met >= 0 {
		*t = (*t)[:met+1]
		return
	}
	*t = append(*t, here)
}

// corners simplifies the path: it drops the first point, and points on a straight line.
func (t track) corners() []Waypoint {
	first, last := t[0], t[len(t)-1]
	furthest, furthestM := 0, trackAccuracyM/2.0
	for i, w := range t {
		share := clamp(apartM(first, w)/(apartM(first, w)+apartM(w, last)+1e-9), 0, 1)
		onLine := Waypoint{first.At.Add(last.At.Sub(first.At).Scale(share)), first.HeightM + share*(last.HeightM-first.HeightM)}
		if offM := apartM(w, onLine); offM > furthestM {
			furthest, furthestM = i, offM
		}
	}
	if furthest == 0 {
		return []Waypoint{last}
	}
	return append(t[:furthest+1].corners(), t[furthest:].corners()...)
}

// retrace is SmartRTL. It flies the track back to 2 m above where it began.
func (c *ardupilot) retrace() []step {
	steps := []step{{kind: goTo, to: c.stopPoint()}}
	for _, corner := range slices.Backward(c.track.corners()) {
		steps = append(steps, step{kind: cruise, to: corner})
	}
	over := Waypoint{c.track[0].At, c.track[0].HeightM + 2}
	end := c.finalDescent(over)
	if c.spec.Copter47 { // its SmartRTL does not see the final altitude
		end = step{kind: goTo, height: land, to: over}
	}
	return append(steps, step{kind: cruise, to: over}, end)
}
