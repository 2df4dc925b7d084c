package energy

import (
	"encoding/json"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sibling returns another pack of the same make. Wear does not raise its resistance, which would give it away.
func (p testPack) sibling(health float64) testPack {
	scale := 0.85 + 0.3*p.random.Float64()
	p.health, p.sagV, p.polarisedV = health, scale*p.sagV, [2]float64{scale * p.polarisedV[0], scale * p.polarisedV[1]}
	return p
}

// past returns the history of some flights on this make of pack.
func (p testPack) past(health float64) (history History) {
	for _, depth := range []float64{0.5, 0.75, 0.65} {
		history = p.sibling(health).fly(nil, depth, func(*Gauge, float64) {}).AddTo(history)
	}
	return history
}

// errorsAfter returns the sorted errors of many packs' Worst estimates when nearly half drawn, which is about where a
// flight out and back must turn.
func errorsAfter(earlierHealth, health float64) (errors []float64) {
	for seed := range uint64(12) {
		p, last := drawPack(seed, 1), 0.0
		p.lastsS = 400
		p.sibling(health).fly(p.past(earlierHealth), 0.45, func(g *Gauge, left float64) { last = g.Left(Worst) - left })
		errors = append(errors, last)
	}
	slices.Sort(errors)
	return errors
}

func TestEarlierFlightsLessenTheDoubtAboutALikePack(t *testing.T) {
	t.Parallel()
	errors := errorsAfter(1, 1)
	assert.Greater(t, median(errors), -0.09)
	assert.Negative(t, slices.Max(errors))
}

func TestEarlierFlightsDoNotVouchForAWornPack(t *testing.T) {
	t.Parallel()
	const fifthLess = 0.8
	for _, earlierHealth := range []float64{1, fifthLess} {
		errors := errorsAfter(earlierHealth, fifthLess)
		assert.Less(t, median(errors), 0.05, earlierHealth)
		assert.Less(t, slices.Max(errors), 0.09, earlierHealth)
	}
}

// steady returns the history of a pack that held all but a twentieth, as discharge flies it.
func steady(likely float64) Discharge {
	d := Discharge{Cells: 4, CapacityMAh: 5000, Held: [2]float64{likely - 0.05, likely}, Ohms: currents{0.01}}
	for depth := 0.0; depth < 0.8; depth += 0.04 {
		d.Curve = append(d.Curve, curvePoint{depth, LiPo.restingV(1 - depth)})
	}
	return d
}

func flyAfter(history History, used float64, alter func(*Sample)) *Gauge {
	return dischargeOn(&Gauge{History: history}, 5000, used, alter)
}

func TestWhatEarlierFlightsVouchFor(t *testing.T) {
	shifted := func(from time.Duration, cellV float64) func(*Sample) {
		return func(s *Sample) {
			if s.At > from && s.At < from+20*time.Second {
				s.VoltageV += 4 * cellV
			}
		}
	}
	otherSize, otherCells := steady(1), steady(1)
	otherSize.CapacityMAh, otherCells.Cells = 5200, 3
	for name, c := range map[string]struct {
		history History
		alter   func(*Sample)
		want    float64
	}{
		"a like pack":                       {History{steady(1)}, nil, 0.95},
		"the poorer of two that it is like": {History{steady(1), steady(0.85)}, nil, 0.85},
		"another size":                      {History{otherSize}, nil, 0},
		"another cell count":                {History{otherCells}, nil, 0},
		"one that once read lower":          {History{steady(1)}, shifted(time.Minute, -0.04), 0},
		"one that once read higher":         {History{steady(1)}, shifted(time.Minute, 0.06), 0},
		"one that has lost ground":          {History{steady(1)}, shifted(0, 0.025), 0},
		"a little lower":                    {History{steady(1)}, shifted(time.Minute, -0.012), 0.95},
	} {
		assert.InDelta(t, c.want, flyAfter(c.history, 0.15, c.alter).Vouched(), 1e-9, name)
	}
}

func TestARestartKeepsWhatWasVouchedForAndNeverAddsToIt(t *testing.T) {
	history := History{steady(1)}
	for want, before := range map[float64]*Gauge{0.95: flyAfter(history, 0.2, nil), 0: flyAfter(nil, 0.2, nil)} {
		after := Gauge{History: history}
		after.Restore(before.Checkpoint())
		s := before.last
		for range 90 {
			s.At, s.ConsumedMAh, s.Remaining = s.At+time.Second, s.ConsumedMAh+s.CurrentA/3.6, s.Remaining-s.CurrentA/3.6/5000
			s.VoltageV = 4 * (LiPo.restingV(s.Remaining) - 0.15)
			after.Observe(s)
			require.InDelta(t, want, after.Vouched(), 1e-9)
		}
		assert.Nil(t, after.Recovery(), "part of a flight is remembered")
	}
}

func TestAPackChangedAfterLandingIsNotTakenForTheOneThatFlew(t *testing.T) {
	g := discharge(4000, 0.6, nil)
	s, r := g.last, g.Recovery()
	landed := r.AddTo(nil)
	for s.VoltageV, s.CurrentA = 4*4.2, 0; s.At-g.last.At < RecoveryTime; s.At += time.Second {
		r.Observe(s)
	}
	assert.Equal(t, landed, r.AddTo(nil))
}

func TestOnlyTheLatestFlightsOfSomeLengthAreRemembered(t *testing.T) {
	assert.Nil(t, discharge(5000, 0.1, nil).Recovery())
	var history History
	for i := range 2 * maxDischarges {
		history = history.with(Discharge{Cells: i})
	}
	require.Len(t, history, maxDischarges)
	assert.Equal(t, maxDischarges, history[0].Cells)
}

func TestAStoredHistoryOfVersion1StillVouches(t *testing.T) {
	data, err := os.ReadFile("testdata/packs-v1.json")
	require.NoError(t, err)
	var history History
	require.NoError(t, json.Unmarshal(data, &history))
	assert.Greater(t, flyAfter(history, 0.15, nil).Vouched(), 0.85)
}

func TestAnImpossibleHistoryIsRefused(t *testing.T) {
	assert.ErrorContains(t, json.Unmarshal([]byte(`{"version": 2}`), new(History)), "version 2")
	for says, spoil := range map[string]func(*Discharge){
		"held":                       func(d *Discharge) { d.Held[Likely] = 1.2 },
		"cells":                      func(d *Discharge) { d.Cells = -4 },
		"ohms":                       func(d *Discharge) { d.Ohms[1] = 1e300 },
		"point 2 of its curve is":    func(d *Discharge) { d.Curve[1].Depth = 0 },
		"point 3 of its curve needs": func(d *Discharge) { d.Curve[2].CellV = 1e308 },
	} {
		spoilt := steady(1)
		spoil(&spoilt)
		data, err := json.Marshal(History{steady(1), spoilt})
		require.NoError(t, err)
		assert.ErrorContains(t, json.Unmarshal(data, new(History)), "discharge 2: "+says)
	}
}

// No history makes the Worst estimate exceed the Likely one.
func FuzzHistory(f *testing.F) {
	data, err := json.Marshal(History{steady(1)})
	require.NoError(f, err)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		var history History
		if json.Unmarshal(data, &history) == nil {
			g := flyAfter(history, 0.03, nil)
			require.LessOrEqual(t, g.Left(Worst), g.Left(Likely))
		}
	})
}

