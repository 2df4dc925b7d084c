package campaign

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/checker"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

const faultFreeShare = 0.4

// generator builds one scenario. Every random choice comes from its Rand.
type generator struct {
	*rand.Rand
	*Campaign
	journey
	index       int
	s           scenario.Scenario
	performance aircraft.Performance
	air         checker.Airspace

	durationS float64 // roughly, of the mission
	strays    bool    // the mission leaves its airspace
	tags      []string
}

// Draw returns a campaign's flight, which depends only on the seed, the index and the
// operator's files.
func (c *Campaign) Draw(index int) scenario.Scenario {
	d := generator{Rand: rand.New(rand.NewPCG(c.Seed, uint64(index))), Campaign: c, index: index}
	d.s = c.plan
	d.s.Firmware = cmp.Or(d.s.Firmware, pick(&d, aircraft.PX4, aircraft.ArduPilot))
	d.s.Seed, d.s.Config = d.Uint64()>>32, map[string]string{}
	maps.Copy(d.s.Config, c.plan.Config)
	d.chooseJourney()
	d.vehicle()
	if c.PlanFile == "" {
		d.field()
		d.mission()
		d.sites()
		if d.oneWay {
			d.delivery()
		}
		d.ground()
		d.noLand()
		d.autopilotCeiling()
		if _, isSet := d.s.Vehicle.Params[aircraft.ArduPilot]["FENCE_ALT_MAX"]; !isSet && d.s.Hills != nil && d.s.Firmware == aircraft.ArduPilot {
			d.set("FENCE_ALT_MAX", 1000) // whoever plans over hills must raise Copter's default of 100 m
		}
	}
	d.battery()
	if !d.chance(faultFreeShare) && !d.forceLanding() {
		d.faults()
	}
	d.earlierFlights()
	d.s.Limit = time.Duration(3*d.durationS)*time.Second + 10*time.Minute
	d.s.Title, d.s.Checker = fmt.Sprintf("Flight %d of seed %d", index, c.Seed), true
	d.s.About = strings.Join(d.tags, ", ")
	if v := &d.s.Vehicle; v.Battery.Charge > 0 { // no autopilot arms on a pack that is already under its failsafe
		v.Failsafes.BatteryAt = min(v.Failsafes.BatteryAt, round(v.Battery.Charge-0.03))
	}
	return d.s
}

// The streams of the draws that are made apart.
const (
	groundStream uint64 = 1 << (63 - iota)
	journeyStream
	noLandStream
	collapseStream
	historyStream
)

// useStream draws from a stream of its own until it is undone, so that the other draws do not depend on these.
func (d *generator) useStream(stream uint64) (undo func()) {
	others := d.Rand
	d.Rand = rand.New(rand.NewPCG(d.Seed, stream|uint64(d.index)))
	return func() { d.Rand = others }
}

func pick[T any](d *generator, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *generator) chance(share float64) bool { return d.Float64() < share }

// between returns a uniform value, rounded so that scenario files are easy to read.
func (d *generator) between(low, high float64) float64 { return round(low + d.Float64()*(high-low)) }

func round(x float64) float64 { return math.Round(x*100) / 100 }

func (d *generator) seconds(low, high float64) time.Duration {
	return time.Duration(math.Round(d.between(low, high)*1000)) * time.Millisecond
}

func (d *generator) vector(length float64) geo.Vec { return polar(length, 2*math.Pi*d.Float64()) }

func polar(length, rad float64) geo.Vec {
	east, north := math.Sincos(rad)
	return geo.Vec{East: east, North: north}.Scale(length)
}

func point(v geo.Vec, upM float64) scenario.Point {
	return scenario.Point{North: round(v.North), East: round(v.East), Up: round(upM)}
}

func (d *generator) tag(text string) { d.tags = append(d.tags, text) }

