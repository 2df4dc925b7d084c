package campaign

import (
	"cmp"
	"math"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// noLand puts roads and villages under a third of the flights.
func (d *generator) noLand() {
	defer d.useStream(noLandStream)()
	if !d.chance(1.0 / 3) {
		return
	}
	for wanted, try := 1+d.IntN(3), 0; len(d.s.NoLand) < wanted && try < tries; try++ {
		if len(d.s.NoLand) > 0 && d.chance(0.5) || try > tries/2 {
			d.addArea(d.road())
		} else {
			d.addArea(d.village(d.underRoute(), d.between(30, 110+d.lengthM/15)))
		}
	}
	sites := scenario.Vecs(d.s.Rally)
	for _, zone := range d.s.LandingZones {
		sites = append(sites, zone.Vec())
	}
	if len(sites) > 0 && d.chance(0.4) && d.addArea(d.village(pick(d, sites...), d.between(20, 50))) {
		d.tag("a site in a no-land area")
	}
	if len(d.s.NoLand) > 0 {
		d.tag("no-land areas")
	}
}

func (d *generator) underRoute() geo.Vec {
	route := scenario.Vecs(slices.Concat([]scenario.Point{{}}, d.s.Mission, d.s.Ending()))
	leg := d.IntN(len(route) - 1)
	return route[leg].Add(route[leg+1].Sub(route[leg]).Scale(d.Float64()))
}

func (d *generator) village(centre geo.Vec, sizeM float64) scenario.Area {
	zone := d.outline(centre, sizeM)
	return scenario.Area{Name: "village", Polygon: zone.Polygon, Centre: zone.Centre, RadiusM: zone.RadiusM}
}

func (d *generator) road() scenario.Area {
	at, rad := d.underRoute(), 2*math.Pi*d.Float64()
	half := polar(d.between(200, 600), rad)
	return scenario.Area{Name: "road", Polygon: strip(at.Sub(half), at.Add(half), polar(d.between(6, 20), rad+math.Pi/2))}
}

// addArea keeps an area if it leaves room at home and wherever the mission lands.
func (d *generator) addArea(area scenario.Area) (kept bool) {
	const roomM = 25
	landings := []scenario.Point{{}, *cmp.Or(d.s.LandsAt, &scenario.Point{})}
	for _, p := range d.s.Mission {
		if p.Land {
			landings = append(landings, p)
		}
	}
	if slices.ContainsFunc(landings, func(p scenario.Point) bool { return scenario.ClearanceM([]scenario.Zone{area.Zone()}, p) < roomM }) {
		return false
	}
	d.s.NoLand = append(d.s.NoLand, area)
	return true
}

// forceLanding may take most of the charge over a no-land area. It leaves the descent and up to two minutes, which is
// no margin for a second fault.
func (d *generator) forceLanding() (forced bool) {
	defer d.useStream(collapseStream)()
	if len(d.s.NoLand) == 0 || !d.chance(0.5) {
		return false
	}
	passes := d.passesOverNoLand()
	if len(passes) == 0 {
		return false
	}
	over := pick(d, passes...)
	// Both autopilots slow to as little as 0.5 m/s below 10 m above home, however far down the ground is.
	descentS := 30 + over.AGLM()/1.5 + max(-over.GroundM, 0)/0.5
	charge := round((1.3*descentS + d.between(10, 100)) / d.packS())
	if charge > over.Charge-0.05 {
		return false
	}
	d.tag("a forced landing")
	d.s.Steps = []scenario.Step{{At: over.At, Do: scenario.Acts{{Kind: scenario.DrainTo, Value: max(charge, 0.03)}}}}
	return true
}

// passesOverNoLand returns each second that the mission spends over a no-land area, until it leaves the buffer.
func (d *generator) passesOverNoLand() (passes []scenario.Sample) {
	for s := range d.rehearse(d.s.Vehicle.Battery) {
		if s.At.Seconds() > d.durationS || d.air.SpareM(s.Position, 0, d.cfg.Fence.BufferM, 0) < 0 {
			break
		}
		if s.Airborne && !s.Landing && d.s.NoLandM(scenario.At(s.Position, 0)) < 0 {
			passes = append(passes, s)
		}
	}
	return passes
}
