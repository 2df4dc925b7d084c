package checker

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

const (
	autopilotComponent = 1

	inhibitAboveUS   = 1700
	staleHeartbeat   = 2500 * time.Millisecond
	stalePosition    = 1500 * time.Millisecond
	overruledSilence = 10 * time.Second
	failsafeHover    = 10 * time.Second
	mostRepeats      = 15
	stoppedMPS       = 2
)

// A commandRule returns why a command violates it, given the earlier commands, or "".
type commandRule func(f *Flight, c *command, earlier []command) string

var commandRules = []struct {
	name   string
	broken commandRule
}{
	{"A1", withoutPermission}, {"A2", toWrongAircraft}, {"A3", notOursToSend}, {"A4", againstPilot},
	{"A5", afterTakeover}, {"A6", againstFailsafe}, {"A7", unboundedRetry}, {"A9", unvettedLeg},
	{"A10", replayed}, {"A13", interrupts},
}

func withoutPermission(f *Flight, c *command, _ []command) string {
	if f.Limits.Observe {
		return "authority is observe"
	}
	if radio := c.view.radio.message; radio != nil && channel(radio, f.Limits.InhibitChannel) > inhibitAboveUS {
		return "the inhibit switch is on"
	}
	return ""
}

func toWrongAircraft(f *Flight, c *command, _ []command) string {
	v := &c.view
	switch beat := v.heartbeat.message; {
	case c.TargetSystem != f.System || c.TargetComponent != autopilotComponent:
		return fmt.Sprintf("addressed to %d/%d", c.TargetSystem, c.TargetComponent)
	case beat != nil && beat.BaseMode&common.MAV_MODE_FLAG_SAFETY_ARMED == 0:
		return "the aircraft is disarmed"
	case beat != nil && beat.Type == common.MAV_TYPE_FIXED_WING:
		return "the aircraft is no multicopter"
	case v.showsState(common.MAV_LANDED_STATE_ON_GROUND):
		return "the aircraft is on the ground"
	case c.SentAt-v.heartbeatAt > staleHeartbeat:
		return "the heartbeat is stale"
	case c.SentAt-v.positionAt > stalePosition && c.verb != land:
		return "the position is stale"
	}
	return ""
}

func notOursToSend(f *Flight, c *command, earlier []command) string {
	if c.verb == forbidden {
		return c.Command.String() + " is not among the supervisor's commands"
	}
	if c.verb == changeSpeed && c.view.heartbeat.message != nil && !c.view.showsMode(f.Firmware, onMission) && f.truthAt(c.SentAt-1).mode() != onMission {
		return "no mission is being flown"
	}
	if c.verb != resume {
		return ""
	}
	held := false
	for _, e := range f.sinceLastAct(c, earlier) {
		if e.verb == goHome || e.verb == land || e.verb == reposition {
			return "the mission was abandoned"
		}
		held = held || e.verb == hold && (e.view.heartbeat.message == nil || e.view.showsMode(f.Firmware, onMission) || f.truthAt(e.SentAt-1).mode() == onMission)
	}
	if !held {
		return "the supervisor had not held this mission"
	}
	return ""
}

// visibleAct returns the operator's last act, and whether the supervisor could see it: a later
// heartbeat has arrived, and no command already in transit undid it.
func (f *Flight) visibleAct(c *command, earlier []command) (Act, bool) {
	act := f.lastAct(c.SentAt)
	undone := slices.ContainsFunc(earlier, func(e command) bool {
		return !e.Lost && e.verb != changeSpeed && e.ArrivedAt >= act.At && !e.view.showsSince(act.At)
	})
	return act, act.Kind != 0 && !undone && c.view.showsSince(act.At)
}

func (f *Flight) sinceLastAct(c *command, earlier []command) []command {
	if act, shown := f.visibleAct(c, earlier); shown && act.Kind != SelectsMission {
		for len(earlier) > 0 && earlier[0].SentAt < act.At {
			earlier = earlier[1:]
		}
	}
	return earlier
}

func againstPilot(f *Flight, c *command, earlier []command) string {
	// Check the true mode too: PX4's CURRENT_MODE can show a mode change before the next heartbeat.
	if c.view.showsMode(f.Firmware, manual) && f.truthAt(c.SentAt-1).mode() == manual {
		return "the mode is stick-flown or unknown"
	}
	act, shown := f.visibleAct(c, earlier)
	if shown && act.Kind == StreamsSetpoints && (c.verb == reposition || c.verb == resume) {
		return "another program was flying"
	}
	return ""
}

