package planner

import (
	"math"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

var origin = orb.Point{8, 47}

func place(eastM, northM float64) geo.Place {
	return geo.Place{Point: geo.Move(origin, geo.Vec{East: eastM, North: northM}), Height: 500}
}

// fly follows straight lines between corners, a metre at a time.
func fly(t *Track, retracing bool, corners ...geo.Place) {
	for i := 1; i < len(corners); i++ {
		leg := geo.Offset(corners[i-1].Point, corners[i].Point)
		for m := 0.0; m <= leg.Len(); m++ {
			t.Follow(geo.Place{Point: geo.Move(corners[i-1].Point, leg.Unit().Scale(m)), Height: 500}, retracing)
		}
	}
}

func lengthM(places []geo.Place) (metres float64) {
	for i := 1; i < len(places); i++ {
		metres += geo.DistanceM(places[i-1].Point, places[i].Point)
	}
	return metres
}

func TestATrackKeepsItsCornersAndLosesItsLoops(t *testing.T) {
	for name, c := range map[string]struct {
		corners []geo.Place
		wantM   float64
	}{
		"a dog-leg":    {[]geo.Place{place(0, 0), place(0, 200), place(100, 200)}, 300},
		"out and back": {[]geo.Place{place(0, 0), place(0, 200), place(0, 50)}, 50},
		"a loop":       {[]geo.Place{place(0, 0), place(0, 200), place(50, 200), place(50, 100), place(-80, 100)}, 180},
	} {
		var track Track
		fly(&track, false, c.corners...)
		assert.InDelta(t, c.wantM, lengthM(track.Places()), 3*trackStepM, name)
		assert.Less(t, len(track.Places()), 8, name)
	}
}

func TestATrackStaysOverTheGroundFlown(t *testing.T) {
	for name, end := range map[string]geo.Place{"a slight bend": place(80, 1200), "a sharp turn": place(200, 300), "a hairpin": place(60, 100)} {
		var track Track
		fly(&track, false, place(0, 0), place(0, 600), end)
		assert.True(t, track.footprint.coversLegs(origin, track.Places()), name)
		assert.Less(t, len(track.Places()), 8, name)
	}
}

func TestATrackOnlyShortensWhileItIsRetraced(t *testing.T) {
	var track Track
	fly(&track, false, place(0, 0), place(0, 200), place(100, 200))
	fly(&track, true, place(100, 200), place(20, 200), place(0, 180), place(0, 150))
	assert.Less(t, lengthM(track.Places()), 151.0)
}

func TestALongTrackIsThinnedAndKeepsItsLength(t *testing.T) {
	var track Track
	var corners []geo.Place
	for turn := 0.0; turn < 24*math.Pi; turn += 0.2 { // a spiral, which never closes a loop
		east, north := math.Sincos(turn)
		corners = append(corners, place((50+2*turn)*east, (50+2*turn)*north))
	}
	fly(&track, false, corners...)
	assert.Len(t, track.Places(), maxTrackPoints)
	assert.InEpsilon(t, lengthM(corners), lengthM(track.Places()), 0.05)
}
