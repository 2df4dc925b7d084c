package mavlink

import (
	"math"
	"slices"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Item is one entry of a mission, fence or rally list. A parameter left unset is 0.
type Item struct {
	Command common.MAV_CMD
	Frame   common.MAV_FRAME
	Params  [4]float64
	Point   orb.Point
	HeightM float64 // from the datum that Frame names
	IsStop  bool    // a landing after which the mission flies on, as WithStops finds it
}

// Plan is what the ground station has stored in the autopilot.
type Plan struct {
	Mission      []Item
	Current      int // the index in Mission of the item being flown
	hasCurrent   bool
	resumedAt    int // the speeds that earlier items set are forgotten
	Fence        []Item
	Rally        []Item
	MissionKnown bool
	FenceKnown   bool
	RallyKnown   bool
	HasFence     bool              // the autopilot has counted some items, which may be yet to arrive
	Edited       Reading[struct{}] // the autopilot shows a new id for one of the lists
	Revision     int               // rises when the fence or the rally points change
	Changes      int               // rises when any list does

	shapes []FenceShape // of Fence
}

func itemOf(m *common.MessageMissionItemInt) Item {
	number := func(f float32) float64 {
		if math.IsNaN(float64(f)) {
			return 0 // so that equal items compare equal
		}
		return float64(f)
	}
	return Item{
		Command: m.Command, Frame: m.Frame, Point: pointOf(m.X, m.Y), HeightM: number(m.Z),
		Params: [4]float64{number(m.Param1), number(m.Param2), number(m.Param3), number(m.Param4)},
	}
}

func (v *Vehicle) adopt(kind common.MAV_MISSION_TYPE, items []Item) {
	v.notice("read the autopilot's %s: %d items", listName(kind), len(items))
	v.Plan.Changes++
	switch kind {
	case common.MAV_MISSION_TYPE_FENCE:
		v.Plan.Fence, v.Plan.FenceKnown = items, true
		v.Plan.shapes, _ = FenceShapes(items) // the airspace map reports a faulty fence
		v.Plan.Revision++
	case common.MAV_MISSION_TYPE_RALLY:
		v.Plan.Rally = slices.DeleteFunc(slices.Clone(items), func(item Item) bool {
			return item.Command != common.MAV_CMD_NAV_RALLY_POINT || !geo.Valid(item.Point)
		})
		v.Plan.RallyKnown = true
		v.Plan.Revision++
	default:
		v.Plan.Mission, v.Plan.MissionKnown = WithStops(items, v.IsPX4()), true
	}
}

// Ending reports whether the mission is at or next to its end, where the autopilot
// changes mode by itself.
func (p *Plan) Ending() bool {
	return len(p.Mission) > 0 && (p.Current >= len(p.Mission)-1 || p.isReturn(p.Current) || p.isReturn(p.Current+1))
}

func (p *Plan) isReturn(index int) bool {
	return index < len(p.Mission) && p.Mission[index].Command == common.MAV_CMD_NAV_RETURN_TO_LAUNCH
}

// IsProgressKnown reports whether the mission has been read, and the autopilot has said how far it has got.
func (p *Plan) IsProgressKnown() bool { return p.MissionKnown && p.hasCurrent }

// KnowsMissionSpeed reports whether all that MissionSpeedMPS goes by has been read.
func (v *Vehicle) KnowsMissionSpeed() bool { return v.Plan.IsProgressKnown() && v.params.isSettled() }

// MissionSpeedMPS returns the speed that the mission has asked for by now, unless Copter has forgotten that on someone else's resume.
func (t *Telemetry) MissionSpeedMPS() float64 {
	if i := t.Plan.SpeedItem(); i >= t.Plan.resumedAt {
		return t.Plan.Mission[i].Params[1]
	}
	return t.Params.CruiseMPS
}

// SpeedItem returns the index of the last item passed that set a speed, or -1.
func (p *Plan) SpeedItem() int {
	for i, item := range slices.Backward(p.Mission[:min(p.Current, len(p.Mission))]) {
		if item.SetsSpeed() {
			return i
		}
	}
	return -1
}

// ResumesAtCruise reports whether a resumed mission flies at the cruise speed, whatever it has asked for.
func (v *Vehicle) ResumesAtCruise() bool { return !v.IsPX4() }

// followResume notes where someone else has resumed the mission. After a resume of ours, its speed is ours to give back.
// A jump back runs the items from there once more.
func (v *Vehicle) followResume(before Reading[Status]) {
	p, isResumed := &v.Plan, before.Known && before.Value.Mode != ModeMission && v.Status.Value.Mode == ModeMission
	if p.resumedAt = min(p.resumedAt, p.Current); isResumed && v.ResumesAtCruise() && v.lastVerb != Resume {
		p.resumedAt = p.Current
	}
	if isResumed {
		v.lastVerb = 0
	}
}

// SetsSpeed is true of an item whose second parameter is a new speed. Speed types 2 and 3 are rates of climb and descent.
func (item Item) SetsSpeed() bool {
	return item.Command == common.MAV_CMD_DO_CHANGE_SPEED && item.Params[0] <= 1 && item.Params[1] > 0
}

// IsAboveTerrain reports whether the item's height is measured from the ground under it.
func (item Item) IsAboveTerrain() bool {
	return item.Frame == common.MAV_FRAME_GLOBAL_TERRAIN_ALT || item.Frame == common.MAV_FRAME_GLOBAL_TERRAIN_ALT_INT
}

// FollowsTerrain reports whether the mission is on a leg that Copter flies at a height above the ground.
func (t *Telemetry) FollowsTerrain() bool {
	plan := &t.Plan
	return t.Status.Value.Mode == ModeMission && plan.Current >= 0 && plan.Current < len(plan.Mission) && plan.Mission[plan.Current].IsAboveTerrain()
}

// Height returns the item's altitude. If it IsAboveTerrain, pass the height of the ground under it as home.
func (item Item) Height(home geo.AMSL) geo.AMSL {
	if item.Frame == common.MAV_FRAME_GLOBAL || item.Frame == common.MAV_FRAME_GLOBAL_INT {
		return geo.AMSL(item.HeightM)
	}
	return geo.AboveHome(item.HeightM).Over(home)
}
