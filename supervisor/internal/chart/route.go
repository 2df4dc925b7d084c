package chart

import (
	"math"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// A leg flown from a stop strays by up to 3 m; the rest is for position error.
const leastClearanceM = 5

// Route is a way to a site: climb to Height, then fly to each of Points in turn.
type Route struct {
	Site   Site
	Height geo.AMSL
	Points []orb.Point // the last is over the site; nil if there is no legal way
}

// Route finds the shortest way to one of Sites that keeps the buffer or, failing that,
// the least clearance. Its points overwrite those given.
func (c *Chart) Route(points []orb.Point, from geo.Place, site int, returnHeight geo.AboveHome) Route {
	route := Route{Site: c.Sites[site], Height: c.cruiseHeight(from, c.Sites[site], returnHeight)}
	for _, router := range c.routers {
		if found, height, ok := router.Route(points, from, site, route.Height); ok {
			route.Points, route.Height = found, height
			c.stopAtEdge(from.Point, &route)
			break
		}
	}
	return route
}

// stopAtEdge ends the last leg just inside a wide landing zone.
func (c *Chart) stopAtEdge(from orb.Point, route *Route) {
	const touchdownM = 3
	last := &route.Points[len(route.Points)-1]
	if len(route.Points) > 1 {
		from = route.Points[len(route.Points)-2]
	}
	if back := geo.Offset(*last, from); route.Site.RadiusM > touchdownM {
		edge := geo.Move(*last, back.Unit().Scale(min(route.Site.RadiusM-touchdownM, back.Len())))
		if c.CanDescend(geo.Place{Point: edge, Height: route.Height}) {
			*last = edge
		}
	}
}

// cruiseHeight is the return height over the higher of home and the site, within the
// ceiling. It is below the aircraft only if that is above the ceiling.
func (c *Chart) cruiseHeight(from geo.Place, site Site, returnHeight geo.AboveHome) geo.AMSL {
	limit := c.Ceiling - geo.AMSL(c.verticalM)
	if from.Height >= c.Ceiling {
		return limit
	}
	return max(from.Height, min(limit, returnHeight.Over(max(c.Source.Home.Height, site.Ground.Height))))
}

// WayIn returns the nearest place that keeps the buffers, for an aircraft that is outside.
func (c *Chart) WayIn(from geo.Place) (geo.Place, bool) {
	const stepM = 10
	to, found := c.Airspace.WayIn(from, c.clearanceM, c.verticalM, c.Ceiling)
	// One that is both too high and off to the side comes down first.
	for below := from; !found && c.isTooHigh(below) && below.Height > c.Source.Home.Height+2*stepM; {
		below.Height -= stepM
		to, found = below, !c.isTooHigh(below)
	}
	return to, found
}

func (c *Chart) isTooHigh(at geo.Place) bool {
	return at.Height > c.Ceiling-geo.AMSL(c.verticalM) || math.IsInf(c.Airspace.Between(at.Height, at.Height).At(at.Point).Metres, -1)
}

// IsLegal reports whether a straight leg stays inside the fence and ends under the ceiling.
func (c *Chart) IsLegal(from, to geo.Place) bool {
	return to.Height < c.Ceiling && c.Airspace.Between(min(from.Height, to.Height), max(from.Height, to.Height)).Along(from.Point, to.Point).Metres > 0
}

// IsClear reports whether a straight leg is legal and keeps the buffer. Near an end that
// is itself within the buffer, it may come as close as that end is.
func (c *Chart) IsClear(from, to geo.Place) bool {
	const roundingM = 0.5
	layer := c.Airspace.Between(min(from.Height, to.Height), max(from.Height, to.Height))
	keeps := func(a, b orb.Point) bool {
		return layer.Along(a, b).Metres >= min(c.clearanceM, layer.At(a).Metres, layer.At(b).Metres)-roundingM
	}
	leg := geo.Offset(from.Point, to.Point)
	end := leg.Unit().Scale(min(3*c.clearanceM, leg.Len()/2))
	return c.IsLegal(from, to) && keeps(from.Point, to.Point) && keeps(geo.Move(from.Point, end), geo.Move(to.Point, end.Scale(-1)))
}

// CanDescend reports whether the way down from over a point is legal.
func (c *Chart) CanDescend(over geo.Place) bool {
	return c.Airspace.Between(min(c.Source.Home.Height, over.Height), over.Height).At(over.Point).Metres > 0
}
