package rows

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// ReadWPL reads a QGC WPL list of mission items, fence items or rally points.
func ReadWPL(d *drawing.Drawing, text []byte) error {
	steps, homeFirst, err := readSteps(d, text)
	if err != nil {
		return err
	}
	if homeFirst && len(steps) > 0 && isHome(d, steps[0]) {
		if geo.Valid(steps[0].Point) {
			d.Route.Home = geo.Place{Point: steps[0].Point, Height: geo.AMSL(steps[0].HeightM)}
		}
		steps = steps[1:]
	}
	var mission []drawing.Step
	var fence []mavlink.Item
	for _, step := range steps {
		switch {
		case step.Command == common.MAV_CMD_NAV_RALLY_POINT:
			if err := d.AddRally(step.Point, step.HeightM); err != nil {
				return fmt.Errorf("%s: %w", step.Label, err)
			}
		case step.Command >= common.MAV_CMD_NAV_FENCE_RETURN_POINT && step.Command <= common.MAV_CMD_NAV_FENCE_CIRCLE_EXCLUSION:
			fence = append(fence, step.Item)
		case step.Command == homeCircle:
			return fmt.Errorf("%s: a fence circle round home has no fixed place: draw it as an inclusion circle", step.Label)
		default:
			mission = append(mission, step)
		}
	}
	shapes, err := mavlink.FenceShapes(fence)
	if err != nil {
		return err
	}
	d.Route.Damage = d.SetRoute(mission)
	return d.AddFence(shapes)
}

// homeCircle is ArduPilot's MAV_CMD_NAV_FENCE_HOME_CIRCLE_INCLUSION.
const homeCircle common.MAV_CMD = 5005

// isHome is false for a first row that is a fence item, a rally point or a takeoff.
func isHome(d *drawing.Drawing, first drawing.Step) bool {
	if first.Command != common.MAV_CMD_NAV_WAYPOINT && first.Command != 0 {
		return false
	}
	if first.ID != 0 {
		d.Warn(first.Label, "there is no item 0, so this is read as a waypoint and not as home")
		return false
	}
	if first.Frame != common.MAV_FRAME_GLOBAL && first.Frame != common.MAV_FRAME_GLOBAL_INT && geo.Valid(first.Point) {
		d.Warn(first.Label, "item 0 is read as home, though its height is not given above sea level")
	}
	return true
}

func readSteps(d *drawing.Drawing, text []byte) (steps []drawing.Step, homeFirst bool, err error) {
	var sawHeader bool
	for r := range scan(text) {
		if !sawHeader {
			header := strings.ToUpper(strings.Join(r.fields, " "))
			sawHeader, homeFirst = true, header == "QGC WPL 110"
			if !homeFirst && header != "QGC WPL 120" { // the same, without a home row
				return nil, false, r.errorf(`expected "QGC WPL 110"`)
			}
			continue
		}
		step, err := r.step()
		if err != nil {
			return nil, false, err
		}
		if len(steps) > drawing.MaxItems {
			return nil, false, r.errorf("more than %d items", drawing.MaxItems)
		}
		if len(steps) > 0 && step.ID != steps[len(steps)-1].ID+1 {
			d.Warn(step.Label, "the item's number does not follow the one before: a row may be missing or repeated")
		}
		steps = append(steps, step)
	}
	return steps, homeFirst, nil
}

func (r row) step() (drawing.Step, error) {
	n, err := r.numbers(0, 12, 12, "12 numbers: index, current, frame, command, 4 parameters, latitude, longitude, altitude, autocontinue")
	if err != nil {
		return drawing.Step{}, err
	}
	if slices.ContainsFunc(n[:4], func(v float64) bool { return v != math.Trunc(v) || v < 0 || v > math.MaxUint16 }) {
		return drawing.Step{}, r.errorf("index, current, frame and command must be whole numbers up to 65535")
	}
	for i, v := range n {
		if math.IsNaN(v) { // "not set"
			n[i] = 0
		}
	}
	return drawing.Step{
		ID: int(n[0]), Label: drawing.Label{Place: fmt.Sprintf("line %d", r.line)},
		Item: mavlink.Item{
			Frame: common.MAV_FRAME(n[2]), Command: common.MAV_CMD(n[3]),
			Params: [4]float64(n[4:8]), Point: orb.Point{n[9], n[8]}, HeightM: n[10],
		},
	}, nil
}
