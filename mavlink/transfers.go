package mavlink

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

const (
	// A transfer that has been silent for this long is over, and no other is about to follow it.
	transferGap = 2 * time.Second
	// PX4 announces that it ignored a request because a transfer is under way.
	px4EventRequestIgnored = 32060428
	// PX4 announces that it has ended a download, because a request was out of order.
	px4EventItemUnexpected = 23752078
)

// A ground station uploads the mission, the fence and the rally points in turn, so a new id for
// one list suggests that the next is on its way. These are the waits, by MAV_MISSION_TYPE.
var uploadTails = [...]time.Duration{5 * time.Second, time.Second, 0}

// otherTransfers keeps our downloads from colliding with other programs' transfers. PX4 serves one at a time
// per port: it refuses an upload while we download, and up to 1.17 our request can abort an upload and block
// all later ones. A router hides the transfer itself, so indirect signs count too.
type otherTransfers struct {
	clearAt time.Duration
	ids     Reading[[3]uint32]
}

// hear takes a message of the autopilot's, and reports whether it shows another's transfer.
func (o *otherTransfers) hear(v *Vehicle, now time.Duration, m message.Message) (underWay bool) {
	isOthers := func(system, component uint8) bool { return system != v.System || component != v.OwnComponent() }
	pause := transferGap
	switch m := m.(type) {
	case *common.MessageMissionRequestInt, *common.MessageMissionRequest:
		underWay = true // we never upload
	case *common.MessageMissionCount:
		underWay = m.TargetSystem != 0 && isOthers(m.TargetSystem, m.TargetComponent)
	case *common.MessageMissionItemInt:
		underWay = m.TargetSystem != 0 && isOthers(m.TargetSystem, m.TargetComponent)
	case *common.MessageMissionAck:
		underWay = m.Type == common.MAV_MISSION_ACCEPTED
	case *common.MessageEvent:
		underWay, pause = m.Id == px4EventRequestIgnored, failedReadPause
	case *common.MessageMissionCurrent:
		ids := listIDs(m)
		for kind, id := range ids {
			if o.ids.Known && id != o.ids.Value[kind] {
				o.clearAt = now + uploadTails[kind]
			}
		}
		o.ids.set(now, ids)
	}
	if underWay {
		o.clearAt = now + pause
	}
	return underWay
}

// listIDs returns PX4's checksums of its lists, by MAV_MISSION_TYPE. That of an empty list is 0.
func listIDs(m *common.MessageMissionCurrent) [3]uint32 {
	return [...]uint32{m.MissionId, m.FenceId, m.RallyPointsId}
}
