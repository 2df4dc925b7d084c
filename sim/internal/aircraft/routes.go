package aircraft

import (
	"math"
	"time"
)

// routes caches the RTL paths that Truth reports.
type routes struct {
	own, underWay *Route
	mode          string
	dueAt         time.Duration
}

func (a *Aircraft) showRoutes(t *Truth) {
	r := &a.routes
	if !t.Airborne || !a.armed {
		return
	}
	if a.now >= r.dueAt || t.Mode != r.mode || a.firmware.isReturning() != (r.underWay != nil) {
		*r = routes{own: a.routeOf(a.firmware.rtlSteps()), mode: t.Mode, dueAt: a.now + time.Second}
		if a.firmware.isReturning() {
			r.underWay = a.routeOf(a.nav.steps, a.nav.speedMPS)
		}
	}
	t.Return, t.Returning = r.own, r.underWay
}

func (a *Aircraft) routeOf(steps []step, speedMPS float64) *Route {
	route := &Route{SpeedMPS: a.nav.tuning.cruiseMPS}
	if speedMPS > 0 {
		route.SpeedMPS = speedMPS
	}
	at := Waypoint{a.body.position, a.body.heightM}
	for _, s := range steps {
		switch {
		case s.height == land:
			route.Path, route.Lands = append(route.Path, Waypoint{s.to.At, at.HeightM}), true
			return route
		case math.IsInf(s.dwellS, 1):
			route.Path = append(route.Path, s.to)
			return route
		case s.height == reachHeight:
			at = s.to
		}
		route.Path, route.WaitS = append(route.Path, at), route.WaitS+s.dwellS
	}
	return route
}
