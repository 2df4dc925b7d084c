package supervisor

import (
	"fmt"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
)

// lastGood returns the last good position, if people should be given that in place of the
// present one: an estimate that has lost its fix soon drifts by tens of metres.
func (c *Core) lastGood() (good mavlink.Reading[mavlink.Place], inPlace bool) {
	s := &c.assessor.Situation
	return s.LastGood, s.LastGood.Known && !s.Navigable()
}

// fix returns the position for a distress call. It is unknown if there has been no good one.
func (c *Core) fix() alert.Fix {
	if good, inPlace := c.lastGood(); inPlace {
		return alert.Fix{Point: good.Value.Point, LastGood: true, Age: c.now - good.At}
	}
	if c.assessor.PositionBad {
		return alert.Fix{}
	}
	return alert.Fix{Point: c.assessor.Motion.Point}
}

// positionWarnings are for the status page.
func (c *Core) positionWarnings() []string {
	fix := c.fix()
	if !fix.LastGood {
		return nil
	}
	return []string{fmt.Sprintf("Position lost: the last good one was %.5f,%.5f, %.0f s ago", fix.Lat(), fix.Lon(), fix.Age.Seconds())}
}
