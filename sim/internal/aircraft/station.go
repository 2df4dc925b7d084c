package aircraft

import (
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const (
	stationSystem    = 255
	stationComponent = 190
)

// Text is a STATUSTEXT as the ground station received it.
type Text struct {
	Component uint8
	Severity  common.MAV_SEVERITY
	Text      string
}

type station struct {
	encoder  wire.Encoder
	alive    bool
	nextBeat time.Duration
	heard    bool
	heardAt  time.Duration
	texts    []Text
}

func (s *station) hear(now time.Duration) { s.heard, s.heardAt = true, now }

// silentFor is false until a ground station has been heard.
func (s *station) silentFor(seconds float64, now time.Duration) bool {
	return s.heard && (now-s.heardAt).Seconds() > seconds
}

func (s *station) show(component uint8, severity common.MAV_SEVERITY, text string) {
	if s.alive {
		s.texts = append(s.texts, Text{component, severity, text})
	}
}

func (a *Aircraft) hearStation() {
	if s := &a.station; s.alive && a.now >= s.nextBeat {
		s.nextBeat = a.now + time.Second
		s.hear(a.now)
		a.link.out = s.encoder.Append(a.link.out, &common.MessageHeartbeat{
			Type: common.MAV_TYPE_GCS, Autopilot: common.MAV_AUTOPILOT_INVALID,
			SystemStatus: common.MAV_STATE_ACTIVE, MavlinkVersion: 3,
		})
	}
}

// SetGroundStation connects or disconnects the GCS: its heartbeats and its STATUSTEXT reception. It
// starts connected. Methods that command the aircraft work either way, as RC would.
func (a *Aircraft) SetGroundStation(alive bool) { a.station.alive = alive }

// GroundStationTexts returns the texts that arrived since the last call.
func (a *Aircraft) GroundStationTexts() []Text {
	texts := a.station.texts
	a.station.texts = nil
	return texts
}

// order is an operator's command. The companion sees neither it nor its ACK.
func (a *Aircraft) order(c common.MessageCommandInt) {
	a.handOver(func() { a.firmware.obey(command{MessageCommandInt: c}) })
}

// handOver centres the sticks and stops any setpoint stream, then runs the operator's command.
func (a *Aircraft) handOver(order func()) {
	mode := a.firmware.modeName()
	a.program.streaming = false
	a.pilot.centreSticks()
	order()
	a.announceMode(mode)
}

// SelectMode selects a mode by the firmware's name for it, and reports whether there is one.
func (a *Aircraft) SelectMode(name string) (exists bool) {
	a.handOver(func() { exists = a.firmware.selectMode(name) })
	return exists
}

// Pause is the GCS's Pause button.
func (a *Aircraft) Pause() { a.handOver(a.firmware.pauseFlight) }

// announceMode sends the extra heartbeat, if the mode is no longer the old one.
func (a *Aircraft) announceMode(old string) {
	if a.traits.announcesModes && old != a.firmware.modeName() {
		a.send(a.firmware.report(heartbeatID))
	}
}

func (a *Aircraft) readyToArm() bool {
	return a.uptime() >= a.traits.bootPosition && a.estimator.valid() && !a.pack.flat
}

// StartMission arms and takes off. It does nothing without a mission or a position,
// or if the firmware finds that its fence forbids the flight.
func (a *Aircraft) StartMission() {
	if !a.armed {
		if len(a.mission) == 0 || !a.readyToArm() || a.body.airborne() || !a.firmware.fenceAllowsLaunch() {
			return
		}
		a.arm()
	}
	a.SelectMission()
}

// SelectMission carries on from the current mission item.
func (a *Aircraft) SelectMission() {
	a.order(common.MessageCommandInt{Command: common.MAV_CMD_MISSION_START})
}

// SelectReturn starts the autopilot's return.
func (a *Aircraft) SelectReturn() {
	a.order(common.MessageCommandInt{Command: common.MAV_CMD_NAV_RETURN_TO_LAUNCH})
}

// SelectLand lands where the aircraft stops.
func (a *Aircraft) SelectLand() { a.order(common.MessageCommandInt{Command: common.MAV_CMD_NAV_LAND}) }

// GoTo is a click on the ground station's map.
func (a *Aircraft) GoTo(w Waypoint) {
	lat, lon := a.degE7(w.At)
	a.order(common.MessageCommandInt{
		Command: common.MAV_CMD_DO_REPOSITION, Frame: common.MAV_FRAME_GLOBAL,
		Param1: -1, Param2: 1, Param4: float32(math.NaN()), X: lat, Y: lon, Z: float32(a.amsl(w.HeightM)),
	})
}

// MoveHome moves the autopilot's home. A return under way keeps its destination.
func (a *Aircraft) MoveHome(to geo.Vec) {
	a.home = to
	a.send(a.firmware.report(homePositionID))
}

// SetParam changes a parameter, and the companion is told.
func (a *Aircraft) SetParam(name string, value float64) {
	name, value = a.spec.translateParam(name, value)
	a.params.set(name, value)
	a.nav.tuning = a.firmware.tuning()
	a.sendParam(name)
}
