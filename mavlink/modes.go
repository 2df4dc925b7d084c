package mavlink

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

// Mode is a flight mode, reduced to who flies in it.
type Mode uint8

// The modes. Hold is also PX4's mode while it flies to a point.
const (
	ModeManual Mode = iota // flown by sticks, or not known to us
	ModeTakeoff
	ModeMission
	ModeHold
	ModeGuided // follows a program: Guided, Offboard or an external mode
	ModeReturn
	ModeLand
	ModeAutomatic // flies a pattern by itself: Orbit, Circle, Follow, ZigZag
	ModeAvoid     // gets out of the way of other traffic

	// LastMode is the highest Mode, for tables that have a place for each.
	LastMode = ModeAvoid
)

func (m Mode) String() string {
	return [...]string{"manual", "take-off", "mission", "hold", "guided", "return", "land", "automatic", "avoidance"}[m]
}

// ReturnMode tells Copter's three returning modes apart. PX4 has only the first.
type ReturnMode uint8

// The returning modes.
const (
	RTL      ReturnMode = iota
	SmartRTL            // back along the track
	AutoRTL             // along the mission's landing sequence
)

// Status is who is flying the aircraft, and how.
type Status struct {
	Armed    bool
	Mode     Mode
	Return   ReturnMode // RTL, unless Mode is ModeReturn
	Failsafe bool       // one of the autopilot's failsafes, or its traffic avoidance, chose this mode
	Alarm    bool       // a failsafe is raised, whether or not it acts
}

// SameMode reports whether the autopilot is in the same mode in both.
func (s Status) SameMode(other Status) bool { return s.Mode == other.Mode && s.Return == other.Return }

// flightMode is one of a firmware's own modes. The zero value, for one that we do not know,
// leaves the aircraft to the pilot.
type flightMode struct {
	Mode
	returns ReturnMode
	// steerable says that the sticks steer it without a change of mode.
	steerable bool
	// blind means the mode keeps flying without a position estimate, which all our commands need.
	blind bool
}

// The Copter modes that we select. Loiter is not among them: with the throttle stick low it descends.
const (
	copterAuto  = 3
	copterRTL   = 6
	copterLand  = 9
	copterBrake = 17
)

var copterModes = map[uint32]flightMode{
	0:           {Mode: ModeManual}, // Stabilize
	1:           {Mode: ModeManual}, // Acro
	2:           {Mode: ModeManual}, // AltHold
	copterAuto:  {Mode: ModeMission},
	4:           {Mode: ModeGuided}, // Guided
	5:           {Mode: ModeManual}, // Loiter
	copterRTL:   {Mode: ModeReturn},
	7:           {Mode: ModeAutomatic, steerable: true}, // Circle
	copterLand:  {Mode: ModeLand},
	11:          {Mode: ModeManual}, // Drift
	13:          {Mode: ModeManual}, // Sport
	14:          {Mode: ModeManual}, // Flip
	15:          {Mode: ModeManual}, // AutoTune, in which the pilot keeps it in place
	16:          {Mode: ModeManual}, // PosHold
	copterBrake: {Mode: ModeHold},
	18:          {Mode: ModeManual},              // Throw
	19:          {Mode: ModeAvoid},               // Avoid_ADSB
	20:          {Mode: ModeGuided, blind: true}, // Guided_NoGPS
	21:          {Mode: ModeReturn, returns: SmartRTL},
	22:          {Mode: ModeManual},                     // FlowHold
	23:          {Mode: ModeAutomatic},                  // Follow
	24:          {Mode: ModeAutomatic, steerable: true}, // ZigZag
	25:          {Mode: ModeManual},                     // SystemID
	26:          {Mode: ModeManual},                     // Autorotate
	27:          {Mode: ModeReturn, returns: AutoRTL},
	28:          {Mode: ModeManual}, // Turtle
}

