// Package chart joins the operator's files and the autopilot's own fence and rally
// points into one picture of where the aircraft may fly and land.
package chart

import (
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

// Zones are the areas read from the operator's files.
type Zones struct{ KeepIn, KeepOut []geofence.Zone }

// Site is a place to land.
type Site struct {
	Name   string
	Ground geo.Place
}

// Source is all that a chart takes from telemetry. A chart is redrawn when it changes.
type Source struct {
	Home         geo.Place // not valid while unknown
	Revision     int
	Ceiling      geo.AboveHome
	RadiusM      float64
	FenceEnabled bool
	KeepInUnion  bool
}

// SourceOf picks a chart's inputs out of telemetry.
func SourceOf(t *mavlink.Telemetry, home geo.Place) Source {
	p := &t.Performance
	return Source{home, t.Plan.Revision, p.Ceiling, p.RadiusM, p.FenceEnabled, p.KeepInUnion}
}

// Chart is where the aircraft may fly and land.
type Chart struct {
	Source   Source
	Airspace *geofence.Airspace
	Ceiling  geo.AboveHome // +Inf if there is none
	Sites    []Site        // home first, if it is known
	Warnings []string      // each fit for a ground station

	ceilingBufferM float64
}

// Draw makes a chart.
func Draw(cfg *config.Config, files Zones, source Source, plan *mavlink.Plan) *Chart {
	c := &Chart{Source: source, Ceiling: geo.AboveHome(math.Inf(1)), ceilingBufferM: cfg.Fence.CeilingBufferM}
	var keepIn [][]geofence.Zone
	if len(files.KeepIn) > 0 {
		keepIn = append(keepIn, files.KeepIn)
	}
	keepOut := files.KeepOut
	c.lowerCeiling(cfg.Fence.CeilingM)
	if cfg.Fence.UseAutopilot {
		ownIn, ownOut := c.autopilotZones(plan.Fence)
		keepIn, keepOut = append(keepIn, ownIn...), slices.Concat(keepOut, ownOut)
		c.lowerCeiling(source.Ceiling)
	}
	c.Airspace = geofence.NewAirspace(keepIn, keepOut)
	c.listSites(cfg.LandingZones, plan.Rally)
	return c
}

func (c *Chart) lowerCeiling(to geo.AboveHome) {
	if to > 0 {
		c.Ceiling = min(c.Ceiling, to)
	}
}

func (c *Chart) autopilotZones(items []mavlink.Item) (keepIn [][]geofence.Zone, keepOut []geofence.Zone) {
	shapes, err := mavlink.FenceShapes(items)
	for i, s := range shapes {
		shape, shapeErr := geofence.Circle(s.Centre, s.RadiusM)
		if s.Ring != nil {
			shape, shapeErr = geofence.Polygon(orb.Polygon{s.Ring})
		}
		zone := geofence.Zone{Name: fmt.Sprintf("autopilot fence %d", i+1), Shape: shape}
		switch {
		case shapeErr != nil:
			err = shapeErr
		case s.KeepOut:
			keepOut = append(keepOut, zone)
		case c.Source.KeepInUnion && len(keepIn) > 0:
			keepIn[0] = append(keepIn[0], zone)
		default:
			keepIn = append(keepIn, []geofence.Zone{zone})
		}
	}
	if err != nil {
		c.Warnings = append(c.Warnings, "Autopilot fence is faulty: part not guarded")
	}
	home := c.Source.Home.Point
	if !geo.Valid(home) {
		return keepIn, keepOut
	}
	// A fence that is switched off still counts, unless it is left over from another field.
	if !c.Source.FenceEnabled && geofence.NewAirspace(keepIn, nil).At(home).Metres < 0 {
		c.Warnings = append(c.Warnings, "Autopilot fence is off and elsewhere: ignored")
		keepIn = nil
	}
	if circle, err := geofence.Circle(home, c.Source.RadiusM); err == nil {
		keepIn = append(keepIn, []geofence.Zone{{Name: "autopilot's range limit", Shape: circle}})
	}
	return keepIn, keepOut
}

func (c *Chart) listSites(zones []config.LandingZone, rally []mavlink.Item) {
	home := c.Source.Home
	if !geo.Valid(home.Point) {
		return
	}
	c.Sites = []Site{{Name: "home", Ground: home}}
	if c.Airspace.At(home.Point).Metres < 0 {
		c.Warnings = append(c.Warnings, "Home is outside the fence")
	}
	add := func(name string, ground geo.Place) {
		if c.Airspace.At(ground.Point).Metres < 0 {
			c.Warnings = append(c.Warnings, "Site outside the fence, not used: "+name)
			return
		}
		c.Sites = append(c.Sites, Site{Name: name, Ground: ground})
	}
	for _, zone := range zones {
		add(zone.Name, geo.Place{Point: orb.Point{zone.Lon, zone.Lat}, Height: zone.HeightM.Over(home.Height)})
	}
	for i, item := range rally {
		// A rally point's height is where to wait, not where the ground is.
		add(fmt.Sprintf("rally %d", i+1), geo.Place{Point: item.Point, Height: home.Height})
	}
}