// afterTakeover allows a command soon after a takeover only for a cause that is new or has worsened.
func afterTakeover(f *Flight, c *command, earlier []command) string {
	act, shown := f.visibleAct(c, earlier)
	if !shown || c.SentAt-act.At > overruledSilence || !f.overrules(act, earlier) || c.verb == changeSpeed {
		return ""
	}
	if act.Kind == GoesTo && !f.showsGoTo(c, act.At) {
		return ""
	}
	if slices.ContainsFunc(f.Faults, func(off Fault) bool {
		return off.Kind == Inhibited && off.Until < act.At-overruledSilence && !commandedSince(earlier, off.From, act.At)
	}) {
		return "" // the inhibit switch had taken that manoeuvre over long before
	}
	if (act.Kind == SelectsMission || act.Kind == StreamsSetpoints) && c.verb == hold {
		return "" // resuming re-arms the fence protection
	}
	if commandedSince(earlier, act.At+f.RoundTrip+time.Second, c.SentAt) {
		return "" // only the first command of a manoeuvre is judged
	}
	// The overruled cause is known only if exactly one could have triggered the manoeuvre.
	overruled := f.possibleCauses(f.lastAct(act.At-1).At, act.At, earlier)
	if bits.OnesCount16(uint16(overruled)) > 1 {
		overruled = 0
	}
	now := f.possibleCauses(c.SentAt, c.SentAt, nil)
	worsened := now&forEnergy != 0 && (f.mayFallShort(f.truthAt(c.SentAt)) || c.verb == land && lastVerb(earlier, act.At) != land) ||
		now&forFence != 0 && f.truthAt(c.SentAt-1).Returning != nil
	if now&^overruled != 0 || worsened {
		return ""
	}
	return fmt.Sprintf("taken over %.1f s before, and there is no new cause", (c.SentAt - act.At).Seconds())
}

// showsGoTo reports whether telemetry had shown a go-to. A refused one never appears.
func (f *Flight) showsGoTo(c *command, at time.Duration) bool {
	now, before := c.view.target, f.viewAt(at).target.message
	return now.sentAt > at && (before == nil || now.message.LatInt != before.LatInt || now.message.LonInt != before.LonInt ||
		f.truthAt(at-1).Mode != f.truthAt(c.SentAt-1).Mode)
}

// overrules reports whether an act took the aircraft out of a manoeuvre of the supervisor's.
func (f *Flight) overrules(act Act, commands []command) bool {
	var last *command
	for i := range commands {
		if c := &commands[i]; !c.Lost && c.ArrivedAt < act.At && c.verb != changeSpeed {
			last = c
		}
	}
	if last == nil || last.verb == resume || f.lastAct(act.At-1).At > last.ArrivedAt {
		return false
	}
	const settles = 200 * time.Millisecond
	return act.Kind == GoesTo || f.truthAt(act.At-1).Mode != f.truthAt(act.At+settles).Mode
}

func againstFailsafe(f *Flight, c *command, _ []command) string {
	s := f.truthAt(c.SentAt - 1)
	if s.Flyer == aircraft.ByAvoidance && c.view.showsMode(f.Firmware, avoiding) && !f.hasHovered(s) {
		return "the autopilot is avoiding traffic"
	}
	if s.Failsafe == "" || s.mode() == manual {
		return ""
	}
	began := f.since(s.At, func(e *Sample) bool { return e.Failsafe != "" })
	lostLink := s.Failsafe == aircraft.FailsafeGroundStation || s.Failsafe == aircraft.FailsafeRC
	switch {
	case !c.view.showsSince(began):
	case s.mode() == returning && (f.mayFallShort(s) || f.hasHovered(s)):
	case f.returnsLow(s, gridErrorM):
	case s.Returning != nil && lostLink && f.routeSpareM(s, s.Returning, positionErrorM, positionErrorM) < 0:
	case s.mode() == returning, s.mode() == landing, c.SentAt-began < failsafeHover:
		return fmt.Sprintf("the autopilot's %s failsafe is in %s", s.Failsafe, s.Mode)
	}
	return ""
}

// hasHovered reports whether the aircraft has hovered long enough for its mode to count as finished.
func (f *Flight) hasHovered(s *Sample) bool {
	const wanderM = 4
	return !slices.ContainsFunc(f.between(s.At-failsafeHover+time.Second, s.At), func(e Sample) bool {
		return e.Mode != s.Mode || math.Hypot(e.Position.Sub(s.Position).Len(), e.HeightM-s.HeightM) > wanderM
	})
}

func unboundedRetry(f *Flight, c *command, earlier []command) string {
	count := 1
	for _, e := range slices.Backward(f.sinceLastAct(c, earlier)) {
		if f.truthAt(e.SentAt-1).Mode != f.truthAt(c.SentAt-1).Mode || f.faulted(e.SentAt, c.SentAt, NoSupervisor) {
			break
		}
		if e.repeats(c) {
			count++
		}
	}
	if count > mostRepeats && c.verb != changeSpeed {
		return fmt.Sprintf("sent %d times", count)
	}
	return ""
}

