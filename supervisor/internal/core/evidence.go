package core

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

// knownValues gives the blackboard's numbers, and the others that decisions rest on.
func (c *Core) knownValues() map[string]float64 {
	s, v := &c.assessor.Situation, c.vehicle
	known := map[string]float64{}
	put := func(name string, x, scale float64) {
		if x = math.Round(x*scale) / scale; !math.IsNaN(x) && !math.IsInf(x, 0) {
			known[name] = x + 0 // never -0
		}
	}
	const hundredths, centimetres = 1e2, 1e7
	for name, x := range c.policy.Values {
		put(name, x, hundredths)
	}
	placed := s.PositionFresh && geo.Valid(s.Motion.Point)
	put("lat", assess.KnownIf(placed, s.Motion.Point.Lat()), centimetres)
	put("lon", assess.KnownIf(placed, s.Motion.Point.Lon()), centimetres)
	for name, x := range map[string]float64{
		"fence_at_rest_m":         assess.KnownIf(placed, s.AtRest.Metres),
		"headroom_m":              assess.KnownIf(placed, s.HeadroomM),
		"hover_w":                 s.HoverW,
		"hover_likely_s":          s.LikelyLeftS,
		"return_hover_s":          assess.KnownIf(s.Return.Legal(), s.Return.HoverS),
		"diversion_hover_s":       assess.KnownIf(s.Diversion.Legal(), s.Diversion.HoverS),
		"position_error_m":        assess.KnownIf(s.PositionErrorM > 0, s.PositionErrorM),
		"satellites":              assess.KnownIf(v.GNSS.Known, v.GNSS.Value.Satellites),
		"throttle_pct":            assess.KnownIf(v.ThrottlePct.Known, v.ThrottlePct.Value),
		"ground_station_silent_s": assess.KnownIf(v.GroundStation.Known, (c.now - v.GroundStation.At).Seconds()),
	} {
		put(name, x, hundredths)
	}
	return known
}

// evidence gives the numbers behind the present intent, or says that it comes from the checkpoint.
func (c *Core) evidence() string {
	if c.restart.state == RestartResumed && c.restart.resumedAt == c.now && c.gate.Checkpoint().Owed.Has(c.intent.Cause) {
		return "carried on from before the restart"
	}
	s, v := &c.assessor.Situation, c.vehicle
	switch c.intent.Cause.Topic() {
	case cause.AboutFence:
		return clauses(ifFinite("%.0f m from %s at %.1f m/s", s.Clearance.Metres, s.AtRest.Zone, s.Motion.Velocity.Len()), ifFinite("%.0f m at rest", s.AtRest.Metres))
	case cause.AboutCeiling:
		return clauses(ifFinite("%.0f m above home", s.Motion.AboveHome), ifFinite("%.0f m under the ceiling", s.HeadroomM))
	case cause.AboutFloor:
		return clauses(ifFinite("%.0f m above home", s.Motion.AboveHome), ifFinite("descending at %.1f m/s", -s.Motion.ClimbMPS))
	case cause.AboutTerrain:
		return clauses(ifFinite("%.0f m above ground", s.HeightAGLM), ifFinite("%.0f m at rest", s.AtRestAGLM))
	case cause.AboutRoute:
		return fmt.Sprintf("a legal way to %s has %d legs", s.Return.Site.Name, len(s.Return.Points))
	case cause.AboutEnergy:
		text := clauses(ifFinite("%.0f to %.0f s of hover left", s.HoverLeftS, s.LikelyLeftS), "the return "+describeCost(&s.Return, s.HoverW))
		if s.Diversion.Legal() && s.Diversion.Site.Name != s.Return.Site.Name {
			text += fmt.Sprintf(", %s %s", s.Diversion.Site.Name, describeCost(&s.Diversion, s.HoverW))
		}
		return text
	case cause.AboutVoltage:
		return ifFinite("%.1f V under load", v.Battery().Value.VoltageV)
	case cause.AboutPosition:
		return DescribePosition(v.GNSS.Value, v.Estimator)
	case cause.AboutWind:
		return ifFinite("%.1f m/s", s.Wind.Len())
	case cause.AboutLink:
		return fmt.Sprintf("silent for %.0f s", (c.now - v.GroundStation.At).Seconds())
	case cause.AboutThrust:
		return ifFinite("sinking at %.0f%% throttle", v.ThrottlePct.Value)
	}
	return ""
}

// ifFinite is Sprintf, or "" if one of the numbers is unknown or infinite.
func ifFinite(format string, args ...any) string {
	for _, arg := range args {
		if x := reflect.ValueOf(arg); x.CanFloat() && (math.IsNaN(x.Float()) || math.IsInf(x.Float(), 0)) {
			return ""
		}
	}
	return fmt.Sprintf(format, args...)
}

func clauses(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), ", ")
}

func describeCost(o *planner.Option, hoverW float64) string {
	switch {
	case !o.Legal():
		return "has no legal route"
	case math.IsInf(o.HoverS, 1):
		return "is against too much wind"
	}
	return cmp.Or(
		ifFinite("needs %.0f to %.0f s (%.0f s of flight, %.1f Wh)", o.HoverS, o.MostS, o.TimeS, o.HoverS*hoverW/3600),
		ifFinite("needs %.0f to %.0f s (%.0f s of flight)", o.HoverS, o.MostS, o.TimeS),
		ifFinite("needs at least %.0f s", o.HoverS),
		"has an unknown cost")
}

// DescribePosition words the state of the GNSS receiver and the EKF.
func DescribePosition(gnss mavlink.GNSS, filter mavlink.Reading[mavlink.Estimator]) string {
	text := "no GNSS fix"
	if gnss.Fix {
		text = cmp.Or(clauses(ifFinite("%.0f satellites", gnss.Satellites), ifFinite("HDOP %.1f", gnss.HDOP)), "a GNSS fix")
	}
	switch errorM := math.Sqrt(filter.Value.VarianceM2); {
	case filter.Known && !filter.Value.Valid:
		text += ", the filter has no position"
	case filter.Value.TestRatio > 1:
		text += ", the filter rejects it"
	case errorM > 0:
		text += ifFinite(", error %.1f m", errorM)
	}
	return text
}
