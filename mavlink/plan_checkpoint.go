package mavlink

import (
	"encoding/binary"
	"math"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

// A checkpoint is written every few seconds, so it holds only the lists that fit in this many items.
const maxStoredItems = 180

// PlanCheckpoint is the autopilot's lists, by MAV_MISSION_TYPE. Reading them takes seconds, in which a restarted
// supervisor would know neither the fence nor where the mission turns.
type PlanCheckpoint [3]*storedList

type storedList struct {
	ID    uint32 `json:"id"`              // PX4's checksum, or 0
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

// RestorePlan takes up the lists of this flight from before a restart. An edit made meanwhile is found as any other
// is: by PX4's checksum, or by reading the list again. A read that has begun is left to end, since PX4 would
// complain of an abandoned one.
func (v *Vehicle) RestorePlan(saved PlanCheckpoint) {
	for kind, stored := range saved {
		l := &v.downloads.lists[kind]
		if stored == nil || l.known {
			continue
		}
		if l.items, l.id, l.known = unpack(stored.Items), stored.ID, true; l.id != 0 {
			l.readAt = never
		}
		v.adopt(common.MAV_MISSION_TYPE(kind), l.items)
	}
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
