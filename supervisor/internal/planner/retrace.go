package planner

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

const (
	// A track whose altitudes differ by more than this may be following hills.
	reliefM = 15
	// A cell counts as flown over if the track passed through it or through a neighbour.
	cellM = 10
	// The grid wraps round. On a wider flight, ground may so pass for flown over, and is then crossed as RTL would cross it.
	gridCells = 256
	// The way back over the track may be this much longer than the straight way: a whole survey is not flown again.
	mostRetraceShare, mostRetraceM = 2, 500
)

// footprint is the ground that a flight has passed over.
type footprint struct {
	origin          orb.Point
	cells           [gridCells * gridCells / 64]uint64
	lowest, highest geo.AMSL // of the altitudes at which it was under way
}

func cellAt(at geo.Vec) (word int, bit uint64) {
	index := int(math.Floor(at.North/cellM))&(gridCells-1)*gridCells + int(math.Floor(at.East/cellM))&(gridCells-1)
	return index / 64, 1 << (index % 64)
}

// eachCell visits points a cell apart along a leg, until visit returns false.
func (f *footprint) eachCell(from, to orb.Point, visit func(geo.Vec) bool) bool {
	start, end := geo.Offset(f.origin, from), geo.Offset(f.origin, to)
	way := end.Sub(start)
	for alongM := 0.0; alongM < min(way.Len(), gridCells*cellM); alongM += cellM {
		if !visit(start.Add(way.Unit().Scale(alongM))) {
			return false
		}
	}
	return visit(end)
}

func (f *footprint) add(from, to geo.Place) {
	if !geo.Valid(f.origin) {
		f.origin, f.lowest, f.highest = from.Point, geo.AMSL(math.Inf(1)), geo.AMSL(math.Inf(-1))
	}
	if geo.DistanceM(from.Point, to.Point) > math.Abs(float64(to.Height-from.Height)) {
		f.lowest, f.highest = min(f.lowest, to.Height), max(f.highest, to.Height)
	}
	f.eachCell(from.Point, to.Point, func(at geo.Vec) bool {
		for i := range 9 {
			word, bit := cellAt(at.Add(geo.Vec{East: float64(i%3 - 1), North: float64(i/3 - 1)}.Scale(cellM)))
			f.cells[word] |= bit
		}
		return true
	})
}

func (f *footprint) covers(from, to orb.Point) bool {
	return f.eachCell(from, to, func(at geo.Vec) bool {
		word, bit := cellAt(at)
		return f.cells[word]&bit != 0
	})
}

// retrace finds the way home over ground that has been flown over, for a flight that shows hills of which
// nothing else is known. The straight way may cross one that the mission flew round. It reports false
// if the straight way has been flown over too, or the energy does not allow a longer one.
func (p *Planner) retrace(straight *Option) (way Option, found bool) {
	start, home := &p.start, straight.Site.Ground.Point
	if start.Track == nil || !start.GroundIsUnknown || geo.Valid(start.WayIn.Point) {
		return way, false
	}
	flown, corners := &start.Track.footprint, start.Track.Places()
	if !(flown.highest-flown.lowest > reliefM) || flown.covers(start.Point, home) {
		return way, false
	}
	p.retraced = p.retraced[:0]
	at, lengthM := start.Point, 0.0
	leadsTo := func(to orb.Point) bool { return flown.covers(at, to) && p.airspace.IsOpen(at, to, straight.Height) }
	for !leadsTo(home) {
		oldest := slices.IndexFunc(corners, func(c geo.Place) bool { return leadsTo(c.Point) })
		if oldest < 0 {
			return way, false
		}
		next := corners[oldest].Point
		p.retraced, lengthM = append(p.retraced, geo.Place{Point: next}), lengthM+geo.DistanceM(at, next)
		at, corners = next, corners[:oldest]
	}
	route := airspace.Route{Site: straight.Site, Height: straight.Height, Points: append(p.retraced, geo.Place{Point: home})}
	p.retraced = route.Points
	isShort := lengthM+geo.DistanceM(at, home) < mostRetraceShare*geo.DistanceM(start.Point, home)+mostRetraceM
	if !isShort || !p.airspace.Vet(&route, &start.Aircraft) {
		return way, false
	}
	way = p.priceLegs(route)
	return way, !(start.LikelyS < way.MostS+p.limits.Energy.Reserve.Seconds())
}
