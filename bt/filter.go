package bt

import "time"

// Hysteresis keeps a guard from chattering: it fails on reaching FailAt and
// recovers only on reaching the safer RecoverAt. Low values are bad if FailAt
// is below RecoverAt, and high values otherwise. It starts healthy.
type Hysteresis struct {
	FailAt, RecoverAt float64

	failed bool
}

// Failed takes a value and reports the state. NaN keeps the state.
func (h *Hysteresis) Failed(value float64) bool {
	bad, good := value >= h.FailAt, value <= h.RecoverAt
	if h.FailAt < h.RecoverAt {
		bad, good = value <= h.FailAt, value >= h.RecoverAt
	}
	h.failed = bad || h.failed && !good
	return h.failed
}

// Persistence debounces a fault. It reports the fault once every sample has shown it for Fail, and
// clears it once none has for Recover. It uses the samples' timestamps, so repeating one sample never
// changes the state, unless the duration is 0. It starts healthy.
type Persistence struct {
	Fail, Recover time.Duration

	failed  bool
	pending bool          // the latest sample disagrees with failed
	since   time.Duration // when the samples began to disagree
	newest  time.Duration
}

// Failed takes a sample and reports the state. An out-of-order sample is given the newest timestamp
// seen, so it cannot shorten the debounce.
func (p *Persistence) Failed(sampledAt time.Duration, bad bool) bool {
	p.newest = max(p.newest, sampledAt)
	if !p.pending {
		p.since = p.newest
	}
	p.pending = bad != p.failed
	wait := p.Fail
	if p.failed {
		wait = p.Recover
	}
	if p.pending && p.newest-p.since >= wait {
		p.failed, p.pending = bad, false
	}
	return p.failed
}

// Reset forgets every sample and returns to healthy.
func (p *Persistence) Reset() { *p = Persistence{Fail: p.Fail, Recover: p.Recover} }