func (d *generator) vehicle() {
	v := &d.s.Vehicle
	v.HighDrag, v.WindEstimate = d.chance(0.15), d.chance(0.3)
	v.Copter47 = d.s.Firmware == aircraft.ArduPilot && d.chance(0.3)
	v.PX4v117 = d.s.Firmware == aircraft.PX4 && d.chance(0.3)
	if d.chance(0.3) {
		v.PayloadKg = d.between(0.1, 0.8)
	}
	if d.chance(0.2) {
		v.SystemID = uint8(2 + d.IntN(200))
	}
	if d.chance(0.4) {
		v.Failsafes.Fence = pick(d, scenario.Hold, scenario.Return, scenario.Land)
	}
	if d.chance(0.3) {
		v.Failsafes.Battery, v.Failsafes.BatteryAt = pick(d, scenario.Return, scenario.Land), d.between(0.1, 0.3)
	}
	if d.chance(0.3) {
		v.Failsafes.GroundStation = pick(d, scenario.Return, scenario.Land)
	}
	d.parameters()
	d.performance = aircraft.New(d.s.Spec()).Performance()
	if v.SpeedMPS == 0 {
		v.SpeedMPS = d.between(5, min(15, 0.8*d.performance.AirspeedMPS))
	}
	if d.chance(0.7) {
		d.s.Wind = point(d.vector(d.between(0, min(0.9*d.cfg.Weather.MaxWindMPS, 0.5*d.performance.AirspeedMPS))), 0)
	}
}

const cellVolts = 3.7

// packS is roughly how long the full pack hovers the aircraft.
func (d *generator) packS() float64 {
	return d.s.Vehicle.Battery.CapacityMAh * float64(d.s.Vehicle.Battery.Cells) * cellVolts * 3.6 / d.performance.HoverW
}

// roundTripNeed returns the seconds of hover with which the mission keeps its margin to home, and how long it lasts.
func (d *generator) roundTripNeed() (neededS, durationS float64) {
	at := scenario.Point{}
	for _, next := range slices.Concat(d.s.Mission, d.s.LandingSequence) {
		durationS += 5 + max(next.Vec().Sub(at.Vec()).Len()/d.s.Vehicle.SpeedMPS, math.Abs(next.Up-at.Up)/2)
		at = next
		returnS := 30 + max(at.Up, d.performance.ReturnHeightM)/1.5 + at.Vec().Len()/d.s.Vehicle.SpeedMPS
		neededS = max(neededS, durationS+10+d.cfg.Energy.ReturnFactor*returnS+d.cfg.Energy.Reserve.Seconds())
	}
	return neededS, durationS + (20 + at.Vec().Len()/d.s.Vehicle.SpeedMPS)
}

// battery sizes the pack to the mission: ample, near the margin, or short. Down a corridor, an ample one is mostly
// too small to come back on.
func (d *generator) battery() {
	const leastPackS = 300 // a pack that empties faster than this would sag like a failing one
	need := d.roundTripNeed
	if d.s.LandsAt != nil {
		need = d.oneWayNeed
	}
	var neededS float64
	neededS, d.durationS = need()

	leftS := neededS * d.between(1.8, 4)
	packS := max(leftS, leastPackS)
	switch roll := d.Float64(); {
	case d.cfg.Battery.Endurance > 0:
		packS = d.cfg.Battery.Endurance.Seconds()
		leftS = packS * min(d.between(0.6, 1.4), 1)
	case roll < 0.2:
		d.tag("near the energy margin")
		leftS = neededS * d.between(1.1, 1.8)
		packS = max(leftS, leastPackS)
	case roll < 0.4:
		d.tag("short of energy")
		leftS = max(neededS*d.between(0.45, 0.95), 70)
		packS = max(leftS, leastPackS)
	case roll < 0.85 && d.corridor:
		d.tag("beyond the range of a return")
		leftS = neededS * d.between(1.25, 1.45)
		packS = max(leftS, leastPackS)
	}
	b := &d.s.Vehicle.Battery
	if b.Cells = d.cfg.Battery.Cells; b.Cells == 0 {
		b.Cells = pick(d, 3, 4, 4, 4, 6, 6, 8, 12, 14)
	}
	b.CapacityMAh = math.Round(packS * d.performance.HoverW / (float64(b.Cells) * cellVolts * 3.6))
	b.Charge = round(leftS / packS)
	b.Resistance = round(min(packS/1200, 1) * d.between(0.8, 1.5)) // small packs have a high C rating
	d.packKind()
}
