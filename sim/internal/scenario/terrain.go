package scenario

import (
	"errors"
	"fmt"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/terrain"
)

// LoadTerrain reads the ground around the flight from the Terrain files. Home takes its height from
// them unless it has one. Ground that they lack is level with home, so no waypoint may be over any.
func (s *Scenario) LoadTerrain() error {
	const minutesPerDegree, maxPatches = 60, 2000
	if len(s.Terrain) == 0 {
		return nil
	}
	files, err := terrain.Open(s.Terrain...)
	if err != nil {
		return err
	}
	home := s.Spec().Home
	west, south, east, north := s.span(home, minutesPerDegree)
	if (east-west)*(north-south) > maxPatches {
		return errors.New("the flight covers too large an area")
	}
	var keys []terrain.Key
	for lat := south; lat < north; lat++ {
		for lon := west; lon < east; lon++ {
			keys = append(keys, terrain.KeyAt(terrain.Key{Lon: lon, Lat: lat}.Bound().Center())) // wraps at the antimeridian
		}
	}
	ground, err := terrain.Load(files, keys)
	if err != nil {
		return err
	}
	homeM, known := ground.HeightAt(home.Point)
	if !known {
		return fmt.Errorf("it has no height for home, at %.5f, %.5f", home.Point.Lat(), home.Point.Lon())
	}
	for i, p := range slices.Concat(s.Mission, s.Ending()) {
		if _, known := ground.HeightAt(geo.Move(home.Point, p.Vec())); !known {
			return fmt.Errorf("it has no height for waypoint %d", i+1)
		}
	}
	if s.Home.HeightM == 0 {
		s.Home.HeightM = homeM
	}
	s.Surveyed = func(at geo.Vec) float64 {
		if heightM, known := ground.HeightAt(geo.Move(home.Point, at)); known && at != (geo.Vec{}) {
			return float64(heightM - homeM)
		}
		return 0
	}
	return nil
}

// KnownTerrain returns which of the configured terrain files apply to the flight. The operator's own
// describe another place unless the scenario says where home is, and never describe its hills.
func (s Scenario) KnownTerrain(configured []string) []string {
	if s.Config[terrainFilesKey] == "" && (len(s.Hills) > 0 || s.Home.Lat == 0 && s.Home.Lon == 0) {
		return nil
	}
	return configured
}
