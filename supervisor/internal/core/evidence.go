package core

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/flightwarden/flightwarden/geofence"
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
		return c.describeFence()
	case cause.AboutCeiling:
		text := clauses(either(float64(s.Motion.AboveHome), "above home", "below home"), either(s.HeadroomM, "under the ceiling", "over the ceiling"))
		if s.IsCeilingFromHome() {
			text += ", which is measured from home for lack of terrain"
		}
		return text
	case cause.AboutFloor:
		return clauses(either(float64(s.Motion.AboveHome), "above home", "below home"), ifFinite("descending at %.1f m/s", -s.Motion.ClimbMPS))
	case cause.AboutTerrain:
		return clauses(either(s.HeightAGLM, "above ground", "below the modelled ground"), either(s.AtRestAGLM, "at rest", "below it at rest"))
	case cause.AboutRoute:
		return "there is a legal way to " + s.Return.Site.Name
	case cause.AboutEnergy:
		text := clauses(describeSpan("%s s of hover left", s.HoverLeftS, s.LikelyLeftS), "the return "+describeCost(&s.Return, s.HoverW))
		if s.Diversion.Legal() && s.Diversion.Site.Name != s.Return.Site.Name {
			text += fmt.Sprintf(", %s %s", s.Diversion.Site.Name, describeCost(&s.Diversion, s.HoverW))
		}
		if limits := &c.cfg.Energy; c.intent.Cause == cause.Energy && s.Reserved.Legal() {
			reserveS := limits.Reserve.Seconds()
			what := "that"
			if s.Reserved.Site != s.Return.Site {
				what = "the way to " + s.Reserved.Site.Name
			}
			text += ifFinite("; the factor of %g and the reserve of %.0f s make %s %.0f s", limits.ReturnFactor, reserveS, what, s.Reserved.PaddedS(limits.ReturnFactor)+reserveS)
		}
		if s.ForfeitS > 0 {
			text += fmt.Sprintf("; the battery failsafe lands it in %.0f s", s.LikelyLeftS-s.ForfeitS)
		}
		return text
	case cause.AboutVoltage:
		return ifFinite("%.1f V under load", v.Battery().Value.VoltageV)
	case cause.AboutPosition:
		return DescribePosition(v.GNSS.Value, v.Estimator)
	case cause.AboutWind:
		if wind, estimated := v.Wind.Fresh(c.now, assess.ReadingMaxAge); estimated { // the guard goes by that, even where the tilt disagrees
			return ifFinite("%.1f m/s", wind.Len())
		}
		return ifFinite("%.1f m/s", s.Wind.Len())
	case cause.AboutLink:
		return fmt.Sprintf("silent for %.0f s", (c.now - v.GroundStation.At).Seconds())
	case cause.AboutThrust:
		return ifFinite("sinking at %.0f%% throttle", v.ThrottlePct.Value)
	}
	return ""
}

// OtherSiteM is so far outside a fence that the fence is probably not meant for the flight.
const OtherSiteM = 10_000

// A negative clearance is outside a keep-in or inside a keep-out, and "past the boundary" is true of both.
func (c *Core) describeFence() string {
	s := &c.assessor.Situation
	here := s.Clearance
	isKeepOut := slices.ContainsFunc(c.files.KeepOut, func(zone geofence.Zone) bool { return zone.Name == here.Zone })
	if here.Metres < -OtherSiteM && here.Zone != "" && !isKeepOut {
		return fmt.Sprintf("%s outside %s; the fence may be for another site", DescribeDistance(-here.Metres), here.Zone)
	}
	place := either(here.Metres, "from "+s.AtRest.Zone, "past the boundary of "+here.Zone)
	if place != "" {
		place += ifFinite(" at %.1f m/s", s.Motion.Velocity.Len())
	}
	return clauses(place, either(s.AtRest.Metres, "at rest", "past it at rest"))
}

// DescribeDistance words a finite distance in metres, or from 10 km in kilometres.
func DescribeDistance(metres float64) string {
	const leastKm = 10
	switch km := int64(math.Round(math.Abs(metres) / 1000)); {
	case math.Abs(metres) < 1000*leastKm:
		return fmt.Sprintf("%d m", int64(math.Round(metres))) // an integer has no -0
	case metres < 0:
		return "-" + DescribeDistance(-metres)
	case km < 1000:
		return fmt.Sprintf("%d km", km)
	default:
		return fmt.Sprintf("%d,%03d km", km/1000, km%1000)
	}
}

// either words a distance by its side in place of its sign, or is "" if it is unknown or infinite.
func either(metres float64, positive, negative string) string {
	switch {
	case math.IsNaN(metres) || math.IsInf(metres, 0):
		return ""
	case math.Round(metres) < 0:
		return DescribeDistance(-metres) + " " + negative
	}
	return DescribeDistance(metres) + " " + positive
}

// describeSpan puts a range in the format, as one number if its ends round alike. It is "" if an end is unknown.
func describeSpan(format string, from, to float64) string {
	span := ifFinite("%.0f to %.0f", from, to)
	if span == "" {
		return ""
	}
	if least, most, _ := strings.Cut(span, " to "); least == most {
		span = least
	}
	return fmt.Sprintf(format, span)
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
	if needs := describeSpan("needs %s s", o.HoverS, o.MostS); needs != "" {
		return needs + cmp.Or(ifFinite(" (%.0f s of flight, %.1f Wh)", o.TimeS, o.HoverS*hoverW/3600), ifFinite(" (%.0f s of flight)", o.TimeS))
	}
	return cmp.Or(ifFinite("needs at least %.0f s", o.HoverS), "has an unknown cost")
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
