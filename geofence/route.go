package geofence

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

// maxTurns bounds the graph of a lone band. Several bands share the same work.
const maxTurns = 800

// Router finds legal routes to a fixed list of sites. It is for one goroutine.
type Router struct {
	airspace *Airspace
	sites    []landing
	margin   geo.AMSL
	bands    []*band // highest first

	from  geo.Place // of the last route
	start surface.Point
	room  span // over and under from; empty if from is not legal
}

// landing is a site with the height from which one can descend to it.
type landing struct {
	geo.Place
	ceiling geo.AMSL
}

// NewRouter prepares routes to sites, whose heights are those of the ground, from
// within about 1 km of near. It is too slow for a tick. Routes keep clearanceM
// from every boundary, and verticalM from floors, ceilings and top.
//
// It bounds its work, so among very many zones or heights it may miss the shortest
// route, or the only one. A route that it does give is always legal.
func NewRouter(a *Airspace, sites []geo.Place, near orb.Point, clearanceM, verticalM float64, top geo.AMSL) *Router {
	r := &Router{airspace: a, margin: geo.AMSL(verticalM)}
	for _, site := range sites {
		r.sites = append(r.sites, landing{site, a.roomIfLegal(site).ceiling})
	}
	s := newSurroundings(a, surface.At(near), sites)
	spans := s.bands(r.margin, top-r.margin)
	limit := int(maxTurns / math.Sqrt(float64(max(len(spans), 1))))
	for _, heights := range slices.Backward(spans) {
		heights.floor += 2 * hairM
		b := &band{span: heights, visibility: visibility{
			layer:      a.Between(heights.floor-r.margin-hairM, heights.ceiling+r.margin-hairM),
			clearanceM: max(clearanceM, 2*grazeM),
		}}
		b.plan(s.turns(&b.visibility, limit), r.sites)
		r.bands = append(r.bands, b)
	}
	return r
}

func (a *Airspace) roomIfLegal(at geo.Place) span {
	if !geo.Valid(at.Point) || math.IsNaN(float64(at.Height)) || a.Between(at.Height, at.Height).At(at.Point).Metres <= 0 {
		return span{endless, -endless}
	}
	floor, ceiling := a.Room(at)
	return span{floor, ceiling}
}

// Route returns the cheapest legal route, counting each turn as 50 m: straight up
// or down at from to height, level legs through points, and down to the site, which
// is the last point. The points overwrite dst, and nothing is allocated if they fit.
//
// The height is wanted or, failing that, the highest below it that has a route. It
// is 10 m or more over home and the site, unless from is lower and above the site.
// A leg from a start, or to a site, that lacks the clearance may come 0.5 m nearer
// a boundary than that end is, but never more than halfway.
//
// Routes from one place to several sites share their work.
func (r *Router) Route(dst []orb.Point, from geo.Place, site int, wanted geo.AMSL) (points []orb.Point, height geo.AMSL, found bool) {
	if from != r.from || r.start == (surface.Point{}) {
		r.from, r.start, r.room = from, surface.At(from.Point), r.airspace.roomIfLegal(from)
	}
	to := r.sites[site]
	lowest := max(r.airspace.ground, to.Height) + lowestM
	if from.Height < lowest && from.Height > to.Height-siteErrorM {
		lowest = max(from.Height, to.Height)
	}
	highest := min(max(wanted, lowest), r.room.ceiling, to.ceiling)
	for _, b := range r.bands {
		height = min(highest, b.ceiling)
		if height >= max(lowest, b.floor) && height > r.room.floor {
			if points, found = b.route(dst[:0], r.start, site); found {
				return append(points, to.Point), height, true
			}
		}
	}
	return dst[:0], 0, false
}

// siteErrorM is how far below a site an aircraft standing on it may seem to be.
const siteErrorM = 3
