package navigator

import (
	"cmp"
	"math"
	"time"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// An aircraft keeps to a speed limit within this.
const overspeedMPS = 1

// nextOnMission undoes our own hold, and then sees to the speed.
func (n *Navigator) nextOnMission(now time.Duration, intent cause.Intent) step {
	v, o := n.vehicle, &n.order
	switch {
	case o.step == resume && o.state == confirmed:
		n.resumes++
		n.slowed, n.lowestLimitMPS, n.highestLimitMPS = v.ResumesAtCruise() && v.MissionSpeedMPS() != v.Params.CruiseMPS, 0, 0
	case n.phase() == stopping && now < n.awaitsPositionUntil:
		return hold
	case o.step == resume, n.gate.HeldMission() && v.Status.Value.Mode == mavlink.ModeHold && !n.hasFailed(now, mavlink.Resume):
		return resume
	case n.phase() == stopping:
		return hold // there is no mission to resume, so it becomes a return unless somebody answers
	}
	return n.nextSpeed(now, intent)
}

// nextSpeed sets our speed limit, or gives the mission its own speed back.
func (n *Navigator) nextSpeed(now time.Duration, intent cause.Intent) step {
	v, o := n.vehicle, &n.order
	setSpeed := func(verb mavlink.Verb, speedMPS float64) step {
		return step{phase: onMission, Command: mavlink.Command{Verb: verb, SpeedMPS: speedMPS}}
	}
	limitMPS, missionMPS, speedItem := n.limitMPS(intent.Cause), v.MissionSpeedMPS(), v.Plan.SpeedItem()
	limit := setSpeed(mavlink.SlowDown, min(limitMPS, missionMPS))
	hasLapsed := o.state == confirmed && !v.Shows(limit.Command, now) && now-o.lastAt > 2*speedRetryTime
	if o.step == limit && (hasLapsed || speedItem != n.speedItem) {
		*o = order{} // the mission has set a speed of its own since
	}
	n.speedItem = speedItem
	if n.phase() == onMission && o.Verb != mavlink.Resume {
		if n.slowed = o.Verb == mavlink.SlowDown || o.state != confirmed; o.Verb == mavlink.SlowDown {
			n.lowestLimitMPS, n.highestLimitMPS = min(cmp.Or(n.lowestLimitMPS, o.SpeedMPS), o.SpeedMPS), max(n.highestLimitMPS, o.SpeedMPS)
		}
	}
	// The aircraft may be faster than its mission says, if Copter was resumed before a restart.
	needsLimit := missionMPS > limitMPS || o.step == limit || n.situation.Motion.Velocity.Len() > limitMPS+overspeedMPS
	switch {
	case v.Status.Value.Mode != mavlink.ModeMission:
		return leaveAlone
	case intent.Action == cause.Slow && needsLimit:
		return limit
	case n.slowed && v.KnowsMissionSpeed(): // after a restart, the mission's speed has yet to be read
		return setSpeed(mavlink.SpeedUp, missionMPS)
	}
	return leaveAlone
}

// mayBeSlowed counts a limit that has only just been sent.
func (n *Navigator) mayBeSlowed() bool {
	return n.slowed || n.phase() == onMission && n.order.Verb == mavlink.SlowDown
}

// isCruisingAtALimit reports whether nothing but a speed limit explains how slowly the aircraft flies.
func (n *Navigator) isCruisingAtALimit() bool {
	const levelMPS, steadyMPS2 = 0.3, 0.3
	motion := &n.situation.Motion
	return math.Abs(motion.ClimbMPS) < levelMPS && motion.Acceleration.Len() < steadyMPS2 && motion.Velocity.Len() > n.lowestLimitMPS-overspeedMPS
}

// isOverEveryLimit shows that whichever limit of ours was in force has ended, even on legs too short or steep for the mission's own speed.
func (n *Navigator) isOverEveryLimit(now time.Duration) bool {
	motion := &n.situation.Motion
	mayBeSlowing := now-n.order.firstAt < speedRetryTime/2 || motion.Acceleration.Dot(motion.Velocity) < 0
	return n.highestLimitMPS > 0 && !mayBeSlowing && motion.Velocity.Len() > n.highestLimitMPS+overspeedMPS
}

// limitMPS is the speed to slow down to. A corner alone asks for no less speed than it has room for.
func (n *Navigator) limitMPS(reason cause.Cause) float64 {
	usualMPS := n.cfg.Position.SlowSpeedMPS
	cornerMPS := cmp.Or(n.situation.CornerLimitMPS, usualMPS)
	if reason == cause.Corner {
		return cornerMPS
	}
	return min(usualMPS, cornerMPS)
}
