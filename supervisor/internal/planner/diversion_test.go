package planner

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

func TestAmongUnknownHillsAnAlternateMustBeClearlyCheaperThanHome(t *testing.T) {
	wayTo := func(role airspace.Role, hoverS float64) Option {
		return Option{airspace.Route{Site: airspace.Site{Role: role}, Points: make([]geo.Place, 1)}, energy.Cost{LeastS: hoverS, HoverS: hoverS, MostS: hoverS}}
	}
	for name, c := range map[string]struct {
		alternateS, likelyS float64
		level               bool
		want                airspace.Role
	}{
		"a little cheaper":   {92, 105, false, airspace.Home},
		"clearly cheaper":    {70, 105, false, airspace.Alternate},
		"home is too far":    {92, 95, false, airspace.Alternate},
		"there are no hills": {92, 105, true, airspace.Alternate},
	} {
		p := Planner{airspace: new(airspace.Map), start: Start{LikelyS: c.likelyS, LevelGround: c.level}}
		ways := Ways{Options: []Option{wayTo(airspace.Home, 100), wayTo(airspace.Alternate, c.alternateS)}}
		assert.Equal(t, c.want, p.BestDiversion(&ways).Site.Role, name)
	}
}
