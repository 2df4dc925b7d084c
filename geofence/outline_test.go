package geofence_test

import (
	"math"
	"testing"
	"time"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
)

func TestAnOutlineIsTrueInViewAndShortBeyond(t *testing.T) {
	const vertices, reachM, toleranceM = 20_000, 1000, 0.5
	hub := orb.Point{179.99, 60}
	var ring orb.Ring
	for i := range vertices {
		north, east := math.Sincos(2 * math.Pi * float64(i) / vertices)
		ring = append(ring, geo.Move(hub, geo.Vec{East: east, North: north}.Scale(9000+20*math.Sin(float64(i)/7))))
	}
	wavy, err := geofence.Polygon(orb.Polygon{ring})
	require.NoError(t, err)
	round, err := geofence.Circle(hub, 9000)
	require.NoError(t, err)

	for _, shape := range []*geofence.Shape{wavy, round} {
		outline := shape.Outline(ring[0], reachM, toleranceM)
		require.Less(t, len(outline[0]), vertices/20)
		drawn, err := geofence.Polygon(outline)
		require.NoError(t, err)
		for i := range 300 {
			p := geo.Move(ring[0], geo.Vec{East: float64(i%7*10 - 30), North: float64(i*6 - 900)})
			require.InDelta(t, shape.DistanceM(p), drawn.DistanceM(p), toleranceM+0.01)
		}
		require.Empty(t, shape.Outline(orb.Point{170, 60}, reachM, toleranceM))
	}
}

func TestNearListsEachKeepInOnceAndOnlyNearKeepOuts(t *testing.T) {
	zone := func(name string, lat, ceilingM float64) geofence.Zone {
		shape, err := geofence.Circle(orb.Point{8, lat}, 500)
		require.NoError(t, err)
		return geofence.Zone{Name: name, Shape: shape, Ceiling: geofence.Limit{Metres: ceilingM, Datum: geofence.AboveGround}}
	}
	low, high, other, near := zone("low", 47, 50), zone("high", 47, 120), zone("other", 47, 90), zone("near", 47.01, 100)
	airspace := geofence.NewAirspace([][]geofence.Zone{{low, high}, {other}}, []geofence.Zone{zone("far", 48, 100), near}, 0, time.Time{})
	keepIn, keepOut := airspace.Near(orb.Point{8, 47}, 2000)
	require.Equal(t, [][]geofence.Zone{{low, high}, {other}}, keepIn)
	require.Equal(t, []geofence.Zone{near}, keepOut)
}
