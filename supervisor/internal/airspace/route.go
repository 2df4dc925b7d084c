package airspace

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

// LeastClearanceM is the nearest that a route comes to the fence. A leg flown from a stop strays by up to 3 m; the
// rest is for position error.
const LeastClearanceM = 5

// Route is a way to a site: climb to Height, then fly a leg to each of Points at that point's height.
type Route struct {
	Site   Site
	Height geo.AMSL
	Points []geo.Place // the last is over the site; nil if there is no legal way
	// OverCeiling says that the ground, or not knowing it, keeps the route above the ceiling.
	OverCeiling bool
	// Retraces says that it keeps to what the track flown or the mission's legs show to be clear, for fear of hills.
	Retraces bool
	// Blind says that it cuts across ground that may have hills, because the fence cuts the way over what is shown clear.
	Blind bool
}

// Level gives the climb and every leg one height.
func (r *Route) Level(height geo.AMSL) {
	r.Height = height
	for i := range r.Points {
		r.Points[i].Height = height
	}
}

// overSpots returns the altitude at which all of the legs clear the spot heights. Ground shown clear has no such hill.
func (r *Route) overSpots(from *Aircraft) geo.AMSL {
	highest, at := from.OverSpots(r.Site.Ground.Point, r.Site.Ground.Point), from.Point
	if r.Retraces {
		return highest
	}
	for _, to := range r.Points {
		highest, at = max(highest, from.OverSpots(at, to.Point)), to.Point
	}
	return highest
}

// Buffer is storage for one route. It is reused so that routing does not allocate.
type Buffer struct {
	corners                []orb.Point
	points, stepped, spare []geo.Place
}

// NewBuffer has room for all but the most winding routes.
func NewBuffer() Buffer {
	places := func() []geo.Place { return make([]geo.Place, 0, 16) }
	return Buffer{make([]orb.Point, 0, 16), places(), places(), places()}
}

// Route finds the shortest route to one of Sites that keeps the fence buffer or, failing that, LeastClearanceM,
// and that stays off the ground.
func (m *Map) Route(buffer *Buffer, from *Aircraft, site int, returnHeight geo.AboveHome) Route {
	route := Route{Site: m.Sites[site], Height: m.cruiseHeight(from.Place, m.Sites[site], returnHeight)}
	wanted := route.Height
	// The zones at the height that the ground calls for may be others, so a second try is routed there.
	for range 2 {
		attempt := route
		if !m.routeAt(&attempt, buffer, from.Place, site, wanted) {
			break
		}
		if isOverhead := len(attempt.Points) == 1 && geo.DistanceM(from.Point, attempt.Points[0].Point) < heightSlackM; isOverhead || m.clearGround(&attempt, buffer, from) {
			return attempt
		}
		for _, to := range attempt.Points {
			wanted = max(wanted, to.Height)
		}
	}
	return route
}

// Vet gives heights to a route whose corners were chosen elsewhere, and reports whether it may be flown.
func (m *Map) Vet(route *Route, buffer *Buffer, from *Aircraft) bool {
	route.Level(route.Height)
	if !m.clearGround(route, buffer, from) {
		return false
	}
	at := from.Place
	for _, to := range route.Points {
		if !m.isClearOfZones(at, to) {
			return false
		}
		at = to
	}
	return true
}

// IsOpen reports whether a level leg keeps the least clearance that a route may have.
func (m *Map) IsOpen(from, to orb.Point, height geo.AMSL) bool {
	return m.keepsBuffer(geo.Place{Point: from, Height: height}, geo.Place{Point: to, Height: height}, LeastClearanceM)
}

// MayTurnAt reports whether a route may have a corner at a point. IsOpen lets a leg end nearer to the fence, for a site's sake.
func (m *Map) MayTurnAt(p orb.Point, height geo.AMSL) bool {
	return m.Airspace.Between(height, height).At(p).Metres >= LeastClearanceM
}

