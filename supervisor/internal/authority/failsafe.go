package authority

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

const (
	// PX4 reports within this, and a round trip, that a command has cancelled its failsafe.
	overrideEchoTime = time.Second
	// A failsafe that is going to act does so within this of its alarm.
	alarmActsWithin = time.Second
)

// failsafeWatch follows the autopilot's failsafes. If a command of ours cancels one or keeps it
// from acting, we owe the aircraft that failsafe's action (A6).
type failsafeWatch struct {
	activeAt    time.Duration // when one last began, or was still moving the aircraft
	modeBefore  mavlink.Mode
	alarmAt     mavlink.Reading[struct{}]
	owed        cause.Set
	imposesHold bool // the aircraft is in a hold that nobody asked for
}

func (g *Gate) watchFailsafe(now time.Duration, before mavlink.Status) {
	motion := &g.situation.Motion
	switch {
	case !g.status.Failsafe:
	case !before.Failsafe:
		g.failsafe.activeAt, g.failsafe.modeBefore = now, before.Mode
	case !g.Ours() && motion.Velocity.Len()+math.Abs(motion.ClimbMPS) > stopped:
		g.failsafe.activeAt = now
	}
}

// isFailsafeActing is false of one that has only hovered for some time.
func (g *Gate) isFailsafeActing(now time.Duration) bool {
	return g.vehicle.Status.Value.Failsafe && now-g.failsafe.activeAt < failsafeHoldTime
}

func (g *Gate) findOwedFailsafes(now time.Duration, before mavlink.Status) {
	o, f := &g.order, &g.failsafe
	if g.watchTimedHold(now) {
		g.owe(mavlink.ModeHold)
	}
	// Copter counts Brake as a pilot's mode, and skips some failsafes in it. It says so in a text, which may be
	// lost, and raises an alarm, which may be over before a heartbeat shows it.
	holding := g.Ours() && g.status.Mode == mavlink.ModeHold
	if skipped := g.vehicle.Skipped; holding && skipped.Since(o.sentAt) {
		g.owe(skipped.Value)
	}
	if g.status.Alarm && !before.Alarm {
		f.alarmAt = mavlink.Reading[struct{}]{At: now, Known: true}
	}
	if f.alarmAt.Known && now-f.alarmAt.At > alarmActsWithin {
		f.alarmAt.Known = false
		if g.status.Alarm && !g.status.Failsafe && holding {
			g.owe(mavlink.ModeReturn)
		}
	}
}

// watchTimedHold reports whether an order that crossed PX4's timed hold on the link has cancelled it. That hold looks
// like ours, so no mode changes. An event says so, and may be lost, but the imposed hold also becomes the intended one.
func (g *Gate) watchTimedHold(now time.Duration) (isCancelled bool) {
	v, o, f := g.vehicle, &g.order, &g.failsafe
	holds, wasImposed := g.status.Mode == mavlink.ModeHold && v.Intended.Known, f.imposesHold
	f.imposesHold = holds && g.status.Failsafe && v.Intended.Value != mavlink.ModeHold
	if o.Verb == 0 || o.sawFailsafe {
		return false
	}
	echoedBy := o.sentAt + v.RoundTrip.Value + overrideEchoTime
	isReported := v.Overridden.Since(o.sentAt) && v.Overridden.At < echoedBy
	return isReported || o.Verb == mavlink.Hold && wasImposed && holds && v.Intended.Value == mavlink.ModeHold && now < echoedBy
}

// owe makes us responsible for the action of a failsafe that we cancelled. One that was still in its timed
// hold would have gone on to RTL, or to land if the battery is at its emergency level.
func (g *Gate) owe(failsafeMode mavlink.Mode) {
	if failsafeMode == mavlink.ModeLand || g.vehicle.Battery().Value.Emergency {
		g.failsafe.owed.Put(cause.FailsafeLand, true)
	} else {
		g.failsafe.owed.Put(cause.FailsafeReturn, true)
	}
}
