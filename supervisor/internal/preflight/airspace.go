package preflight

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
)

const (
	// In flight the buffer grows by the error of the position, which is about this with a good fix.
	positionErrorM = 1
	// A plan in the wrong place may cross many zones, and the first few say so.
	maxTroublesListed = 8
	// A spline strays from the straight leg by up to this share of its length.
	splineStrayShare = 0.3
)

// trouble is a kind of fence problem on a leg, mildest first.
type trouble uint8

const (
	none trouble = iota
	slowed
	mayHold
	mayCurveOut
	holdsUnder
	holdsBeside
	overCeiling
	outside
)

type fault struct {
	trouble
	geofence.Clearance
	at, judging orb.Point // where it is worst, and where the walk has got to
	limitMPS    float64   // the least that a corner is slowed to
}

func (f *fault) note(t trouble, clearance geofence.Clearance) {
	if t > f.trouble || t == f.trouble && clearance.Metres < f.Metres {
		f.trouble, f.Clearance, f.at = t, clearance, f.judging
	}
}

// troubledLegs are those that have the same trouble with one zone.
type troubledLegs struct {
	fault          // of the first
	fromItem, item int
	otherItems     []int
}

// checkAirspace gives each trouble with each zone one finding, however many legs have it.
func (ch *checker) checkAirspace(legs []leg) {
	var found []*troubledLegs
	gained := room{sideM: math.Inf(-1), belowM: math.Inf(-1)}
	for i := range legs {
		l := &legs[i]
		var f fault
		if ch.judge(legs, i, &gained, &f); f.trouble == none {
			continue
		}
		at := slices.IndexFunc(found, func(t *troubledLegs) bool {
			return t.trouble == f.trouble && (t.Zone == f.Zone || len(found) >= maxTroublesListed)
		})
		switch {
		case at < 0:
			found = append(found, &troubledLegs{fault: f, fromItem: l.fromItem, item: l.item})
		case found[at].item != l.item:
			found[at].otherItems = append(found[at].otherItems, l.item)
		case f.Metres < found[at].Metres && f.Zone == found[at].Zone:
			found[at].fault = f
		}
	}
	slices.SortStableFunc(found, func(a, b *troubledLegs) int { return cmp.Compare(b.trouble, a.trouble) })
	for _, t := range found {
		from := fmt.Sprint("item ", t.fromItem)
		if t.fromItem == 0 {
			from = "home"
		}
		check, text, fix := ch.describe(t.fault)
		if text = fmt.Sprintf("%s to item %d %s", from, t.item, text); t.otherItems != nil {
			text += "; likewise on the way to " + listItems(t.otherItems)
		}
		verdict := Fail
		if t.trouble == slowed {
			verdict = Warn
		}
		ch.add(check, verdict, text, fix).at(t.at)
	}
	if (len(found) == 0 || found[0].trouble == slowed) && ch.fenced {
		ch.add("fence", Pass, "no leg breaks a fence or a ceiling, or would trigger a hold", "")
	}
}

// room is the most clearance that the aircraft has had so far.
type room struct{ sideM, belowM float64 }

