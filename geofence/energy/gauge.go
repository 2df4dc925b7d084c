package energy

import (
	"math"
	"time"
)

const (
	currentMemory = 10 * time.Second
	trendMemory   = 40 * time.Second
	// A percentage that is derived from voltage drops with the sag of take-off, and
	// needs some seconds to show its real slope.
	takeoffSag   = 25 * time.Second
	minTrendSpan = 15 * time.Second
	// The current of the first seconds is that of spinning up.
	spinUpTime = 5 * time.Second
	// A fall of more than this in one sample is a correction, not consumption.
	correctionStep = 0.05
	// The capacity can be inferred from the charge counted over this much of the pack.
	minCountedShare = 0.05
)

// Sample is one battery report from an aircraft in the air. NaN is unknown.
type Sample struct {
	At          time.Duration
	CurrentA    float64
	ConsumedMAh float64
	Remaining   float64 // a fraction
	CapacityMAh float64 // 0 if unknown
}

// Gauge tells how long the aircraft can stay up. Its zero value is ready for a flight.
type Gauge struct {
	started     bool
	first, last Sample
	currentA    float64
	corrections float64
	trend       trend
}

// Observe takes a sample.
func (g *Gauge) Observe(s Sample) {
	// Some monitors send 0 for "unknown", so empty is believed only after nearly empty.
	if math.IsNaN(s.Remaining) || (s.Remaining == 0 && (!g.started || g.last.Remaining > correctionStep)) {
		return
	}
	if !g.started {
		g.started, g.first, g.last = true, s, s
	}
	step := s.At - g.last.At
	if s.CurrentA > 0 {
		// Until the memory is full, this is the mean since take-off.
		weight := float64(step+1) / float64(min(currentMemory, s.At-g.first.At)+1)
		g.currentA += (s.CurrentA - g.currentA) * min(1, weight)
	}
	if change := s.Remaining - g.last.Remaining; math.Abs(change) > correctionStep && step < 3*time.Second {
		g.corrections += change
	}
	if flown := s.At - g.first.At; flown >= takeoffSag {
		g.trend.add(flown.Seconds(), s.Remaining-g.corrections, math.Exp(-float64(step)/float64(trendMemory)))
	}
	g.last = s
}

// Remaining returns the fraction of the pack that is left, or NaN.
func (g *Gauge) Remaining() float64 {
	if !g.started {
		return math.NaN()
	}
	return g.last.Remaining
}

// HoverS returns the seconds of hover that are left, or NaN if that cannot be told yet.
func (g *Gauge) HoverS() float64 {
	flown := g.last.At - g.first.At
	if capacityMAh := g.capacityMAh(); capacityMAh > 0 && g.currentA > 0 && flown >= spinUpTime {
		return g.last.Remaining * capacityMAh * 3.6 / g.currentA
	}
	if fall := -g.trend.slope(); fall > 1e-6 && flown >= takeoffSag+minTrendSpan {
		return g.last.Remaining / fall
	}
	return math.NaN()
}

func (g *Gauge) capacityMAh() float64 {
	if used := 1 - g.last.Remaining; g.last.CapacityMAh == 0 && used >= minCountedShare {
		return g.last.ConsumedMAh / used
	}
	return g.last.CapacityMAh
}

// trend is a least-squares line whose older points count for less.
type trend struct{ n, x, y, xx, xy float64 }

func (t *trend) add(x, y, keep float64) {
	*t = trend{t.n*keep + 1, t.x*keep + x, t.y*keep + y, t.xx*keep + x*x, t.xy*keep + x*y}
}

func (t *trend) slope() float64 {
	return (t.n*t.xy - t.x*t.y) / (t.n*t.xx - t.x*t.x)
}