// px4Mode is the two upper bytes of PX4's custom mode.
type px4Mode struct{ main, sub uint8 }

func px4ModeOf(custom uint32) px4Mode { return px4Mode{uint8(custom >> 16), uint8(custom >> 24)} }

var (
	px4Mission  = px4Mode{4, 4}
	px4Return   = px4Mode{4, 5}
	px4Land     = px4Mode{4, 6}
	px4Offboard = px4Mode{6, 0}

	// A program on the companion registers an external mode, and may read the sticks in it.
	px4External = flightMode{Mode: ModeGuided, steerable: true}
)

var px4Modes = map[px4Mode]flightMode{
	{1, 0}:      {Mode: ModeManual},                     // Manual
	{2, 0}:      {Mode: ModeManual},                     // Altitude
	{3, 0}:      {Mode: ModeManual},                     // Position
	{3, 1}:      {Mode: ModeAutomatic, steerable: true}, // Orbit
	{3, 2}:      {Mode: ModeManual},                     // Position Slow
	{4, 1}:      {Mode: ModeManual},                     // Ready, on the ground
	{4, 2}:      {Mode: ModeTakeoff},
	{4, 3}:      {Mode: ModeHold},
	px4Mission:  {Mode: ModeMission},
	px4Return:   {Mode: ModeReturn},
	px4Land:     {Mode: ModeLand},                       // and Descend
	{4, 8}:      {Mode: ModeAutomatic, steerable: true}, // Follow
	{4, 9}:      {Mode: ModeLand},                       // Precision Land
	{4, 10}:     {Mode: ModeTakeoff},                    // VTOL Takeoff
	{4, 11}:     px4External,
	{4, 12}:     px4External,
	{4, 13}:     px4External,
	{4, 14}:     px4External,
	{4, 15}:     px4External,
	{4, 16}:     px4External,
	{4, 17}:     px4External,
	{4, 18}:     px4External,
	{5, 0}:      {Mode: ModeManual}, // Acro
	px4Offboard: {Mode: ModeGuided},
	{7, 0}:      {Mode: ModeManual}, // Stabilized
	{10, 0}:     {Mode: ModeManual}, // Termination
	{11, 0}:     {Mode: ModeManual}, // Altitude Cruise
}

// enter records the firmware's mode in the status. It counts as manual while the pilot steers with the sticks,
// or while it flies without a position estimate.
func (t *Telemetry) enter(mode flightMode) {
	status := &t.Status.Value
	status.Mode, status.Return = mode.Mode, mode.returns
	if !mode.steerable {
		t.sticks.settle()
	}
	if t.sticks.areSteering(t.LastHeard.At) || mode.blind && !t.Estimator.Value.Valid {
		status.Mode = ModeManual
	}
}

// decodeControl reads the signs of who is flying that both firmwares give.
func (v *Vehicle) decodeControl(now time.Duration, m message.Message) {
	v.sticks.decode(now, m)
	v.failsafeSigns.decode(now, m)
	// ACKs addressed to a GCS reach us only if it shares our port.
	if ack, is := m.(*common.MessageCommandAck); is && isHeeded(ack) && ack.TargetSystem != 0 && ack.TargetSystem != v.System {
		switch ack.Command {
		case common.MAV_CMD_DO_REPOSITION, common.MAV_CMD_DO_PAUSE_CONTINUE, common.MAV_CMD_DO_SET_MODE, common.MAV_CMD_NAV_LOITER_UNLIM:
			v.Commanded.set(now, struct{}{})
		}
	}
}

// isHeeded is true of an accepted command, and of a pause that failed: Copter cannot pause in Brake, where it has already stopped.
func isHeeded(ack *common.MessageCommandAck) bool {
	return ack.Result == common.MAV_RESULT_ACCEPTED || ack.Result == common.MAV_RESULT_FAILED && ack.Command == common.MAV_CMD_DO_PAUSE_CONTINUE
}
