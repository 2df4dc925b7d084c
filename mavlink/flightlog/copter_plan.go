package flightlog

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

// copterPlan gathers the mission, the fence and the rally points. Copter logs each list whole, after a text that
// announces it, when the log begins and after an upload.
type copterPlan struct {
	lists       [3]list        // by MAV_MISSION_TYPE
	command     common.MAV_CMD // that the mission is flying
	missionHome place
}

func newCopterPlan() copterPlan { return copterPlan{missionHome: nowhere} }

type list struct {
	open     bool
	openedAt time.Duration
	begun    bool // a row has come, if not the one expected
	items    []*common.MessageMissionItemInt
}

// maxListItems is as many as a mavlink.Vehicle takes.
const maxListItems = 5000

var listTexts = map[string]common.MAV_MISSION_TYPE{
	"New mission": common.MAV_MISSION_TYPE_MISSION, "New fence": common.MAV_MISSION_TYPE_FENCE, "New rally": common.MAV_MISSION_TYPE_RALLY,
}

// beginList reports whether a text announces a list.
func (c *copter) beginList(text string) bool {
	kind, announces := listTexts[text]
	if announces {
		c.lists[kind] = list{open: true, openedAt: c.now}
	}
	return announces
}

// sendEmptyLists closes those that were announced and have no rows.
func (c *copter) sendEmptyLists() {
	const wait = 2 * time.Second
	for kind := range c.lists {
		if l := &c.lists[kind]; l.open && !l.begun && c.now-l.openedAt > wait {
			c.sendList(common.MAV_MISSION_TYPE(kind))
		}
	}
}

// addItem reports whether the item is the next of its list. A list with an item missing is never sent.
func (c *copter) addItem(kind common.MAV_MISSION_TYPE, index, total float64, item *common.MessageMissionItemInt) bool {
	l := &c.lists[kind]
	if l.begun = true; !l.open || index != float64(len(l.items)) || !(index < total && total <= maxListItems) {
		return false
	}
	item.MissionType, item.Seq = kind, uint16(len(l.items))
	if l.items = append(l.items, item); float64(len(l.items)) == total {
		c.sendList(kind)
	}
	return true
}

func (c *copter) sendList(kind common.MAV_MISSION_TYPE) {
	items := c.lists[kind].items
	c.lists[kind] = list{}
	c.send(&common.MessageMissionCount{MissionType: kind, Count: uint16(len(items))})
	for _, item := range items {
		c.send(item)
	}
}

func itemAt(s sample, command common.MAV_CMD, frame common.MAV_FRAME) *common.MessageMissionItemInt {
	at := copterPlace(s)
	return &common.MessageMissionItemInt{Command: command, Frame: frame, X: at.latE7(), Y: at.lonE7(), Z: float32(or(at.amslM, 0))}
}

// readCommand takes an item of the whole mission or, in releases that have no MISE record, one that is starting.
func (c *copter) readCommand(s sample) {
	index := s.Number("CNum")
	if index == 0 {
		c.missionHome = copterPlace(s)
	}
	frame := or(s.Number("Frame"), float64(common.MAV_FRAME_GLOBAL_RELATIVE_ALT))
	item := itemAt(s, common.MAV_CMD(whole(s.Number("CId"))), common.MAV_FRAME(whole(frame)))
	item.Param1, item.Param2, item.Param3, item.Param4 = float32(s.Number("Prm1")), float32(s.Number("Prm2")), float32(s.Number("Prm3")), float32(s.Number("Prm4"))
	// The rest of a list that has lost an item comes at once, and must not pass for progress.
	l := &c.lists[common.MAV_MISSION_TYPE_MISSION]
	if !c.addItem(common.MAV_MISSION_TYPE_MISSION, index, s.Number("CTot"), item) && (!l.open || c.now-l.openedAt > slowPeriod) {
		l.open = false
		c.readCurrentCommand(s)
	}
}

func (c *copter) readCurrentCommand(s sample) {
	if index, command := s.Number("CNum"), common.MAV_CMD(whole(s.Number("CId"))); index > 0 && command < common.MAV_CMD_NAV_LAST {
		c.command = command
		c.send(&common.MessageMissionCurrent{Seq: toUint16(index)})
	}
}

var copterFenceCommands = map[float64]common.MAV_CMD{
	92: common.MAV_CMD_NAV_FENCE_CIRCLE_INCLUSION, 94: common.MAV_CMD_NAV_FENCE_CIRCLE_INCLUSION,
	93: common.MAV_CMD_NAV_FENCE_CIRCLE_EXCLUSION, 96: common.MAV_CMD_NAV_FENCE_CIRCLE_EXCLUSION,
	95: common.MAV_CMD_NAV_FENCE_RETURN_POINT,
	97: common.MAV_CMD_NAV_FENCE_POLYGON_VERTEX_EXCLUSION, 98: common.MAV_CMD_NAV_FENCE_POLYGON_VERTEX_INCLUSION,
}

func (c *copter) readFencePoint(s sample) {
	item := itemAt(s, copterFenceCommands[s.Number("Type")], common.MAV_FRAME_GLOBAL)
	switch item.Command {
	case common.MAV_CMD_NAV_FENCE_CIRCLE_INCLUSION, common.MAV_CMD_NAV_FENCE_CIRCLE_EXCLUSION:
		item.Param1 = float32(s.Number("Radius"))
	case common.MAV_CMD_NAV_FENCE_POLYGON_VERTEX_INCLUSION, common.MAV_CMD_NAV_FENCE_POLYGON_VERTEX_EXCLUSION:
		item.Param1 = float32(s.Number("Count"))
	}
	c.addItem(common.MAV_MISSION_TYPE_FENCE, s.Number("Seq"), s.Number("Tot"), item)
}

func (c *copter) readRallyPoint(s sample) {
	// Three bits of the flags say whether the height has a datum other than home, and which.
	const datumBits, aboveSea, aboveTerrain = 0b11100, 0b00100, 0b11100
	frame := common.MAV_FRAME_GLOBAL_RELATIVE_ALT
	switch whole(s.Number("Flags")) & datumBits {
	case aboveSea:
		frame = common.MAV_FRAME_GLOBAL
	case aboveTerrain:
		frame = common.MAV_FRAME_GLOBAL_TERRAIN_ALT
	}
	c.addItem(common.MAV_MISSION_TYPE_RALLY, s.Number("Seq"), s.Number("Tot"), itemAt(s, common.MAV_CMD_NAV_RALLY_POINT, frame))
}
