package mavlink

import (
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Verb is a kind of flight command. There are no others: nothing here can arm,
// disarm, set home or write to the autopilot.
type Verb uint8

// The verbs. The zero Verb is no command.
const (
	Hold Verb = iota + 1
	Resume
	SlowDown
	SpeedUp
	Return
	Reposition
	Land
)

func (v Verb) String() string {
	return [...]string{"none", "hold", "resume", "slow down", "speed up", "return", "reposition", "land"}[v]
}

// Command is one flight command.
type Command struct {
	Verb     Verb
	SpeedMPS float64 // for SlowDown and SpeedUp
	Target   Place   // for Reposition
}

// firmware is all that differs between the two autopilots.
type firmware interface {
	name() string
	streams() []stream
	params() []string
	paramValue(*common.MessageParamValue) float64
	interpret(paramValues) Params
	decode(t *Telemetry, now time.Duration, m message.Message)

	hold(v *Vehicle) message.Message
	setMode(v *Vehicle, mode Mode) message.Message
	reposition(v *Vehicle, target Place) message.Message
	repositionMode() Mode
	holding(v *Vehicle, sentAt time.Duration) bool
}

// Send queues a command without checking authority. For a retry, secondForm sends RTL or Land as DO_SET_MODE
// instead of the NAV command.
func (v *Vehicle) Send(c Command, secondForm bool) {
	var m message.Message
	switch {
	case c.Verb == Hold:
		m, v.heldFrom = v.firmware.hold(v), v.Motion.Value
	case c.Verb == Reposition:
		m = v.firmware.reposition(v, c.Target)
	case c.Verb == SlowDown, c.Verb == SpeedUp:
		// Neither firmware honours "back to default", so the speed is always explicit.
		m = v.commandLong(common.MAV_CMD_DO_CHANGE_SPEED, float32(common.SPEED_TYPE_GROUNDSPEED), float32(c.SpeedMPS), -1)
	case c.Verb == Resume, secondForm:
		m = v.firmware.setMode(v, v.ModeAfter(c.Verb))
	case c.Verb == Return:
		m = v.commandLong(common.MAV_CMD_NAV_RETURN_TO_LAUNCH)
	case c.Verb == Land:
		m = v.commandLong(common.MAV_CMD_NAV_LAND)
	default:
		return
	}
	v.commands, v.lastVerb = v.encoder.Append(v.commands, m), c.Verb
}

// ModeAfter returns the mode that a verb leaves the aircraft in.
func (v *Vehicle) ModeAfter(verb Verb) Mode {
	switch verb {
	case Hold:
		return ModeHold
	case Return:
		return ModeReturn
	case Reposition:
		return v.firmware.repositionMode()
	case Land:
		return ModeLand
	default:
		return ModeMission
	}
}

// Shows reports whether telemetry confirms a command first sent at sentAt. COMMAND_ACK is not used: both
// firmwares accept commands that they then drop, and PX4 rejects some that it flies.
func (v *Vehicle) Shows(c Command, sentAt time.Duration) bool {
	if v.Status.Value.Mode != v.ModeAfter(c.Verb) {
		return false
	}
	switch speedMPS := v.Motion.Value.Velocity.Len(); c.Verb {
	case Hold:
		return v.firmware.holding(v, sentAt)
	case Reposition:
		return v.Target.Since(sentAt) && SameTarget(v.Target.Value, c.Target)
	case SlowDown:
		return speedMPS < c.SpeedMPS+0.5
	case SpeedUp:
		// On its way up to a greater cruise speed, the aircraft passes through this one.
		const overMPS, steadyMPS2 = 1, 0.3
		hasSettled := speedMPS < c.SpeedMPS+overMPS && v.Motion.Value.Acceleration.Len() < steadyMPS2
		return speedMPS > 0.7*c.SpeedMPS && (c.SpeedMPS >= v.Params.CruiseMPS || hasSettled)
	default:
		return true
	}
}

// An autopilot's internal rounding moves a target by less than this.
const sameTargetM = 1.5

// SameTarget reports whether two targets are equal, allowing for rounding.
func SameTarget(a, b Place) bool {
	return geo.DistanceM(a.Point, b.Point) < sameTargetM && math.Abs(float64(a.Height-b.Height)) < sameTargetM
}

// GoesToInGuided reports whether a go-to is flown in the same mode as a program's setpoints, as on Copter.
func (v *Vehicle) GoesToInGuided() bool { return v.firmware.repositionMode() == ModeGuided }

// HoldsByTarget reports whether a hold is a go-to to the stopping point, as on PX4. A second hold then
// restarts the braking, and any new target means that someone has sent a command.
func (v *Vehicle) HoldsByTarget() bool { return v.firmware.repositionMode() == ModeHold }

// IsStopping reports whether the position target confirms a hold, which can happen before the mode changes.
func (v *Vehicle) IsStopping(sentAt time.Duration) bool {
	return v.HoldsByTarget() && v.firmware.holding(v, sentAt)
}

func (v *Vehicle) commandLong(command common.MAV_CMD, params ...float32) message.Message {
	var p [3]float32
	copy(p[:], params)
	return &common.MessageCommandLong{
		TargetSystem: v.System, TargetComponent: v.component, Command: command,
		Param1: p[0], Param2: p[1], Param3: p[2],
	}
}

// repositionCommand always gives the height above sea level: PX4 reads it so
// whatever the frame says.
func (v *Vehicle) repositionCommand(target Place, changeMode bool) *common.MessageCommandInt {
	m := &common.MessageCommandInt{
		TargetSystem: v.System, TargetComponent: v.component,
		Frame: common.MAV_FRAME_GLOBAL, Command: common.MAV_CMD_DO_REPOSITION,
		Param1: -1, Param4: float32(unknown),
		X: int32(math.Round(target.Point.Lat() * 1e7)), Y: int32(math.Round(target.Point.Lon() * 1e7)), Z: float32(target.Height),
	}
	if changeMode {
		m.Param2 = float32(common.MAV_DO_REPOSITION_FLAGS_CHANGE_MODE)
	}
	return m
}

// TargetChangedSince reports whether the autopilot has taken a new target since the given time.
func (t *Telemetry) TargetChangedSince(start time.Duration) bool { return t.targetChangedAt > start }
