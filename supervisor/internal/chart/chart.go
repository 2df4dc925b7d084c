// Package chart joins the operator's files and the autopilot's own fence and rally
// points into one picture of where the aircraft may fly and land.
package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions"
)

// Routing to each site is part of every decision, so only the nearest are kept.
const maxSites = 64

// Site is a place to land.
type Site struct {
	Name    string
	Ground  geo.Place
	RadiusM float64
}

// Trouble is something wrong with the fence or the sites.
type Trouble uint8

// The troubles.
const (
	FenceFaulty Trouble = iota
	FenceElsewhere
	HomeOutside
	SiteOutside
)

// Warning is a trouble, with the site that has it.
type Warning struct {
	Trouble Trouble
	Site    Site
}

// String is fit for a ground station.
func (w Warning) String() string {
	return [...]string{
		FenceFaulty:    "Autopilot fence is faulty: part not guarded",
		FenceElsewhere: "Autopilot fence is off and elsewhere: ignored",
		HomeOutside:    "Home is outside the fence",
		SiteOutside:    "Site outside the fence, not used: ",
	}[w.Trouble] + w.Site.Name
}

// Chart is where the aircraft may fly and land.
type Chart struct {
	Source   Source
	Airspace *geofence.Airspace
	Ceiling  geo.AMSL // +Inf if there is none
	Sites    []Site   // home first, if it is known
	Warnings []Warning
	// OursOnly has only the zones that the autopilot does not know of. It finds no routes.
	OursOnly *Chart

	clearanceM, verticalM float64
	legalSites            []Site
	routers               []*geofence.Router
}

// Draw makes a chart. It can take longer than a tick.
func Draw(cfg *config.Config, files *missions.Contents, source Source) *Chart {
	c := &Chart{
		Source: source, Ceiling: geo.AMSL(math.Inf(1)),
		clearanceM: max(cfg.Fence.BufferM, leastClearanceM), verticalM: cfg.Fence.CeilingBufferM,
	}
	keepIn, keepOut := group(files.KeepIn, cfg.Fence.KeepInRule == config.InsideAny), files.KeepOut
	if cfg.Fence.CeilingM > 0 {
		c.Ceiling = cfg.Fence.CeilingM.Over(source.Ground())
	}
	var ownIn [][]geofence.Zone
	var ownOut []geofence.Zone
	if cfg.Fence.UseAutopilot && !source.switches.SwitchedOff {
		ownIn, ownOut = c.autopilotZones()
		if source.ceiling.Known {
			c.Ceiling = min(c.Ceiling, source.ceiling.Value)
		}
	}
	c.Airspace = geofence.NewAirspace(slices.Concat(keepIn, ownIn), slices.Concat(keepOut, ownOut), source.Ground(), source.Date)
	c.OursOnly = new(*c)
	if len(ownIn)+len(ownOut) > 0 {
		c.OursOnly.Airspace = geofence.NewAirspace(keepIn, keepOut, source.Ground(), source.Date)
	}
	if geo.Valid(source.Home.Point) {
		c.listSites(cfg.LandingZones, files.Sites)
		c.prepareRoutes()
	}
	return c
}

// group makes one group of zones of which any will do, or a group of each.
func group(zones []geofence.Zone, anyWillDo bool) [][]geofence.Zone {
	if anyWillDo {
		return [][]geofence.Zone{zones}
	}
	return slices.Collect(slices.Chunk(zones, 1))
}

