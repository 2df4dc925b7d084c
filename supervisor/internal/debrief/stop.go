package debrief

import (
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

const (
	// From a lower speed, the position's noise would pass for braking.
	leastStopMPS = 4
	stoppedMPS   = 0.7
	// An aircraft that has shed less speed than this in a second is not braking.
	leastBrakingMPS2 = 0.3
	// A hold that is not braking by then is flying to a point, which PX4 does in the same mode.
	holdBrakesWithin = 2 * time.Second
	// A gentler stop shows nothing of the brakes, and a harder one is a collision or a glitch.
	firmBrakingMPS2, mostBrakingMPS2 = 1, 8
)

// Stop is a real one, from speed to rest.
type Stop struct {
	T         web.Number `json:"t"`
	SpeedMPS  web.Number `json:"speed_mps"`
	DistanceM web.Number `json:"distance_m"`
	// PredictedM is what the autopilot's parameters give for a hold from that speed.
	PredictedM web.Number `json:"predicted_m"`
}

// DecelerationMPS2 is the mean over the stop's distance.
func (s *Stop) DecelerationMPS2() web.Number { return s.SpeedMPS * s.SpeedMPS / (2 * s.DistanceM) }

// OverrunM is how far the aircraft went beyond the prediction.
func (s *Stop) OverrunM() web.Number { return s.DistanceM - s.PredictedM }

// run is a stop that may be under way.
type run struct {
	from     orb.Point
	at       time.Duration
	speedMPS float64
	open     bool
}

type stopWatch struct {
	any, hold run
	sampledAt time.Duration
	mode      mavlink.Mode
}

func (w *stopWatch) follow(f *Flight, view *core.View) {
	s, v := &view.Situation, &view.Telemetry
	if v.Motion.At == w.sampledAt {
		return
	}
	mode, speedMPS := v.Status.Value.Mode, s.Motion.Velocity.Len()
	here := run{from: s.Motion.Point, at: v.Motion.At, speedMPS: speedMPS, open: speedMPS >= leastStopMPS}
	if s.PositionBad || v.Motion.Value.Jump.Len() > assess.WanderM || here.at-w.sampledAt > time.Second || s.Motion.AboveHome < 1 {
		w.any.open, w.hold.open, here.open = false, false, false
	}
	if speedMPS < stoppedMPS {
		if stop := w.any.end(&here, v); stop != nil && stop.DecelerationMPS2() > firmBrakingMPS2 &&
			(f.HardestStop == nil || stop.DecelerationMPS2() > f.HardestStop.DecelerationMPS2()) {
			f.HardestStop = stop
		}
		if stop := w.hold.end(&here, v); stop != nil && (f.LongestHold == nil || stop.OverrunM() > f.LongestHold.OverrunM()) {
			f.LongestHold = stop
		}
	}
	if !w.any.open || !w.any.isBraking(&here) {
		w.any = here
	}
	switch {
	case mode != mavlink.ModeHold:
		w.hold.open = false
	case w.mode != mavlink.ModeHold:
		w.hold = here
	case here.at-w.hold.at > holdBrakesWithin && !w.hold.isBraking(&here):
		w.hold.open = false
	}
	w.sampledAt, w.mode = here.at, mode
}

func (r *run) isBraking(now *run) bool {
	return r.speedMPS-now.speedMPS > leastBrakingMPS2*(now.at-r.at).Seconds()
}

// end returns the stop, if one was under way.
func (r *run) end(now *run, v *mavlink.Telemetry) *Stop {
	if !r.open {
		return nil
	}
	r.open = false
	stop := &Stop{
		T: web.Number(core.Stamp(r.at)), SpeedMPS: web.Number(r.speedMPS),
		DistanceM: web.Number(geo.DistanceM(r.from, now.from)), PredictedM: web.Number(v.Params.StopM(r.speedMPS)),
	}
	if stop.DecelerationMPS2() > mostBrakingMPS2 {
		return nil
	}
	return stop
}
