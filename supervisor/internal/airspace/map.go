// Package airspace joins the operator's files and the autopilot's own fence and rally
// points into one picture of where the aircraft may fly and land.
package airspace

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

// Role is what a landing site is to the flight.
type Role uint8

// The roles.
const (
	Alternate Role = iota // for a diversion
	Home
)

// Site is a place to land.
type Site struct {
	Name    string
	Role    Role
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

// Map is where the aircraft may fly and land.
type Map struct {
	Source   Source
	Airspace *geofence.Airspace
	Ceiling  geo.AMSL // +Inf if there is none
	Sites    []Site   // none while home is unknown
	Warnings []Warning
	// OursOnly has only the zones that the autopilot does not know of. It finds no routes.
	OursOnly *Map

	clearanceM, verticalM float64
	legalSites            []Site
	routers               []*geofence.Router
}

// Build makes a map. It can take longer than a tick.
func Build(cfg *config.Config, files *missions.Contents, source Source) *Map {
	m := &Map{
		Source: source, Ceiling: geo.AMSL(math.Inf(1)),
		clearanceM: max(cfg.Fence.BufferM, leastClearanceM), verticalM: cfg.Fence.CeilingBufferM,
	}
	keepIn, keepOut := group(files.KeepIn, cfg.Fence.KeepInRule == config.InsideAny), files.KeepOut
	if cfg.Fence.CeilingM > 0 {
		m.Ceiling = cfg.Fence.CeilingM.Over(source.Ground())
	}
	var autopilotIn [][]geofence.Zone
	var autopilotOut []geofence.Zone
	if cfg.Fence.UseAutopilot && !source.switches.SwitchedOff {
		autopilotIn, autopilotOut = m.autopilotZones()
		if source.ceiling.Known {
			m.Ceiling = min(m.Ceiling, source.ceiling.Value)
		}
	}
	m.Airspace = geofence.NewAirspace(slices.Concat(keepIn, autopilotIn), slices.Concat(keepOut, autopilotOut), source.Ground(), source.Date)
	m.OursOnly = new(*m)
	if len(autopilotIn)+len(autopilotOut) > 0 {
		m.OursOnly.Airspace = geofence.NewAirspace(keepIn, keepOut, source.Ground(), source.Date)
	}
	if geo.Valid(source.Home.Point) {
		m.listSites(cfg.LandingZones, files.Sites)
		m.prepareRoutes()
	}
	return m
}

// group puts the zones in one group if being inside any of them is enough, and otherwise each in its own.
func group(zones []geofence.Zone, anyWillDo bool) [][]geofence.Zone {
	if anyWillDo {
		return [][]geofence.Zone{zones}
	}
	return slices.Collect(slices.Chunk(zones, 1))
}

func (m *Map) autopilotZones() (keepIn [][]geofence.Zone, keepOut []geofence.Zone) {
	var inclusions []geofence.Zone
	shapes, err := mavlink.FenceShapes(m.Source.Fence)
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
		m.Warnings = append(m.Warnings, Warning{Trouble: FenceFaulty})
	}
	keepIn, home := group(inclusions, m.Source.switches.KeepInUnion), m.Source.Home
	if !geo.Valid(home.Point) {
		return keepIn, keepOut
	}
	// A fence that the autopilot is not set to enforce still counts, unless it is left over from another field.
	if !m.Source.switches.ShapesOn && !contains(geofence.NewAirspace(keepIn, nil, home.Height, m.Source.Date), home) {
		m.Warnings = append(m.Warnings, Warning{Trouble: FenceElsewhere})
		keepIn = nil
	}
	if circle, err := geofence.Circle(home.Point, m.Source.switches.RadiusM); err == nil {
		keepIn = append(keepIn, []geofence.Zone{{Name: "autopilot's range limit", Shape: circle}})
	}
	return keepIn, keepOut
}

func contains(airspace *geofence.Airspace, at geo.Place) bool {
	return airspace.Between(at.Height, at.Height).At(at.Point).Metres > 0
}

func (m *Map) listSites(zones []config.LandingZone, listed []missions.Site) {
	home := m.Source.Home
	if !contains(m.Airspace, home) {
		m.Warnings = append(m.Warnings, Warning{Trouble: HomeOutside})
	}
	var sites []Site
	add := func(name string, point orb.Point, height geo.AboveHome, radiusM float64) {
		ground := geo.Place{Point: point, Height: height.Over(m.Source.Ground())}
		if !contains(m.Airspace, ground) {
			m.Warnings = append(m.Warnings, Warning{SiteOutside, Site{Name: name, Ground: geo.Place{Point: point}}})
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
	for i, item := range m.Source.Rally {
		add(fmt.Sprintf("rally %d", i+1), item.Point, 0, 0)
	}
	m.legalSites = sites
}

// From returns the map for an aircraft that has flown on to another place, and shares the airspace.
func (m *Map) From(near orb.Point) *Map {
	moved := *m
	moved.Source.Near, moved.routers = near, nil
	moved.prepareRoutes()
	return &moved
}

func (m *Map) prepareRoutes() {
	sites := slices.SortedStableFunc(slices.Values(m.legalSites), func(a, b Site) int {
		return cmp.Compare(geo.DistanceM(m.Source.Near, a.Ground.Point), geo.DistanceM(m.Source.Near, b.Ground.Point))
	})
	m.Sites = append([]Site{{Name: "home", Role: Home, Ground: m.Source.Home}}, sites[:min(len(sites), maxSites)]...)
	grounds := make([]geo.Place, len(m.Sites))
	for i, site := range m.Sites {
		grounds[i] = site.Ground
	}
	near := m.Source.Near
	if !geo.Valid(near) {
		near = m.Source.Home.Point
	}
	for _, clearanceM := range slices.Compact([]float64{m.clearanceM, leastClearanceM}) {
		m.routers = append(m.routers, geofence.NewRouter(m.Airspace, grounds, near, clearanceM, m.verticalM, m.Ceiling))
	}
}
