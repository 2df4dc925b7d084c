package planner

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

const (
	maxTrackPoints = 256
	// The track gains a point after this far, and a loop closes within this of an earlier stretch.
	trackStepM = 3
	// A point this near the line between its neighbours adds nothing, until such points add up to a bend.
	straightM, bendM = 0.5, 2
)

// Track is the way flown with its loops cut out, as Copter keeps it for SmartRTL.
type Track struct {
	places [maxTrackPoints]geo.Place
	count  int
	last   geo.Place
	bend   offset // of the points that the last stretch has left out

	footprint footprint
}

// Places returns the track's corners, oldest first.
func (t *Track) Places() []geo.Place { return t.places[:t.count] }

// Last returns the latest position that was followed, or the zero Place.
func (t *Track) Last() geo.Place { return t.last }

// Follow takes the aircraft's position. While it is retracing the track, the track only shortens.
func (t *Track) Follow(here geo.Place, retracing bool) {
	if t.count > 0 && offLineM(here, t.last, t.last) < trackStepM {
		return
	}
	t.footprint.add(cmp.Or(t.last, here), here)
	t.last = here
	for i := 1; i < t.count; i++ {
		// An aircraft that has turned back is on the last stretch; one that flies on is beyond its end.
		off := offLine(here, t.places[i-1], t.places[i])
		if off.lenM() >= trackStepM {
			continue
		}
		// The stretch is cut short along its own line. Bent towards the aircraft, it would swing out over ground never flown.
		t.places[i] = geo.Place{Point: geo.Move(here.Point, off.Scale(-1)), Height: here.Height - geo.AMSL(off.upM)}
		if t.count = i; !retracing {
			t.count++
		}
		return
	}
	if retracing {
		return
	}
	if t.count == maxTrackPoints {
		t.dropStraightest()
	}
	if n := t.count; n >= 2 {
		off := offLine(t.places[n-1], t.places[n-2], here)
		if t.bend = (offset{t.bend.Add(off.Vec), t.bend.upM + off.upM}); off.lenM() < straightM && t.bend.lenM() < bendM {
			t.count--
		} else {
			t.bend = offset{}
		}
	}
	t.places[t.count] = here
	t.count++
}

// CornersBetween returns the corners at which a mission from home turns between two places, in the order that leads
// from the first to the second. It returns none if the second is far from the mission, which then says nothing of the way there.
func CornersBetween(home geo.Place, waypoints []geo.Place, from, to geo.Place) []geo.Place {
	// Copter keeps home as its first item.
	waypoints = slices.DeleteFunc(waypoints, func(p geo.Place) bool { return mavlink.SameHome(p, home) })
	if len(waypoints) == 0 {
		return nil
	}
	legs := slices.Insert(waypoints, 0, geo.Place{Point: home.Point, Height: waypoints[0].Height})
	_, afterFrom := nearestOn(legs, from.Point)
	nearTo, afterTo := nearestOn(legs, to.Point)
	if geo.DistanceM(nearTo, to.Point) > geo.DistanceM(from.Point, to.Point)/2 {
		return nil
	}
	first, last := len(legs)-len(afterFrom), len(legs)-len(afterTo)
	if from == home {
		first = 0 // the track has yet to begin
	}
	corners := legs[min(first, last):max(first, last)]
	if last < first {
		slices.Reverse(corners)
	}
	return corners
}

// TrackCheckpoint is a track's corners as longitude, latitude and altitude, to about a metre.
type TrackCheckpoint [][3]float32

// Checkpoint returns what a restart would lose.
func (t *Track) Checkpoint() TrackCheckpoint {
	saved := make(TrackCheckpoint, t.count)
	for i, p := range t.Places() {
		saved[i] = [3]float32{float32(p.Point.Lon()), float32(p.Point.Lat()), float32(math.Round(float64(p.Height)))}
	}
	return saved
}

// Restore begins the track again with what was flown before a restart.
func (t *Track) Restore(saved TrackCheckpoint) {
	*t = Track{}
	for _, p := range saved {
		t.Follow(geo.Place{Point: orb.Point{float64(p[0]), float64(p[1])}, Height: geo.AMSL(p[2])}, false)
	}
}

func (t *Track) dropStraightest() {
	straightest, leastM := 1, math.Inf(1)
	for i := 1; i < t.count-1; i++ {
		if offM := offLineM(t.places[i], t.places[i-1], t.places[i+1]); offM < leastM {
			straightest, leastM = i, offM
		}
	}
	t.count = len(slices.Delete(t.Places(), straightest, straightest+1))
}

// offset is a displacement over the ground and upwards.
type offset struct {
	geo.Vec
	upM float64
}

func (o offset) lenM() float64 { return math.Hypot(o.Len(), o.upM) }

// offLineM returns the distance from a place to a straight stretch, heights included.
func offLineM(place, from, to geo.Place) float64 { return offLine(place, from, to).lenM() }

// offLine returns a place's offset from the nearest point of a straight stretch.
func offLine(place, from, to geo.Place) offset {
	way, wayUpM := geo.Offset(from.Point, to.Point), float64(to.Height-from.Height)
	off, offUpM := geo.Offset(from.Point, place.Point), float64(place.Height-from.Height)
	share := 0.0
	if square := way.Dot(way) + wayUpM*wayUpM; square > 0 {
		share = min(max((off.Dot(way)+offUpM*wayUpM)/square, 0), 1)
	}
	return offset{off.Sub(way.Scale(share)), offUpM - share*wayUpM}
}
