package flightlog

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

// px4Status is who is flying, as commander reports it.
type px4Status struct {
	status      status
	statusKnown bool
	intended    uint32 // the mode that the user chose; 0 before 1.14
	modes       state[[2]uint32]
	landed      common.MAV_LANDED_STATE

	stationTimeout time.Duration
	linksReport    bool   // telemetry_status says which links hear a ground station
	stationLinks   uint64 // a bit for each that does
}

func newPX4Status() px4Status { return px4Status{stationTimeout: 10 * time.Second} }

const px4Auto = 4 // the main mode of those that the navigator flies

// The main mode and submode of each nav_state.
var px4Modes = map[uint32][2]uint32{
	0: {1, 0}, 1: {2, 0}, 2: {3, 0}, 3: {px4Auto, 4}, 4: {px4Auto, 3}, 5: {px4Auto, 5}, 6: {3, 2}, 8: {11, 0},
	10: {5, 0}, 12: {px4Auto, 6}, 13: {10, 0}, 14: {6, 0}, 15: {7, 0}, 16: {8, 0},
	17: {px4Auto, 2}, 18: {px4Auto, 6}, 19: {px4Auto, 8}, 20: {px4Auto, 9}, 21: {3, 1}, 22: {px4Auto, 10},
	23: {px4Auto, 11}, 24: {px4Auto, 12}, 25: {px4Auto, 13}, 26: {px4Auto, 14},
	27: {px4Auto, 15}, 28: {px4Auto, 16}, 29: {px4Auto, 17}, 30: {px4Auto, 18},
}

// Before 1.14 these were a failsafe's returns and landings. The numbers have since been reused.
var px4RetiredModes = map[uint32][2]uint32{6: {px4Auto, 5}, 7: {px4Auto, 5}, 8: {px4Auto, 6}, 9: {px4Auto, 6}}

func px4CustomMode(navState float64, old bool) uint32 {
	if !isKnown(navState) {
		return 0
	}
	mode, retired := px4RetiredModes[whole(navState)]
	if !old || !retired {
		mode = px4Modes[whole(navState)]
	}
	return mode[0]<<16 | mode[1]<<24
}

func (p *px4) readStatus(s sample) {
	const armedState = 2
	intention, armed := s.Number("nav_state_user_intention"), s.Number("arming_state") == armedState
	p.statusKnown, p.intended = true, px4CustomMode(intention, false)
	p.status = status{
		airframe: common.MAV_TYPE(whole(s.Number("system_type"))),
		mode:     px4CustomMode(s.Number("nav_state"), !isKnown(intention)),
		armed:    armed, failsafe: armed && s.Flag("failsafe"),
	}
	if lost := s.Number("gcs_connection_lost", "data_link_lost"); isKnown(lost) && !p.linksReport {
		p.followStation(lost == 0, p.stationTimeout)
	}
}

func (p *px4) repeatStatus() {
	p.repeatHeartbeat(common.MAV_AUTOPILOT_PX4, p.status)
	if p.intended != 0 && p.modes.isDue(p.downlink, [2]uint32{p.status.mode, p.intended}, slowPeriod) {
		p.send(&common.MessageCurrentMode{CustomMode: p.status.mode, IntendedCustomMode: p.intended})
	}
}

func (p *px4) readTelemetry(s sample) {
	// A link's flag falls 2.5 s after the last heartbeat, and is logged once a second.
	const flagDelay = 3 * time.Second
	heard := s.Number("heartbeat_type_gcs")
	if !isKnown(heard) {
		return
	}
	if !p.linksReport { // the row of the link that commander knew of may be yet to come
		p.linksReport = true
		p.station.retract(p.downlink) // vehicle_status also says "not lost" of a station that was never there
	}
	if p.stationLinks &^= 1 << s.instance; heard != 0 {
		p.stationLinks |= 1 << s.instance
	}
	p.followStation(p.stationLinks != 0, flagDelay)
}

func (p *px4) followStation(connected bool, timeout time.Duration) {
	if p.station.connected && !connected {
		p.station.lose(p.downlink, timeout)
	}
	p.station.connected = connected
}

func (p *px4) readLandDetector(s sample) {
	switch landed := s.Number("landed"); {
	case landed > 0:
		p.landed = common.MAV_LANDED_STATE_ON_GROUND
	case landed == 0:
		p.landed = common.MAV_LANDED_STATE_IN_AIR
	}
}

func (p *px4) isNavigating() bool { return uint8(p.status.mode>>16) == px4Auto }

func (p *px4) landedState() common.MAV_LANDED_STATE {
	const takeOff, land = 3, 4 // types of setpoint
	if p.landed == common.MAV_LANDED_STATE_IN_AIR && p.isNavigating() {
		switch p.targetType {
		case takeOff:
			return common.MAV_LANDED_STATE_TAKEOFF
		case land:
			return common.MAV_LANDED_STATE_LANDING
		}
	}
	return p.landed
}

func (p *px4) readEvent(s sample) {
	if s.isStale() { // the log begins with events from before it
		return
	}
	m := &common.MessageEvent{Id: whole(s.Number("id")), Sequence: uint16(whole(s.Number("event_sequence"))), LogLevels: uint8(whole(s.Number("log_levels")))}
	copy(m.Arguments[:], s.Bytes("arguments"))
	p.send(m)
}
