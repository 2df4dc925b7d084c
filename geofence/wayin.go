package geofence

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/internal/index"
	"github.com/flightwarden/flightwarden/geofence/internal/surface"
)

const (
	// narrowestM is the least clearance worth flying to.
	narrowestM = 3.0
	// shortfallCost is the metres worth flying for each metre of missing clearance.
	shortfallCost = 20
	// lowestM is the least height over the ground to which an aircraft is sent down.
	lowestM = 10
	// hairM stops rounding from putting a height on the wrong side of the limit that it was computed from.
	hairM = 1e-6

	farthestWayM = 200e3
	bearings     = 24
	stepsPerRay  = 48
)

// WayIn returns the nearest place that has clearanceM, and verticalM from floors,
// ceilings and top. It is reached by one level leg or one vertical move, which
// enters no zone that from is not violating already.
//
// In a narrow place it settles for the most clearance there is, down to 3 m. If
// nothing else will do, it settles for a legal place without verticalM.
func (a *Airspace) WayIn(from geo.Place, clearanceM, verticalM float64, top geo.AMSL) (to geo.Place, found bool) {
	if !geo.Valid(from.Point) || math.IsNaN(float64(from.Height)) {
		return to, false
	}
	w := wayIn{airspace: a, from: from, start: surface.At(from.Point), wantM: max(clearanceM, grazeM), top: top, cost: math.Inf(1)}
	w.east, w.north = w.start.Level()
	w.east, w.north = w.east.Resize(1), w.north.Resize(1)
	for _, margin := range [...]geo.AMSL{geo.AMSL(verticalM), 0} {
		w.margin = margin
		w.searchVertical()
		w.searchLevel()
		if !math.IsInf(w.cost, 1) {
			return w.best, true
		}
	}
	return to, false
}

// wayIn is a search for the place whose distance and missing clearance cost least.
type wayIn struct {
	airspace           *Airspace
	from               geo.Place
	start, east, north surface.Point
	wantM              float64
	margin, top        geo.AMSL

	best          geo.Place
	cost, bearing float64
}

func (w *wayIn) costOf(distanceM, clearanceM float64) float64 {
	if clearanceM < min(narrowestM, w.wantM) {
		return math.Inf(1)
	}
	return distanceM + shortfallCost*max(w.wantM-clearanceM, 0)
}

func (w *wayIn) searchVertical() {
	a := w.airspace
	try := func(h geo.AMSL) {
		if h > w.top-w.margin || h < min(a.ground+lowestM, w.from.Height) || math.IsInf(float64(h), 0) {
			return
		}
		cost := w.costOf(math.Abs(float64(h-w.from.Height)), a.Between(h-w.margin, h+w.margin).at(w.start).Metres)
		if cost < w.cost && !w.trespassesTo(h) {
			w.best, w.cost = geo.Place{Point: w.from.Point, Height: h}, cost
		}
	}
	beside := func(s span) {
		try(s.floor - max(w.margin, 1) - hairM)
		try(s.ceiling + max(w.margin, 1) + hairM)
	}
	try(min(w.from.Height, w.top-w.margin))
	for _, s := range a.keepIn {
		beside(s.span)
	}
	a.keepOut.tree.Near(&index.Capsule{Axis: surface.Spot(w.start)}, w.wantM, func(i int) float64 {
		beside(a.keepOutSpans[i])
		return w.wantM
	})
}

// searchLevel looks towards each keep-in and all round, then either side of the best.
func (w *wayIn) searchLevel() {
	h := w.from.Height
	if h > w.top-w.margin {
		return
	}
	for _, s := range w.airspace.keepIn {
		if s.area == nil || !s.meets(h, h) {
			continue
		}
		nearest, _ := s.area.innermost(w.start, math.Inf(1), skipNone)
		w.march(w.bearingOf(nearest.to.Axis.At(nearest.to.Axis.Foot(w.start))))
		w.march(w.bearingOf(nearest.to.Axis.At(0.5)))
		for _, zone := range s.area.zones {
			w.march(w.bearingOf(zone.Shape.bound.Axis.At(0.5)))
		}
	}
	for i := range bearings {
		w.march(2 * math.Pi * float64(i*7%bearings) / bearings) // out of turn, to find a bound early
	}
	for turn := math.Pi / bearings; turn*min(w.cost, farthestWayM) > 0.25; turn /= 2 {
		bearing := w.bearing
		w.march(bearing - turn)
		w.march(bearing + turn)
	}
}

