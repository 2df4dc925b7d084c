package supervisor

import (
	"math"
	"strings"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// snapshot describes the core for people. It changes nothing, and shares no memory that a
// later tick writes.
func (c *Core) snapshot() web.State {
	state := web.State{
		Authority: string(c.cfg.Authority), Action: c.intent.Action.String(), Cause: c.intent.Cause.String(),
		Aircraft: c.aircraftState(), Energy: c.energyState(), Guards: c.guardStates(), Sites: c.siteStates(), Route: c.routeState(),
	}
	c.putInWords(&state)
	for gap := range c.assessor.Causes.For(cause.Continue).All() {
		if gap != cause.TelemetryLost { // that is the headline
			state.Warnings = append(state.Warnings, gap.Words())
		}
	}
	state.Warnings = append(state.Warnings, c.positionWarnings()...)
	for _, warning := range c.assessor.Chart.Warnings {
		state.Warnings = append(state.Warnings, warning.String())
	}
	for _, node := range c.tree.Nodes() {
		state.Tree = append(state.Tree, web.Node{Depth: node.Depth, Name: node.Name, Status: strings.ToLower(node.Status.String())})
	}
	return state
}

// isJudging reports whether the assessor's figures are of the present flight and current.
func (c *Core) isJudging() bool {
	s := &c.assessor.Situation
	return s.Flying && s.StatusFresh && s.PositionFresh && geo.Valid(s.Motion.Point)
}

func (c *Core) aircraftState() web.Aircraft {
	s, v := &c.assessor.Situation, c.vehicle
	motion := v.Motion.Value
	if c.isJudging() {
		motion = s.Motion
	}
	good, isLastGood := c.lastGood()
	if isLastGood {
		motion.Point = good.Value.Point
	}
	home, placed := s.Chart.Source.Home.Point, geo.Valid(motion.Point)
	return web.Aircraft{
		Autopilot: v.Firmware, SystemID: int(v.System), Mode: v.Status.Value.Mode.String(), Armed: s.Armed, Flying: s.Flying,
		Fresh:         s.StatusFresh && (s.PositionFresh || !s.Flying),
		HeartbeatAgeS: c.ageIf(v.Status.Known, v.Status.At), PositionAgeS: c.ageIf(v.Motion.Known, v.Motion.At),
		LastGoodAgeS: c.ageIf(isLastGood, good.At),

		Position: pointIf(true, motion.Point), Stop: pointIf(c.isJudging() && !math.IsInf(s.AtRest.Metres, 0), s.Stop),
		HeightM:        numberIf(v.Motion.Known, float64(motion.AboveHome)),
		SpeedMPS:       numberIf(placed, motion.Velocity.Len()),
		CourseDeg:      numberIf(placed && motion.Velocity.Len() > 1, math.Mod(360+math.Atan2(motion.Velocity.East, motion.Velocity.North)*180/math.Pi, 360)),
		HomeDistanceM:  numberIf(placed && geo.Valid(home), geo.DistanceM(home, motion.Point)),
		FenceDistanceM: numberIf(c.isJudging(), s.Clearance.Metres),
	}
}

func (c *Core) energyState() web.Energy {
	s, limits, judging := &c.assessor.Situation, &c.cfg.Energy, c.isJudging()
	neededS := s.HoverLeftS - s.MarginS
	return web.Energy{
		BatteryPct: numberIf(judging, 100*s.BatteryLeft),
		LeftS:      numberIf(judging, s.HoverLeftS),
		LikelyS:    numberIf(judging, s.LikelyLeftS),
		ReturnS:    numberIf(judging, (neededS-limits.Reserve.Seconds())/limits.ReturnFactor),
		NeededS:    numberIf(judging, neededS),
		TurnBackS:  numberIf(judging && c.intent.Action < cause.Return, max(s.TurnBackS, 0)),
	}
}

func (c *Core) siteStates() (sites []web.Site) {
	s := &c.assessor.Situation
	for i, site := range s.Chart.Sites {
		state := web.Site{Name: site.Name, Position: web.Point(site.Ground.Point), Reach: web.Unknown, FlightS: web.Number(math.NaN())}
		// For a moment after a new chart, the options are still the old one's.
		if c.isJudging() && i < len(s.Options) && s.Options[i].Site == site {
			option := &s.Options[i]
			state.Reach, state.FlightS = reachOf(option, s), numberIf(option.Legal(), option.TimeS)
		}
		sites = append(sites, state)
	}
	return sites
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

func (c *Core) routeState() *web.Route {
	way := &c.assessor.Return
	if c.intent.Action == cause.Divert {
		way = &c.assessor.Diversion
	}
	if !c.isJudging() || !way.Legal() || c.intent.Action == cause.Land {
		return nil
	}
	return &web.Route{Site: way.Site.Name, Points: web.Points(way.Points), FlightS: web.Number(way.TimeS)}
}

func (c *Core) ageIf(known bool, at time.Duration) web.Number {
	return numberIf(known, (c.now - at).Seconds())
}

func numberIf(known bool, x float64) web.Number { return web.Number(knownIf(known, x)) }

func pointIf(known bool, p orb.Point) *web.Point {
	if !known || !geo.Valid(p) {
		return nil
	}
	return new(web.Point(p))
}