func TestEarlierFlightsSettleTheCountOfCellsOnlyWhileThePackKeepsPaceWithThem(t *testing.T) {
	rival := Gauge{Cells: 5}
	rival.Rest(Sample{VoltageV: 5 * LiPo.restingV(0.25)})
	short, larger := steady(1), steady(1)
	short.Curve, larger.Cells = short.Curve[:5], 5
	lower := func(s *Sample) { s.VoltageV -= 4 * 0.05 }
	flat := func(s *Sample) { s.VoltageV += 4 * 0.001 * s.At.Seconds() }
	for name, c := range map[string]struct {
		history History
		alter   func(*Sample)
		want    bool
	}{
		"a like pack":                        {History{steady(1)}, nil, true},
		"one that was not quite full":        {History{steady(1)}, lower, true},
		"one whose voltage hardly falls":     {History{steady(1)}, flat, false},
		"after a flight that drew little":    {History{short}, nil, false},
		"on an aircraft that has had both":   {History{steady(1), larger}, nil, false},
		"on an aircraft's very first flight": {nil, nil, false},
	} {
		assert.Equal(t, c.want, flyAfter(c.history, 0.15, c.alter).RulesOut(&rival, 5000), name)
	}
}

func TestAPackIsTakenForLiIonOnlyWhileItIsLikeOneThatWas(t *testing.T) {
	const used, sagV = 0.54, 0.15
	asLiIon := func(s *Sample) { s.VoltageV = 4 * (LiIon.restingV(s.Remaining) - sagV) }
	fly := func(history History, used float64, alter func(*Sample)) *Gauge {
		g := &Gauge{MayBeLiIon: true, History: history}
		return dischargeOn(g, 5000, used, alter)
	}
	past := fly(nil, 0.75, asLiIon).Recovery().AddTo(nil)
	require.True(t, past[0].LiIon)

	first, later := fly(nil, used, asLiIon), fly(past, used, asLiIon)
	assert.Less(t, first.Left(Worst), 0.15, "alone, it looks like a LiPo at its knee")
	assert.Greater(t, later.Left(Worst), 0.3)
	assert.False(t, later.Recovery().AddTo(nil)[0].LiIon, "this flight did not show it")
	assert.False(t, fly(past, used, asLiIon).Checkpoint().LiIon)

	unheard := fly(past, used, asLiIon)
	unheard.Lapse()
	assert.Less(t, unheard.Left(Worst), 0.15, "with its monitor dead, nothing could show the guess to be wrong")

	assert.Equal(t, LiPo, fly(past, used, nil).Chemistry, "a LiPo")
	failing := fly(past, 0.3, func(s *Sample) {
		if asLiIon(s); s.Remaining < 0.8 {
			s.VoltageV -= 4 * 0.06
		}
	})
	assert.Equal(t, LiPo, failing.Chemistry, "one that has stopped being like it")
}
