package mavlink

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const (
	// An aircraft that has been silent for longer than a reboot takes has left the link.
	goneTime = 15 * time.Second
	// The timeout is much longer for an aircraft known to be ours, since our own link may have failed.
	ownGoneTime = 5 * time.Minute
	// No autopilot reboots twice within this time. Two that share a system id look as if they do.
	leastUptime = 2 * time.Second
)

// neighbours tracks the other aircraft on the link. MAVLink does not say which one we are on. Ours is always
// heard, so an aircraft that arms while no other is heard must be ours.
type neighbours struct {
	heard      Reading[struct{}] // any other aircraft
	logged     [256]bool         // by system id
	armedAlone bool

	duplicateID Reading[struct{}] // another aircraft under the same system id
	restarted   Reading[struct{}]
}

// ArmedAlone reports whether the aircraft was seen to arm with no other on the link.
func (v *Vehicle) ArmedAlone() bool { return v.neighbours.armedAlone }

// RestoreArmedAlone restores ArmedAlone from a checkpoint of the same flight.
func (v *Vehicle) RestoreArmedAlone(now time.Duration) {
	v.neighbours.armedAlone = true
	v.neighbours.updateAmbiguity(v, now)
}

// hear takes another aircraft's heartbeat, and follows that aircraft if ours has left.
func (n *neighbours) hear(v *Vehicle, now time.Duration, frame wire.Frame, beat *common.MessageHeartbeat) {
	timeout := goneTime
	if n.armedAlone {
		timeout = ownGoneTime
	}
	if v.finder.wanted == 0 && v.LastHeard.Known && now-v.LastHeard.At > timeout {
		n.heard, n.armedAlone = v.LastHeard, false
		v.startAgain(now, candidate{system: frame.System, component: frame.Component, beat: beat})
		return
	}
	n.note(v, now, frame.System)
}

func (n *neighbours) note(v *Vehicle, now time.Duration, system uint8) {
	if !n.logged[system] {
		v.notice("another aircraft is on the link, at system %d", system)
	}
	n.logged[system] = true
	n.heard.set(now, struct{}{})
}

func (n *neighbours) noteDuplicateID(v *Vehicle, now time.Duration) {
	if !n.duplicateID.Since(now - goneTime) {
		v.notice("two aircraft have system id %d; give each its own", v.System)
	}
	n.duplicateID.set(now, struct{}{})
}

// noteRestart is called whenever the autopilot's boot time goes backwards.
func (n *neighbours) noteRestart(v *Vehicle, now time.Duration) {
	if n.restarted.Since(now - leastUptime) {
		n.noteDuplicateID(v, now)
	}
	n.restarted.set(now, struct{}{})
}

// followArming takes our aircraft's heartbeat, before that is decoded.
func (n *neighbours) followArming(v *Vehicle, now time.Duration, armed bool) {
	if wasArmed := v.Status.Value.Armed; !armed || v.Status.Known && !wasArmed {
		n.armedAlone = armed && !n.heard.Since(now-goneTime)
	}
}

// updateAmbiguity latches Ambiguous for the rest of the flight, even if the other aircraft leaves.
func (n *neighbours) updateAmbiguity(v *Vehicle, now time.Duration) {
	unnamed, present := v.finder.wanted == 0, n.heard.Since(now-goneTime)
	othersSeen := present || v.Status.Value.Armed && n.heard.Known
	v.Ambiguous = unnamed && othersSeen && !n.armedAlone || n.duplicateID.Since(now-goneTime)
	v.Accompanied = unnamed && present && n.armedAlone
}
