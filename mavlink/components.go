package mavlink

import (
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// Component is our default component id: the vehicle's onboard computer.
const Component = uint8(common.MAV_COMP_ID_ONBOARD_COMPUTER)

// heartbeatMark, "FW", is the custom mode in our heartbeat. It distinguishes an echo of our own heartbeat from
// another program's.
const heartbeatMark = 'F'<<8 | 'W'

// The commands that we ever send. An answer to any other was meant for another program.
var ownCommands = []common.MAV_CMD{
	common.MAV_CMD_REQUEST_MESSAGE, common.MAV_CMD_SET_MESSAGE_INTERVAL, common.MAV_CMD_DO_SET_MODE, common.MAV_CMD_DO_REPOSITION,
	common.MAV_CMD_DO_CHANGE_SPEED, common.MAV_CMD_NAV_RETURN_TO_LAUNCH, common.MAV_CMD_NAV_LAND,
}

// components tracks the other programs of the aircraft's system. The autopilot cannot tell two
// with one id apart, so each would get the other's acknowledgements and mission items.
type components struct {
	configured bool // the operator set our id, so we never change it
	taken      [256]bool
}

// OwnComponent returns our current component id.
func (v *Vehicle) OwnComponent() uint8 { return v.encoder.Component }

// InheritComponent reuses the id that an earlier Vehicle moved to after a conflict.
func (v *Vehicle) InheritComponent(id uint8) {
	if !v.components.configured {
		v.encoder.Component = id
	}
}

// hearHeartbeat takes the heartbeat of anything but an autopilot.
func (v *Vehicle) hearHeartbeat(now time.Duration, frame wire.Frame, beat *common.MessageHeartbeat) {
	if beat.Type == common.MAV_TYPE_GCS {
		v.handleGCSHeartbeat(now, frame)
	}
	if frame.System == v.System && beat.CustomMode != heartbeatMark {
		v.components.note(v, now, frame.Component)
	}
}

// hearAnswer detects another program with our id from the ACKs addressed to it. Behind a router replies are the
// only sign, because a router never forwards us frames sent under our own id.
func (c *components) hearAnswer(v *Vehicle, now time.Duration, ack *common.MessageCommandAck) {
	if !slices.Contains(ownCommands, ack.Command) {
		c.hearUnasked(v, now, ack.TargetSystem, ack.TargetComponent)
	}
}

// hearUnasked takes the address of a reply to something that we never send, such as an upload.
func (c *components) hearUnasked(v *Vehicle, now time.Duration, system, component uint8) {
	if system == v.System && component == v.OwnComponent() {
		c.note(v, now, component)
	}
}

// note records that another program uses an id. In a replay, a conflict with ours is ignored: it is the
// companion that was recorded.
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
