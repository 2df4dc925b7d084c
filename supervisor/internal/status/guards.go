package status

import (
	"fmt"
	"math"
	"time"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// Radio links have gaps of nearly this that mean nothing.
const quietStationTime = 4 * time.Second

func guards(view *core.View) []web.Guard {
	return []web.Guard{fenceGuard(view), heightGuard(view), energyGuard(view), positionGuard(view), stationGuard(view), windGuard(view), thrustGuard(view)}
}

func isFresh[T any](view *core.View, r *mavlink.Reading[T]) bool {
	return r.Since(view.Now - assess.ReadingMaxAge)
}

// silence words the lack of a reading.
func silence[T any](view *core.View, what string, r *mavlink.Reading[T]) string {
	if !r.Known {
		return "no " + what + " data"
	}
	return fmt.Sprintf("no %s data for %.0f s", what, (view.Now - r.At).Seconds())
}

// lackOfPosition returns why nothing that depends on the aircraft's place can be judged, or "".
func lackOfPosition(view *core.View) string {
	switch {
	case !isJudging(view):
		return "no position"
	case view.Situation.PositionBad:
		return "the position is unreliable"
	}
	return ""
}

// judge gives a guard its state. If lack names missing data, that replaces the reading.
func judge(view *core.View, g web.Guard, lack string, topics ...cause.Topic) web.Guard {
	s := &view.Situation
	switch {
	case !s.StatusFresh:
		lack = "no data"
	case !s.Flying:
		lack = "judged in flight"
	}
	if g.State = web.OK; lack != "" {
		g.State, g.Margin, g.Text, g.Blind = web.Unknown, web.Number(math.NaN()), lack, s.Flying
	}
	switch worst := (s.Causes & cause.About(topics...)).Leading(); {
	case !s.StatusFresh, worst == cause.None:
	case worst.Action() <= cause.Slow:
		g.State = web.Degraded
	default:
		g.State = web.Failed
	}
	return g
}

func fenceGuard(view *core.View) web.Guard {
	s := &view.Situation
	g := web.Guard{Name: "fence", Unit: "m", Margin: web.Number(s.AtRest.Metres - view.Config.Fence.BufferM - s.PositionErrorM)}
	switch {
	case math.IsInf(s.AtRest.Metres, -1):
		g.Text = "above the fence"
	case s.Clearance.Metres < 0:
		g.Text = fmt.Sprintf("%.0f m past the edge of %s", -s.Clearance.Metres, s.Clearance.Zone)
	case s.AtRest.Metres < 0:
		g.Text = fmt.Sprintf("%.0f m past the edge of %s at rest", -s.AtRest.Metres, s.AtRest.Zone)
	default:
		g.Text = fmt.Sprintf("%.0f m from %s at rest", s.AtRest.Metres, s.AtRest.Zone)
	}
	if g = judge(view, g, lackOfPosition(view), cause.AboutFence); isJudging(view) && math.IsInf(s.AtRest.Metres, 1) {
		g.State, g.Text = web.Unknown, "no fence is set"
	}
	return g
}

func heightGuard(view *core.View) web.Guard {
	s, lack := &view.Situation, ""
	if !isJudging(view) {
		lack = lackOfPosition(view)
	}
	g := judge(view, web.Guard{
		Name: "height", Unit: "m", Margin: web.Number(s.HeadroomM - view.Config.Fence.CeilingBufferM),
		Text: fmt.Sprintf("the ceiling is at %.0f m", float64(s.Motion.AboveHome)+s.HeadroomM),
	}, lack, cause.AboutFloor, cause.AboutCeiling, cause.AboutTerrain)
	switch {
	case lack != "":
	case s.Causes.Has(cause.Terrain):
		g.Margin, g.Text = web.Number(math.NaN()), fmt.Sprintf("%.0f m above rising ground", s.HeightAGLM)
	case math.IsInf(s.HeadroomM, 1) && g.State == web.OK:
		g.State, g.Text = web.Unknown, "no ceiling is set"
	}
	return g
}

func energyGuard(view *core.View) web.Guard {
	s, marginS, need := &view.Situation, view.Situation.MarginS, "needed"
	// A forced landing has given up the return, so what counts is getting down.
	if landing := forcedLanding(view); landing != nil && (!s.Landing || math.IsNaN(marginS)) {
		marginS, need = s.HoverLeftS-float64(landing.FlightS), "to land"
	}
	left := fmt.Sprintf("%.0f to %.0f s left", s.HoverLeftS, s.LikelyLeftS)
	if s.LikelyLeftS-s.HoverLeftS < 1 {
		left = fmt.Sprintf("%.0f s left", s.HoverLeftS)
	}
	g := web.Guard{Name: "energy", Unit: "s", Margin: web.Number(marginS), Text: fmt.Sprintf("%s, %.0f s %s", left, s.HoverLeftS-marginS, need)}
	if math.IsInf(marginS, -1) {
		g.Text = "the return is against too much wind"
	}
	g = judge(view, g, lackOfEnergy(view, marginS, left), cause.AboutEnergy, cause.AboutVoltage)
	// A landing raises no cause for a shortage, since nothing more can be done about it.
	switch landsForEnergy := view.Intent.Action == cause.Land && cause.About(cause.AboutEnergy, cause.AboutVoltage).Has(view.Intent.Cause); {
	case g.State != web.OK:
	case s.Landing && g.Margin < 0, landsForEnergy && !s.Landing:
		g.State = web.Degraded
	}
	return g
}

// lackOfEnergy gives what is known of the battery even where no margin is, or returns "".
func lackOfEnergy(view *core.View, marginS float64, left string) string {
	s, pack := &view.Situation, view.Telemetry.Battery()
	switch {
	case s.Notices.Has(notice.BatteryMonitorLost):
		return "the battery monitor is lost: by time, " + left
	case !isFresh(view, pack):
		return silence(view, "battery", pack)
	case !isJudging(view) && pack.Value.Remaining >= 0:
		return fmt.Sprintf("the autopilot reports %.0f%%; no position", 100*pack.Value.Remaining)
	case !isJudging(view) && pack.Value.VoltageV > 0:
		return fmt.Sprintf("the pack is at %.1f V; no position", pack.Value.VoltageV)
	case math.IsNaN(s.HoverLeftS) && !math.IsNaN(s.BatteryLeft):
		return "the pack's drain is not known yet"
	case !isJudging(view), math.IsNaN(s.HoverLeftS):
		return "no battery data"
	case math.IsNaN(marginS):
		return left + "; the way back is not known"
	}
	return ""
}

func positionGuard(view *core.View) web.Guard {
	s, v, lack := &view.Situation, &view.Telemetry, ""
	switch {
	case !isJudging(view) && !s.PositionBad:
		lack = lackOfPosition(view)
	case !isFresh(view, &v.GNSS) && (v.GNSS.Known || !v.Estimator.Known):
		lack = silence(view, "GNSS", &v.GNSS)
	case !isFresh(view, &v.Estimator) && v.Estimator.Known:
		lack = silence(view, "estimator", &v.Estimator)
	}
	g := judge(view, web.Guard{
		Name: "position", Unit: "m", Text: core.DescribePosition(v.GNSS.Value, v.Estimator),
		Margin: web.Number(assess.KnownIf(s.PositionErrorM > 0, view.Config.Position.HoldErrorM-s.PositionErrorM)),
	}, lack, cause.AboutPosition)
	if g.State == web.OK && s.Notices.Has(notice.NoEnergyToSlow) {
		g.State = web.Degraded
	}
	return g
}

func hasGroundStation(view *core.View) bool {
	return view.Telemetry.GroundStation.Known && !view.Situation.Notices.Has(notice.NoGroundStation)
}

func stationGuard(view *core.View) web.Guard {
	silent, lack := view.Now-view.Telemetry.GroundStation.At, ""
	if !hasGroundStation(view) {
		lack = "none has been heard"
	}
	g := judge(view, web.Guard{
		Name: "ground_station", Unit: "s", Margin: web.Number((view.Config.GroundStation.Timeout - silent).Seconds()),
		Text: fmt.Sprintf("heard %.0f s ago", silent.Seconds()),
	}, lack, cause.AboutLink)
	if g.State == web.OK && silent > quietStationTime {
		g.State = web.Degraded
	}
	return g
}

// windGuard goes by the autopilot's estimate or, without one, by our own from the aircraft's tilt.
func windGuard(view *core.View) web.Guard {
	v, limitMPS, windMPS, lack := &view.Telemetry, view.Config.Weather.MaxWindMPS, view.Situation.Wind.Len(), ""
	switch {
	case isFresh(view, &v.Wind):
		windMPS = v.Wind.Value.Len()
	case !isJudging(view):
		lack = lackOfPosition(view)
	case !isFresh(view, &v.Tilt):
		lack = silence(view, "attitude", &v.Tilt)
	}
	return judge(view, web.Guard{
		Name: "wind", Unit: "m/s", Margin: web.Number(limitMPS - windMPS), Text: fmt.Sprintf("about %.0f m/s, limit %.0f", windMPS, limitMPS),
	}, lack, cause.AboutWind)
}

func thrustGuard(view *core.View) web.Guard {
	throttle, lack := &view.Telemetry.ThrottlePct, ""
	if !isFresh(view, throttle) {
		lack = silence(view, "throttle", throttle)
	}
	return judge(view, web.Guard{
		Name: "thrust", Unit: "%", Margin: web.Number(100 - throttle.Value), Text: fmt.Sprintf("throttle at %.0f%%", throttle.Value),
	}, lack, cause.AboutThrust)
}
