// Package airspace joins the operator's files and the autopilot's own fence and rally
// points into one picture of where the aircraft may fly and land.
package airspace

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/geofence/terrain"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions"
)

// Routing to each site is part of every decision, so only the nearest are kept.
const maxSites = 64

// Trouble is something wrong with the fence or the sites.
type Trouble uint8

// The troubles.
const (
	FenceFaulty Trouble = iota
	FenceElsewhere
	HomeOutside
	SiteOutside
	HomeInNoLand
	SiteInNoLand
	SiteTooHigh
	TerrainUnreadable
	TerrainElsewhere
	TerrainDisagrees
)

// Warning is a trouble, with the site that has it.
type Warning struct {
	Trouble Trouble
	Site    Site
}

// String is fit for a ground station.
func (w Warning) String() string {
	return [...]string{
		FenceFaulty:       "Autopilot fence is faulty: part not guarded",
		FenceElsewhere:    "Autopilot fence is off and elsewhere: ignored",
		HomeOutside:       "Home is outside the fence",
		SiteOutside:       "Site outside the fence, not used: ",
		HomeInNoLand:      "Home is in a no-land area",
		SiteInNoLand:      "Site in a no-land area, not used: ",
		SiteTooHigh:       "Site may be too high to use: ",
		TerrainUnreadable: "A terrain file cannot be read: part not used",
		TerrainElsewhere:  "The terrain files do not cover home",
		TerrainDisagrees:  "Terrain disagrees with home's height: not used",
	}[w.Trouble] + w.Site.Name
}

// Map is where the aircraft may fly and land.
type Map struct {
	Source      Source
	Airspace    *geofence.Airspace
	NoLand      *geofence.Airspace // its keep-outs are the no-land areas
	Ceiling     geo.AMSL           // +Inf if there is none
	CeilingAGLM float64            // likewise; it follows the terrain model, and with none is part of Ceiling
	Sites       []Site             // none while home is unknown
	Warnings    []Warning
	// OursOnly has only the zones that the autopilot does not know of. It finds no routes.
	OursOnly *Map

	// Terrain is the model around the flight. It is Loaded, or nil if that disagrees with the altitude at take-off.
	Terrain, Loaded   *terrain.Ground
	TerrainErr        error
	DatumErrorM       float64 // the autopilot's altitude at take-off, less the model's
	TerrainClearanceM float64

	flat                  bool
	clearanceM, verticalM float64
	legalSites            []Site
	spots                 []SpotHeight
	roundSummits          *geofence.Airspace // Airspace less the summits; nil if there are none
	routers               []*geofence.Router
}

// Build makes a map. It can take longer than a tick.
func Build(cfg *config.Config, files *missions.Contents, source Source) *Map {
	m := &Map{
		Source: source, Ceiling: geo.AMSL(math.Inf(1)),
		clearanceM: max(cfg.Fence.BufferM, LeastClearanceM), verticalM: cfg.Fence.CeilingBufferM,
		CeilingAGLM: cmp.Or(cfg.Fence.CeilingAGLM, math.Inf(1)), TerrainClearanceM: cfg.Terrain.ClearanceM, flat: cfg.Terrain.Flat,
	}
	m.NoLand = geofence.NewAirspace(nil, files.NoLand, 0, time.Time{})
	sites := listSites(cfg.LandingZones, files.Sites, &source)
	m.loadTerrain(files.Terrain, sites)
	source = m.Source
	keepIn, keepOut := m.operatorsZones(files, cfg.Fence.KeepInRule == config.InsideAny)
	if cfg.Fence.CeilingM > 0 {
		m.Ceiling = cfg.Fence.CeilingM.Over(source.Ground())
	}
	if m.Terrain == nil {
		m.Ceiling = min(m.Ceiling, source.Ground()+geo.AMSL(m.CeilingAGLM))
	}
	var autopilotIn [][]geofence.Zone
	var autopilotOut []geofence.Zone
	if cfg.Fence.UseAutopilot && !source.switches.SwitchedOff {
		autopilotIn, autopilotOut = m.autopilotZones()
		if limit := source.switches.Ceiling; limit.Datum == mavlink.AboveTerrain && m.Terrain != nil {
			m.CeilingAGLM = min(m.CeilingAGLM, limit.Metres)
		} else if source.ceiling.Known {
			m.Ceiling = min(m.Ceiling, source.ceiling.Value)
		}
	}
	// Between the clearance and a ceiling above ground there must be room for level legs over a slope.
	m.TerrainClearanceM = min(m.TerrainClearanceM, max((m.CeilingAGLM-m.verticalM)/2, leastGroundClearanceM))
	allIn, allOut := slices.Concat(keepIn, autopilotIn), slices.Concat(keepOut, autopilotOut)
	m.Airspace = geofence.NewAirspace(allIn, allOut, source.Ground(), source.Date)
	m.OursOnly = new(*m)
	if len(autopilotIn)+len(autopilotOut) > 0 {
		m.OursOnly.Airspace = geofence.NewAirspace(keepIn, keepOut, source.Ground(), source.Date)
	}
	if geo.Valid(source.Home.Point) {
		m.placeSites(sites)
		if summits := m.summits(); len(summits) > 0 {
			m.roundSummits = geofence.NewAirspace(allIn, slices.Concat(allOut, summits), source.Ground(), source.Date)
		}
		m.prepareRoutes()
	}
	return m
}

func (m *Map) operatorsZones(files *missions.Contents, anyKeepInWillDo bool) (keepIn [][]geofence.Zone, keepOut []geofence.Zone) {
	if files.Terrain == nil {
		return group(files.KeepIn, anyKeepInWillDo), files.KeepOut
	}
	for _, zones := range group(files.KeepIn, anyKeepInWillDo) {
		if without, ceilingM := sharedCeilingAGL(zones); m.Terrain != nil {
			zones, m.CeilingAGLM = without, min(m.CeilingAGLM, ceilingM)
		}
		keepIn = append(keepIn, m.placeZones(zones, false))
	}
	return keepIn, m.placeZones(files.KeepOut, true)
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

// From returns the map for an aircraft that has flown on to another place, and shares the airspace.
func (m *Map) From(near orb.Point) *Map {
	moved := *m
	moved.Source.Near, moved.routers = near, nil
	moved.prepareRoutes()
	return &moved
}

func (m *Map) prepareRoutes() {
	remoteness := func(s Site) float64 {
		if s.Role == Destination {
			return 0
		}
		return geo.DistanceM(m.Source.Near, s.Ground.Point)
	}
	sites := slices.SortedStableFunc(slices.Values(m.legalSites), func(a, b Site) int { return cmp.Compare(remoteness(a), remoteness(b)) })
	m.Sites = append([]Site{{Name: "home", Role: Home, Ground: m.Source.Home, Approach: anyHeight}}, sites[:min(len(sites), maxSites)]...)
	grounds := make([]geo.Place, len(m.Sites))
	for i, site := range m.Sites {
		grounds[i] = site.Ground
	}
	add := func(airspace *geofence.Airspace, clearanceM float64) {
		m.routers = append(m.routers, geofence.NewRouter(airspace, grounds, m.Source.nearOrHome(), clearanceM, m.verticalM, m.Ceiling))
	}
	if m.roundSummits != nil {
		add(m.roundSummits, m.clearanceM)
	}
	for _, clearanceM := range slices.Compact([]float64{m.clearanceM, LeastClearanceM}) {
		add(m.Airspace, clearanceM)
	}
}
