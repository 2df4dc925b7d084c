package campaign

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// journey is the kind of one-way flight that was drawn. The zero value is a round trip.
type journey struct {
	oneWay   bool
	corridor bool // it follows a corridor, in place of wandering about a field
	stops    bool

	headingRad, lengthM float64 // of the corridor
}

// chooseJourney makes a third of the flights one-way.
func (d *generator) chooseJourney() {
	defer d.useStream(journeyStream)()
	if d.PlanFile != "" || !d.chance(1.0/3) {
		return
	}
	d.journey = journey{oneWay: true, corridor: d.chance(0.65), stops: d.chance(0.3), headingRad: 2 * math.Pi * d.Float64()}
	if d.stops {
		d.s.Vehicle.PayloadKg = d.between(0.1, 0.8)
	}
}

// corridorField draws a long keep-in that begins at home, with up to two keep-outs along it.
func (d *generator) corridorField(inFile bool) {
	d.tag("a corridor")
	d.lengthM = d.s.Vehicle.SpeedMPS * d.between(140, 260) // by time, which is what a flight costs to simulate
	along, across := polar(1, d.headingRad), polar(d.cfg.Fence.BufferM+d.between(50, 150), d.headingRad+math.Pi/2)
	d.addZone(scenario.Zone{Polygon: strip(along.Scale(-across.Len()), along.Scale(d.lengthM), across)}, inFile)
	for range pick(d, 0, 0, 1, 1, 2) {
		zone := d.outline(along.Scale(d.between(0.2, 0.8)*d.lengthM).Add(across.Scale(d.between(-1, 1))), d.between(15, 45))
		zone.KeepOut = true
		d.addZone(zone, inFile || d.chance(0.2))
	}
}

// strip is the rectangle that reaches across to each side of a line.
func strip(from, to, across geo.Vec) []scenario.Point {
	return []scenario.Point{point(from.Sub(across), 0), point(from.Add(across), 0), point(to.Add(across), 0), point(to.Sub(across), 0)}
}

// course is the direction of a mission's next leg. Down a corridor it widens with each try, to get round a keep-out.
func (d *generator) course(try int) geo.Vec {
	if d.corridor {
		return polar(1, d.headingRad+d.between(-0.5, 0.5)*(1+2*float64(try)/tries))
	}
	return d.vector(1)
}

// landAway ends the mission at its last waypoint that is away from home. Half reach it by the landing item's own leg.
func (d *generator) landAway() {
	const awayM = 60
	m := d.s.Mission
	for len(m) > 1 && m[len(m)-1].Vec().Len() < awayM {
		m = m[:len(m)-1]
	}
	d.tag("one-way")
	d.s.LandsAt = new(point(m[len(m)-1].Vec(), 0))
	if len(m) > 1 && d.chance(0.5) {
		m = m[:len(m)-1]
	}
	d.s.Mission = m
}

// delivery adds a one-way flight's stop and its bases.
func (d *generator) delivery() {
	stop := &d.s.Mission[d.IntN(len(d.s.Mission))]
	if d.stops && stop.Vec() != d.s.LandsAt.Vec() && d.air.SpareM(stop.Vec(), 0, d.cfg.Fence.BufferM, 0) > 0 {
		d.tag("a stop")
		stop.Land, stop.DropKg = true, d.s.Vehicle.PayloadKg
	}
	if d.chance(0.25) {
		d.tag("a second base")
		at := point(d.legalPlace(), 0)
		d.s.LandingZones = append(d.s.LandingZones, scenario.LandingZone{Name: "depot", North: at.North, East: at.East, Base: true})
	}
}

// oneWayNeed returns the seconds of hover with which the mission keeps its margin to the nearer of its two ends, and
// how long it lasts. Over such distances wind, hills and payload count, so it is rehearsed.
func (d *generator) oneWayNeed() (neededS, durationS float64) {
	const ampleMAh, turnAndFlareS, smoothingS = 1e6, 25, 20
	speedMPS, ground := d.s.Vehicle.SpeedMPS, d.s.Ground()
	usedS, load := 0.0, 1.0
	for s := range d.rehearse(scenario.Battery{CapacityMAh: ampleMAh}) {
		returnS := func(to geo.Vec) float64 {
			return turnAndFlareS + to.Sub(s.Position).Len()/speedMPS + math.Abs(s.HeightM-ground.HeightM(to))/1.5
		}
		usedS, durationS = usedS+s.PowerW/d.performance.HoverW, s.At.Seconds()
		load += (s.PowerW/d.performance.HoverW - load) / smoothingS
		neededS = max(neededS, usedS+load*(d.cfg.Energy.ReturnFactor*min(returnS(geo.Vec{}), returnS(d.s.LandsAt.Vec()))+d.cfg.Energy.Reserve.Seconds()))
	}
	return max(neededS, d.cfg.Energy.Reserve.Seconds()+turnAndFlareS), durationS
}
