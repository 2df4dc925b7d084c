package energy

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// testPack is a 4-cell LiPo that is said to hold 5,000 mAh, with the faults of a real one.
type testPack struct {
	health, lastsS  float64
	gain            float64 // of the voltmeter
	makeV, makeRad  float64 // its curve's departure from the usual one
	sagV, warmShare float64 // the resistance falls by that share as the pack warms
	polarisedV      [2]float64
	polarisedS      [2]float64
	random          *rand.Rand
}

func drawPack(seed uint64, health float64) testPack {
	r := rand.New(rand.NewPCG(seed, 1))
	between := func(low, high float64) float64 { return low + (high-low)*r.Float64() }
	p := testPack{
		health: health, lastsS: between(300, 1200), gain: between(0.99, 1.01), makeV: between(0, 0.03), makeRad: between(0, 2*math.Pi),
		sagV: between(0.06, 0.2), warmShare: between(0, 0.15), polarisedS: [2]float64{between(5, 30), between(40, 200)}, random: r,
	}
	if r.IntN(5) == 0 { // cold
		p.sagV, p.warmShare = 1.5*p.sagV, between(0.2, 0.4)
	}
	p.polarisedV = [2]float64{p.sagV * between(0.2, 0.8), p.sagV * between(0, 0.4)}
	return p
}

// fly shows each second's sample to a new gauge, and calls back with the share of the stated capacity that is truly
// left. It lands at a depth of discharge, and lets the pack rest.
func (p testPack) fly(history History, depth float64, each func(g *Gauge, left float64)) *Recovery {
	var (
		at          time.Duration
		drawn, gust float64
		lagged      [2]float64
	)
	curveV := func(charge float64) float64 {
		return LiPo.restingV(charge) + p.makeV*math.Sin(2*math.Pi*charge+p.makeRad)*min(5*(1-charge), 1)
	}
	second := func(load float64) Sample {
		at, drawn = at+time.Second, drawn+load/p.lastsS
		cellV := curveV(1-drawn/p.health) - load*p.sagV*(1-p.warmShare*min(2*drawn, 1)) + 0.005*p.random.NormFloat64()
		for i := range lagged {
			lagged[i] += (load - lagged[i]) / p.polarisedS[i]
			cellV -= lagged[i] * p.polarisedV[i]
		}
		return Sample{At: at, VoltageV: 4 * p.gain * cellV, CurrentA: load * 5 * 3600 / p.lastsS, ConsumedMAh: 5000 * drawn, Remaining: 1 - drawn, CapacityMAh: 5000}
	}
	g := &Gauge{History: history}
	g.Rest(Sample{VoltageV: 4 * p.gain * curveV(1), Remaining: 1, CapacityMAh: 5000})
	for drawn < depth*p.health {
		gust += 0.03*p.random.NormFloat64() - gust/10
		g.Observe(second(1 + gust))
		each(g, p.health-drawn-Unusable)
	}
	recovery := g.Recovery()
	for landedAt := at; recovery != nil && at-landedAt < RecoveryTime; {
		recovery.Observe(second(0))
	}
	return recovery
}

// worstErrors returns the sorted errors of many packs' Worst estimates, once each share of what they hold is drawn.
func worstErrors(health float64, shares ...float64) [][]float64 {
	errors := make([][]float64, len(shares))
	for seed := range uint64(20) {
		next := 0
		drawPack(seed, health).fly(nil, 1, func(g *Gauge, left float64) {
			if next < len(shares) && left < health*(1-shares[next]) {
				errors[next] = append(errors[next], g.Left(Worst)-left)
				slices.Sort(errors[next])
				next++
			}
		})
	}
	return errors
}

func median(sorted []float64) float64 { return sorted[len(sorted)/2] }

func TestTheDoubtAboutASoundPackShrinksAsItDischarges(t *testing.T) {
	errors := worstErrors(1, 0.04, 0.5, 0.85)
	assert.InDelta(t, derating-1, median(errors[0]), 0.02)
	assert.Greater(t, median(errors[1]), -0.16)
	assert.Greater(t, median(errors[2]), -0.08)
	assert.Negative(t, slices.Max(slices.Concat(errors...)))
}

func TestAWornPackIsNotTakenForASoundOne(t *testing.T) {
	const fifthLess, twoFifthsLess = 0.8, 0.6
	for _, errors := range worstErrors(fifthLess, 0.2, 0.5, 0.85) {
		assert.Less(t, median(errors), derating-fifthLess+0.015)
		assert.Less(t, slices.Max(errors), 0.08)
	}
	assert.Less(t, median(worstErrors(twoFifthsLess, 0.85)[0]), (derating-twoFifthsLess)*2/3)
}

func TestARiseInResistanceIsNoLossOfCapacity(t *testing.T) {
	weakened := discharge(5000, 0.6, func(s *Sample) {
		if s.At > 5*time.Minute {
			s.VoltageV -= 4 * 0.3
		}
	})
	assert.InDelta(t, discharge(5000, 0.6, nil).Left(Likely), weakened.Left(Likely), 0.03)
}

func TestAPackThatLosesChargeAndWeakensAtOnceIsNotTakenForAnEmptyOne(t *testing.T) {
	const lost = 0.4
	g := discharge(5000, 0.15, func(s *Sample) {
		if s.At > 2*time.Minute {
			s.ConsumedMAh, s.Remaining = s.ConsumedMAh+lost*5000, s.Remaining-lost
			s.VoltageV = 4 * (LiPo.restingV(s.Remaining) - 0.55)
		}
	})
	assert.Greater(t, g.Left(Worst), 0.15)
}

func TestTheVoltageDoesNotConfirmACapacityThatIsOnlyInferred(t *testing.T) {
	const used = 0.78
	assert.Greater(t, discharge(5000, used, nil).Left(Worst), 0.1)
	assert.InDelta(t, derating-Unusable-used, discharge(5000, used, func(s *Sample) { s.CapacityMAh = 0 }).Left(Worst), 0.01)
}

func TestOneWildCountDoesNotClearAWornPack(t *testing.T) {
	spoilt := discharge(3000, 0.45, func(s *Sample) {
		if s.At == 5*time.Minute {
			s.ConsumedMAh += 4000
		}
	})
	assert.InDelta(t, discharge(3000, 0.45, nil).Left(Worst), spoilt.Left(Worst), 0.01)
}

func TestWhatTheVoltageHasShownOutlastsARestart(t *testing.T) {
	for realMAh, used := range map[float64]float64{5000: 0.8, 3000: 0.5} {
		before := discharge(realMAh, used, nil)
		var after, ignorant Gauge
		after.Restore(before.Checkpoint())
		after.Observe(before.last)
		ignorant.Observe(before.last)
		for _, g := range []*Gauge{&after, &ignorant} {
			next := before.last
			next.At += time.Second
			g.Observe(next)
		}
		assert.InDelta(t, before.Left(Worst), after.Left(Worst), 0.03, realMAh)
		assert.Greater(t, math.Abs(before.Left(Worst)-ignorant.Left(Worst)), 0.06, realMAh)
	}
}

func BenchmarkGaugeOverAFlight(b *testing.B) {
	for b.Loop() {
		discharge(5000, 0.9, nil)
	}
}
