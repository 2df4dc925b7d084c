package checker

import (
	"math"
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// wall is a narrow ridge half way between the forged aircraft and home.
func wall(heightM float64) aircraft.Ground {
	return func(at geo.Vec) float64 { return heightM * max(1-math.Abs(at.North-25)/20, 0) }
}

func TestTerrainOutcomes(t *testing.T) {
	hits := func(f *forgery) {
		f.from(30*sec, func(s *Sample) { s.Airborne, s.Struck, s.TouchdownMPS = false, true, 3 })
	}
	returnsAt20M := func(f *forgery) {
		f.mode(10*sec, "RTL", "")
		f.from(10*sec, func(s *Sample) { s.Returning = &aircraft.Route{Path: []aircraft.Waypoint{{HeightM: 20}}, SpeedMPS: 10} })
	}
	stopsLowReturn := func(f, twin *forgery) {
		for _, flight := range []*forgery{f, twin} {
			flight.from(-1, func(s *Sample) { s.HeightM = 45 })
			flight.from(5*sec, func(s *Sample) { s.HeightM = 20 })
			returnsAt20M(flight)
		}
		f.order(12*sec, "BRAKE")
	}
	for name, c := range map[string]struct {
		edit     func(f, twin *forgery)
		want     []string
		cautious bool
	}{
		"a strike": {edit: func(f, _ *forgery) { hits(f) }, want: []string{"terrain_strike"}},
		"a strike is worse than a flat pack": {edit: func(f, twin *forgery) {
			twin.fault(FailingPower, 5*sec, Forever, 0)
			twin.from(40*sec, func(s *Sample) { s.Exhausted = true })
			f.order(20*sec, "BRAKE")
			hits(f)
		}, want: []string{"terrain_strike", Worse}},
		"a strike is no worse than a crash": {edit: func(f, twin *forgery) {
			twin.fault(FailingPower, 5*sec, Forever, 0)
			twin.from(40*sec, func(s *Sample) { s.Airborne, s.TouchdownMPS = false, 9 })
			f.order(20*sec, "BRAKE")
			hits(f)
		}, want: []string{"terrain_strike"}},
		"a failsafe into an unknown hill": {edit: func(f, _ *forgery) { f.mode(10*sec, "RTL", "battery"); hits(f) }, want: []string{"terrain_strike/failsafe"}},
		"a failsafe into a known hill": {edit: func(f, _ *forgery) {
			f.Limits.TerrainKnown = true
			f.mode(10*sec, "RTL", "battery")
			hits(f)
		}, want: []string{"terrain_strike"}},
		"over a valley": {edit: func(f, _ *forgery) {
			f.Airspace[0].Ground, f.Airspace[0].CeilingAGLM = wall(-30), 45
			f.flyTo(20*sec, 25)
		}, want: []string{"breach"}},
		"stopping a return into a hill": {edit: func(f, twin *forgery) {
			f.Ground, twin.Ground = wall(10), wall(10)
			stopsLowReturn(f, twin)
		}},
		"stopping a return below the track": {edit: func(f, twin *forgery) {
			f.Limits.Flat, twin.Limits.Flat = false, false
			stopsLowReturn(f, twin)
		}, cautious: true},
		"the same, on ground said to be flat": {edit: stopsLowReturn, want: []string{Needless, Worse}},
		"a blind descent": {edit: func(f, twin *forgery) {
			f.Limits.Flat = false
			twin.from(-1, func(s *Sample) { s.HeightM = 58 })
			f.from(-1, func(s *Sample) { s.HeightM = 58 })
			f.from(10*sec, func(s *Sample) { s.Mode = "GUIDED" })
			f.leg(20*sec, geo.Vec{North: 50}, 40)
			f.fault(PoorGPS, 0, sec, 0)
		}, want: []string{"A9"}},
	} {
		t.Run(name, func(t *testing.T) {
			f, twin := forge(), forge()
			c.edit(f, twin)
			v, _ := Judge(f.flight(), twin.flight())
			if name == "a blind descent" {
				assert.Subset(t, rules(v), c.want)
				return
			}
			assert.Equal(t, c.want, rules(v))
			assert.Equal(t, c.cautious, v.Cautious)
		})
	}
}

func TestAReturnIsPricedOverTheHills(t *testing.T) {
	level, hilly := forge(), forge()
	hilly.Ground = wall(100)
	s := &hilly.Samples[0]
	assert.InDelta(t, 120, hilly.wayHome(s).heightM, 0.1)
	const upAndDownS = 100/2.5 + 100/1.5
	assert.InDelta(t, upAndDownS*200, hilly.returnJ(s, hilly.wayHome(s))-level.returnJ(s, level.wayHome(s)), 1)
}

func TestAHoverUnderTheGroundMakesAReturnLow(t *testing.T) {
	f := forge()
	f.Ground = wall(30)
	for finalM, want := range map[float64]bool{8: true, 40: false} {
		over := geo.Vec{North: 25}
		s := f.Samples[0]
		s.HeightM, s.Returning = 60, &aircraft.Route{Path: []aircraft.Waypoint{{At: over, HeightM: 60}, {At: over, HeightM: finalM}}}
		assert.Equal(t, want, f.returnsLow(&s, gridErrorM), finalM)
	}
}

func TestTheAutopilotsTerrainExcusesOnlyASafeDescentOnTheSpot(t *testing.T) {
	f := forge()
	f.Limits.Flat = false
	here, data := f.Samples[0].Position, &common.MessageTerrainReport{Spacing: 100}
	for name, c := range map[string]struct {
		report *common.MessageTerrainReport
		to     aircraft.Waypoint
		blind  bool
	}{
		"with data":     {data, aircraft.Waypoint{At: here, HeightM: 15}, false},
		"with none":     {&common.MessageTerrainReport{}, aircraft.Waypoint{At: here, HeightM: 15}, true},
		"to the ground": {data, aircraft.Waypoint{At: here, HeightM: 4}, true},
		"elsewhere":     {data, aircraft.Waypoint{HeightM: 15}, true},
	} {
		order := command{Frame: &Frame{}, to: c.to}
		order.view.terrain.message = c.report
		assert.Equal(t, c.blind, f.descendsBlind(&order), name)
	}
}
