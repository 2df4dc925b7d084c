package preflight

import (
	"fmt"
	"math"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
)

const (
	// While an aircraft brakes for a turn, the stop that the supervisor predicts lies beyond
	// the waypoint by up to this distance, plus this time at the leg's speed.
	overrunM, overrunS = 3, 0.5
	// In flight the buffer grows by the error of the position, which is about this with a good fix.
	positionErrorM = 1
	// A fence in the wrong place faults every leg, and the first few say so.
	maxLegsListed = 3
	// A spline strays from the straight leg by up to this share of its length.
	splineStrayShare = 0.3
)

// trouble is the worst that a leg meets, mildest first.
type trouble uint8

const (
	none trouble = iota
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
}

func (f *fault) note(t trouble, clearance geofence.Clearance) {
	if t > f.trouble || t == f.trouble && clearance.Metres < f.Metres {
		f.trouble, f.Clearance, f.at = t, clearance, f.judging
	}
}

// checkAirspace gives each pair of items one finding at most, however often it is flown.
func (d *desk) checkAirspace(legs []leg) {
	var order [][2]int
	faults, gained := map[[2]int]fault{}, room{sideM: math.Inf(-1), belowM: math.Inf(-1)}
	for i := range legs {
		l := &legs[i]
		key := [2]int{l.fromItem, l.item}
		f, seen := faults[key]
		d.judge(l, i+1 < len(legs) && legs[i+1].landing, &gained, &f)
		if f.trouble == none {
			continue
		}
		if faults[key] = f; !seen {
			order = append(order, key)
		}
	}

	listed, unlisted := map[trouble]int{}, map[trouble][]int{}
	for _, key := range order {
		f := faults[key]
		if listed[f.trouble]++; listed[f.trouble] > maxLegsListed {
			unlisted[f.trouble] = append(unlisted[f.trouble], key[1])
			continue
		}
		from := fmt.Sprint("item ", key[0])
		if key[0] == 0 {
			from = "home"
		}
		check, verdict, text, fix := d.describe(f)
		d.add(check, verdict, fmt.Sprintf("%s to item %d %s", from, key[1], text), fix).at(f.at)
	}
	for t := outside; t > none; t-- {
		if items := unlisted[t]; items != nil {
			check, verdict, _, fix := d.describe(fault{trouble: t})
			d.add(check, verdict, "likewise on the way to "+listItems(items), fix)
		}
	}
	if len(order) == 0 && d.fenced {
		d.add("fence", Pass, "no leg breaks a fence or a ceiling, or would trigger a hold", "")
	}
}

// room is the most clearance that the aircraft has had so far.
type room struct{ sideM, belowM float64 }

// judge notes a leg's worst trouble. One that ends over a landing may end inside the buffer.
func (d *desk) judge(l *leg, thenLands bool, gained *room, f *fault) {
	airspace, limits := d.chart.Airspace, &d.cfg.Fence
	level := l.velocity != geo.Vec{}
	settles := (thenLands || l.returning) && d.chart.IsClear(l.from, l.to)
	for s := range l.steps() {
		f.judging = s.to.Point
		low, high := min(s.from.Height, s.to.Height), max(s.from.Height, s.to.Height)
		clearance := airspace.Between(low, high).Along(s.from.Point, s.to.Point)
		if high > d.chart.Ceiling || math.IsInf(clearance.Metres, -1) {
			f.note(overCeiling, geofence.Clearance{Metres: -float64(high.Above(d.home.Height))})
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
		aboveM, belowM := float64(min(ceiling, d.chart.Ceiling)-s.to.Height), float64(s.to.Height-floor)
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
		if beside := layer.Along(s.from.Point, s.to.Point); beside.Metres < min(limits.BufferM, gained.sideM-assess.WanderM) {
			f.note(holdsBeside, beside)
		} else if s.to == l.to || beside.Metres < limits.BufferM+positionErrorM {
			need := func(roomM float64, has geofence.Clearance) {
				if has.Metres < min(roomM, gained.sideM-assess.WanderM) {
					f.note(mayHold, geofence.Clearance{Metres: has.Metres - roomM, Zone: has.Zone})
				}
			}
			// In flight, an aircraft that is slowing for a corner of a legal course may count on half of the buffer.
			if need(limits.BufferM+positionErrorM, beside); s.to == l.to {
				overrun := l.velocity.Unit().Scale(overrunM + overrunS*l.velocity.Len())
				need(limits.BufferM/2+positionErrorM, layer.Along(s.to.Point, geo.Move(s.to.Point, overrun)))
			}
		}
	}
}

func (d *desk) describe(f fault) (check string, verdict Verdict, text, fix string) {
	limits := &d.cfg.Fence
	switch f.trouble {
	case outside:
		return "fence", Fail, fmt.Sprintf("breaks the boundary of %s by %.1f m", f.Zone, math.Abs(f.Metres)),
			fmt.Sprintf("move the leg, or add waypoints, to keep over %g m on the legal side", limits.BufferM)
	case overCeiling:
		return "fence", Fail, fmt.Sprintf("reaches %.0f m above home, which is over the ceiling", -f.Metres),
			fmt.Sprintf("fly at least %g m under the ceiling", limits.CeilingBufferM)
	case holdsBeside:
		return "hold", Fail, fmt.Sprintf("comes within %.1f m of %s, so the supervisor would hold", max(f.Metres, 0), f.Zone),
			fmt.Sprintf("keep over %g m away (fence.buffer_m), and more at turns", limits.BufferM)
	case holdsUnder:
		return "hold", Fail, fmt.Sprintf("is only %.1f m %s, so the supervisor would hold", f.Metres, f.Zone),
			fmt.Sprintf("keep over %g m away (fence.ceiling_buffer_m)", limits.CeilingBufferM)
	case mayCurveOut:
		return "hold", Fail, fmt.Sprintf("is a spline, whose curve is not known: it needs %.0f m more room from %s", math.Ceil(-f.Metres), f.Zone),
			"make it a plain waypoint, or move it away from the boundary"
	default:
		return "hold", Fail, fmt.Sprintf("may trigger a hold: at its speed it needs %.0f m more room from %s", math.Ceil(-f.Metres), f.Zone),
			"move the leg away from the boundary, or fly it slower"
	}
}
