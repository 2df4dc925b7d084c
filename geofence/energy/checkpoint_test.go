package energy

import (
	"encoding/json"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// flyWithRestart returns a gauge that saw the whole of a flight, and one that was restarted from its stored state.
func flyWithRestart(t *testing.T, chemistry Chemistry, restartS, endS int, monitor func(Sample) Sample) (whole, restarted *Gauge) {
	const lastsS = 600
	whole, restarted = &Gauge{MayBeLiIon: true}, &Gauge{MayBeLiIon: true}
	whole.Rest(monitor(Sample{VoltageV: 4 * chemistry.restingV(1), Remaining: 1, CapacityMAh: 5000}))
	for s := 1; s <= endS; s++ {
		drawn := float64(s) / lastsS
		sample := monitor(Sample{
			At: time.Duration(s) * time.Second, VoltageV: 4 * (chemistry.restingV(1-drawn) - 0.35),
			CurrentA: 5 * 3600 / lastsS, ConsumedMAh: 5000 * drawn, Remaining: 1 - drawn, CapacityMAh: 5000,
		})
		whole.Observe(sample)
		if s == restartS {
			var saved GaugeCheckpoint
			stored, err := json.Marshal(whole.Checkpoint())
			require.NoError(t, err)
			require.NoError(t, json.Unmarshal(stored, &saved))
			restarted.Restore(saved)
		}
		if s > restartS+3 {
			restarted.Observe(sample)
		}
	}
	return whole, restarted
}

func asMeasured(s Sample) Sample { return s }

func TestTheSagIsStillMeasuredAfterAnEarlyRestart(t *testing.T) {
	whole, restarted := flyWithRestart(t, LiPo, 10, 400, asMeasured)
	assert.InDelta(t, whole.unloadedV(0), restarted.unloadedV(0), 0.01)
}

func TestLiIonIsStillRecognisedAfterARestart(t *testing.T) {
	_, restarted := flyWithRestart(t, LiIon, 270, 450, asMeasured)
	assert.Equal(t, LiIon, restarted.Chemistry)
}

func TestTheDischargeRateOutlastsARestart(t *testing.T) {
	whole, restarted := flyWithRestart(t, LiPo, 300, 345, func(s Sample) Sample {
		return Sample{At: s.At, VoltageV: s.VoltageV, CurrentA: math.NaN(), ConsumedMAh: math.NaN(), Remaining: math.NaN()}
	})
	assert.InEpsilon(t, whole.LastsS(Worst), restarted.LastsS(Worst), 0.05)
}

func TestAFirstReportWithNoCountAndTooFewCellsChangesNothing(t *testing.T) {
	whole := discharge(5000, 0.6, nil)
	next, restarted := whole.last, &Gauge{Cells: 3}
	next.VoltageV = 13
	summary := next
	summary.ConsumedMAh = math.NaN()
	summary.At -= time.Second
	restarted.Observe(summary)
	restarted.Observe(next)
	restarted.Restore(whole.Checkpoint())
	for range 3 {
		next.At += time.Second
		restarted.Observe(next)
	}
	assert.InDelta(t, whole.Left(Likely), restarted.Left(Likely), 0.05)
	assert.False(t, restarted.weakened)
}

func TestAClimbJustAfterARestartDoesNotInflateAnInferredCapacity(t *testing.T) {
	whole, restarted := flyWithRestart(t, LiPo, 300, 320, func(s Sample) Sample {
		if s.CapacityMAh = 0; s.At > 300*time.Second {
			s.CurrentA *= 1.5
		}
		s.VoltageV += 4 * 0.35 * min(s.At.Seconds(), 1) // no sag, so that the percentage is believed
		return s
	})
	require.InEpsilon(t, 5000, whole.CapacityMAh(), 0.05)
	assert.InEpsilon(t, whole.CapacityMAh(), restarted.CapacityMAh(), 0.05)
}
