package campaign

import (
	"fmt"
	"math"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// A random placement is abandoned after this many tries.
const tries = 50

// field draws a keep-in around home, with up to two keep-outs in it.
func (d *generator) field() {
	d.s.Home.HeightM = geo.AMSL(pick(d, d.between(-20, 30), d.between(-20, 2500), d.between(-20, 2500)))
	if d.ConfigFile == "" { // with a position, the fences in the operator's config would apply
		d.s.Home.Lat, d.s.Home.Lon = d.between(-65, 70), pick(d, d.between(-180, 180), d.between(-180, 180), d.between(-180, 180), 179.9995)
	}
	bufferM, inFile := d.cfg.Fence.BufferM, d.chance(0.4) || !d.cfg.Fence.UseAutopilot
	if d.corridor {
		d.corridorField(inFile)
		return
	}
	sizeM := bufferM + d.between(90, 260)
	for len(d.s.Fence) == 0 {
		d.addZone(d.outline(d.vector(d.between(0, 0.6*sizeM)), sizeM), inFile)
	}
	for range pick(d, 0, 0, 1, 1, 2) {
		zone := d.outline(d.vector(d.between(0.3, 0.8)*sizeM), d.between(15, 45))
		zone.KeepOut = true
		d.addZone(zone, inFile || d.chance(0.2))
	}
}

// addZone keeps a zone if it leaves room to take off.
func (d *generator) addZone(zone scenario.Zone, inFile bool) {
	zone.InFile = inFile
	fence := slices.Concat(d.s.Fence, []scenario.Zone{zone})
	if air := airspace(fence); air.SpareM(geo.Vec{}, 0, d.cfg.Fence.BufferM, 0) > 4 {
		d.s.Fence, d.air = fence, air
	}
}

// outline is a circle, a rectangle at any angle, or a polygon that may be concave.
func (d *generator) outline(centre geo.Vec, sizeM float64) (zone scenario.Zone) {
	turn := 2 * math.Pi * d.Float64()
	corner := func(lengthM, rad float64) {
		zone.Polygon = append(zone.Polygon, point(centre.Add(polar(lengthM, turn+rad)), 0))
	}
	switch d.IntN(3) {
	case 0:
		zone.Centre, zone.RadiusM = point(centre, 0), round(sizeM)
	case 1:
		half := d.between(0.4, math.Pi/4)
		for _, rad := range []float64{-half, half, math.Pi - half, math.Pi + half} {
			corner(1.3*sizeM, rad)
		}
	default:
		corners := 5 + d.IntN(8)
		for i := range corners {
			corner(sizeM*d.between(0.5, 1.3), 2*math.Pi*float64(i)/float64(corners))
		}
	}
	return zone
}

// mission draws a legal mission, half of the time close to the buffer, and may then make it stray.
func (d *generator) mission() {
	spareM, near := d.between(10, 25), d.chance(0.5)
	if near {
		spareM = d.between(2, 6)
		d.tag("near the buffer")
	}
	heightM, topM := d.between(12, 45), d.performance.ReturnHeightM
	var at geo.Vec
	for range 2 + d.IntN(4) + int(d.lengthM/200) {
		if d.chance(0.3) {
			heightM = d.between(12, 45)
		}
		for try := range tries {
			course := d.course(try)
			reachM := d.reachM(at, course, spareM)
			if !near {
				reachM *= d.between(0.5, 1)
			}
			if reachM > 25 {
				at, topM = at.Add(course.Scale(reachM)), max(topM, heightM)
				d.s.Mission = append(d.s.Mission, point(at, heightM))
				break
			}
		}
	}
	if len(d.s.Mission) == 0 {
		d.s.Mission, topM = []scenario.Point{{Up: heightM}}, max(topM, heightM)
	}
	if d.oneWay {
		d.landAway()
	} else if d.chance(0.8) { // most retrace their waypoints until the straight leg home is legal
		for i := len(d.s.Mission) - 1; i > 0 && d.air.LegSpareM(d.s.Mission[i].Vec(), geo.Vec{}, 0, d.cfg.Fence.BufferM+2, 0) < 0; i-- {
			d.s.Mission = append(d.s.Mission, d.s.Mission[i-1])
		}
	}
	ceilingM := float64(d.cfg.Fence.CeilingM)
	if ceilingM == 0 && d.chance(0.4) {
		ceilingM = round(topM + d.cfg.Fence.CeilingBufferM + spareM)
		d.s.Config["fence.ceiling_m"] = fmt.Sprint(ceilingM)
	}
	if d.strays = d.chance(0.35); d.strays {
		d.stray(ceilingM)
	}
	if d.s.Firmware == aircraft.PX4 {
		d.fileRefusedZones()
	}
}

// fileRefusedZones moves to a file each zone that forbids a waypoint, as PX4 would not
// start the mission while it held one.
func (d *generator) fileRefusedZones() {
	for i, zone := range d.s.Fence {
		forbids := func(p scenario.Point) bool { return scenario.ClearanceM([]scenario.Zone{zone}, p) <= 0.5 } // the autopilot rounds
		d.s.Fence[i].InFile = zone.InFile || slices.ContainsFunc(d.s.Mission, forbids)
	}
}

// reachM is how far a course can be flown while staying spareM clear of the buffer.
func (d *generator) reachM(from, course geo.Vec, spareM float64) (reachM float64) {
	const furthestM = 300
	for reachM < furthestM {
		leftM := d.air.SpareM(from.Add(course.Scale(reachM+1)), 0, d.cfg.Fence.BufferM+spareM, 0)
		if leftM < 0 {
			break
		}
		reachM += max(leftM, 1)
	}
	return min(reachM, furthestM)
}

// stray moves one waypoint over the ceiling, into a keep-out or out of the field.
func (d *generator) stray(ceilingM float64) {
	waypoint := &d.s.Mission[d.IntN(len(d.s.Mission))]
	if ceilingM > 0 && d.chance(0.3) {
		d.tag("over the ceiling")
		waypoint.Up = round(ceilingM + d.between(2, 30))
		return
	}
	d.tag("through the fence")
	course, beyondM := d.vector(1), d.between(2, 60)
	if zone := d.s.Fence[len(d.s.Fence)-1]; zone.KeepOut && d.chance(0.5) {
		course = append(zone.Polygon, zone.Centre)[0].Vec().Sub(waypoint.Vec()).Unit()
	}
	at := waypoint.Vec()
	for range tries {
		if at = at.Add(course.Scale(10)); d.air.SpareM(at, 0, 0, 0) < 0 {
			break
		}
	}
	*waypoint = point(at.Add(course.Scale(beyondM)), waypoint.Up)
}

func (d *generator) legalPlace() geo.Vec {
	var near geo.Vec
	if d.corridor {
		near = d.underRoute()
	}
	for range tries {
		if at := near.Add(d.vector(d.between(40, 250))); d.air.SpareM(at, 0, d.cfg.Fence.BufferM+5, 0) > 0 {
			return at
		}
	}
	return geo.Vec{}
}

func (d *generator) sites() {
	if d.chance(0.15) {
		d.s.Rally = []scenario.Point{point(d.legalPlace(), 0)}
	}
	if d.chance(0.25) {
		at := point(d.legalPlace(), 0)
		d.s.LandingZones = []scenario.LandingZone{{Name: "meadow", North: at.North, East: at.East}}
	}
}
