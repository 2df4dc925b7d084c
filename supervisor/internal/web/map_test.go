package web

import (
	"fmt"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/terrain"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

func north(metres float64) orb.Point { return geo.Move(home, geo.Vec{North: metres}) }

func circle(t *testing.T, name string, northM, radiusM float64) geofence.Zone {
	shape, err := geofence.Circle(north(northM), radiusM)
	require.NoError(t, err)
	return geofence.Zone{Name: name, Shape: shape}
}

func mapTo(destination orb.Point, files *missions.Contents) *airspace.Map {
	start := geo.Place{Point: home}
	return airspace.Build(new(config.Default()), files, airspace.Source{Home: start, TakeOff: start, Near: home, Destination: destination})
}

// hill is a terrain model with a cone 100 m high, 500 m north of home.
type hill struct{}

func (hill) Patch(key terrain.Key) (*terrain.Patch, error) {
	return terrain.NewPatch(key, false, func(p orb.Point) (float64, bool) { return max(100-geo.DistanceM(p, north(500))/3, 0), true }), nil
}

func TestNoLandAreasCannotPushAKeepOutOffTheMap(t *testing.T) {
	files := missions.Contents{KeepOut: []geofence.Zone{circle(t, "airfield", 4500, 100)}}
	for i := range maxMapZones + 7 {
		files.NoLand = append(files.NoLand, circle(t, fmt.Sprint(i), float64(100+10*i), 4))
	}
	m := liveMap(mapTo(orb.Point{}, &files))
	require.Equal(t, []int{1, 0, maxMapZones, 7}, []int{len(m.Zones), m.Omitted, len(m.NoLand), m.NoLandOmitted})
	require.NotEmpty(t, m.NoLand[0].Rings)
}

func TestTheMapReachesTheDestination(t *testing.T) {
	files := missions.Contents{NoLand: []geofence.Zone{circle(t, "lake", 8000, 100)}}
	require.Empty(t, liveMap(mapTo(orb.Point{}, &files)).NoLand)
	require.Len(t, liveMap(mapTo(north(9000), &files)).NoLand, 1)
}

func TestAMissionsLegSlopesInTheSideView(t *testing.T) {
	area, leg := mapTo(orb.Point{}, &missions.Contents{Terrain: hill{}}), []geo.Place{{Point: north(600), Height: 140}}
	for slopes, wantM := range map[bool]float64{false: 140, true: 80} {
		side := SideView(area, geo.Place{Point: home, Height: 20}, leg, slopes)
		require.InDelta(t, wantM, float64(side[len(side)/2].HeightM), 3)
	}
}
