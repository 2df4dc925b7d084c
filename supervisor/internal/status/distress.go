package status

import (
	"cmp"
	"math"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/webhook"
)

// Call returns the distress call in force, or "".
func Call(view *core.View) string {
	switch {
	case view.IsDrilling, view.Situation.Flying && view.Intent.Action == cause.Land:
		return webhook.Mayday
	case view.Situation.Flying && view.Intent.Action == cause.Divert:
		return webhook.PanPan
	}
	return ""
}

// Distress describes the present call.
func Distress(view *core.View) webhook.Distress {
	s := &view.Situation
	d := webhook.Distress{Call: Call(view), Name: view.Config.Name, SystemID: view.Telemetry.System, Position: Position(view)}
	if view.IsDrilling {
		d.Drill, d.Cause, d.Action = true, "drill", "none"
		return d
	}
	d.Cause, d.Action = cmp.Or(view.Intent.Rule, view.Intent.Cause.String()), view.Intent.Action.String()
	d.Commanding = IsCommanding(view)

	var touchdown orb.Point
	timeS := math.NaN()
	switch landing := forcedLanding(view); {
	case landing != nil:
		if timeS, d.Over = float64(landing.FlightS), landing.Over; landing.Position != nil {
			touchdown = orb.Point(*landing.Position)
		}
		if landing.Moves() {
			d.Site = s.Forced.Site.Name
		}
	case s.Diversion.Legal():
		touchdown, timeS, d.Site = s.Diversion.Points[len(s.Diversion.Points)-1].Point, s.Diversion.TimeS, s.Diversion.Site.Name
	}
	if s.Navigable() && geo.Valid(touchdown) { // without a position the descent drifts, so no touchdown point is given
		d.Touchdown = &webhook.Point{Lat: touchdown.Lat(), Lon: touchdown.Lon()}
	}
	if !math.IsNaN(timeS) && !math.IsInf(timeS, 0) {
		d.TimeToLandS = new(math.Round(timeS))
	}
	return d
}

// Position returns the best position that is known, or nil.
func Position(view *core.View) *webhook.Position {
	motion := &view.Telemetry.Motion
	if !motion.Known {
		return nil
	}
	at, since := motion.Value.Place, motion.At
	good, isLastGood := view.Situation.LastGood, view.Situation.IsPositionLost()
	if isLastGood {
		at, since = good.Value, good.At
	}
	return &webhook.Position{
		Point: webhook.Point{Lat: at.Point.Lat(), Lon: at.Point.Lon()}, AMSLM: float64(at.Height), AboveHomeM: float64(at.Height - motion.Value.HomeHeight()),
		AgeS: (view.Now - since).Round(time.Millisecond).Seconds(), Trusted: view.Situation.Navigable(), LastGood: isLastGood,
	}
}
