// Package status describes the core's state in words, for the status page, the report and the webhook.
package status

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// State describes the core for people. The result shares nothing that a later tick modifies.
func State(view *core.View) web.State {
	state := web.State{
		Name: view.Config.Name, Authority: string(view.Config.Authority), Action: view.Intent.Action.String(), Cause: view.Intent.Cause.String(),
		Aircraft: Aircraft(view), Energy: Energy(view), Guards: guards(view), Course: Course(view),
	}
	state.Sites, state.NoLandBelow = sites(view, state.Route), noLandBelow(&view.Situation)
	state.Next = next(view, &state.Energy)
	putInWords(view, &state)
	for gap := range view.Situation.Notices.All() {
		if gap != notice.TelemetryLost { // that is the headline
			state.Warnings = append(state.Warnings, gap.Words())
		}
	}
	if good := &view.Situation.LastGood; view.Situation.IsPositionLost() {
		state.Warnings = append(state.Warnings, fmt.Sprintf("Position lost: the last good one was %.5f,%.5f, %.0f s ago", good.Value.Point.Lat(), good.Value.Point.Lon(), (view.Now-good.At).Seconds()))
	}
	for _, warning := range view.Situation.Map.Warnings {
		state.Warnings = append(state.Warnings, warning.String())
	}
	for _, node := range view.Tree() {
		state.Tree = append(state.Tree, web.Node{Depth: node.Depth, Name: node.Name, Status: strings.ToLower(node.Status.String())})
	}
	return state
}

// isJudging reports whether the aircraft is flying with fresh telemetry, so that the assessor's figures are valid.
func isJudging(view *core.View) bool {
	s := &view.Situation
	return s.Flying && s.StatusFresh && s.PositionFresh && geo.Valid(s.Motion.Point)
}

// Aircraft returns where the aircraft is, and what it is doing.
func Aircraft(view *core.View) web.Aircraft {
	s, v := &view.Situation, &view.Telemetry
	motion := v.Motion.Value
	if isJudging(view) {
		motion = s.Motion
	}
	good, isLastGood := view.Situation.LastGood, view.Situation.IsPositionLost()
	if isLastGood {
		motion.Point = good.Value.Point
	}
	home, placed := s.Map.Source.Home.Point, geo.Valid(motion.Point)
	return web.Aircraft{
		Autopilot: v.Firmware, SystemID: int(v.System), Mode: v.Status.Value.Mode.String(), Armed: s.Armed, Flying: s.Flying,
		Fresh:         s.StatusFresh && (s.PositionFresh || !s.Flying),
		HeartbeatAgeS: ageIf(view, v.Status.Known, v.Status.At), PositionAgeS: ageIf(view, v.Motion.Known, v.Motion.At),
		LastGoodAgeS: ageIf(view, isLastGood, good.At),

		Position: pointIf(true, motion.Point), Stop: pointIf(isJudging(view) && !math.IsInf(s.AtRest.Metres, 0), s.Stop),
		HeightM:        numberIf(v.Motion.Known, float64(motion.AboveHome)),
		SpeedMPS:       numberIf(placed, motion.Velocity.Len()),
		CourseDeg:      numberIf(placed && motion.Velocity.Len() > 1, bearingDeg(motion.Velocity)),
		HomeDistanceM:  numberIf(placed && geo.Valid(home), geo.DistanceM(home, motion.Point)),
		FenceDistanceM: numberIf(isJudging(view), s.Clearance.Metres),
	}
}

// Energy returns what is left, and what the return needs.
func Energy(view *core.View) web.Energy {
	s, limits, judging := &view.Situation, &view.Config.Energy, isJudging(view)
	neededS, fliesOn := s.HoverLeftS-s.MarginS, judging && view.Intent.Action < cause.Return
	energy := web.Energy{
		BatteryPct: numberIf(judging, 100*s.BatteryLeft),
		LeftS:      numberIf(judging, s.HoverLeftS),
		LikelyS:    numberIf(judging, s.LikelyLeftS),
		ReturnS:    numberIf(judging, (neededS-limits.Reserve.Seconds())/limits.ReturnFactor),
		NeededS:    numberIf(judging, neededS),
		TurnBackS:  numberIf(fliesOn, max(s.TurnBackS, 0)),
		NoTurnBack: fliesOn && math.IsInf(s.TurnBackS, 1),
	}
	if fliesOn && !math.IsNaN(s.NoReturnS) {
		energy.NoReturn = &web.NoReturn{InS: web.Number(max(s.NoReturnS, 0)), Passed: s.NoReturnS <= 0, Base: s.Onward.Site.Name}
	}
	return energy
}

func sites(view *core.View, route *web.Route) (states []web.Site) {
	s := &view.Situation
	for i, site := range s.Map.Sites {
		state := web.Site{Name: site.Name, Role: web.RoleOf(site), Position: web.Point(site.Ground.Point), Reach: web.Unknown, FlightS: web.Number(math.NaN())}
		state.InUse = route != nil && route.Site == state.Name && route.Role == state.Role
		// Just after a new map is adopted, the options still refer to the old one.
		if isJudging(view) && i < len(s.Options) && s.Options[i].Site == site {
			option := &s.Options[i]
			state.Reach, state.FlightS = reachOf(option, s), numberIf(option.Legal(), option.TimeS)
		}
		states = append(states, state)
	}
	return states
}

func reachOf(option *planner.Option, s *assess.Situation) string {
	switch {
	case !option.Legal():
		return web.NoRoute
	case !option.Within(s.LikelyLeftS):
		return web.TooFar
	case math.IsNaN(s.HoverLeftS):
		return web.Unknown
	case s.HoverLeftS < option.MostS:
		return web.Marginal
	}
	return web.Reachable
}

func bearingDeg(v geo.Vec) float64 { return math.Mod(360+math.Atan2(v.East, v.North)*180/math.Pi, 360) }

func ageIf(view *core.View, known bool, at time.Duration) web.Number {
	return numberIf(known, (view.Now - at).Seconds())
}

func numberIf(known bool, x float64) web.Number { return web.Number(assess.KnownIf(known, x)) }

func pointIf(known bool, p orb.Point) *web.Point {
	if !known || !geo.Valid(p) {
		return nil
	}
	return new(web.Point(p))
}
