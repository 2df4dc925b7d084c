package planner

import (
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

// A return back along the mission ends with two points over home. If it had legs there, ours would seem cheaper, and replace it.
func TestRouteThatIsAllOverItsSiteIsOnlyADescent(t *testing.T) {
	home := geo.Place{Point: orb.Point{8.5, 47.4}, Height: 500}
	over := geo.Place{Point: home.Point, Height: 540}
	var p Planner
	p.start.Place = geo.Place{Point: geo.Move(home.Point, geo.Vec{East: 2}), Height: over.Height}

	p.layOut(&airspace.Route{Site: airspace.Site{Ground: home}, Height: over.Height, Points: []geo.Place{over, over}}, 5)

	assert.Empty(t, p.trip.Legs)
	assert.InDelta(t, 40, p.trip.DescentM, 0.01)
}
