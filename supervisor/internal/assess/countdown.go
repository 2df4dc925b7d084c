package assess

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

// countDown finds how long the flight may go on like this. If another base will be within the margin when home
// no longer is, that moment is the point of no return, and nothing happens at it.
func (w *energyWatch) countDown(a *Assessor) {
	p := a.flight.ways.planner
	load, homewardRate := w.spending(a, &a.Homeward)
	homeS := p.MarginS(&a.Homeward, a.HoverLeftS) / (load + max(homewardRate, 0))
	a.TurnBackS, a.NoReturnS = homeS, math.NaN()
	way := &a.Onward
	if a.Finishes {
		way = &a.Return
	}
	if !way.Legal() || a.flight.ways.start.Returning {
		return
	}
	_, rate := w.spending(a, way)
	marginS, rate := p.MarginS(way, a.HoverLeftS), load+rate
	if !(marginS-rate*max(homeS, 0) > 0) {
		return
	}
	if a.TurnBackS = math.Inf(1); rate > 0 {
		a.TurnBackS = marginS / rate
	}
	if way.Site == a.Onward.Site && way.Site != a.Homeward.Site {
		a.NoReturnS = homeS
	}
}

// spending returns the seconds of margin that each second of flight uses up: by the power drawn, and by the
// way back growing longer. The second is negative while it shortens.
func (w *energyWatch) spending(a *Assessor, back *planner.Option) (load, lengthening float64) {
	if load = 1; a.flight.gauges.counted {
		load = a.flight.learner.load
	}
	if back.Legal() {
		awayMPS := -a.Motion.Velocity.Dot(geo.Offset(a.Motion.Point, back.Points[0].Point).Unit())
		lengthening = a.cfg.Energy.ReturnFactor * back.PerMetreS * awayMPS
	}
	return load, lengthening
}