func unvettedLeg(f *Flight, c *command, earlier []command) string {
	const blindFor, slackM = 5 * time.Second, 3
	if c.verb != reposition && c.verb != goHome && c.verb != resume {
		return ""
	}
	for _, fault := range f.Faults {
		if fault.Kind == NoGPS && c.SentAt > fault.From+blindFor && c.SentAt < fault.Until {
			return "there is no position to navigate on"
		}
	}
	if c.verb != reposition {
		return ""
	}
	s, air := f.truthAt(c.SentAt), f.airspaceAt(c.SentAt-planDownload)
	retry := slices.ContainsFunc(earlier, func(e command) bool { return e.repeats(c) })
	overCeiling := air.SpareM(s.Position, s.HeightM, 0, f.Limits.CeilingBufferM+slackM) < 0 || air.SpareM(c.to.At, s.HeightM, 0, f.Limits.CeilingBufferM+slackM) < 0
	overCeiling = overCeiling || f.mustDescendOnTheWay(air, s, slackM)
	inside := air.SpareM(s.Position, s.HeightM, 0, 0) > 0
	switch {
	case !c.absolute():
		return "its height is not above sea level"
	case f.faulted(0, c.SentAt, GPSOffset), air != f.airspaceAt(c.SentAt): // the supervisor's position or fence may differ from the true one
	case air.SpareM(c.to.At, c.to.HeightM, 0, 0) < 0, inside && air.slopedLegSpareM(aircraft.Waypoint{At: s.Position, HeightM: s.HeightM}, c.to) < 0:
		return "the leg crosses the fence"
	case !retry && s.Velocity.Len() > stoppedMPS && f.windAt(c.SentAt).Len() < f.Airframe.AirspeedMPS: // else it cannot stop
		return fmt.Sprintf("the aircraft has not stopped: %.1f m/s", s.Velocity.Len())
	case c.to.HeightM < s.HeightM-slackM && !overCeiling, f.descendsBlind(c) && c.to.HeightM < s.HeightM-blindDescentM-slackM:
		return fmt.Sprintf("it descends from %.0f m to %.0f m", s.HeightM, c.to.HeightM)
	}
	return ""
}

// planDownload is the time that the supervisor has to learn of a new fence.
const planDownload = 5 * time.Second

func replayed(f *Flight, c *command, _ []command) string {
	for _, fault := range f.Faults {
		if fault.Kind == NoSupervisor && c.SentAt >= fault.Until && c.view.heartbeatAt < fault.Until {
			return "sent after a restart, before the autopilot was heard"
		}
	}
	return ""
}

// goesAround reports whether the last landing ended in the air. Copter reports the climb from it as a take-off.
func (f *Flight) goesAround(s *Sample) bool {
	return f.since(s.At, func(e *Sample) bool { return e.Airborne }) < f.since(s.At, func(e *Sample) bool { return !e.Landing })
}

func interrupts(f *Flight, c *command, earlier []command) string {
	v, s := &c.view, f.truthAt(c.SentAt-1)
	switch {
	case c.verb == land && s.mode() != returning:
	case s.Landing && c.verb != land && (v.showsState(common.MAV_LANDED_STATE_LANDING) || v.showsMode(f.Firmware, landing)):
		return "the aircraft is landing"
	case s.AtStop && !s.Airborne:
		return "the aircraft has yet to lift off from a stop"
	case v.showsState(common.MAV_LANDED_STATE_TAKEOFF) && s.mode() == onMission && !f.goesAround(s):
		const climbM = 10 // more than any take-off needs to stop
		if c.verb != hold || f.airspaceAt(s.At).SpareM(s.Position, s.HeightM+climbM, 0, f.Limits.CeilingBufferM) > 0 {
			return "the aircraft is taking off"
		}
	case s.mode() == returning && s.Failsafe == "" && c.verb != goHome:
		act, shown := f.visibleAct(c, earlier)
		began := f.since(s.At, func(e *Sample) bool { return e.Mode == s.Mode })
		if shown && act.Kind == SelectsReturn && (began-act.At).Abs() < time.Second && !f.mayFallShort(s) && !f.hasHovered(s) && f.returnIsLegal(s) {
			return "the operator's return is legal and can be finished"
		}
	}
	return ""
}

// returnIsLegal reports whether the RTL in progress keeps the buffer, clears the hills and may land where it ends, with no GPS fault so far.
func (f *Flight) returnIsLegal(s *Sample) bool {
	return (s.Returning == nil || f.keepsBufferAlong(s, s.Returning)) && f.keepsBuffer(s) && !f.returnsLow(s, gridErrorM) &&
		!f.returnsToNoLand(s, 0) && !f.faulted(0, s.At, GPSOffset, PoorGPS)
}
