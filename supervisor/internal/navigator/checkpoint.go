package navigator

import (
	"time"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
)

// Checkpoint is what we have done to a flight that telemetry would not show after a restart.
type Checkpoint struct {
	Resumes    int  `json:"resumes,omitempty"`
	Abandoned  bool `json:"abandoned,omitempty"`
	Slowed     bool `json:"slowed,omitempty"`
	RTLGivenUp bool `json:"rtl_given_up,omitempty"`
}

// Checkpoint returns what a restart would lose.
func (n *Navigator) Checkpoint() Checkpoint {
	saved := Checkpoint{Resumes: n.resumes, Abandoned: n.abandoned, Slowed: n.mayBeSlowed(), RTLGivenUp: n.HasGivenUp(mavlink.Return)}
	if n.order.step == resume && n.order.state != pending {
		saved.Resumes++ // it has yet to be counted
	}
	return saved
}

// Restore loads a checkpoint of the same flight, less what a change of control since has made void.
func (n *Navigator) Restore(now time.Duration, saved Checkpoint, change authority.Change) {
	n.resumes, n.abandoned, n.slowed = saved.Resumes, saved.Abandoned, saved.Slowed
	if saved.RTLGivenUp {
		n.giveUp(now, mavlink.Return)
	}
	n.Follow(change)
}
