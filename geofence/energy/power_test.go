package energy

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// rotors is an aircraft that obeys momentum theory. A fifth of its hover power is the drag of its blades.
type rotors struct{ hoverW, downwashMPS float64 }

func (r rotors) powerW(e Effort) float64 {
	speed, climb := e.AirspeedMPS/r.downwashMPS, e.ClimbMPS/r.downwashMPS
	inflow := math.Sqrt(math.Hypot(speed*speed/2, 1) - speed*speed/2)
	// A descent into the rotors' own wake saves little.
	const inducedLoss = 1.15
	work := e.WorkMPS/r.downwashMPS + max(climb, climb/4)*(1-inflow/2)
	return r.hoverW * (0.2 + 0.8*(inflow+work/inducedLoss))
}

type stage struct{ speedMPS, climbMPS, seconds float64 }

func (s stage) effort() Effort {
	air := StatedAir(geo.Vec{})
	return air.Effort(geo.Vec{North: s.speedMPS}, geo.Vec{}, s.climbMPS)
}

func (r rotors) teach(m *Model, stages ...stage) {
	for _, s := range stages {
		for range int(s.seconds) {
			m.Observe(s.effort(), r.powerW(s.effort()), 1)
		}
	}
}

// miss returns the error in a model's price for some stages, as a share of the truth.
func (r rotors) miss(m *Model, stages ...stage) float64 {
	var l Load
	var trueJ float64
	for _, s := range stages {
		l.Add(s.effort(), s.seconds)
		trueJ += r.powerW(s.effort()) * s.seconds
	}
	hoverS, _ := m.HoverS(&l)
	return hoverS*m.HoverW()/trueJ - 1
}

func TestOtherAirframesAreLearntOnTheWayOut(t *testing.T) {
	for _, r := range []rotors{{60, 4.5}, {200, 6}, {3000, 9}} {
		for _, speedMPS := range []float64{5, 10, 14} {
			var m Model
			r.teach(&m, stage{0, 2.5, 16}, stage{0, 0, 3}, stage{speedMPS, 0, 90})
			miss := r.miss(&m, stage{0, 0, 8}, stage{speedMPS, 0, 90}, stage{0, -1.5, 20}, stage{0, -0.5, 20})
			assert.InDelta(t, 0, miss, 0.03, "%+v at %g m/s", r, speedMPS)
		}
	}
}

func TestASpinUpCountsForNoMoreThanItsSecond(t *testing.T) {
	r := rotors{500, 7}
	var m Model
	m.Observe(Effort{}, 0.4*r.hoverW, 1)
	r.teach(&m, stage{0, 3, 35})
	miss := r.miss(&m, stage{0, 0, 60})
	assert.InDelta(t, 0, miss, 0.05)
}

func TestIdlingBetweenTwoFlightsIsNotLearnt(t *testing.T) {
	r := rotors{500, 7}
	var m Model
	r.teach(&m, stage{0, 0, 60})
	for range 120 {
		m.Observe(Effort{}, 0.15*r.hoverW, 1)
	}
	assert.InEpsilon(t, r.hoverW, m.HoverW(), 0.01)
}

func TestEarlierFlightsPriceTheWayBackBeforeTheWayOutHasShownIt(t *testing.T) {
	var afresh, remembered misses
	takeOff, back := stage{0, 2.5, 12}, []stage{{10, 0, 60}, {0, -1.5, 14}, {0, -0.5, 20}}
	for _, r := range []rotors{{60, 4.5}, {200, 6}, {3000, 9}} {
		var history History
		for range 3 {
			m := NewModel(history)
			r.teach(&m, takeOff, stage{0, 0, 3}, stage{10, 0, 60})
			r.teach(&m, back...)
			history = history.with(Discharge{Performance: Performance{Power: m.Curve()}})
		}
		first, later := Model{}, NewModel(history)
		r.teach(&first, takeOff)
		r.teach(&later, takeOff)
		afresh, remembered = append(afresh, r.miss(&first, back...)), append(remembered, r.miss(&later, back...))
	}
	assert.Less(t, remembered.mean(), 0.6*afresh.mean(), "%.3f against %.3f", remembered, afresh)
}

func TestAnAbsurdRememberedCurveIsSoonUnlearnt(t *testing.T) {
	r, m := rotors{3000, 9}, NewModel(History{{Performance: Performance{Power: Load{1, 0.5, -0.5, -0.9, 0.01}}}})
	r.teach(&m, stage{0, 2.5, 16}, stage{0, 0, 3}, stage{10, 0, 90})
	assert.InDelta(t, 0, r.miss(&m, stage{0, 0, 8}, stage{10, 0, 90}, stage{0, -1.5, 20}, stage{0, -0.5, 20}), 0.08)
}

func TestAFirstReadingAtIdleDoesNotSetTheScale(t *testing.T) {
	var m Model
	m.Observe(Effort{}, 10, 1)
	for range 10 {
		m.Observe(Effort{}, 200, 1)
	}
	assert.InEpsilon(t, 200, m.HoverW(), 0.02)
}