func (c *Chart) autopilotZones() (keepIn [][]geofence.Zone, keepOut []geofence.Zone) {
	var inclusions []geofence.Zone
	shapes, err := mavlink.FenceShapes(c.Source.Fence)
	for i, s := range shapes {
		shape, shapeErr := geofence.Circle(s.Centre, s.RadiusM)
		if s.Ring != nil {
			if shape, shapeErr = geofence.Polygon(orb.Polygon{s.Ring}); shapeErr == nil {
				shape, shapeErr = geofence.Strictest(orb.Polygon{s.Ring}, shape, s.KeepOut, func(geofence.Edge) bool { return false })
			}
		}
		switch zone := (geofence.Zone{Name: fmt.Sprintf("autopilot fence %d", i+1), Shape: shape}); {
		case shapeErr != nil:
			err = shapeErr
		case s.KeepOut:
			keepOut = append(keepOut, zone)
		default:
			inclusions = append(inclusions, zone)
		}
	}
	if err != nil {
		c.Warnings = append(c.Warnings, Warning{Trouble: FenceFaulty})
	}
	keepIn, home := group(inclusions, c.Source.switches.KeepInUnion), c.Source.Home
	if !geo.Valid(home.Point) {
		return keepIn, keepOut
	}
	// A fence that the autopilot is not set to enforce still counts, unless it is left over from another field.
	if !c.Source.switches.ShapesOn && !contains(geofence.NewAirspace(keepIn, nil, home.Height, c.Source.Date), home) {
		c.Warnings = append(c.Warnings, Warning{Trouble: FenceElsewhere})
		keepIn = nil
	}
	if circle, err := geofence.Circle(home.Point, c.Source.switches.RadiusM); err == nil {
		keepIn = append(keepIn, []geofence.Zone{{Name: "autopilot's range limit", Shape: circle}})
	}
	return keepIn, keepOut
}

func contains(airspace *geofence.Airspace, at geo.Place) bool {
	return airspace.Between(at.Height, at.Height).At(at.Point).Metres > 0
}

func (c *Chart) listSites(zones []config.LandingZone, listed []missions.Site) {
	home := c.Source.Home
	if !contains(c.Airspace, home) {
		c.Warnings = append(c.Warnings, Warning{Trouble: HomeOutside})
	}
	var sites []Site
	add := func(name string, point orb.Point, height geo.AboveHome, radiusM float64) {
		ground := geo.Place{Point: point, Height: height.Over(c.Source.Ground())}
		if !contains(c.Airspace, ground) {
			c.Warnings = append(c.Warnings, Warning{SiteOutside, Site{Name: name, Ground: geo.Place{Point: point}}})
			return
		}
		sites = append(sites, Site{Name: name, Ground: ground, RadiusM: radiusM})
	}
	for _, zone := range zones {
		add(zone.Name, orb.Point{zone.Lon, zone.Lat}, zone.HeightM, zone.RadiusM)
	}
	// A rally point's height is where to wait, not where the ground is.
	for _, site := range listed {
		add(site.Name, site.Point, 0, 0)
	}
	for i, item := range c.Source.Rally {
		add(fmt.Sprintf("rally %d", i+1), item.Point, 0, 0)
	}
	c.legalSites = sites
}

// From returns the chart for an aircraft that has flown on to another place, and shares the airspace.
func (c *Chart) From(near orb.Point) *Chart {
	moved := *c
	moved.Source.Near, moved.routers = near, nil
	moved.prepareRoutes()
	return &moved
}

func (c *Chart) prepareRoutes() {
	sites := slices.SortedStableFunc(slices.Values(c.legalSites), func(a, b Site) int {
		return cmp.Compare(geo.DistanceM(c.Source.Near, a.Ground.Point), geo.DistanceM(c.Source.Near, b.Ground.Point))
	})
	c.Sites = append([]Site{{Name: "home", Ground: c.Source.Home}}, sites[:min(len(sites), maxSites)]...)
	grounds := make([]geo.Place, len(c.Sites))
	for i, site := range c.Sites {
		grounds[i] = site.Ground
	}
	near := c.Source.Near
	if !geo.Valid(near) {
		near = c.Source.Home.Point
	}
	for _, clearanceM := range slices.Compact([]float64{c.clearanceM, leastClearanceM}) {
		c.routers = append(c.routers, geofence.NewRouter(c.Airspace, grounds, near, clearanceM, c.verticalM, c.Ceiling))
	}
}
