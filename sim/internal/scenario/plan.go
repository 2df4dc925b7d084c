package scenario

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions"
)

// UsePlan takes home, the mission, the fence and the rally points from an operator's plan.
// The waypoints are flown once, in order, to the plan's own end. Heights above terrain are over the scenario's ground.
func (s *Scenario) UsePlan(path string) error {
	plan, err := missions.LoadPlan(path)
	if err != nil {
		return err
	}
	home := plan.Home
	if !geo.Valid(home.Point) {
		return fmt.Errorf("%s: it has no home position", path)
	}
	s.Home = Home{Lat: home.Point.Lat(), Lon: home.Point.Lon(), HeightM: home.Height}
	s.Vehicle.SpeedMPS = cmp.Or(s.Vehicle.SpeedMPS, plan.SpeedMPS)
	mission := mavlink.WithStops(plan.Mission, plan.Firmware == "PX4")
	if err := s.useMission(home, mission); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	heightsM := rallyHeightsM(path)
	for _, site := range plan.Sites {
		s.Rally = append(s.Rally, At(geo.Offset(home.Point, site.Point), heightsM[site.Point]))
	}
	if err := s.LoadTerrain(); err != nil {
		return fmt.Errorf("%s: terrain: %w", path, err)
	}
	if err := s.useMission(home, mission); err != nil { // again, now that the ground under it is loaded
		return fmt.Errorf("%s: %w", path, err)
	}
	if len(plan.KeepIn)+len(plan.KeepOut) == 0 {
		return nil
	}
	if err := s.usePlanFence(path, home.Point); err != nil {
		return fmt.Errorf("%s: its fence can be flown only from a QGroundControl plan: %w", path, err)
	}
	return nil
}

// rallyHeightsM reads the heights of a QGroundControl plan's rally points. Other formats give none.
func rallyHeightsM(path string) map[orb.Point]float64 {
	var plan struct{ RallyPoints struct{ Points [][3]float64 } }
	text, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(text, &plan) != nil {
		return nil
	}
	heightsM := map[orb.Point]float64{}
	for _, p := range plan.RallyPoints.Points {
		heightsM[orb.Point{p[1], p[0]}] = p[2]
	}
	return heightsM
}

// usePlanFence parses the fence itself, so that a bug in the supervisor's fence reader cannot hide.
func (s *Scenario) usePlanFence(path string, home orb.Point) error {
	type latLon [2]float64
	type shape struct {
		Inclusion bool
		Polygon   []latLon
		Circle    struct {
			Center latLon
			Radius float64
		}
	}
	var plan struct {
		GeoFence struct{ Polygons, Circles []shape }
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, &plan); err != nil {
		return err
	}
	local := func(p latLon) Point { return At(geo.Offset(home, orb.Point{p[1], p[0]}), 0) }
	for _, polygon := range plan.GeoFence.Polygons {
		zone := Zone{KeepOut: !polygon.Inclusion}
		for i, corner := range polygon.Polygon {
			if corner != polygon.Polygon[(i+1)%len(polygon.Polygon)] {
				zone.Polygon = append(zone.Polygon, local(corner))
			}
		}
		s.Fence = append(s.Fence, zone)
	}
	for _, c := range plan.GeoFence.Circles {
		s.Fence = append(s.Fence, Zone{KeepOut: !c.Inclusion, Centre: local(c.Circle.Center), RadiusM: c.Circle.Radius})
	}
	return nil
}