// judge notes a leg's worst trouble. One that ends over a landing may end inside the buffer.
func (ch *checker) judge(legs []leg, i int, gained *room, f *fault) {
	l, thenLands := &legs[i], i+1 < len(legs) && legs[i+1].landing
	airspace, limits := ch.airspace.Airspace, &ch.cfg.Fence
	level := l.velocity != geo.Vec{}
	settles := (thenLands || l.returning) && ch.airspace.IsClear(l.from, l.to)
	for s := range l.steps() {
		f.judging = s.to.Point
		low, high := min(s.from.Height, s.to.Height), max(s.from.Height, s.to.Height)
		clearance := airspace.Between(low, high).Along(s.from.Point, s.to.Point)
		if high > ch.airspace.Ceiling || math.IsInf(clearance.Metres, -1) {
			f.note(overCeiling, geofence.Clearance{Metres: -float64(high.Above(ch.home.Height))})
			continue
		}
		if clearance.Metres <= 0 {
			f.note(outside, clearance)
			continue
		}
		if lackM := limits.BufferM + splineStrayShare*geo.DistanceM(l.from.Point, l.to.Point) - clearance.Metres; l.curved && lackM > 0 {
			f.note(mayCurveOut, geofence.Clearance{Metres: -lackM, Zone: clearance.Zone})
		}
		floor, ceiling := airspace.Room(s.to)
		aboveM, belowM := float64(min(ceiling, ch.airspace.Ceiling)-s.to.Height), float64(s.to.Height-floor)
		if gained.belowM = max(gained.belowM, belowM); aboveM <= limits.CeilingBufferM {
			f.note(holdsUnder, geofence.Clearance{Metres: aboveM, Zone: "under a ceiling"})
		} else if belowM < min(limits.CeilingBufferM, gained.belowM-assess.WanderM) {
			f.note(holdsUnder, geofence.Clearance{Metres: belowM, Zone: "over a zone"})
		}
		if !level {
			gained.sideM = airspace.Between(s.to.Height, s.to.Height).At(s.to.Point).Metres
			continue
		}
		if settles {
			continue
		}
		// As in flight, a zone that reaches into the vertical buffers is a wall.
		reach := func(roomM float64) geo.AMSL {
			return geo.AMSL(max(0, min(roomM, limits.CeilingBufferM)-assess.WanderM))
		}
		layer := airspace.Between(min(low, s.to.Height-reach(belowM)), max(high, s.to.Height+reach(aboveM)))
		gained.sideM = max(gained.sideM, layer.At(s.from.Point).Metres)
		beside := layer.Along(s.from.Point, s.to.Point)
		if beside.Metres < min(limits.BufferM, gained.sideM-assess.WanderM) {
			f.note(holdsBeside, beside)
			continue
		}
		// As in flight, an aircraft that began inside the buffer need only keep the distance that it has.
		if needM := limits.BufferM + positionErrorM; beside.Metres < min(needM, gained.sideM-assess.WanderM) {
			f.note(mayHold, geofence.Clearance{Metres: beside.Metres - needM, Zone: beside.Zone})
		}
		if s.to == l.to {
			ch.judgeCorner(legs, i, layer, max(limits.BufferM*3/4-(gained.sideM-assess.WanderM), 0), f)
		}
	}
}

func (ch *checker) describe(f fault) (check, text, fix string) {
	limits := &ch.cfg.Fence
	switch f.trouble {
	case outside:
		return "fence", fmt.Sprintf("breaks the boundary of %s by %.1f m", f.Zone, math.Abs(f.Metres)),
			fmt.Sprintf("move the leg, add waypoints or change its height, to keep over %g m on the legal side", limits.BufferM)
	case overCeiling:
		return "fence", fmt.Sprintf("reaches %.0f m above home, which is over the ceiling", -f.Metres),
			fmt.Sprintf("fly at least %g m under the ceiling", limits.CeilingBufferM)
	case holdsBeside:
		return "hold", fmt.Sprintf("comes within %.1f m of %s, so the supervisor would hold", max(f.Metres, 0), f.Zone),
			fmt.Sprintf("keep over %g m away (fence.buffer_m), and more at turns", limits.BufferM)
	case holdsUnder:
		return "hold", fmt.Sprintf("is only %.1f m %s, so the supervisor would hold", f.Metres, f.Zone),
			fmt.Sprintf("keep over %g m away (fence.ceiling_buffer_m)", limits.CeilingBufferM)
	case slowed:
		return "hold", fmt.Sprintf("will be slowed to %g m/s for its corner, to leave room to stop short of %s", f.limitMPS, f.Zone),
			"to keep its speed, move the corner away from the boundary"
	case mayCurveOut:
		return "hold", fmt.Sprintf("is a spline, whose curve is not known: it needs %.0f m more room from %s", math.Ceil(-f.Metres), f.Zone),
			"make it a plain waypoint, or move it away from the boundary"
	default:
		return "hold", fmt.Sprintf("may trigger a hold: at its speed it needs %.0f m more room from %s", math.Ceil(-f.Metres), f.Zone),
			"move the leg away from the boundary, or fly it slower"
	}
}
