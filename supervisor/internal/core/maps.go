package core

import (
	"slices"

	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// maps keeps the airspace map up to date.
type maps struct {
	inline    bool // see Options.BuildsMaps
	ordered   bool // the driver is building one
	oldConfig bool // a ground station has changed the config since the last was ordered
}

// takeMap installs a newly built map and announces its new warnings. It runs first in each step.
func (c *Core) takeMap(built *airspace.Map) {
	const maxLines = 4 // more would crowd a radio
	if c.maps.inline && c.isMapDue() {
		built = c.mapBuilder()()
	}
	if built == nil {
		return
	}
	said := 0
	for _, warning := range built.Warnings {
		if slices.Contains(c.assessor.Map.Warnings, warning) {
			continue
		}
		if said++; said <= maxLines {
			c.announcer.Say(alert.Warning, cause.None, warning.String())
		} else {
			c.notice(warning.String())
		}
	}
	c.assessor.Map, c.maps.ordered = built, false
}

// orderMap returns a job for the driver if a new map is due. It runs last in each step.
func (c *Core) orderMap() func() *airspace.Map {
	if c.maps.inline || c.maps.ordered || !c.isMapDue() {
		return nil
	}
	c.maps.ordered = true
	return c.mapBuilder()
}

// isMapDue holds the first map after a restart back until a position shows whether the stored
// flight is this one, because the ceiling depends on where that flight took off.
func (c *Core) isMapDue() bool {
	source := c.assessor.MapSource(c.now)
	return (c.maps.oldConfig || c.assessor.Map.IsStale(&source)) && (c.restart.state != RestartWaiting || c.vehicle.Motion.Known)
}

func (c *Core) mapBuilder() func() *airspace.Map {
	c.maps.oldConfig = false
	cfg, files, source := c.cfg, c.files, c.assessor.MapSource(c.now)
	return func() *airspace.Map { return airspace.Build(&cfg, files, source) }
}
