package geofence

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/internal/corner"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

const (
	// turnCostM is what could be flown in the time lost by stopping at a turn.
	turnCostM = 50
	noTurn    = -1
	unchecked = -1
)

// band is a span of heights with the same obstacles, and the best way from each of
// its turns to each site. Only the first leg of a route is left to be found.
type band struct {
	span
	visibility
	turns []corner.Turn
	goals []goal // by site

	start      end
	startLegal bool
	firstLegs  []firstLeg // by turn
}

type goal struct {
	end
	onward []onward // by turn; nil if the site is not legal in this band
}

type onward struct {
	costM float64 // from arriving at the turn
	next  int     // noTurn for the site
}

type firstLeg struct {
	lengthM float64
	costM   float64 // or unchecked
}

type link struct {
	to    int
	costM float64
}

func (b *band) plan(turns []corner.Turn, sites []landing) {
	b.turns, b.firstLegs, b.goals = turns, make([]firstLeg, len(turns)), make([]goal, len(sites))
	links := b.links()
	for i, site := range sites {
		if site.ceiling < b.floor || math.IsInf(float64(site.ceiling), -1) {
			continue
		}
		if e, legal := b.endAt(surface.At(site.Point)); legal {
			b.goals[i] = goal{e, b.waysTo(e, links)}
		}
	}
}

// links returns, for each turn, the legal legs to others that are worth flying.
func (b *band) links() [][]link {
	links := make([][]link, len(b.turns))
	for i := range b.turns {
		for j := range i {
			from, to := &b.turns[i], &b.turns[j]
			leg := to.At.Sub(from.At)
			lengthM := leg.Len()
			direction := leg.Scale(1 / lengthM)
			// Turns that crowd one another may be the only way through a gap.
			if lengthM > 6*b.clearanceM && (!from.Serves(direction) || !to.Serves(direction)) {
				continue
			}
			if costM := b.costM(b.roomy(from.At), b.roomy(to.At)); !math.IsInf(costM, 1) {
				links[i], links[j] = append(links[i], link{j, costM}), append(links[j], link{i, costM})
			}
		}
	}
	return links
}

// waysTo is Dijkstra's algorithm, outwards from a site.
func (b *band) waysTo(site end, links [][]link) []onward {
	ways, open := make([]onward, len(b.turns)), make([]int, len(b.turns))
	for i := range b.turns {
		ways[i], open[i] = onward{turnCostM + b.costM(site, b.roomy(b.turns[i].At)), noTurn}, i
	}
	for len(open) > 0 {
		best := 0
		for k, i := range open {
			if ways[i].costM < ways[open[best]].costM {
				best = k
			}
		}
		i := open[best]
		open = slices.Delete(open, best, best+1)
		for _, l := range links[i] {
			if costM := turnCostM + l.costM + ways[i].costM; costM < ways[l.to].costM {
				ways[l.to] = onward{costM, i}
			}
		}
	}
	return ways
}

// route appends the turns on the way to a site.
func (b *band) route(points []orb.Point, start surface.Point, site int) (_ []orb.Point, found bool) {
	g := &b.goals[site]
	if g.onward == nil {
		return points, false
	}
	if start != b.start.at {
		b.start, b.startLegal = b.endAt(start)
		for i := range b.turns {
			b.firstLegs[i] = firstLeg{b.turns[i].At.Sub(start).Len(), unchecked}
		}
	}
	if !b.startLegal {
		return points, false
	}
	first, bestM := noTurn, b.costM(b.start, g.end)
	for i, way := range g.onward {
		leg := &b.firstLegs[i]
		if leg.lengthM+way.costM >= bestM {
			continue
		}
		if leg.costM == unchecked {
			leg.costM = b.costM(b.start, b.roomy(b.turns[i].At))
		}
		if costM := leg.costM + way.costM; costM < bestM {
			first, bestM = i, costM
		}
	}
	for i := first; i != noTurn; i = g.onward[i].next {
		points = append(points, b.turns[i].At.LonLat())
	}
	return points, !math.IsInf(bestM, 1)
}
