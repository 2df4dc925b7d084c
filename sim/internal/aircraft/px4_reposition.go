package aircraft

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

const (
	// PX4's commander publishes its status this often, and after each command.
	px4StatusPeriod = 500 * time.Millisecond
	// A target is kept for this long, and flown if Hold is entered, whatever its ACK said.
	px4TargetKept = 500 * time.Millisecond
)

// px4Repositions is the navigator's part in DO_REPOSITION. The commander changes the mode at once, but after one
// reposition the navigator reads no other until the status is next published. Copies that arrive together so queue up.
type px4Repositions struct {
	queued       []command
	awaitsStatus bool
	statusDue    time.Duration

	pending      Waypoint
	pendingMPS   float64
	pendingUntil time.Duration
}

func (p *px4) reposition(c command) common.MAV_RESULT {
	if p.awaitsStatus {
		p.queued = append(p.queued, c)
	} else {
		p.readTarget(c)
	}
	result := unsupported
	if c.Param2 == 1 {
		result = p.request(px4Hold)
	}
	if p.mode == px4Hold && result != rejected {
		p.flyPending()
	}
	return result
}

// publishStatus lets the navigator read one more reposition, if the status is due.
func (p *px4) publishStatus() {
	if p.now < p.statusDue {
		return
	}
	p.statusDue, p.awaitsStatus = p.now+px4StatusPeriod, false
	if len(p.queued) == 0 {
		return
	}
	p.readTarget(p.queued[0])
	if p.queued = p.queued[1:]; p.mode == px4Hold {
		p.flyPending()
	}
}

func (p *px4) readTarget(c command) {
	p.awaitsStatus = true
	// Whatever the frame, the altitude is taken as above sea level.
	to := Waypoint{p.estimator.position, p.estimator.heightM}
	if finite(c.Z) {
		to.HeightM = float64(c.Z) - p.amsl(0)
	}
	placed := c.X != noCoordinate && c.Y != noCoordinate
	if placed {
		to.At = p.fromDegE7(c.X, c.Y)
	}
	if p.params.choice("GF_ACTION") != 0 && p.outsideFence(to) {
		p.event(eventRepositionOutside, logRefusal)
		return
	}
	switch {
	case placed:
	case finite(c.Z) || finite(c.Param4):
		to.At = p.target.At
	default:
		to.At = p.stopPoint()
	}
	p.pending, p.pendingMPS, p.pendingUntil = to, float64(c.Param1), p.now+px4TargetKept
}

func (p *px4) flyPending() {
	if p.now < p.pendingUntil {
		p.pendingUntil = 0
		p.fly(step{kind: goTo, to: p.pending})
		if p.pendingMPS > 0 {
			p.setSpeed(p.pendingMPS)
		}
	}
}
