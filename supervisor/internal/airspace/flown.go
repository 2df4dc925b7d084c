package airspace

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	// The track is sampled each time that it has moved this far over the ground.
	flownStepM = 10
	// No sound flight passes this near the ground, so an aircraft may always come down by this much.
	sureDescentM = 10
	// Rings store altitudes plus this, so that 0 can stand for none.
	ringOffsetM = 1000
)

// Flown is what the flight so far has shown to be clear of the ground, for where there is no terrain model.
// It has the greatest altitude flown in each ring around the take-off, as a return seldom retraces the track.
// Ring n begins n² metres out, so the last takes all beyond 65 km.
type Flown struct {
	Centre orb.Point  `json:"centre"`
	Rings  [256]int16 `json:"rings"`

	last geo.Place
}

// Follow takes a position. Shown is an altitude that it shows to be clear: its own, or a lower one if the
// ground under it is known. -Inf adds nothing, as for a climb of ours.
func (f *Flown) Follow(here geo.Place, shown geo.AMSL) {
	if !geo.Valid(f.Centre) {
		f.Centre = here.Point
	}
	if !geo.Valid(f.last.Point) {
		f.last = here
	}
	if geo.DistanceM(f.last.Point, here.Point) < flownStepM {
		f.last.Height = min(f.last.Height, here.Height)
		return
	}
	// The lower end counts, so that a climb on the spot says nothing of the ground.
	if height := min(f.last.Height, shown); height > -ringOffsetM {
		first, second := f.ring(geo.DistanceM(f.Centre, f.last.Point)), f.ring(geo.DistanceM(f.Centre, here.Point))
		for i := min(first, second); i <= max(first, second); i++ {
			f.Rings[i] = max(f.Rings[i], int16(min(math.Round(float64(height))+ringOffsetM, math.MaxInt16)))
		}
	}
	f.last = here
}

func (f *Flown) ring(fromCentreM float64) int {
	return min(int(math.Sqrt(fromCentreM)), len(f.Rings)-1)
}

// Over returns the greatest altitude flown at the distances from take-off that a leg covers, or -Inf.
func (f *Flown) Over(from, to orb.Point) geo.AMSL {
	if f == nil || !geo.Valid(f.Centre) {
		return geo.AMSL(math.Inf(-1))
	}
	start, way := geo.Offset(f.Centre, from), geo.Offset(from, to)
	nearest := start.Add(way.Unit().Scale(min(max(-start.Dot(way.Unit()), 0), way.Len())))
	farthest := f.ring(max(start.Len(), start.Add(way).Len()))
	if highest := slices.Max(f.Rings[min(f.ring(nearest.Len()), farthest) : farthest+1]); highest > 0 {
		return geo.AMSL(highest - ringOffsetM)
	}
	return geo.AMSL(math.Inf(-1))
}

// Under returns the lowest altitude that is known to be clear straight below the aircraft.
func (f *Flown) Under(here geo.Place) geo.AMSL {
	if f == nil || geo.DistanceM(f.last.Point, here.Point) > 2*flownStepM {
		return here.Height - sureDescentM
	}
	return min(here.Height-sureDescentM, f.last.Height)
}
