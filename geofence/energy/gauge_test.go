package energy

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// discharge flies a 4-cell LiPo that is said to hold 5,000 mAh, until a share of that is used.
// Each sample passes through alter, if there is one.
func discharge(realMAh, used float64, alter func(*Sample)) *Gauge {
	return dischargeOn(&Gauge{}, realMAh, used, alter)
}

func dischargeOn(g *Gauge, realMAh, used float64, alter func(*Sample)) *Gauge {
	const amps, sagV = 15, 0.15
	g.Rest(Sample{VoltageV: 4 * 4.2, Remaining: 1, CapacityMAh: 5000})
	for at := time.Second; amps*at.Seconds()/3.6 <= used*5000; at += time.Second {
		mAh := amps * at.Seconds() / 3.6
		s := Sample{At: at, VoltageV: 4 * (LiPo.restingV(1-mAh/realMAh) - sagV), CurrentA: amps, ConsumedMAh: mAh, Remaining: 1 - mAh/5000, CapacityMAh: 5000}
		if alter != nil {
			alter(&s)
		}
		g.Observe(s)
	}
	return g
}

func TestLiIonIsUsableWhereLiPoIsEmpty(t *testing.T) {
	require.Less(t, LiPo.charge(3.5), 0.02)
	require.Greater(t, LiIon.charge(3.5), 0.2)
	for chemistry, collapsing := range map[Chemistry]bool{LiPo: true, LiIon: false} {
		g := Gauge{Chemistry: chemistry, Cells: 4}
		g.Observe(Sample{VoltageV: 16})
		g.Observe(Sample{At: time.Minute, VoltageV: 4 * 3.1})
		require.Equal(t, collapsing, g.Collapsing())
	}
}

func TestTakeOffSagIsRiddenOutButACollapseIsCaught(t *testing.T) {
	collapsing := func(at time.Duration, cellV float64) bool {
		var g Gauge
		g.Rest(Sample{VoltageV: 16.8})
		g.Observe(Sample{VoltageV: 16})
		g.Observe(Sample{At: at, VoltageV: 4 * cellV})
		return g.Collapsing()
	}
	require.False(t, collapsing(5*time.Second, 3.15))
	require.True(t, collapsing(5*time.Second, 2.9))
	require.True(t, collapsing(time.Minute, 3.15))
	require.False(t, collapsing(time.Minute, 3.5))
}

func TestAPackThatHasNotBeenHeardSinceTakeOffIsNotCollapsing(t *testing.T) {
	var g Gauge
	g.Rest(Sample{VoltageV: 16.8})
	require.False(t, g.Collapsing())
}

func TestOnlyVoltageThatFallsLiftsTheDerating(t *testing.T) {
	const used, derated = 0.7, 0.8 - 0.7
	honest := discharge(5000, used, nil).Left(Worst)
	require.Greater(t, honest, derated+0.03)
	require.LessOrEqual(t, honest, 1-used)

	require.LessOrEqual(t, discharge(4000, used, nil).Left(Worst), 0.1, "an overstated pack")
	stuck := discharge(5000, used, func(s *Sample) { s.VoltageV = 4 * 4.1 })
	require.InDelta(t, derated, stuck.Left(Worst), 0.005, "a stuck voltage")
}

func TestOneWildSampleChangesLittle(t *testing.T) {
	want := discharge(5000, 0.5, nil)
	for name, spoil := range map[string]func(*Sample){
		"low voltage":  func(s *Sample) { s.VoltageV = 1 },
		"high voltage": func(s *Sample) { s.VoltageV = 60 },
		"current":      func(s *Sample) { s.CurrentA = 300 },
		"empty":        func(s *Sample) { s.Remaining = 0 },
		"unknown":      func(s *Sample) { s.VoltageV, s.CurrentA, s.Remaining = math.NaN(), math.NaN(), math.NaN() },
	} {
		for _, at := range []time.Duration{40 * time.Second, 595 * time.Second} {
			got := discharge(5000, 0.5, func(s *Sample) {
				if s.At == at {
					spoil(s)
				}
			})
			require.InDelta(t, want.Left(Worst), got.Left(Worst), 0.05, "%s at %v", name, at)
			require.False(t, got.Collapsing())
		}
	}
}

// The percentages are those of PX4's simulator, whose pack lasted 1,200 s and lost 38% at once.
func TestASmoothedCorrectionIsNoFastDrain(t *testing.T) {
	var g Gauge
	report := func(halfS int, percent float64) {
		nan := math.NaN()
		g.Observe(Sample{At: time.Duration(halfS) * time.Second / 2, VoltageV: nan, CurrentA: nan, ConsumedMAh: nan, Remaining: percent / 100})
	}
	for _, from := range []int{87, 88, 89, 90} {
		g = Gauge{}
		settling := []float64{95, 81, 73, 68, 65, 63, 62, 61}
		for i := range 200 {
			switch since := i - from; {
			case since < 0:
				report(i, 100-float64(i/24))
			case since < len(settling):
				report(i, settling[since])
			default:
				report(i, 60-float64(since/24))
				require.InEpsilon(t, 0.58*1200, g.LastsS(Worst), 0.45, "%d half-seconds after a step at %d", since, from)
			}
		}
	}
}

func TestAPackGivesOutOnlyAtAVoltageThatCouldStillFly(t *testing.T) {
	for cellV, want := range map[float64]bool{3.2: false, 2.8: true, 0.5: false} {
		g := Gauge{Cells: 4}
		g.Observe(Sample{VoltageV: 16})
		g.Observe(Sample{At: time.Minute, VoltageV: 4 * cellV})
		require.Equal(t, want, g.GivingOut(), "%v V", cellV)
	}
}

func TestAPercentageThatSagsAtTakeOffDoesNotShrinkThePack(t *testing.T) {
	g := discharge(5000, 0.2, func(s *Sample) {
		s.CapacityMAh = 0
		if s.At > 3*time.Second {
			s.Remaining -= 0.3
		}
	})
	const leftS = 0.78 * 5000 / 15 * 3.6
	require.InEpsilon(t, leftS, g.LastsS(Likely), 0.15)
	require.Less(t, g.LastsS(Worst), leftS)
}

func TestLiIonCellsAreNeverTakenForFewerHighVoltageOnes(t *testing.T) {
	for chemistry, want := range map[Chemistry]int{LiPo: 4, LiIon: 5} {
		g := Gauge{Chemistry: chemistry}
		g.Rest(Sample{VoltageV: 17.8})
		count, _ := g.CellCount()
		require.Equal(t, want, count)
	}
}

func TestDipsThatRecoverSlowlyDoNotHideTheDischarge(t *testing.T) {
	const lastsS, flownS = 800, 479
	g, unknown := Gauge{}, math.NaN()
	g.Rest(Sample{VoltageV: 4 * 4.2})
	for s := 1; s <= flownS; s++ {
		cellV := LiPo.restingV(1-float64(s)/lastsS) - 0.3
		if s >= 60 {
			cellV -= 0.22 * max(1-float64(s%30)/20, 0)
		}
		g.Observe(Sample{At: time.Duration(s) * time.Second, VoltageV: 4 * cellV, CurrentA: unknown, ConsumedMAh: unknown, Remaining: unknown})
	}
	require.InEpsilon(t, lastsS-flownS, g.LastsS(Worst), 0.15)
}
