package authority

import (
	"time"

	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// lastOfEnergy is the causes of a landing for energy.
const lastOfEnergy cause.Set = 1<<cause.EnergySpent | 1<<cause.NoSite

// muting keeps us from acting again on what the pilot has overruled, until it has been clear for cause.MuteTime (A5).
type muting struct {
	active   cause.Set // what a takeover would overrule now
	muted    cause.Set
	activeAt [cause.Count]time.Duration
}

// overrule mutes every active cause, and the one that was being acted on.
func (m *muting) overrule(now time.Duration, actedOn cause.Cause) {
	overruled := m.active
	overruled.Put(actedOn, actedOn != cause.None)
	overruled = withRelated(overruled)
	for c := range overruled.All() {
		m.activeAt[c] = now
	}
	m.active, m.muted = 0, m.muted|overruled
}

func (m *muting) follow(now time.Duration, causes cause.Set) {
	for c := range m.muted.All() {
		if withRelated(causes).Has(c) {
			m.activeAt[c] = now
		} else if now-m.activeAt[c] >= cause.MuteTime {
			m.muted.Put(c, false)
		}
	}
}

// withRelated adds the causes that are overruled together. A pilot who overruled us inside the fence
// is not stopped outside it, nor is one who overruled a landing for energy turned back for it.
func withRelated(causes cause.Set) cause.Set {
	const crossing cause.Set = 1<<cause.Fence | 1<<cause.OutsideFence
	if causes&crossing != 0 {
		causes |= crossing
	}
	if causes&lastOfEnergy != 0 {
		causes |= lastOfEnergy
		causes.Put(cause.HomeOutOfReach, true)
	}
	if causes.Has(cause.HomeOutOfReach) {
		causes.Put(cause.Energy, true)
	}
	return causes
}

// Overruled returns the causes that a takeover keeps us from acting on.
func (g *Gate) Overruled() cause.Set { return g.muting.muted }
