package status

import (
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// next returns the timer that will run out first, or nil if none is running or the energy will turn the aircraft back sooner.
func next(view *core.View, energy *web.Energy) (first *web.Next) {
	if !isJudging(view) || view.Intent.Action >= cause.Return {
		return nil
	}
	offer := func(why cause.Cause, inS float64) {
		timer := web.Next{Action: view.ResponseTo(why).String(), Cause: why.String(), InS: web.Number(max(inS, 0))}
		navigates := view.ResponseTo(why).Navigates()
		if view.ResponseTo(why) <= view.Intent.Action || navigates && view.Situation.PositionBad || energy.TurnBackS < timer.InS {
			return
		}
		if first == nil || timer.InS < first.InS {
			first = &timer
		}
	}
	if left, waiting := view.HoldLeft(); waiting {
		offer(cause.HoldUnanswered, left.Seconds())
	}
	// Where the autopilot's own failsafe sets the time, the config's timeout says nothing.
	limits, silence := &view.Config.GroundStation, view.Now-view.Telemetry.GroundStation.At
	isOurs := limits.TimeoutStated() || !view.Telemetry.Params.StationLoss.Acts
	if isOurs && hasGroundStation(view) && silence > quietStationTime && silence < limits.Timeout {
		offer(cause.GroundStation, (limits.Timeout - silence).Seconds())
	}
	return first
}
