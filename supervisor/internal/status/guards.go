package status

import (
	"fmt"
	"math"

	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

func guards(view *core.View) []web.Guard {
	s, v, cfg := &view.Situation, &view.Telemetry, &view.Config
	judging := isJudging(view)
	guard := func(name string, known bool, margin float64, unit, text string, topics ...cause.Topic) web.Guard {
		g := web.Guard{Name: name, State: web.OK, Margin: numberIf(known, margin), Unit: unit, Text: text}
		if !known {
			g.State, g.Text = web.Unknown, "no data"
		}
		if !known && s.StatusFresh && !s.Flying {
			g.Text = "judged in flight"
		}
		switch worst := (s.Causes & cause.About(topics...)).Leading(); {
		case !s.StatusFresh, worst == cause.None:
		case worst.Action() == cause.Slow:
			g.State = web.Degraded
		default:
			g.State = web.Failed
		}
		return g
	}

	fence := guard("fence", judging, s.AtRest.Metres-cfg.Fence.BufferM-s.PositionErrorM, "m",
		fmt.Sprintf("%.0f m from %s at rest", s.AtRest.Metres, s.AtRest.Zone), cause.AboutFence)
	switch {
	case !judging:
	case math.IsInf(s.AtRest.Metres, 1):
		fence.State, fence.Text = web.Unknown, "no fence is set"
	case math.IsInf(s.AtRest.Metres, -1):
		fence.Text = "above the fence"
	case s.Clearance.Metres < 0:
		fence.Text = fmt.Sprintf("%.0f m past the edge of %s", -s.Clearance.Metres, s.Clearance.Zone)
	case s.AtRest.Metres < 0:
		fence.Text = fmt.Sprintf("%.0f m past the edge of %s at rest", -s.AtRest.Metres, s.AtRest.Zone)
	}
	height := guard("height", judging, s.HeadroomM-cfg.Fence.CeilingBufferM, "m",
		fmt.Sprintf("the ceiling is at %.0f m", float64(s.Motion.AboveHome)+s.HeadroomM), cause.AboutFloor, cause.AboutCeiling, cause.AboutTerrain)
	if judging && math.IsInf(s.HeadroomM, 1) && height.State == web.OK {
		height.State, height.Text = web.Unknown, "no ceiling is set"
	}
	if judging && s.Causes.Has(cause.Terrain) {
		height.Margin, height.Text = numberIf(false, 0), fmt.Sprintf("%.0f m above rising ground", s.HeightAGLM)
	}
	energy := guard("energy", judging && !math.IsNaN(s.MarginS), s.MarginS, "s",
		fmt.Sprintf("%.0f to %.0f s left, %.0f s needed", s.HoverLeftS, s.LikelyLeftS, s.HoverLeftS-s.MarginS),
		cause.AboutEnergy, cause.AboutVoltage)
	// A landing raises no cause for a shortage, since nothing more can be done about it.
	if s.Landing && energy.State == web.OK && energy.Margin < 0 {
		energy.State = web.Degraded
	}
	if energy.Margin.Known() && s.LikelyLeftS-s.HoverLeftS < 1 {
		energy.Text = fmt.Sprintf("%.0f s left, %.0f s needed", s.HoverLeftS, s.HoverLeftS-s.MarginS)
	}
	if judging && math.IsNaN(s.HoverLeftS) && !math.IsNaN(s.BatteryLeft) {
		energy.Text = "the pack's drain is not known yet"
	}
	if judging && math.IsInf(s.MarginS, -1) {
		energy.Text = "the return is against too much wind"
	}
	silentS := (view.Now - v.GroundStation.At).Seconds()
	windMPS := s.Wind.Len()
	if v.Wind.Known {
		windMPS = v.Wind.Value.Len()
	}
	return []web.Guard{
		fence, height, energy,
		guard("position", s.StatusFresh && (judging || s.PositionBad), assess.KnownIf(s.PositionErrorM > 0, cfg.Position.HoldErrorM-s.PositionErrorM), "m",
			core.DescribePosition(v.GNSS.Value, v.Estimator), cause.AboutPosition),
		guard("ground_station", s.StatusFresh && s.Flying && v.GroundStation.Known && !s.Causes.Has(cause.NoGroundStation),
			cfg.GroundStation.Timeout.Seconds()-silentS, "s", fmt.Sprintf("heard %.0f s ago", silentS), cause.AboutLink),
		guard("wind", judging, cfg.Weather.MaxWindMPS-windMPS, "m/s",
			fmt.Sprintf("about %.0f m/s, limit %.0f", windMPS, cfg.Weather.MaxWindMPS), cause.AboutWind),
	}
}
