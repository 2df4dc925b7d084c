package assess

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/mavlink"
)

// PackMemory adds each flight's packs to the history. It does so at disarming, since the power may go at any
// moment, and revises them while they recover. The history never changes in flight.
type PackMemory struct {
	history    energy.History
	revision   int
	before     energy.History // without the packs that are recovering
	recovering [mavlink.MaxPacks]*energy.Recovery
	landedAt   time.Duration
}

// Recall takes the history of an earlier run.
func (m *PackMemory) Recall(history energy.History) { *m = PackMemory{history: history} }

// History returns the history, and how often it has changed since it was recalled.
func (m *PackMemory) History() (history energy.History, revision int) { return m.history, m.revision }

// IsLearning reports whether the history may yet be revised for the last flight.
func (m *PackMemory) IsLearning() bool { return m.recovering != [mavlink.MaxPacks]*energy.Recovery{} }

func (m *PackMemory) update(armed bool, now time.Duration) {
	if armed || now-m.landedAt > energy.RecoveryTime {
		clear(m.recovering[:])
	}
}

// follow takes a sample on the ground, before the pack's gauge is reset for its next flight.
func (m *PackMemory) follow(index int, p *pack, sample energy.Sample) {
	if recovery := p.Recovery(); recovery != nil && p.drives && !p.echoes {
		if !m.IsLearning() {
			m.before = m.history
		}
		m.recovering[index], m.landedAt = recovery, sample.At
	} else if m.recovering[index] == nil || !m.recovering[index].Observe(sample) {
		return
	}
	m.history, m.revision = m.before, m.revision+1
	for _, recovery := range m.recovering {
		if recovery != nil {
			m.history = recovery.AddTo(m.history)
		}
	}
}

// vouchedShare returns the least that earlier flights vouch for in any pack that drives the motors.
func (p *packs) vouchedShare() float64 {
	least := math.Inf(1)
	for i := range p {
		if p[i].drives && !p[i].echoes && p[i].flownAt.Known {
			least = min(least, p[i].Vouched())
		}
	}
	if math.IsInf(least, 1) {
		return 0
	}
	return least
}

// lapse ends the trust that earlier flights lend, and reports whether there was any.
func (p *packs) lapse() (wasVouched bool) {
	for i := range p {
		wasVouched = wasVouched || p[i].Vouched() > 0
		p[i].Lapse()
	}
	return wasVouched
}
