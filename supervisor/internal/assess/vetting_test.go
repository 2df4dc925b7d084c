package assess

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

// scarp is ground that rises from a place, by 1.4 m for each metre north.
type scarp geo.Place

func (s scarp) Patch(key terrain.Key) (*terrain.Patch, error) {
	return terrain.NewPatch(key, false, func(p orb.Point) (float64, bool) {
		return float64(s.Height) + 1.4*geo.Offset(s.Point, p).North, true
	}), nil
}

func TestADescentOnASlopeIsJudgedAlikeWhicheverWayTheAircraftDrifts(t *testing.T) {
	cfg, foot := config.Default(), geo.Place{Point: orb.Point{8.5, 47.4}, Height: 500}
	s := Situation{Map: airspace.Build(&cfg, &missions.Contents{Terrain: scarp(foot)}, airspace.Source{Home: foot, TakeOff: foot})}
	for _, drift := range []geo.Vec{{}, {North: 0.2}, {North: -0.2}, {East: 0.2}, {East: -0.2}} {
		s.Motion.Place = geo.Place{Point: geo.Move(foot.Point, drift), Height: 570}
		assert.True(t, s.MayFlyTo(geo.Place{Point: foot.Point, Height: 522}), drift)
		assert.False(t, s.MayFlyTo(geo.Place{Point: foot.Point, Height: 502}), drift)
	}
	alongTheSlope := geo.Place{Point: geo.Move(foot.Point, geo.Vec{East: 50}), Height: 522}
	assert.False(t, s.MayFlyTo(alongTheSlope), "a leg may stray sideways")
}
