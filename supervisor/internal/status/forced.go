package status

import (
	"cmp"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// forcedLanding returns nil unless one has been decided on.
func forcedLanding(view *core.View) *web.Landing {
	s := &view.Situation
	switch {
	case !s.Flying || view.Intent.Action != cause.Land:
		return nil
	case s.Forced.Moves() && s.MaySeekRefuge(view.Intent):
		return &web.Landing{Position: new(web.Point(s.Forced.Site.Ground.Point)), Points: pointsOf(s.Forced.Points), FlightS: web.Number(s.Forced.TimeS)}
	}
	return &web.Landing{
		Position: pointIf(s.Navigable(), cmp.Or(s.Stop, s.Motion.Point)),
		FlightS:  numberIf(s.PositionFresh, descentS(view)), Over: descentOver(s),
	}
}

// descentS goes by the height above the ground where that is known, since a one-way flight may end far above or below home.
func descentS(view *core.View) float64 {
	p, heightM := &view.Telemetry.Params, float64(view.Telemetry.Motion.Value.AboveHome)
	if aboveGround := web.Number(view.Situation.HeightAGLM); aboveGround.Known() {
		heightM = float64(aboveGround)
	}
	heightM = max(heightM, 0)
	slowM := min(heightM, p.SlowBelowM)
	return (heightM-slowM)/p.DescentMPS + slowM/p.LandMPS
}

// descentOver names the no-land area that a straight descent is over, if there is one.
func descentOver(s *assess.Situation) string {
	if s.Navigable() && !s.Forced.Moves() {
		return s.Forced.Over
	}
	// Forced then describes a refuge that has been given up, or the ground under a drifting estimate.
	return noLandBelow(s)
}

// noLandBelow names the no-land area under the last good position, if there is one.
func noLandBelow(s *assess.Situation) string {
	if at := s.LastGood.Value.Point; s.Flying && s.LastGood.Known && geo.Valid(at) {
		if area := s.Map.NoLandAt(at); area.Metres <= 0 {
			return area.Zone
		}
	}
	return ""
}

// withinReach returns nil while the energy or the position is unknown, and if the aircraft can only come straight down.
func withinReach(view *core.View) *web.Reach {
	s := &view.Situation
	mayFly := s.Navigable() && (view.Intent.Action != cause.Land || s.MaySeekRefuge(view.Intent))
	if farthestM := web.Number(slices.Max(s.Reach[:])); !isJudging(view) || !mayFly || !farthestM.Known() || farthestM == 0 {
		return nil
	}
	reach := &web.Reach{Centre: web.Point(s.Motion.Point)}
	for _, distanceM := range s.Reach {
		reach.DistancesM = append(reach.DistancesM, web.Number(distanceM))
	}
	return reach
}
