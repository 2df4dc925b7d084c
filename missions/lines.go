package missions

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// outlineLines makes an area of each line that has a width or that closes.
func (f *file) outlineLines(unlabelled drawing.Role) {
	if f.WidthM > 0 && len(f.Lines) == 0 {
		f.caution(drawing.Label{}, "width_m has no effect, as there is no line to widen")
	}
	for _, a := range f.Lines {
		ownM, keepOut := a.WidthM, cmp.Or(a.Role, unlabelled) == drawing.KeepOut
		if a.WidthM = cmp.Or(f.WidthM, ownM); ownM != 0 && ownM != a.WidthM {
			f.caution(a.Label, fmt.Sprintf("width_m in the config overrules its own width of %.0f m", ownM))
		}
		switch gapM, closes := closingGapM(a.Line); {
		case a.WidthM != 0:
			if a.Polygon, a.Damage = geofence.Corridor(a.Line, a.WidthM); a.Damage == nil {
				f.extend(a.Place, a.WidthM, a.Line...)
				if closes && keepOut && ownM == 0 { // it may be the outline of a zone, in a file of corridors
					f.caution(a.Label, "a closed LineString is read as the outline of an area; to leave the inside clear, give the line a width_m of its own")
					a.Polygon = a.Polygon[:1]
				}
			}
		case closes:
			f.caution(a.Label, "a closed LineString is read as the outline of an area")
			a.Polygon = orb.Polygon{closed(a.Line, gapM)}
		case keepOut:
			f.addFinding(NotEnforced, a.Label, "a LineString that does not close and has no width is NOT ENFORCED", "close it, or give width_m, "+exemptIt)
			continue
		default:
			f.caution(a.Label, "ignored: a LineString that does not close is not an area, unless it is given width_m")
			continue
		}
		if err := f.Add(a); err != nil {
			f.Areas = append(f.Areas, drawing.Area{Label: a.Label, Role: a.Role, Damage: fmt.Errorf("too large: %w", err)})
		}
	}
}

// closingGapM reports whether a line was meant to close, though its last click missed its first.
func closingGapM(line orb.LineString) (gapM float64, closes bool) {
	const missedShare, mostMissedM = 0.02, 20
	if len(line) < 4 {
		return 0, false
	}
	var lengthM float64
	for i, vertex := range line[1:] {
		lengthM += geo.DistanceM(line[i], vertex)
	}
	gapM = geo.DistanceM(line[0], line[len(line)-1])
	return gapM, gapM <= min(missedShare*lengthM, mostMissedM)
}

// closed replaces a last vertex that narrowly misses the first with the first, because an overshoot would make
// the ring cross itself.
func closed(line orb.LineString, gapM float64) orb.Ring {
	ring, last := orb.Ring(slices.Clone(line)), len(line)-1
	if gapM < geo.DistanceM(line[last-1], line[last])/2 {
		ring[last] = ring[0]
	}
	return ring
}
