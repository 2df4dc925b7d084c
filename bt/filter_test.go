package bt_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/bt"
)

func TestHysteresisInBothDirections(t *testing.T) {
	for _, sign := range []float64{1, -1} {
		h := bt.Hysteresis{FailAt: 5 * sign, RecoverAt: 3 * sign}
		for i, step := range []struct {
			value  float64
			failed bool
		}{{4, false}, {math.NaN(), false}, {4.9, false}, {5, true}, {3.1, true}, {math.NaN(), true}, {3, false}, {4, false}, {math.Inf(1), true}} {
			assert.Equal(t, step.failed, h.Failed(step.value*sign), "sign %v, step %d", sign, i)
		}
	}
}

func TestHysteresisKeepsAGuardFromChattering(t *testing.T) {
	r := newRig(t)
	h, quality := bt.Hysteresis{FailAt: 0.4, RecoverAt: 0.6}, 0.0
	r.build(bt.ReactiveSequence("root", bt.Condition("Localised", func() bool { return !h.Failed(quality) }), r.do("Go")))
	for _, step := range []struct {
		quality float64
		status  bt.Status
		trace   string
	}{{0.41, bt.Running, "Go"}, {0.39, bt.Failure, "~Go"}, {0.41, bt.Failure, ""}, {0.39, bt.Failure, ""}, {0.61, bt.Running, "Go"}, {0.59, bt.Running, "Go"}} {
		quality = step.quality
		r.tick(step.status, step.trace)
	}
}

func TestPersistence(t *testing.T) {
	type sample struct {
		atS         int
		bad, failed bool
	}
	for name, samples := range map[string][]sample{
		"fails, then recovers":           {{10, true, false}, {11, true, false}, {12, true, true}, {13, false, true}, {17, false, true}, {18, false, false}},
		"a good sample restarts failing": {{0, true, false}, {1, false, false}, {2, true, false}, {3, true, false}, {4, true, true}},
		"a bad sample restarts recovery": {{0, true, false}, {2, true, true}, {3, false, true}, {7, true, true}, {8, false, true}, {13, false, false}},
		"one sample is never enough":     {{0, false, false}, {60, true, false}, {60, true, false}, {60, true, false}},
		"a late sample shortens nothing": {{9, false, false}, {2, true, false}, {10, true, false}, {11, true, true}},
	} {
		p := bt.Persistence{Fail: 2 * time.Second, Recover: 5 * time.Second}
		for i, s := range samples {
			assert.Equal(t, s.failed, p.Failed(time.Duration(s.atS)*time.Second, s.bad), "%s: sample %d", name, i)
		}
	}
}

func TestPersistenceWithNoWaitAndReset(t *testing.T) {
	p := bt.Persistence{Recover: time.Second}
	assert.True(t, p.Failed(time.Minute, true))
	p.Reset()
	assert.Equal(t, bt.Persistence{Recover: time.Second}, p)
}