func (w *wayIn) bearingOf(p surface.Point) float64 {
	return math.Atan2(p.Sub(w.start).Dot(w.east), p.Sub(w.start).Dot(w.north))
}

// march walks out along a bearing. Clearance grows by no more than the distance
// flown, so it strides over whatever cannot beat the best place so far.
func (w *wayIn) march(bearing float64) {
	sin, cos := math.Sincos(bearing)
	direction := w.east.Scale(sin).Add(w.north.Scale(cos))
	layer := w.airspace.Between(w.from.Height-w.margin, w.from.Height+w.margin)
	best, bestCost, distanceM := w.start, w.cost, 0.0
	for step := 0; step < stepsPerRay && distanceM < min(bestCost, farthestWayM); step++ {
		p := w.start.Add(direction.Scale(distanceM)).Settle()
		clearanceM := layer.at(p).Metres
		if cost := w.costOf(distanceM, clearanceM); cost < bestCost {
			best, bestCost = p, cost
		}
		neededM := max(narrowestM, w.wantM-(bestCost-distanceM)/shortfallCost)
		distanceM += max(neededM-clearanceM, min(w.wantM-clearanceM+0.1, 1), 0.1)
	}
	if bestCost < w.cost && !w.trespassesAlong(surface.Arc{A: w.start, B: best}) {
		w.best, w.cost, w.bearing = geo.Place{Point: best.LonLat(), Height: w.from.Height}, bestCost, bearing
	}
}

// trespassesAlong reports whether a level leg enters or shaves a zone that its
// start respects.
func (w *wayIn) trespassesAlong(leg surface.Arc) (trespasses bool) {
	if leg.LenM() > surface.MaxArcM {
		first, second := leg.Halves()
		return w.trespassesAlong(first) || w.trespassesAlong(second)
	}
	a, h := w.airspace, w.from.Height
	berthM := func(startM float64) float64 { return max(min(startM/2, min(narrowestM, w.wantM)/2), grazeM) }
	for _, s := range a.keepIn {
		if !s.meets(h, h) {
			continue
		}
		if startM := s.at(w.start).Metres; startM > 0 {
			if _, zone := s.area.gapM(leg, berthM(startM)); zone != noZone {
				return true
			}
		}
	}
	around := index.Around(leg)
	a.keepOut.tree.Near(&around, narrowestM, func(i int) float64 {
		if shape := a.keepOut.zones[i].Shape; a.keepOutSpans[i].meets(h, h) {
			startM := -shape.probe(w.start).metres
			trespasses = trespasses || startM > 0 && shape.gapM(leg, narrowestM) < berthM(startM)
		}
		return narrowestM
	})
	return trespasses
}

// trespassesTo reports whether a vertical move enters a zone that its start respects.
func (w *wayIn) trespassesTo(height geo.AMSL) (trespasses bool) {
	a, h := w.airspace, w.from.Height
	low, high := min(h, height), max(h, height)
	for _, here := range a.keepIn {
		if !here.meets(h, h) || here.at(w.start).Metres <= 0 {
			continue
		}
		for _, s := range a.keepIn {
			if s.group == here.group && s.meets(low, high) && s.at(w.start).Metres <= 0 {
				return true
			}
		}
	}
	a.keepOut.tree.Near(&index.Capsule{Axis: surface.Spot(w.start)}, 0, func(i int) float64 {
		s := a.keepOutSpans[i]
		trespasses = trespasses || s.meets(low, high) && !s.meets(h, h) && a.keepOut.zones[i].Shape.probe(w.start).metres >= 0
		return 0
	})
	return trespasses
}
