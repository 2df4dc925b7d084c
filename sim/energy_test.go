package sim

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
)

// sortie is a mission that outlasts its pack: out to a distance, then round and round.
type sortie struct {
	*story
	sites []geo.Vec
}

func drawSortie(t *testing.T, seed uint64) sortie {
	r := rand.New(rand.NewPCG(seed, 4))
	between := func(low, high float64) float64 { return low + (high-low)*r.Float64() }
	s := sortie{quietStory(t, []aircraft.Firmware{aircraft.PX4, aircraft.ArduPilot}[seed%2]), []geo.Vec{{}}}
	s.spec.Seed, s.spec.SpeedMPS = seed, between(8, 12)
	s.spec.Airframe = aircraft.Airframe{PayloadKg: between(-0.6, 0.6), HighDrag: r.IntN(3) == 0}
	if s.spec.Airframe.HighDrag {
		s.spec.SpeedMPS = between(7, 9)
	}
	s.spec.Wind = bearing(between(0, 360), between(0, 0.7)*s.spec.SpeedMPS)
	capacityMAh := between(3500, 5500)
	s.spec.Battery = aircraft.Battery{
		CapacityMAh: capacityMAh, StatedMAh: capacityMAh / (1 - between(0, 0.2)),
		Resistance: between(0.7, 1.8), VoltmeterGain: between(0.993, 1.007),
	}

	course, outM, heightM := between(0, 360), between(200, 5000), between(20, 80)
	far, side := bearing(course, outM), bearing(course+90, between(150, 400))
	s.spec.Mission = []aircraft.Waypoint{{At: far, HeightM: heightM}}
	if r.IntN(2) == 0 { // a dog-leg, with a keep-out on the straight way back
		corner := bearing(course+35, outM*0.6)
		s.spec.Mission = slices.Insert(s.spec.Mission, 0, aircraft.Waypoint{At: corner, HeightM: heightM})
		s.spec.Fence = []aircraft.Shape{{KeepOut: true, Centre: far.Scale(0.45), RadiusM: max(10, outM*between(0.1, 0.22)-30)}}
	}
	for range 40 {
		s.spec.Mission = append(s.spec.Mission, aircraft.Waypoint{At: far.Add(side), HeightM: heightM}, aircraft.Waypoint{At: far, HeightM: heightM})
	}
	for i := range r.IntN(4) {
		at := bearing(course+between(-60, 60), outM*between(0.2, 1.1))
		if flight.ClearanceM(s.spec.Fence, at) > 20 {
			s.sites = append(s.sites, at)
			s.landingZone(fmt.Sprint("zone ", i), at)
		}
	}
	return s
}

// turnBackRules are what autopilots offer. Each returns in a straight line.
var turnBackRules = map[string]func(s sortie, truth aircraft.Truth, usedPerS float64) bool{
	"fixed 25%": func(s sortie, truth aircraft.Truth, _ float64) bool { return s.statedCharge(truth) <= 0.25 },
	"PX4's rule": func(s sortie, truth aircraft.Truth, usedPerS float64) bool {
		returnS := truth.Position.Len()/s.spec.SpeedMPS + (truth.HeightM-10)/1.5 + 10/0.7
		return s.statedCharge(truth)/usedPerS <= 1.1*returnS+100
	},
}

func (s sortie) statedCharge(truth aircraft.Truth) float64 {
	return 1 - (1-truth.Charge)*s.spec.Battery.CapacityMAh/s.spec.Battery.StatedMAh
}

func (s sortie) flyByRule(turnBack func(sortie, aircraft.Truth, float64) bool) {
	s.Flight = flight.New(s.spec)
	s.Launch()
	since := s.Now
	s.Until(time.Hour, func(t aircraft.Truth) bool {
		return !t.Airborne || s.Now-since > 10*second && turnBack(s, t, (1-s.statedCharge(t))/(s.Now-since).Seconds())
	})
	s.SelectReturn()
}

type tally struct {
	sync.Mutex
	exhausted, atSite, breaches int
	charges                     []float64
}

func (y *tally) add(s sortie) (atSite bool) {
	s.Finish(time.Hour)
	truth := s.Truth()
	atSite = !truth.Exhausted && slices.ContainsFunc(s.sites, func(site geo.Vec) bool { return site.Sub(truth.Position).Len() < 5 })
	y.Lock()
	defer y.Unlock()
	count := func(n *int, yes bool) {
		if yes {
			*n++
		}
	}
	count(&y.exhausted, truth.Exhausted)
	count(&y.atSite, atSite)
	count(&y.breaches, s.ClosestM < 0)
	y.charges = append(y.charges, truth.Charge)
	return atSite
}

func (y *tally) median() float64 { return slices.Sorted(slices.Values(y.charges))[len(y.charges)/2] }

func (y *tally) String() string {
	return fmt.Sprintf("%d flights: %d ran out, %d landed at a site, %d breaches, charge left median %.1f%%, least %.1f%%",
		len(y.charges), y.exhausted, y.atSite, y.breaches, 100*y.median(), 100*slices.Min(y.charges))
}

