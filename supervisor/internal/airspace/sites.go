package airspace

import (
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions"
)

// Role is what a landing site is to the flight.
type Role uint8

// The roles.
const (
	Alternate Role = iota // for a diversion
	Home
	Base        // a landing zone that the operator has marked as one
	Destination // where the mission lands
	Refuge      // open ground, for a forced landing
)

// IsBase reports whether a return may end there.
func (r Role) IsBase() bool { return r == Home || r.IsOtherBase() }

// IsOtherBase is IsBase for any site but home.
func (r Role) IsOtherBase() bool { return r == Base || r == Destination }

const (
	// Two places to land that are nearer than this are one.
	sameSiteM = 3
	// A ceiling may bring the way to a site down by this much from its Approach.
	approachSqueezeM = 5
	// A site is approached from this high over its stated ground, and a rally point is taken to be this high over its own.
	approachM = approachSqueezeM + leastGroundClearanceM
)

// Site is a place to land.
type Site struct {
	Name    string
	Role    Role
	Ground  geo.Place
	RadiusM float64
	// Approach is the least altitude at which to fly there. It follows from a stated height where no model has the ground, and is otherwise -Inf.
	Approach geo.AMSL
}

var anyHeight = geo.AMSL(math.Inf(-1))

// listSites gives a site's ground a height of NaN unless the operator has stated it.
func listSites(zones []config.LandingZone, listed []missions.Site, source *Source) (sites []Site) {
	unstated := geo.AMSL(math.NaN())
	for _, zone := range zones {
		site := Site{Name: zone.Name, Ground: geo.Place{Point: orb.Point{zone.Lon, zone.Lat}, Height: unstated}, RadiusM: zone.RadiusM, Approach: anyHeight}
		if zone.Base {
			site.Role = Base
		}
		if zone.HeightM != 0 {
			site.Ground.Height = zone.HeightM.Over(source.Ground())
			site.Approach = site.Ground.Height + approachM
		}
		sites = append(sites, site)
	}
	for _, site := range listed {
		sites = append(sites, Site{Name: site.Name, Ground: geo.Place{Point: site.Point, Height: unstated}, Approach: anyHeight})
	}
	// A rally point's height is where to wait. It is no guide to the ground, but it is above it.
	for i, item := range source.Rally {
		site := Site{Name: fmt.Sprintf("rally %d", i+1), Ground: geo.Place{Point: item.Point, Height: unstated}, Approach: anyHeight}
		if item.HeightM != 0 {
			site.Approach = item.Height(source.Home.Height)
		}
		sites = append(sites, site)
	}
	if at := source.awayLanding(); geo.Valid(at) {
		destination := Site{Name: "destination", Role: Destination, Ground: geo.Place{Point: at, Height: unstated}}
		ground, approach := mavlink.RaisedLanding(source.Mission, at, source.Home)
		destination.Approach = min(ground+approachM, approach+approachSqueezeM) // the mission's own approach is high enough
		// A listed site there gives it a name and a height.
		if i := slices.IndexFunc(sites, func(s Site) bool { return geo.DistanceM(s.Ground.Point, at) < max(s.RadiusM, sameSiteM) }); i >= 0 {
			if destination.Ground.Height = sites[i].Ground.Height; i < len(zones)+len(listed) {
				destination.Name = sites[i].Name
			}
			if !math.IsNaN(float64(destination.Ground.Height)) {
				destination.Approach = sites[i].Approach
			}
			sites = slices.Delete(sites, i, i+1)
		}
		sites = append(sites, destination)
	}
	return sites
}

// placeSites finds the height of each site's ground, and keeps those that are inside the fence and may be landed on.
func (m *Map) placeSites(sites []Site) {
	if !contains(m.Airspace, m.Source.Home) {
		m.Warnings = append(m.Warnings, Warning{Trouble: HomeOutside})
	}
	if m.NoLandAt(m.Source.Home.Point).Metres <= 0 {
		m.Warnings = append(m.Warnings, Warning{Trouble: HomeInNoLand})
	}
	for _, site := range sites {
		m.findGround(&site)
		named, clearM := Site{Name: site.Name, Ground: geo.Place{Point: site.Ground.Point}}, m.NoLandAt(site.Ground.Point).Metres
		switch {
		case !contains(m.Airspace, site.Ground):
			m.Warnings = append(m.Warnings, Warning{SiteOutside, named})
		case clearM <= 0:
			m.Warnings = append(m.Warnings, Warning{SiteInNoLand, named})
		default:
			if m.isTooHighToApproach(site.Approach) { // it stays on the map, as the flight may yet show that there is no hill
				m.Warnings = append(m.Warnings, Warning{SiteTooHigh, named})
			}
			site.RadiusM = min(site.RadiusM, clearM) // a wide zone may reach into an area
			m.legalSites = append(m.legalSites, site)
		}
	}
}

// findGround gives a site the height of its ground, and notes what its stated height shows of any hill.
func (m *Map) findGround(site *Site) {
	at, home, isStated := site.Ground.Point, m.Source.Home.Height, !math.IsNaN(float64(site.Ground.Height))
	// A flat field may still have a site on a roof.
	_, isKnown := m.Terrain.HeightAt(at)
	if isKnown = isKnown || m.flat && !isStated; isKnown {
		site.Approach = anyHeight
	}
	if site.Approach > home+approachM {
		m.spots = append(m.spots, SpotHeight{geo.Place{Point: at, Height: site.Approach}, isStated || site.Role == Destination, summitM, flankSlope})
	}
	if isStated {
		return
	}
	if site.Ground.Height = m.LandingGroundAt(at); isKnown || site.Role == Destination {
		return
	}
	site.Ground.Height = min(site.Ground.Height, mavlink.ValleyGround(m.Source.Mission, at, m.Source.Home))
	if site.Approach < home && site.Approach != anyHeight {
		site.Ground.Height = min(site.Ground.Height, site.Approach-approachM)
	}
}
