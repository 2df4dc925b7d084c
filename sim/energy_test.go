package sim

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

var sorties = flag.Int("sorties", 12, "how many missions that outlast their pack to fly")

// drawSortie returns a mission that outlasts its pack: out to a distance, then round and round.
func drawSortie(seed uint64) scenario.Scenario {
	r := rand.New(rand.NewPCG(seed, 4))
	between := func(low, high float64) float64 { return low + (high-low)*r.Float64() }
	s := scenario.Scenario{Title: fmt.Sprint("seed ", seed), Firmware: firmwares[seed%2], Seed: seed, Home: scenario.Home{HeightM: 489}}
	s.Vehicle = scenario.Vehicle{SpeedMPS: between(8, 12), PayloadKg: between(-0.6, 0.6), HighDrag: r.IntN(3) == 0}
	if s.Vehicle.HighDrag {
		s.Vehicle.SpeedMPS = between(7, 9)
	}
	s.Wind = scenario.At(bearing(between(0, 360), between(0, 0.7)*s.Vehicle.SpeedMPS), 0)
	capacityMAh := between(3500, 5500)
	s.Vehicle.Battery = scenario.Battery{
		CapacityMAh: capacityMAh, StatedMAh: capacityMAh / (1 - between(0, 0.2)),
		Resistance: between(0.7, 1.8), VoltmeterGain: between(0.993, 1.007),
	}

	if seed%4 >= 2 { // the hardest past: every earlier pack was sound, and flown far enough to show it
		s.Vehicle.Battery.Earlier = []scenario.EarlierFlight{{LandsWith: 0.2, LeftOn: time.Minute, Resistance: s.Vehicle.Battery.StatedMAh / capacityMAh}}
	}

	course, outM, heightM := between(0, 360), between(200, 5000), between(20, 80)
	far, side := bearing(course, outM), bearing(course+90, between(150, 400))
	s.Mission = []scenario.Point{scenario.At(far, heightM)}
	if r.IntN(2) == 0 { // a dog-leg, with a keep-out on the straight way back
		s.Mission = slices.Insert(s.Mission, 0, scenario.At(bearing(course+35, outM*0.6), heightM))
		s.Fence = []scenario.Zone{{KeepOut: true, Centre: scenario.At(far.Scale(0.45), 0), RadiusM: max(10, outM*between(0.1, 0.22)-30)}}
	}
	for range 40 {
		s.Mission = append(s.Mission, scenario.At(far.Add(side), heightM), scenario.At(far, heightM))
	}
	for i := range r.IntN(4) {
		at := scenario.At(bearing(course+between(-60, 60), outM*between(0.2, 1.1)), 0)
		if scenario.ClearanceM(s.Fence, at) > 20 {
			s.LandingZones = append(s.LandingZones, scenario.LandingZone{Name: fmt.Sprint("zone ", i), North: at.North, East: at.East})
		}
	}
	return s
}

type turnBackRule func(v scenario.Vehicle, now scenario.Sample, statedCharge, usedPerS float64) bool

// turnBackRules are what autopilots offer. Each returns in a straight line.
var turnBackRules = map[string]turnBackRule{
	"fixed 25%": func(_ scenario.Vehicle, _ scenario.Sample, statedCharge, _ float64) bool { return statedCharge <= 0.25 },
	"PX4's rule": func(v scenario.Vehicle, now scenario.Sample, statedCharge, usedPerS float64) bool {
		returnS := now.Position.Len()/v.SpeedMPS + (now.HeightM-10)/1.5 + 10/0.7
		return statedCharge/usedPerS <= 1.1*returnS+100
	},
}

func flyByRule(s scenario.Scenario, turnBack turnBackRule) scenario.Result {
	due := func(r *scenario.Record) bool {
		now := r.Last()
		liftOff := r.Samples[slices.IndexFunc(r.Samples, func(s scenario.Sample) bool { return s.Airborne })]
		used := (1 - now.Charge) * s.Vehicle.Battery.CapacityMAh / s.Vehicle.Battery.StatedMAh
		return turnBack(s.Vehicle, now, 1-used, used/(now.At-liftOff.At).Seconds())
	}
	s.Steps = []scenario.Step{{After: 10 * time.Second, When: scenario.Check{Holds: due}, Do: scenario.Acts{{Kind: scenario.SelectReturn}}}}
	return scenario.Fly(builtInWorld(), s, scenario.Options{Unsupervised: true})
}

type tally struct {
	exhausted, atSite, breaches int
	charges                     []float64
}

func (y *tally) add(t *testing.T, r scenario.Result) (atSite bool) {
	require.NoError(t, r.Err)
	end := r.Last()
	sites := append([]scenario.LandingZone{{Name: "home"}}, r.Scenario.LandingZones...)
	atSite = !end.Exhausted && slices.ContainsFunc(sites, func(site scenario.LandingZone) bool { return site.Vec().Sub(end.Position).Len() < 5 })
	count := func(n *int, yes bool) {
		if yes {
			*n++
		}
	}
	count(&y.exhausted, end.Exhausted)
	count(&y.atSite, atSite)
	count(&y.breaches, r.ClosestM < 0)
	y.charges = append(y.charges, end.Charge)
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
		s := drawSortie(seed)
		if result := scenario.Fly(builtInWorld(), s, scenario.Options{}); !ours.add(t, result) {
			t.Logf("%s ended away from a site:\n%s", s.Title, result.TimelineText("notice"))
		}
		for name, rule := range turnBackRules {
			if *wholeSweeps {
				others[name].add(t, flyByRule(s, rule))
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
	require.LessOrEqual(t, ours.median(), 0.27)
}
