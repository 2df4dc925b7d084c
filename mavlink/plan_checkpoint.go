package mavlink

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

// A checkpoint is written every few seconds, so it holds only the lists that fit in this many items.
const maxStoredItems = 180

// PlanCheckpoint is the autopilot's lists, by MAV_MISSION_TYPE. Reading them takes seconds, in which a restarted
// supervisor would know neither the fence nor where the mission turns. PX4's checksums show at once whether one still holds.
type PlanCheckpoint [3]*storedList

type storedList struct {
	ID    uint32 `json:"id"`
	Items []byte `json:"items,omitempty"` // of storedItem, little-endian
}

// storedItem has the precision of MISSION_ITEM_INT.
type storedItem struct {
	Command  uint16
	Frame    uint8
	Params   [4]float32
	Lat, Lon int32
	HeightM  float32
}

// PlanCheckpoint returns the lists that have been read.
func (v *Vehicle) PlanCheckpoint() (saved PlanCheckpoint) {
	room := maxStoredItems
	for _, kind := range listOrder {
		if l := &v.downloads.lists[kind]; l.known && len(l.items) <= room {
			saved[kind], room = &storedList{l.id, pack(l.items)}, room-len(l.items)
		}
	}
	return saved
}

// Shed drops lists, the mission first and the fence last, until it is smaller by at least this much.
func (c *PlanCheckpoint) Shed(excessBytes int) {
	for _, kind := range slices.Backward(listOrder) {
		if list := c[kind]; list != nil && excessBytes > 0 {
			c[kind], excessBytes = nil, excessBytes-len(list.Items)
		}
	}
}

// ExpectPlan offers the lists from before a restart. Each is used if the autopilot reports its checksum.
func (v *Vehicle) ExpectPlan(saved PlanCheckpoint) { v.downloads.expected = saved }

// recall takes up the expected lists that are unchanged. A read that has begun is left to end, since
// PX4 would complain of an abandoned one.
func (d *downloads) recall(v *Vehicle, ids [3]uint32) {
	if ids == [3]uint32{} { // this firmware or this link may have no checksums
		return
	}
	for kind, saved := range d.expected {
		if l := &d.lists[kind]; saved != nil && saved.ID == ids[kind] && !l.known {
			l.items, l.id, l.known, l.readAt = unpack(saved.Items), saved.ID, true, never
			v.adopt(common.MAV_MISSION_TYPE(kind), l.items)
		}
	}
	d.expected = PlanCheckpoint{}
}

// PresumePlan takes up the expected lists that have no checksum. They are read again, and an edit is then found as any
// other is. It is for an outage so short that there has probably been none.
func (v *Vehicle) PresumePlan() {
	for kind, saved := range v.downloads.expected {
		if l := &v.downloads.lists[kind]; saved != nil && saved.ID == 0 && !l.known {
			l.items, l.known, l.presumed = unpack(saved.Items), true, true
			v.adopt(common.MAV_MISSION_TYPE(kind), l.items)
		}
	}
}

// CanForeseeReturn reports whether the fence and the rally points have been read, and not merely presumed. An armed
// aircraft could be sent on an RTL at once, so its parameters must have been read too.
func (v *Vehicle) CanForeseeReturn() bool {
	lists := &v.downloads.lists
	isPresumed := lists[common.MAV_MISSION_TYPE_FENCE].presumed || lists[common.MAV_MISSION_TYPE_RALLY].presumed
	return v.Plan.FenceKnown && v.Plan.RallyKnown && !isPresumed && (v.recorded || !v.Status.Value.Armed || v.params.isSettled())
}

func pack(items []Item) []byte {
	stored := make([]storedItem, len(items))
	for i, item := range items {
		p := item.Params
		stored[i] = storedItem{
			Command: uint16(item.Command), Frame: uint8(item.Frame), Params: [4]float32{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])},
			Lat: int32(math.Round(item.Point.Lat() * 1e7)), Lon: int32(math.Round(item.Point.Lon() * 1e7)), HeightM: float32(item.HeightM),
		}
	}
	data, _ := binary.Append(nil, binary.LittleEndian, stored) // every field has a fixed size
	return data
}

func unpack(data []byte) []Item {
	stored := make([]storedItem, len(data)/binary.Size(storedItem{}))
	_, _ = binary.Decode(data, binary.LittleEndian, stored) // it was sized to fit
	items := make([]Item, len(stored))
	for i, s := range stored {
		items[i] = itemOf(&common.MessageMissionItemInt{
			Command: common.MAV_CMD(s.Command), Frame: common.MAV_FRAME(s.Frame),
			Param1: s.Params[0], Param2: s.Params[1], Param3: s.Params[2], Param4: s.Params[3], X: s.Lat, Y: s.Lon, Z: s.HeightM,
		})
	}
	return items
}
