package planner

import (
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/terrain"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

// modelSouthOf is a level terrain model that ends at a latitude.
type modelSouthOf float64

func (edge modelSouthOf) Patch(key terrain.Key) (*terrain.Patch, error) {
	return terrain.NewPatch(key, false, func(p orb.Point) (float64, bool) { return 0, p.Lat() < float64(edge) }), nil
}

func TestAModelVouchesOnlyForAWayThatStaysOnIt(t *testing.T) {
	north := func(m float64) geo.Place { return geo.Place{Point: geo.Move(orb.Point{8.5, 47.4}, geo.Vec{North: m})} }
	files := missions.Contents{Terrain: modelSouthOf(north(500).Point.Lat())}
	p := Planner{airspace: airspace.Build(new(config.Default()), &files, airspace.Source{Home: north(0), TakeOff: north(0)})}
	p.start.Place = north(100)
	for toM, want := range map[float64]bool{300: true, 900: false} {
		way := Option{Route: airspace.Route{Points: []geo.Place{north(toM)}}}
		assert.Equal(t, want, p.knowsGroundUnder(&way), "to %g m", toM)
	}
}
