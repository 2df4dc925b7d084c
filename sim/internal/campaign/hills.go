package campaign

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// A mission clears the hills by 25 m, and an autopilot may cut a corner or lag a slope by the rest.
const missionAGLM = 28

// ground puts half of the flights over hills.
func (d *generator) ground() {
	defer d.useStream(groundStream)()

	// An operator's own ceiling leaves no room to lift the mission, and their flat field has no hills.
	mayBeHilly := d.cfg.Fence.CeilingM == 0 && d.cfg.Fence.CeilingAGLM == 0 && !d.cfg.Terrain.Flat
	if hilly, known := d.chance(0.5), d.chance(0.5); hilly && mayBeHilly {
		d.hills(known)
		d.s.HillsKnown, d.s.Vehicle.TerrainData = known, d.s.Firmware == aircraft.ArduPilot && d.chance(0.3)
		d.tag(map[bool]string{true: "known hills", false: "unknown hills"}[known])
		if d.liftMission(); known && d.chance(0.3) {
			d.ceilingAboveGround()
		}
	} else if known {
		d.s.Config["terrain.flat"] = "true"
	}
}

// hills raises one hill under the way to the farthest waypoint, and up to two anywhere. The first is steep, so
// that the mission comes down well below its top.
func (d *generator) hills(known bool) {
	const bluntM = 700        // a sharper top would be over 3 m out in a file of one arc-second
	const corridorHillM = 400 // one in proportion to a corridor would be a mountain
	farthest := slices.MaxFunc(d.s.Mission, func(a, b scenario.Point) int { return int(a.Vec().Len() - b.Vec().Len()) }).Vec()
	at, sign := farthest.Scale(d.between(0.4, 0.55)), 1.0
	for range 1 + d.IntN(3) {
		centre, widthM := point(at, 0), round(max(d.between(1.5, 2)*at.Len(), 170))
		if d.corridor {
			widthM = min(widthM, corridorHillM)
		}
		heightM := d.between(0.3, 0.5) * widthM
		if known {
			heightM = min(heightM, widthM*widthM/bluntM)
		}
		hill := scenario.Hill{North: centre.North, East: centre.East, WidthM: widthM, HeightM: round(sign * heightM)}
		if d.chance(0.6) {
			acrossDeg := math.Atan2(at.East, at.North)*180/math.Pi + 90
			hill.LengthM, hill.BearingDeg = d.between(100, 600), round(acrossDeg+d.between(-25, 25))
		}
		d.s.Hills = append(d.s.Hills, hill)
		at, sign = d.vector(d.between(120, 300)), pick(d, 0.4, 0.4, -0.3)
	}
}

// liftMission makes the mission follow the ground, as a planner would, and raises its ceiling to match.
func (d *generator) liftMission() {
	const pieceM, lowestM, rallyAGLM = 30, 5, 30
	ground, drawn, liftM := d.s.Ground(), d.s.Mission, 0.0
	var route []scenario.Point
	var from geo.Vec
	for _, to := range drawn {
		leg := to.Vec().Sub(from)
		for i, pieces := 1.0, math.Ceil(leg.Len()/pieceM); i < pieces; i++ {
			route = append(route, point(from.Add(leg.Scale(i/pieces)), to.Up))
		}
		route, from = append(route, to), to.Vec()
	}
	for i := range d.s.Rally {
		d.s.Rally[i].Up = round(max(ground(d.s.Rally[i].Vec())+rallyAGLM, lowestM))
	}
	// Each waypoint clears the legs on both sides of it. The last leg is to its own landing, or else to home or a rally point.
	from = geo.Vec{}
	for i := range route {
		p, onward := &route[i], append([]scenario.Point{{}}, d.s.Rally...)
		if i+1 < len(route) {
			onward = route[i+1 : i+2]
		} else if d.oneWay {
			onward = d.s.Ending()
		}
		groundM := ground.HighestM(from, p.Vec())
		for _, next := range onward {
			groundM = max(groundM, ground.HighestM(p.Vec(), next.Vec()))
		}
		upM := round(max(groundM+max(p.Up, missionAGLM), lowestM))
		p.Up, liftM, from = upM, max(liftM, upM-p.Up), p.Vec()
	}
	d.s.Mission = route
	if ceilingM, err := strconv.ParseFloat(d.s.Config["fence.ceiling_m"], 64); err == nil {
		d.s.Config["fence.ceiling_m"] = fmt.Sprint(round(ceilingM + liftM))
	}
	if d.s.Firmware == aircraft.PX4 {
		d.fileRefusedZones()
	}
}

// ceilingAboveGround sets a ceiling that most missions keep, and some break where the ground falls away.
func (d *generator) ceilingAboveGround() {
	const pieces = 20
	ground, topM := d.s.Ground(), d.performance.ReturnHeightM
	from, end := scenario.Point{Up: d.s.Mission[0].Up}, cmp.Or(d.s.LandsAt, &scenario.Point{})
	for _, to := range slices.Concat(d.s.Mission, []scenario.Point{point(end.Vec(), d.s.Mission[len(d.s.Mission)-1].Up)}) {
		for i := range pieces + 1 {
			share := float64(i) / pieces
			topM = max(topM, from.Up+share*(to.Up-from.Up)-ground(from.Vec().Add(to.Vec().Sub(from.Vec()).Scale(share))))
		}
		from = to
	}
	d.tag("a ceiling above the ground")
	d.s.Config["fence.ceiling_agl_m"] = fmt.Sprint(round(topM + d.cfg.Fence.CeilingBufferM + d.between(-10, 30)))
}
