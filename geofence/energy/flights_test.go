package energy

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/energy/energytest"
	"github.com/flightwarden/flightwarden/geofence/geo"
)

// flight is a real flight, second by second. It has no tilt to give the wind, so the air is taken to be calm.
type flight struct {
	day     string
	efforts []Effort
	powersW []float64
	// The load and the energy from each second to the landing.
	rests  []Load
	restsJ []float64
}

func realFlights(t *testing.T) (flights []flight) {
	air := StatedAir(geo.Vec{})
	for _, recorded := range energytest.MatriceFlights(t) {
		count := len(recorded.Seconds)
		f := flight{day: recorded.Day, rests: make([]Load, count+1), restsJ: make([]float64, count+1)}
		before := geo.Vec{}
		for _, s := range recorded.Seconds {
			f.efforts, f.powersW = append(f.efforts, air.Effort(s.Velocity, s.Velocity.Sub(before), s.ClimbMPS)), append(f.powersW, s.PowerW)
			before = s.Velocity
		}
		for i := count - 1; i >= 0; i-- {
			f.rests[i], f.restsJ[i] = f.rests[i+1], f.restsJ[i+1]+f.powersW[i]
			f.rests[i].Add(f.efforts[i], 1)
		}
		flights = append(flights, f)
	}
	return flights
}

// misses holds the errors of predictions as shares of the truth. An underestimate is negative.
type misses []float64

func (m misses) mean() (mean float64) {
	for _, miss := range m {
		mean += math.Abs(miss) / float64(len(m))
	}
	return mean
}

// loss counts small errors by their square and large ones by their size, so that it is smooth and no one flight rules it.
func (m misses) loss() (sum float64) {
	const small = 0.02
	for _, miss := range m {
		sum += math.Hypot(miss, small)
	}
	return sum
}

// The rest of a flight is predicted from these twelfths of it. A fit takes more of them, so that no one gust sways it.
var scoredAt, fittedAt = []int{4, 6, 8}, []int{3, 4, 5, 6, 7, 8, 9}

func (f *flight) secondAt(twelfths int) int { return len(f.efforts) * twelfths / 12 }

// predict learns each flight from a prior, and predicts the rest of it.
func predict(p *prior, flights []flight, from []int) (m misses) {
	for _, f := range flights {
		var model Model
		var first Load
		first.Add(f.efforts[0], 1)
		model.begin(p, &first, f.powersW[0])
		learnt := 0
		for _, twelfths := range from {
			at := f.secondAt(twelfths)
			for ; learnt < at; learnt++ {
				model.Observe(f.efforts[learnt], f.powersW[learnt], 1)
			}
			hoverS, _ := model.HoverS(&f.rests[at])
			m = append(m, hoverS*model.HoverW()/f.restsJ[at]-1)
		}
	}
	return m
}

// fit returns the prior that predicts some flights best. It searches for the climb, descent and work and for the size
// of each shared cause, all from zero, so that it owes nothing to the flights that are left out.
func fit(flights []flight) prior {
	build := func(x [5]float64) prior {
		p := typical
		p.mean[1], p.mean[2], p.mean[4] = x[0], x[1], x[2]
		for i := range terms {
			p.efficiency[i], p.downwash[i] = x[3]*typical.efficiency[i], x[4]*typical.downwash[i]
		}
		return p
	}
	var best [5]float64
	leastMiss := math.Inf(1)
	for share := 1.0; share > 0.01; {
		before := leastMiss
		for i, step := range [5]float64{0.02, 0.02, 0.02, 0.5, 0.5} {
			for _, sign := range []float64{1, -1} {
				x := best
				x[i] += sign * share * step
				if miss := predict(new(build(x)), flights, fittedAt).loss(); miss < leastMiss {
					best, leastMiss = x, miss
				}
			}
		}
		if leastMiss == before {
			share /= 2
		}
	}
	return build(best)
}

func TestTheRestOfAFlightIsPredictedOnADayLeftOutOfTheFit(t *testing.T) {
	flights, seen := realFlights(t), map[string]bool{}
	var all misses
	for _, f := range flights {
		if seen[f.day] {
			continue
		}
		seen[f.day] = true
		p := fit(slices.DeleteFunc(slices.Clone(flights), func(other flight) bool { return other.day == f.day }))
		m := predict(&p, slices.DeleteFunc(slices.Clone(flights), func(other flight) bool { return other.day != f.day }), scoredAt)
		t.Logf("%s: mean %.3f, lowest %+.3f", f.day, m.mean(), slices.Min(m))
		all = append(all, m...)
	}
	t.Logf("%d flights on %d days: mean %.4f, from %+.3f to %+.3f", len(flights), len(seen), all.mean(), slices.Min(all), slices.Max(all))
	require.LessOrEqual(t, all.mean(), 0.025)
	require.Greater(t, slices.Min(all), -0.08)
}

func TestTheTypicalAircraftIsTheFitToAllTheFlights(t *testing.T) {
	flights := realFlights(t)
	fitted, m := fit(flights), predict(&typical, flights, scoredAt)
	t.Logf("fitted %+.3f; typical misses by a mean of %.4f, from %+.3f to %+.3f", fitted, m.mean(), slices.Min(m), slices.Max(m))
	require.InDelta(t, predict(&fitted, flights, scoredAt).mean(), m.mean(), 0.001)

	var byMeanPower misses
	for _, f := range flights {
		for _, twelfths := range scoredAt {
			at := f.secondAt(twelfths)
			byMeanPower = append(byMeanPower, (f.restsJ[0]-f.restsJ[at])/float64(at)*f.rests[at][0]/f.restsJ[at]-1)
		}
	}
	t.Logf("the mean power so far misses by a mean of %.4f, from %+.3f", byMeanPower.mean(), slices.Min(byMeanPower))
	require.Less(t, m.mean(), byMeanPower.mean()/2)
}

// errorOfRest returns by how much a model, once it has seen a third of a flight, misses the energy of the rest. It
// then learns the whole flight.
func (f *flight) errorOfRest(model *Model) (miss float64) {
	third := f.secondAt(4)
	for second := range f.efforts {
		if second == third {
			hoverS, _ := model.HoverS(&f.rests[third])
			miss = hoverS*model.HoverW()/f.restsJ[third] - 1
		}
		model.Observe(f.efforts[second], f.powersW[second], 1)
	}
	return miss
}

// The typical curve was fitted to these very flights, so remembering them has nothing to gain here. It must not lose.
func TestARememberedPowerCurveServesRealFlightsOfAnotherSpeedAndPayload(t *testing.T) {
	var history History
	var afresh, remembered misses
	for _, f := range realFlights(t) {
		model := NewModel(history)
		afresh, remembered = append(afresh, f.errorOfRest(&Model{})), append(remembered, f.errorOfRest(&model))
		history = history.with(Discharge{Performance: Performance{Power: model.Curve()}})
	}
	t.Logf("afresh: mean %.4f, lowest %+.3f; remembered: mean %.4f, lowest %+.3f", afresh.mean(), slices.Min(afresh), remembered.mean(), slices.Min(remembered))
	require.Less(t, remembered.mean(), afresh.mean()+0.005)
	require.Greater(t, slices.Min(remembered), -0.08)
}
