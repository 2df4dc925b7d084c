package assess

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/chart"
)

// homeWatch follows the autopilot's home through a flight.
type homeWatch struct {
	armedPlace geo.Place // stands in for a home that is never reported
	place      geo.Place // not valid while unknown
}

func newHomeWatch(a *Assessor, now time.Duration) (w homeWatch) {
	if motion, fresh := a.vehicle.Motion.Fresh(now, readingMaxAge); fresh && a.Armed && math.Abs(float64(motion.AboveHome)) < liftOffM {
		w.armedPlace = geo.Place{Point: motion.Point, Height: motion.HomeHeight()}
	}
	return w
}

func (w *homeWatch) update(a *Assessor, _ time.Duration) {
	w.place = w.armedPlace
	if a.vehicle.Home.Known {
		w.place = a.vehicle.Home.Value
	}
}

// ChartSource returns what a chart would be drawn from now.
func (a *Assessor) ChartSource(now time.Duration) chart.Source {
	return chart.SourceOf(&a.vehicle.Telemetry, now, a.flight.home.place)
}
