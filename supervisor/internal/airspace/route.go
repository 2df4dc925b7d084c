package airspace

import (
	"math"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// A leg flown from a stop strays by up to 3 m; the rest is for position error.
const leastClearanceM = 5

// Route is a way to a site: climb to Height, then fly a leg to each of Points at that point's height.
type Route struct {
	Site   Site
	Height geo.AMSL
	Points []geo.Place // the last is over the site; nil if there is no legal way
}

// Level gives the climb and every leg one height.
func (r *Route) Level(height geo.AMSL) {
	r.Height = height
	for i := range r.Points {
		r.Points[i].Height = height
	}
}

// Buffer is storage for one route. It is reused so that routing does not allocate.
type Buffer struct {
	corners []orb.Point
	points  []geo.Place
}

// NewBuffer has room for all but the most winding routes.
func NewBuffer() Buffer { return Buffer{make([]orb.Point, 0, 16), make([]geo.Place, 0, 16)} }

// Route finds the shortest route to one of Sites that keeps the fence buffer or, failing that, leastClearanceM.
func (m *Map) Route(buffer *Buffer, from geo.Place, site int, returnHeight geo.AboveHome) Route {
	route := Route{Site: m.Sites[site], Height: m.cruiseHeight(from, m.Sites[site], returnHeight)}
	for _, router := range m.routers {
		corners, height, found := router.Route(buffer.corners, from, site, route.Height)
		if !found {
			continue
		}
		buffer.corners, buffer.points = corners, buffer.points[:0]
		for _, corner := range corners {
			buffer.points = append(buffer.points, geo.Place{Point: corner, Height: height})
		}
		route.Height, route.Points = height, buffer.points
		m.stopAtEdge(from.Point, &route)
		break
	}
	return route
}

// stopAtEdge ends the last leg just inside a wide landing zone.
func (m *Map) stopAtEdge(from orb.Point, route *Route) {
	const touchdownM = 3
	last := &route.Points[len(route.Points)-1].Point
	if len(route.Points) > 1 {
		from = route.Points[len(route.Points)-2].Point
	}
	if back := geo.Offset(*last, from); route.Site.RadiusM > touchdownM {
		edge := geo.Move(*last, back.Unit().Scale(min(route.Site.RadiusM-touchdownM, back.Len())))
		if m.CanDescend(geo.Place{Point: edge, Height: route.Height}) {
			*last = edge
		}
	}
}

// cruiseHeight is the return height over the higher of home and the site, within the
// ceiling. It is below the aircraft only if that is above the ceiling.
func (m *Map) cruiseHeight(from geo.Place, site Site, returnHeight geo.AboveHome) geo.AMSL {
	limit := m.Ceiling - geo.AMSL(m.verticalM)
	if from.Height >= m.Ceiling {
		return limit
	}
	return max(from.Height, min(limit, returnHeight.Over(max(m.Source.Home.Height, site.Ground.Height))))
}

// WayIn returns the nearest place that keeps the buffers, for an aircraft that is outside.
func (m *Map) WayIn(from geo.Place) (geo.Place, bool) {
	const stepM = 10
	to, found := m.Airspace.WayIn(from, m.clearanceM, m.verticalM, m.Ceiling)
	// One that is both too high and off to the side comes down first.
	for below := from; !found && m.isTooHigh(below) && below.Height > m.GroundAt(below.Point)+2*stepM; {
		below.Height -= stepM
		to, found = below, !m.isTooHigh(below)
	}
	return to, found
}

func (m *Map) isTooHigh(at geo.Place) bool {
	return at.Height > m.Ceiling-geo.AMSL(m.verticalM) || math.IsInf(m.Airspace.Between(at.Height, at.Height).At(at.Point).Metres, -1)
}

// IsLegal reports whether a straight leg stays inside the fence and ends under the ceiling.
func (m *Map) IsLegal(from, to geo.Place) bool {
	return to.Height < m.Ceiling && m.Airspace.Between(min(from.Height, to.Height), max(from.Height, to.Height)).Along(from.Point, to.Point).Metres > 0
}

// IsClear reports whether a straight leg is legal and keeps the buffer. Near an end that
// is itself within the buffer, it may come as close as that end is.
func (m *Map) IsClear(from, to geo.Place) bool {
	const roundingM = 0.5
	layer := m.Airspace.Between(min(from.Height, to.Height), max(from.Height, to.Height))
	keeps := func(a, b orb.Point) bool {
		return layer.Along(a, b).Metres >= min(m.clearanceM, layer.At(a).Metres, layer.At(b).Metres)-roundingM
	}
	leg := geo.Offset(from.Point, to.Point)
	end := leg.Unit().Scale(min(3*m.clearanceM, leg.Len()/2))
	return m.IsLegal(from, to) && keeps(from.Point, to.Point) && keeps(geo.Move(from.Point, end), geo.Move(to.Point, end.Scale(-1)))
}

// CanDescend reports whether the way down from over a point is legal.
func (m *Map) CanDescend(over geo.Place) bool {
	return m.Airspace.Between(min(m.GroundAt(over.Point), over.Height), over.Height).At(over.Point).Metres > 0
}

// GroundAt returns the height of the ground at a point. The world is taken to be level with home.
func (m *Map) GroundAt(orb.Point) geo.AMSL { return m.Source.Home.Height }