func TestMissionsThatOutlastTheirPackEndAtASite(t *testing.T) {
	t.Parallel()
	var ours tally
	others := map[string]*tally{"fixed 25%": {}, "PX4's rule": {}}
	for seed := range uint64(*sorties) {
		s := drawSortie(t, seed)
		s.launch()
		if !ours.add(s) {
			t.Logf("seed %d ended %.0f m from home with %.0f%%: %v", seed, s.Truth().Position.Len(), 100*s.Truth().Charge, s.Actions())
		}
		for name, rule := range turnBackRules {
			if *wholeSweeps {
				s.flyByRule(rule)
				others[name].add(s)
			}
		}
	}
	t.Log("flightwarden:", &ours)
	if *wholeSweeps {
		t.Log(others)
	}
	require.Zero(t, ours.exhausted)
	require.Zero(t, ours.breaches)
	require.GreaterOrEqual(t, float64(ours.atSite), 0.99*float64(*sorties))
	require.LessOrEqual(t, ours.median(), 0.35)
}

func TestThePilotIsToldWhenWeWillTurnBack(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.spec.Mission = north(20000)
		s.fenceAt(30000)
		s.launch()
		s.awaitAction("return/energy", 10*minute)
		var warnedS []float64
		for _, event := range s.Events {
			if event.Kind == "alert" && event.Cause == "energy" {
				warnedS = append(warnedS, s.Now.Seconds()-event.T)
			}
		}
		require.InDeltaSlice(t, []float64{60, 20, 0}, warnedS, 12)
		published := map[string]float64{}
		for _, sent := range s.Frames {
			if m, ok := sent.Message.(*common.MessageNamedValueFloat); ok && sent.At < s.Now-40*second {
				published[m.Name] = float64(m.Value)
			}
		}
		require.InDelta(t, 40, published["FW_TURN_S"], 10)
		require.InDelta(t, 200, published["FW_FENCE_M"], 2)
		require.Greater(t, published["FW_MARGIN"], 40.0)
	})
}

func TestAHalfUsedPackThatReadsFullIsCaught(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.spec.Battery, s.spec.Mission = aircraft.Battery{Charge: 0.45, AssumedFull: true}, north(20000)
		s.start()
		s.For(10 * second)
		require.Len(t, s.heard("part used"), 1)
		s.Launch()
		s.requireLandedAt(geo.Vec{})
	})
}

func TestWindAboveAirspeedPutsHomeOutOfReach(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		downwind := geo.Vec{North: 1500}
		s.spec.Airframe.HighDrag = true
		s.landingZone("downwind", downwind)
		s.cruiseTo(300)
		s.SetWind(geo.Vec{North: 12})
		s.awaitAction("divert/home_out_of_reach", 2*minute)
		require.NotContains(t, fmt.Sprint(s.Events), "NaN")
		require.NotContains(t, fmt.Sprint(s.Events), "Inf")
		require.NotEmpty(t, s.heard("to land at downwind"))
	})
}

func TestAWideLandingZoneIsEnteredAtItsEdge(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *story) {
		s.landingZone("field", geo.Vec{North: 2400})
		s.cfg.LandingZones[0].RadiusM = 100
		s.cruiseTo(2000)
		s.drainTo(0.3)
		s.requireLandedAt(geo.Vec{North: 2303})
	})
}

// twinPacks reports the pack as two in parallel, of which the second may drop out.
type twinPacks struct {
	flight.Wire
	dropped bool
}

func (l *twinPacks) Down(now time.Duration, data []byte) []wire.Frame {
	frames := l.Wire.Down(now, data)
	for _, frame := range frames {
		if first, ok := frame.Message.(*common.MessageBatteryStatus); ok && !l.dropped {
			first.CurrentBattery /= 2
			first.CurrentConsumed /= 2
			first.BatteryRemaining = int8(100 - first.CurrentConsumed/25)
			second := *first
			second.Id, frame.Message = 1, &second
			frames = append(frames, frame)
		}
	}
	return frames
}

func TestTwoPacksLastAsLongAsTheirSumAndLosingOneDiverts(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.spec.Mission = north(20000)
		s.launch()
		s.awaitAction("return/energy", 10*minute)
		withOneM := s.Truth().Position.North

		s.param("BAT1_CAPACITY", 2500, "BATT_CAPACITY", 2500)
		s.param("BAT2_CAPACITY", 2500, "BATT2_CAPACITY", 2500)
		s.landingZone("meadow", geo.Vec{North: 1000, East: 100})
		for _, drop := range []bool{false, true} {
			link := &twinPacks{}
			s.start()
			s.Link = link
			s.Launch()
			s.For(100 * second)
			if link.dropped = drop; drop {
				s.awaitAction("divert/battery_fault", 15*second)
				s.requireLandedAt(geo.Vec{North: 1000, East: 100})
			} else {
				s.awaitAction("return/energy", 10*minute)
				require.Less(t, math.Abs(s.Truth().Position.North/withOneM-1), 0.05)
			}
		}
	})
}
