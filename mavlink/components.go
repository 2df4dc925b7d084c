package mavlink

import (
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// Component is the id under which we speak unless it is taken: the vehicle's onboard computer.
const Component = uint8(common.MAV_COMP_ID_ONBOARD_COMPUTER)

// ownMark is the custom mode in our heartbeat, "FW". It tells a link's echo of that heartbeat
// from another program's.
const ownMark = 'F'<<8 | 'W'

// The commands that we ever send. An answer to any other was meant for another program.
var ownCommands = []common.MAV_CMD{
	common.MAV_CMD_REQUEST_MESSAGE, common.MAV_CMD_SET_MESSAGE_INTERVAL, common.MAV_CMD_DO_SET_MODE, common.MAV_CMD_DO_REPOSITION,
	common.MAV_CMD_DO_CHANGE_SPEED, common.MAV_CMD_NAV_RETURN_TO_LAUNCH, common.MAV_CMD_NAV_LAND,
}

// components tracks the other programs of the aircraft's system. The autopilot cannot tell two
// with one id apart, so each would get the other's acknowledgements and mission items.
type components struct {
	configured bool // our id is the operator's choice, and stays
	taken      [256]bool
}

// OwnComponent returns the id under which we speak now.
func (v *Vehicle) OwnComponent() uint8 { return v.encoder.Component }

// InheritComponent starts from the id to which an earlier Vehicle had to move.
func (v *Vehicle) InheritComponent(id uint8) {
	if !v.components.configured {
		v.encoder.Component = id
	}
}

// hearHeartbeat takes the heartbeat of anything but an autopilot.
func (v *Vehicle) hearHeartbeat(now time.Duration, frame wire.Frame, beat *common.MessageHeartbeat) {
	if beat.Type == common.MAV_TYPE_GCS {
		v.stations.hear(v, now, frame)
	}
	if frame.System == v.System && beat.CustomMode != ownMark {
		v.components.note(v, now, frame.Component)
	}
}

// hearAnswer finds a program with our id behind a router, which never passes us frames under that id.
func (c *components) hearAnswer(v *Vehicle, now time.Duration, ack *common.MessageCommandAck) {
	if ack.TargetSystem == v.System && ack.TargetComponent == v.OwnComponent() && !slices.Contains(ownCommands, ack.Command) {
		c.note(v, now, ack.TargetComponent)
	}
}

// note takes an id that another program has. In a recording, ours is the recorded companion's.
func (c *components) note(v *Vehicle, now time.Duration, id uint8) {
	c.taken[id] = true
	if id != v.OwnComponent() || v.recorded || v.ComponentShared {
		return
	}
	free, found := c.free()
	if c.configured || !found {
		v.ComponentShared = true
		v.notice("another program is also component %d; change component_id", id)
		return
	}
	v.notice("another program is component %d; moving to %d", id, free)
	v.encoder.Component, v.nextHeartbeat = free, now
	v.downloads.abandon()
}

// free prefers the other onboard computers' ids, and then takes one of those for private use.
func (c *components) free() (id uint8, found bool) {
	for _, span := range [...][2]common.MAV_COMPONENT{
		{common.MAV_COMP_ID_ONBOARD_COMPUTER2, common.MAV_COMP_ID_ONBOARD_COMPUTER4},
		{common.MAV_COMP_ID_USER1, common.MAV_COMP_ID_USER43},
	} {
		if i := slices.Index(c.taken[span[0]:span[1]+1], false); i >= 0 {
			return uint8(span[0]) + uint8(i), true
		}
	}
	return 0, false
}

func isOnboardComputer(component uint8) bool {
	return component >= Component && component <= uint8(common.MAV_COMP_ID_ONBOARD_COMPUTER4)
}
