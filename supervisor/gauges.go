package supervisor

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

const gaugePeriod = time.Second

// informPilot publishes our margins as named values, and warns before we turn back.
func (c *Core) informPilot() {
	s := &c.assessor.Situation
	if !s.Flying || !s.PositionFresh || c.now < c.nextGauges {
		return
	}
	c.nextGauges = c.now + gaugePeriod
	for _, gauge := range [...]struct {
		name  string
		value float64
	}{{"FW_TURN_S", max(s.TurnBackS, 0)}, {"FW_MARGIN", s.MarginS}, {"FW_FENCE_M", s.Clearance.Metres}} {
		if !math.IsNaN(gauge.value) && !math.IsInf(gauge.value, 0) {
			c.vehicle.Publish(c.now, gauge.name, gauge.value)
		}
	}
	if c.intent.Action < cause.Return && c.vehicle.Status.Value.Mode != mavlink.ModeReturn {
		c.announcer.Countdown(s.TurnBackS, c.voice(cause.Intent{Action: cause.Return, Cause: cause.Energy}))
	}
}
