package aircraft

import (
	"math"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// traffic is another aircraft that ADS-B avoidance takes for a threat.
type traffic struct {
	until    time.Duration
	near     bool
	steers   bool // avoidance chose the present mode
	lastMode copterMode
}

// PassTraffic keeps another aircraft close by to the east. Only Copter is set to avoid it.
func (a *Aircraft) PassTraffic(lasting time.Duration) {
	if c, isCopter := a.firmware.(*ardupilot); isCopter {
		c.traffic.until = a.now + lasting
	}
}

func (c *ardupilot) watchTraffic() {
	const climb, sideways, rightAngle, goHome, hover = 2, 3, 4, 5, 6
	t, action, was := &c.traffic, c.params.choice("AVD_F_ACTION"), c.traffic.near
	mode := map[int]copterMode{climb: copterAvoid, sideways: copterAvoid, rightAngle: copterAvoid, goHome: copterRTL, hover: copterLoiter}[action]
	old := c.modeName()
	switch fresh := began(&t.near, c.flying && c.now < t.until && c.params.choice("AVD_ENABLE") != 0); {
	case fresh && mode != copterStabilize && c.mode != copterLand:
		t.lastMode = c.mode
		t.steers = c.setMode(mode)
		c.say(common.MAV_SEVERITY_WARNING, "Avoid: Performing action")
	case was && !t.near && t.steers:
		c.recoverFromTraffic()
	case t.near && c.mode == copterAvoid && action == climb:
		c.nav.current().climbMPS = c.nav.tuning.upMPS
	case t.near && c.mode == copterAvoid:
		c.nav.current().velocity = geo.Vec{East: -c.nav.tuning.cruiseMPS}
	}
	c.announceMode(old)
}

func (c *ardupilot) recoverFromTraffic() {
	const resume, goHome, resumeMission = 1, 2, 3
	c.traffic.steers = false
	switch recovery, last := c.params.choice("AVD_F_RCVRY"), c.traffic.lastMode; {
	case recovery == resume, recovery == resumeMission && last == copterAuto:
		c.setMode(last)
	case recovery == goHome:
		c.setMode(copterRTL)
	case c.mode == copterAvoid:
		c.enter(copterAvoid)
	}
}

// avoidingFence routes legs around the fence if OA_TYPE is set. With no path, the aircraft hovers.
func (c *ardupilot) avoidingFence(steps []step) (bent []step) {
	if c.params.choice("OA_TYPE") == 0 || c.fenceTypes()&copterShapes == 0 {
		return steps
	}
	at := Waypoint{c.estimator.position, c.estimator.heightM}
	for _, s := range steps {
		if s.kind == cruise {
			corners, found := c.pathAround(at.At, s.to.At)
			if !found {
				s.kind, s.to, s.dwellS = goTo, at, 0
				return append(bent, s)
			}
			for _, corner := range corners {
				turn := s
				turn.to.At, turn.dwellS = corner, 0
				bent = append(bent, turn)
			}
		}
		bent, at = append(bent, s), s.to
	}
	return bent
}

// pathAround is Dijkstra's search among points that keep OA_MARGIN_MAX from the fence's corners.
func (c *ardupilot) pathAround(from, to geo.Vec) (corners []geo.Vec, found bool) {
	isClear := func(a, b geo.Vec) bool {
		return !slices.ContainsFunc(c.fence, func(s Shape) bool { return s.isCrossedBy(a, b) })
	}
	if isClear(from, to) {
		return nil, true
	}
	type node struct {
		at      geo.Vec
		toGoM   float64
		next    *node
		settled bool
	}
	nodes := []*node{{at: to}, {at: from, toGoM: math.Inf(1)}}
	for _, s := range c.fence {
		for _, at := range s.turningPoints(c.params.get("OA_MARGIN_MAX")) {
			nodes = append(nodes, &node{at: at, toGoM: math.Inf(1)})
		}
	}
	for !nodes[1].settled {
		nearest := &node{toGoM: math.Inf(1)}
		for _, n := range nodes {
			if !n.settled && n.toGoM < nearest.toGoM {
				nearest = n
			}
		}
		if nearest.settled = true; math.IsInf(nearest.toGoM, 1) {
			return nil, false
		}
		for _, n := range nodes {
			if toGoM := nearest.toGoM + n.at.Sub(nearest.at).Len(); toGoM < n.toGoM && isClear(n.at, nearest.at) {
				n.toGoM, n.next = toGoM, nearest
			}
		}
	}
	for n := nodes[1].next; n.next != nil; n = n.next {
		corners = append(corners, n.at)
	}
	return corners, true
}