// routeAt finds level legs that keep the fence, at the wanted height or the highest below it that has any.
func (m *Map) routeAt(route *Route, buffer *Buffer, from geo.Place, site int, wanted geo.AMSL) (found bool) {
	for _, router := range m.routers {
		corners, height, found := router.Route(buffer.corners, from, site, wanted)
		if !found {
			continue
		}
		buffer.corners, buffer.points = corners, buffer.points[:0]
		for _, corner := range corners {
			buffer.points = append(buffer.points, geo.Place{Point: corner, Height: height})
		}
		route.Height, route.Points = height, buffer.points
		m.stopAtEdge(from.Point, route)
		return true
	}
	return false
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

// cruiseHeight is the return height over the site, or over home if that is higher and no model has the site, within the
// ceiling. It is below the aircraft only if that is above the ceiling.
func (m *Map) cruiseHeight(from geo.Place, site Site, returnHeight geo.AboveHome) geo.AMSL {
	const strayM = 1.5 // PX4 holds an altitude to within 1.3 m, its estimate's error included
	limit := m.Ceiling - geo.AMSL(m.verticalM+strayM)
	if from.Height >= m.Ceiling {
		return limit
	}
	ground := site.Ground.Height
	if _, modelled := m.Terrain.HeightAt(site.Ground.Point); !modelled {
		ground = max(ground, m.Source.Home.Height)
	}
	return max(from.Height, min(limit, returnHeight.Over(ground)))
}

// WayIn returns the nearest place that keeps the buffers, for an aircraft that is outside. There is none
// if it would mean a descent towards ground that may be there.
func (m *Map) WayIn(from *Aircraft) (geo.Place, bool) {
	const stepM = 10
	to, found := m.Airspace.WayIn(from.Place, m.clearanceM, m.verticalM, m.CeilingAt(from.Point))
	// One that is both too high and off to the side comes down first.
	for below := from.Place; !found && m.isTooHigh(below) && below.Height > m.GroundAt(below.Point)+2*stepM; {
		below.Height -= stepM
		to, found = below, !m.isTooHigh(below)
	}
	meetsSummit := func(spot SpotHeight) bool {
		spot.PassedAt(from.Height, geo.DistanceM(from.Point, spot.Point))
		return spot.IsSure && spot.over(gapM(spot.Point, from.Point, geo.Offset(from.Point, to.Point)))-approachM > min(from.Height, to.Height)
	}
	found = found && !slices.ContainsFunc(from.Spots, meetsSummit)
	return to, found && to.Height >= min(from.Under, from.Height) && m.MarginsOf(from.Place, to).ClearanceM > m.TerrainClearanceM/4
}

func (m *Map) isTooHigh(at geo.Place) bool {
	return at.Height > m.TopAt(at.Point) || math.IsInf(m.Airspace.Between(at.Height, at.Height).At(at.Point).Metres, -1)
}

// IsLegal reports whether a straight leg stays inside the fence and ends under the fixed ceiling. MarginsOf judges the ground.
func (m *Map) IsLegal(from, to geo.Place) bool {
	return to.Height < m.Ceiling && m.KeepsZones(from, to)
}

// KeepsZones is IsLegal whatever the ceiling.
func (m *Map) KeepsZones(from, to geo.Place) bool {
	return m.Airspace.Between(from.Height, to.Height).Along(from.Point, to.Point).Metres > 0
}

// IsClear reports whether a straight leg is legal and keeps the buffer. Near an end that
// is itself within the buffer, it may come as close as that end is.
func (m *Map) IsClear(from, to geo.Place) bool {
	return to.Height < m.Ceiling && m.keepsBuffer(from, to, m.clearanceM)
}

func (m *Map) keepsBuffer(from, to geo.Place, bufferM float64) bool {
	const roundingM = 0.5
	layer := m.Airspace.Between(min(from.Height, to.Height), max(from.Height, to.Height))
	wholeM := layer.Along(from.Point, to.Point).Metres
	if wholeM <= 0 || wholeM >= bufferM {
		return wholeM > 0
	}
	neededM := func(a, b orb.Point) float64 { return min(bufferM, layer.At(a).Metres, layer.At(b).Metres) - roundingM }
	leg := geo.Offset(from.Point, to.Point)
	end := leg.Unit().Scale(min(3*bufferM, leg.Len()/2))
	a, b := geo.Move(from.Point, end), geo.Move(to.Point, end.Scale(-1))
	return wholeM >= neededM(from.Point, to.Point) && layer.Along(a, b).Metres >= neededM(a, b)
}

// CanDescend reports whether the way down from over a point is legal.
func (m *Map) CanDescend(over geo.Place) bool {
	return m.Airspace.Between(min(m.GroundAt(over.Point), over.Height), over.Height).At(over.Point).Metres > 0
}

// AircraftAt returns the start of a route. Below is the ground under it, if the autopilot knows that.
func (m *Map) AircraftAt(here geo.Place, flown *Flown, below mavlink.Reading[geo.AMSL]) Aircraft {
	if modelled, known := m.Terrain.HeightAt(here.Point); known {
		below = mavlink.Reading[geo.AMSL]{Value: m.atHighest(modelled), Known: true}
	}
	a := Aircraft{Place: here, Flown: flown, Spots: m.spots, Under: flown.Under(here), GroundIsUnknown: !m.flat && !below.Known}
	if m.flat {
		a.Flown, a.Under = nil, m.Source.Ground()
	}
	if below.Known {
		a.Under = below.Value + geo.AMSL(m.TerrainClearanceM/2)
	}
	return a
}
