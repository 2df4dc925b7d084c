package chart

import (
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// A leg flown from a stop strays by up to 3 m; the rest is for position error.
const legClearanceM = 5

// Route is a way to a site: climb to Height, then fly to each of Points in turn.
type Route struct {
	Site   Site
	Height geo.AMSL
	Points []orb.Point // the last is over the site; nil if there is no legal way
}

// Route finds a legal way to a site.
func (c *Chart) Route(from geo.Place, site Site, returnHeight geo.AboveHome) Route {
	route := Route{Site: site, Height: c.cruiseHeight(from, site, returnHeight)}
	if c.IsClear(from.Point, geo.Place{Point: site.Ground.Point, Height: route.Height}) {
		route.Points = []orb.Point{site.Ground.Point}
	}
	return route
}

// cruiseHeight is the return height over the higher of home and the site, within the
// ceiling. It is below the aircraft only if that is above the ceiling.
func (c *Chart) cruiseHeight(from geo.Place, site Site, returnHeight geo.AboveHome) geo.AMSL {
	home := c.Source.Home.Height
	limit := (c.Ceiling - geo.AboveHome(c.ceilingBufferM)).Over(home)
	if from.Height >= c.Ceiling.Over(home) {
		return limit
	}
	return max(from.Height, min(limit, returnHeight.Over(max(home, site.Ground.Height))))
}

// IsClear reports whether a straight leg may be planned: it keeps its distance from
// every boundary, or comes no nearer to one than its ends are.
func (c *Chart) IsClear(from orb.Point, to geo.Place) bool {
	if !c.IsLegal(from, to) {
		return false
	}
	const roundingM = 0.5
	endsM := min(c.Airspace.At(from).Metres, c.Airspace.At(to.Point).Metres)
	return c.Airspace.Along(from, to.Point).Metres >= min(legClearanceM, endsM-roundingM)
}

// IsLegal reports whether a straight leg stays inside the fence and ends under the ceiling.
func (c *Chart) IsLegal(from orb.Point, to geo.Place) bool {
	return to.Height.Above(c.Source.Home.Height) < c.Ceiling && c.Airspace.Along(from, to.Point).Metres > 0
}
