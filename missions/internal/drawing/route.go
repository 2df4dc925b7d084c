package drawing

import (
	"fmt"
	"slices"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

const (
	// MaxItems limits a mission: MAVLink counts its items in 16 bits.
	MaxItems = 65535
	// FarM is more than a multicopter flies, so places this far apart are not of one flight.
	FarM = 100e3
)

// Route is the mission that a file holds, if any.
type Route struct {
	Home     geo.Place
	Items    []mavlink.Item
	SpeedMPS float64
	Firmware string
	Airframe common.MAV_TYPE // 0 if not given
	Unknown  error           // the file is sound, but does not say all of where the aircraft goes
	Damage   error           // the mission is broken, though the file's fence may still serve
}

// Step is a mission item as the file has it.
type Step struct {
	mavlink.Item
	Label
	ID int // the number by which a DO_JUMP refers to it
}

var (
	navigation = []common.MAV_CMD{
		common.MAV_CMD_NAV_WAYPOINT, common.MAV_CMD_NAV_LOITER_UNLIM, common.MAV_CMD_NAV_LOITER_TURNS,
		common.MAV_CMD_NAV_LOITER_TIME, common.MAV_CMD_NAV_LAND, common.MAV_CMD_NAV_TAKEOFF,
		common.MAV_CMD_NAV_LOITER_TO_ALT, common.MAV_CMD_NAV_SPLINE_WAYPOINT, common.MAV_CMD_NAV_VTOL_TAKEOFF,
		common.MAV_CMD_NAV_VTOL_LAND, common.MAV_CMD_NAV_PAYLOAD_PLACE,
	}
	levelFrames = []common.MAV_FRAME{
		common.MAV_FRAME_GLOBAL, common.MAV_FRAME_GLOBAL_INT,
		common.MAV_FRAME_GLOBAL_RELATIVE_ALT, common.MAV_FRAME_GLOBAL_RELATIVE_ALT_INT,
	}
	terrainFrames = []common.MAV_FRAME{common.MAV_FRAME_GLOBAL_TERRAIN_ALT, common.MAV_FRAME_GLOBAL_TERRAIN_ALT_INT}
)

// IsWaypoint reports whether an item sends the aircraft to a position.
func IsWaypoint(item mavlink.Item) bool {
	return slices.Contains(navigation, item.Command) && item.Point != orb.Point{}
}

// SetRoute checks the steps, and turns the target of each jump into an index.
// The home must be set already.
func (d *Drawing) SetRoute(steps []Step) error {
	if len(steps) > MaxItems {
		return fmt.Errorf("the mission has more than %d items", MaxItems)
	}
	const repeated = -1
	indexOf := make(map[float64]int, len(steps))
	for i, step := range steps {
		if _, seen := indexOf[float64(step.ID)]; seen {
			i = repeated
		}
		indexOf[float64(step.ID)] = i
	}
	last, lastName := d.Route.Home.Point, "the stored home, which may be stale"
	for _, step := range steps {
		switch {
		case step.Command == common.MAV_CMD_DO_JUMP:
			target, found := indexOf[step.Params[0]]
			if target == repeated || !found && d.Route.Unknown == nil { // it may go into the unknown part
				return fmt.Errorf("%s: DO_JUMP goes to item %g, but there is not exactly one with that number", step.Label, step.Params[0])
			}
			step.Params[0] = float64(target)
		case !IsWaypoint(step.Item):
		case !slices.Contains(levelFrames, step.Frame) && !slices.Contains(terrainFrames, step.Frame):
			d.Route.Unknown = fmt.Errorf("%s: frame %d does not give a latitude and longitude", step.Label, step.Frame)
		default:
			if err := CheckDegrees(step.Point); err != nil {
				return fmt.Errorf("%s: %w", step.Label, err)
			}
			if gapM := geo.DistanceM(last, step.Point); geo.Valid(last) && gapM > FarM {
				d.Warn(step.Label, "over %.0f km from %s", FarM/1000, lastName)
			}
			last, lastName = step.Point, "the waypoint before"
		}
		d.Route.Items = append(d.Route.Items, step.Item)
	}
	return nil
}

// AddRally adds a rally point. Its height is the loiter altitude, not the ground elevation.
func (d *Drawing) AddRally(at orb.Point, heightM float64) error {
	label := Label{Place: fmt.Sprintf("rally point %d", len(d.Points)+1)}
	if heightM == 0 {
		d.Warn(label, "its altitude is 0: check what the autopilot will do with that")
	}
	if len(d.Points) > 0 && geo.Valid(at) && geo.DistanceM(d.Points[0].At, at) > FarM {
		d.Warn(label, "over %.0f km from the first", FarM/1000)
	}
	return d.addPoint(Point{Label: label, At: at, Rally: true, HeightM: heightM})
}

// AddFence adds the shapes of an autopilot's fence.
func (d *Drawing) AddFence(shapes []mavlink.FenceShape) error {
	var polygons, circles, inclusions int
	for _, shape := range shapes {
		a, kind := Area{Role: KeepOut, Centre: shape.Centre, RadiusM: shape.RadiusM}, "exclusion"
		if !shape.KeepOut {
			a.Role, kind = KeepIn, "inclusion"
			inclusions++
		}
		if shape.Ring == nil {
			circles++
			a.Place = fmt.Sprintf("%s circle %d", kind, circles)
		} else {
			polygons++
			a.Place, a.Polygon = fmt.Sprintf("%s polygon %d", kind, polygons), orb.Polygon{shape.Ring}
		}
		for _, p := range append(slices.Clip(shape.Ring), shape.Centre) {
			if err := CheckDegrees(p); err != nil {
				return fmt.Errorf("%s: %w", a.Label, err)
			}
		}
		if err := d.Add(a); err != nil {
			return err
		}
	}
	if inclusions > 1 {
		d.Warn(Label{}, "the fence has %d inclusion zones: by default an autopilot allows only where they all overlap, which may be less than their union", inclusions)
	}
	return nil
}
