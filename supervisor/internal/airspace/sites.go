package airspace

import (
	"fmt"
	"math"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/missions"
)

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
	// Approach is the least altitude at which to fly there. It is a rally point's own where its ground is unknown, and otherwise -Inf.
	Approach geo.AMSL
}

var anyHeight = geo.AMSL(math.Inf(-1))

// listSites gives a site's ground a height of NaN unless the operator has stated it.
func listSites(zones []config.LandingZone, listed []missions.Site, source *Source) (sites []Site) {
	unstated := geo.AMSL(math.NaN())
	for _, zone := range zones {
		site := Site{Name: zone.Name, Ground: geo.Place{Point: orb.Point{zone.Lon, zone.Lat}, Height: unstated}, RadiusM: zone.RadiusM, Approach: anyHeight}
		if zone.HeightM != 0 {
			site.Ground.Height = zone.HeightM.Over(source.Ground())
		}
		sites = append(sites, site)
	}
	for _, site := range listed {
		sites = append(sites, Site{Name: site.Name, Ground: geo.Place{Point: site.Point, Height: unstated}, Approach: anyHeight})
	}
	// A rally point's height is where to wait. It is no guide to the ground, but it is above it.
	for i, item := range source.Rally {
		sites = append(sites, Site{Name: fmt.Sprintf("rally %d", i+1), Ground: geo.Place{Point: item.Point, Height: unstated}, Approach: item.Height(source.Home.Height)})
	}
	return sites
}

// placeSites finds the height of each site's ground, and keeps those that are inside the fence.
func (m *Map) placeSites(sites []Site) {
	if !contains(m.Airspace, m.Source.Home) {
		m.Warnings = append(m.Warnings, Warning{Trouble: HomeOutside})
	}
	for _, site := range sites {
		ground, known := m.Elevation(site.Ground.Point)
		if known {
			site.Approach = anyHeight
		}
		if math.IsNaN(float64(site.Ground.Height)) {
			site.Ground.Height = ground
		}
		if contains(m.Airspace, site.Ground) {
			m.legalSites = append(m.legalSites, site)
		} else {
			m.Warnings = append(m.Warnings, Warning{SiteOutside, Site{Name: site.Name, Ground: geo.Place{Point: site.Ground.Point}}})
		}
	}
}
