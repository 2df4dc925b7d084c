package navigator

import (
	"time"

	"github.com/flightwarden/flightwarden/mavlink"
)

// nextOnMission undoes our own hold or speed limit, and sets the limit if asked.
func (n *Navigator) nextOnMission(now time.Duration, slow bool) step {
	v, o := n.vehicle, &n.order
	switch {
	case o.step == resume && o.state == confirmed:
		n.resumes++
		n.slowed = false
	case o.step == resume, n.gate.HeldMission() && v.Status.Value.Mode == mavlink.ModeHold && !n.hasFailed(now, mavlink.Resume):
		return resume
	case n.phase() == stopping:
		return hold // there is no mission to resume, so it becomes a return unless somebody answers
	}
	setSpeed := func(verb mavlink.Verb, speedMPS float64) step {
		return step{phase: onMission, Command: mavlink.Command{Verb: verb, SpeedMPS: speedMPS}}
	}
	limit := setSpeed(mavlink.SlowDown, n.cfg.Position.SlowSpeedMPS)
	if o.step == limit && o.state == confirmed && !v.Shows(limit.Command, now) && now-o.lastAt > 2*speedRetryTime {
		*o = order{} // the mission has set a speed of its own since
	}
	if n.phase() == onMission && o.Verb != mavlink.Resume {
		n.slowed = o.Verb == mavlink.SlowDown
	}
	switch {
	case v.Status.Value.Mode != mavlink.ModeMission:
		return leaveAlone
	case slow && v.MissionSpeedMPS() > limit.SpeedMPS:
		return limit
	case n.slowed:
		return setSpeed(mavlink.SpeedUp, v.MissionSpeedMPS())
	case o.Verb == mavlink.SpeedUp && o.state != confirmed:
		return o.step
	}
	return leaveAlone
}
