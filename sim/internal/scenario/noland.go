package scenario

import (
	"cmp"
	"encoding/json"
	"fmt"
)

const noLandDistance = "no_land_m"

// Area is ground that may be overflown but not landed on: a box, a polygon or a circle.
type Area struct {
	Name    string  `yaml:"name,omitempty"`
	Box     *Box    `yaml:"box,omitempty,flow"`
	Polygon []Point `yaml:"polygon,omitempty,flow"`
	Centre  Point   `yaml:"centre,omitempty,flow"`
	RadiusM float64 `yaml:"radius_m,omitempty"`
}

// Zone returns the area's outline, as a keep-out.
func (a Area) Zone() Zone {
	return Zone{KeepOut: true, Box: a.Box, Polygon: a.Polygon, Centre: a.Centre, RadiusM: a.RadiusM}
}

// NoLandM returns how far a point is outside the nearest no-land area. It is negative inside one.
func (s Scenario) NoLandM(at Point) float64 {
	zones := make([]Zone, len(s.NoLand))
	for i, area := range s.NoLand {
		zones[i] = area.Zone()
	}
	return ClearanceM(zones, at)
}

// writeNoLand writes the areas as ED-269 zones, which can be circles and have names.
func (r *runner) writeNoLand() (path string, err error) {
	var zones []object
	for i, area := range r.Scenario.NoLand {
		zones = append(zones, r.ed269Zone(cmp.Or(area.Name, fmt.Sprint("area-", i+1)), area.Zone()))
	}
	text, err := json.Marshal(object{"UASZoneList": zones})
	if err != nil {
		return "", err
	}
	return r.writeFile("no-land.json", text)
}
