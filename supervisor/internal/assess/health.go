package assess

import (
	"time"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

const (
	fullThrottlePct = 95
	sinkingM        = 4 // lost while at full throttle; a weak aircraft dips by 3 m in a sharp stop, and recovers
)

// healthWatch monitors the GCS link, the wind and the thrust.
type healthWatch struct {
	listeningSince time.Duration
	everHeard      bool
	wind           bt.Persistence
	thrust         bt.Persistence
	poweredHeight  geo.AboveHome // the highest since the throttle was last below full
}

func newHealthWatch() healthWatch {
	return healthWatch{
		wind:   bt.Persistence{Fail: 5 * time.Second, Recover: 10 * time.Second},
		thrust: bt.Persistence{Fail: 1500 * time.Millisecond},
	}
}

// watchGroundStation counts GCS silence only while the autopilot is heard, because GCS heartbeats reach us
// over the same link.
func (w *healthWatch) watchGroundStation(a *Assessor, now time.Duration) {
	v := a.vehicle
	if !a.StatusFresh {
		w.listeningSince = now
		return
	}
	silence := v.LastHeard.At - max(v.GroundStation.At, w.listeningSince, a.flight.armedAt)
	w.everHeard = w.everHeard || v.GroundStation.Since(a.flight.armedAt)
	// A landing that is already under way is as good an end to the flight as a return.
	a.Causes.Put(cause.GroundStation, w.everHeard && a.isTooLong(silence) && (!a.Landing || a.Causes.Has(cause.GroundStation)))
	a.Notices.Put(notice.NoGroundStation, !w.everHeard && silence > a.cfg.GroundStation.Timeout)
}

// isTooLong reports whether the GCS has timed out. If the autopilot has a GCS failsafe and our config states
// no timeout, that failsafe gets to act first.
func (a *Assessor) isTooLong(silence time.Duration) bool {
	const headStart = 2 * time.Second
	limits, failsafe := &a.cfg.GroundStation, &a.vehicle.Params.StationLoss
	if limits.TimeoutStated() || !failsafe.Acts {
		return silence > limits.Timeout
	}
	return silence > max(limits.Timeout, failsafe.Timeout+headStart) && !failsafe.Exempts(a.vehicle.Status.Value.Mode)
}

func (w *healthWatch) update(a *Assessor, now time.Duration) {
	v := a.vehicle
	windMPS, sampledAt := a.flight.learner.air.LeastWindMPS(), a.flight.learner.window.since
	if wind, estimated := v.Wind.Fresh(now, ReadingMaxAge); estimated {
		windMPS, sampledAt = wind.Len(), v.Wind.At
	}
	a.Causes.Put(cause.Wind, w.wind.Failed(sampledAt, windMPS > a.cfg.Weather.MaxWindMPS))

	// Judged by height, because old firmware reports its climb rate with the wrong sign.
	throttlePct, reported := v.ThrottlePct.Fresh(now, positionMaxAge)
	flatOut, height := reported && a.PositionFresh && throttlePct >= fullThrottlePct, v.Motion.Value.AboveHome
	if !flatOut || height > w.poweredHeight {
		w.poweredHeight = height
	}
	a.Causes.Put(cause.ThrustLost, w.thrust.Failed(v.ThrottlePct.At, height < w.poweredHeight-sinkingM))
}
