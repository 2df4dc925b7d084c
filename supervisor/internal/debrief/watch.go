package debrief

import (
	"math"
	"slices"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
	"github.com/flightwarden/flightwarden/supervisor/internal/status"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

const (
	// maxListed bounds each of a flight's lists. The first action of each kind is kept even so.
	maxListed = 100
	// A radio may drop out for this long with the aircraft still flying. A longer silence is no time in the air.
	longestDropout = time.Minute
	// Every flight touches the ground, so clearance counts only this far from the take-off and above this speed.
	enRouteM, enRouteMPS = 30, 3
	// Without the autopilot's word, an aircraft this near home's height may have landed.
	landedWithinM = 3
)

// flightWatch gathers one flight.
type flightWatch struct {
	Flight
	armedAt, heardAt time.Duration
	wasFlying        bool
	first            orb.Point // the first position in the air
	lastMode         string
	coverage         coverage
	failsafes        failsafeWatch
	pack             packWatch
	stops            stopWatch
}

func newFlightWatch(view *core.View, restingV float64) *flightWatch {
	return &flightWatch{armedAt: view.Now, pack: newPackWatch(restingV), Flight: Flight{
		TakeOffT: Unknown, FarthestM: Unknown, HighestM: Unknown,
		EnergyMarginS: Unknown, EnergyMarginT: Unknown, FenceM: Unknown, FenceT: Unknown, GroundM: Unknown, GroundT: Unknown,
		Actions: []Action{}, Modes: []Mode{}, Failsafes: []Failsafe{},
	}}
}

func (w *flightWatch) follow(view *core.View, events []core.Event, said *warning) {
	s, heardAt, t := &view.Situation, view.Telemetry.LastHeard.At, web.Number(core.Stamp(view.Now))
	step := heardAt - w.heardAt
	if !w.wasFlying || step > longestDropout {
		step = 0
	}
	w.heardAt, w.wasFlying = heardAt, s.Flying
	w.pack.follow(view)
	for _, e := range events {
		if e.Kind == core.KindAction {
			w.noteAction(view, e)
		}
	}
	if !s.Flying {
		return
	}
	if !w.TakeOffT.Known() {
		w.TakeOffT, w.EndT = t, t
	}
	if date := view.Telemetry.Date(view.Now); w.Date.IsZero() && !date.IsZero() {
		w.Date = date.Add(-time.Duration(float64(t-w.TakeOffT) * float64(time.Second))).Round(time.Second)
	}
	if step > 0 {
		w.AirborneS, w.EndT = w.AirborneS+web.Number(step.Seconds()), t
	}
	w.Supervised, w.OldFirmware = view.Telemetry.Multicopter, view.Situation.Notices.Has(notice.OldFirmware)
	w.coverage.follow(view, w.armedAt, step)
	w.failsafes.follow(&w.Flight, view, said)
	w.noteMode(view, t)
	w.measure(view, t)
}

func (w *flightWatch) measure(view *core.View, t web.Number) {
	s, a := &view.Situation, status.Aircraft(view)
	if !a.Fresh || a.Position == nil {
		return
	}
	at := orb.Point(*a.Position)
	if !geo.Valid(w.first) {
		w.first = at
	}
	outM := geo.DistanceM(w.first, at)
	if !a.HomeDistanceM.Known() {
		a.HomeDistanceM = web.Number(outM)
	}
	w.FarthestM, w.HighestM = greater(w.FarthestM, a.HomeDistanceM), greater(w.HighestM, a.HeightM)
	if !isJudging(view) {
		return
	}
	lower(&w.EnergyMarginS, &w.EnergyMarginT, web.Number(s.MarginS), t)
	if lower(&w.FenceM, &w.FenceT, a.FenceDistanceM, t) {
		w.FenceIsCeiling = false
	}
	if lower(&w.FenceM, &w.FenceT, web.Number(s.HeadroomM), t) {
		w.FenceIsCeiling = true
	}
	w.CeilingFromHome = w.CeilingFromHome || s.IsCeilingFromHome()
	if outM > enRouteM && a.SpeedMPS > enRouteMPS && !s.TakingOff && !s.Landing {
		lower(&w.GroundM, &w.GroundT, web.Number(s.HeightAGLM), t)
	}
	w.stops.follow(&w.Flight, view)
}

// isJudging reports whether the guards' figures are of this moment.
func isJudging(view *core.View) bool {
	s := &view.Situation
	return s.StatusFresh && s.PositionFresh && geo.Valid(s.Motion.Point)
}

// isInAir reports whether the aircraft was flying when last heard. Some logs never say that it has landed.
func isInAir(view *core.View) bool {
	v := &view.Telemetry
	isReported := v.Phase.Since(v.LastHeard.At - assess.ReadingMaxAge)
	return view.Situation.Flying && (isReported || !(math.Abs(float64(v.Motion.Value.AboveHome)) < landedWithinM))
}

func (w *flightWatch) noteAction(view *core.View, e core.Event) {
	if n := len(w.Actions); n > 0 && !w.Actions[n-1].UntilT.Known() {
		w.Actions[n-1].UntilT = web.Number(e.T)
	}
	severity := cause.Continue
	for severity < cause.Land && severity.String() != e.Action {
		severity++
	}
	switch {
	case severity == cause.Continue || !view.Situation.Flying:
	case len(w.Actions) >= maxListed && slices.ContainsFunc(w.Actions, func(a Action) bool { return a.Action == e.Action && a.Cause == e.Cause }):
		w.Unlisted++
	default:
		w.Actions = append(w.Actions, Action{T: web.Number(e.T), UntilT: Unknown, Action: e.Action, Cause: e.Cause, Text: e.Text, Severity: severity})
	}
}

func (w *flightWatch) noteMode(view *core.View, t web.Number) {
	now := view.Telemetry.Status.Value
	mode, n := Mode{T: t, Mode: now.Mode.String()}, len(w.Modes)
	switch {
	case now.Mode == mavlink.ModeManual:
	case now.Failsafe && isFailsafeMode(now.Mode):
		mode.By = "failsafe"
	case view.Voice == alert.Doing && view.Intent.Action >= cause.Hold:
		mode.By = "supervisor"
	}
	switch {
	case !w.Supervised: // only a multicopter's modes are known
	case n > 0 && w.Modes[n-1].Mode == mode.Mode:
		if mode.By == "failsafe" && t-w.Modes[n-1].T < sameOnsetS { // its sign may come after the mode
			w.Modes[n-1].By = mode.By
		}
	case n < maxListed:
		w.Modes = append(w.Modes, mode)
	case mode.Mode != w.lastMode:
		w.Unlisted++
	}
	w.lastMode = mode.Mode
}

func (w *flightWatch) finish(view *core.View) {
	if n := len(w.Actions); n > 0 && !w.Actions[n-1].UntilT.Known() {
		w.Actions[n-1].UntilT = max(w.EndT, w.Actions[n-1].T)
	}
	w.coverage.finish(view, w.Supervised)
	w.NotJudged, w.PartlyJudged = w.coverage.gaps()
	if w.coverage.had[parameters] == 0 { // the prediction was from the firmware's defaults
		w.LongestHold = nil
	}
	for i := range w.Failsafes {
		w.Failsafes[i].compare(w.Actions)
	}
}
