// Package qgcplan reads QGroundControl's .plan, and the .mission, .fence and
// .rally files that came before it.
package qgcplan

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
	"github.com/flightwarden/flightwarden/missions/internal/jsonfile"
)

// position is latitude, longitude and altitude, each nil where it is missing.
type position [3]*float64

func (p position) point() (orb.Point, error) {
	if p[0] == nil || p[1] == nil {
		return orb.Point{}, errors.New("a position needs a latitude and a longitude")
	}
	point := orb.Point{*p[1], *p[0]}
	return point, drawing.CheckDegrees(point)
}

func orZero(n *float64) float64 {
	if n == nil {
		return 0
	}
	return *n
}

type plan struct {
	FileType    string
	Version     json.Number
	Mission     mission
	GeoFence    fence
	RallyPoints rally
}

type mission struct {
	Version             json.Number
	FirmwareType        int
	VehicleType         uint8
	HoverSpeed          float64 // cruiseSpeed is for wings
	PlannedHomePosition json.RawMessage
	Items               []item
	ComplexItems        []item // version 1 keeps them apart
}

type item struct {
	Type, ComplexItemType          string
	Command, Frame                 *uint16
	ID, DoJumpID                   int
	Params                         []*float64
	Param1, Param2, Param3, Param4 *float64
	Coordinate                     *position
	TransectStyleComplexItem       *struct{ Items []item }
}

type fence struct {
	Version  json.Number
	Polygon  []position // version 1
	Polygons []struct {
		Inclusion *bool
		Polygon   []position
	}
	Circles []struct {
		Inclusion *bool
		Circle    struct {
			Center position
			Radius float64
		}
	}
}

type rally struct {
	Version json.Number
	Points  []position
}

// Read reads any of the four.
func Read(d *drawing.Drawing, text []byte) error {
	decode := func(into any) error {
		return jsonfile.Decode(text, into, "mission", "items", "geoFence", "polygons", "polygon", "circles", "inclusion", "rallyPoints", "points")
	}
	var p plan
	err := decode(&p)
	switch {
	case err != nil:
	case p.FileType == "Plan":
		err = checkVersion("plan", p.Version, 1)
	case p.FileType == "Mission", p.FileType == "":
		if err = decode(&p.Mission); err == nil && p.Mission.Items == nil {
			err = errors.New(`it has no "fileType" or "items"`)
		}
	case p.FileType == "GeoFence":
		err = decode(&p.GeoFence)
	case p.FileType == "RallyPoints":
		err = decode(&p.RallyPoints)
	default:
		err = fmt.Errorf("its fileType is %.40q", p.FileType)
	}
	err = cmp.Or(err, checkVersion("geoFence", p.GeoFence.Version, 2), checkVersion("rallyPoints", p.RallyPoints.Version, 2))
	if err != nil {
		return fmt.Errorf("cannot read as a QGroundControl plan: %w", err)
	}
	d.Route.Damage = p.Mission.read(d)
	return cmp.Or(p.GeoFence.read(d), p.RallyPoints.read(d))
}

func checkVersion(of string, version json.Number, newest float64) error {
	if v, _ := version.Float64(); v > newest {
		return fmt.Errorf("%s version %g is newer than %g, the last that is known", of, v, newest)
	}
	return nil
}

func (m mission) read(d *drawing.Drawing) error {
	if err := checkVersion("mission", m.Version, 2); err != nil {
		return err
	}
	d.Route.SpeedMPS = max(m.HoverSpeed, 0)
	d.Route.Firmware = map[int]string{
		int(common.MAV_AUTOPILOT_PX4): "PX4", int(common.MAV_AUTOPILOT_ARDUPILOTMEGA): "ArduPilot",
	}[m.FirmwareType]
	d.Route.Home, d.Route.Airframe = m.home(), common.MAV_TYPE(m.VehicleType)

	var steps []drawing.Step
	for i, top := range append(m.Items, m.ComplexItems...) {
		label := drawing.Label{Place: fmt.Sprintf("item %d", i+1)}
		items := []item{top}
		if top.Type == "ComplexItem" || top.ComplexItemType != "" || i >= len(m.Items) {
			label.Name = drawing.TidyName(cmp.Or(top.ComplexItemType, top.Type))
			if top.TransectStyleComplexItem == nil {
				d.Route.Unknown = fmt.Errorf("%s: the file has this pattern's settings but not its waypoints; upload the plan, download it from the aircraft and save that", label)
				continue
			}
			if items = top.TransectStyleComplexItem.Items; len(items) == 0 {
				return fmt.Errorf(`%s: its "Items" are missing; open the plan in QGroundControl and save it again`, label)
			}
		}
		for _, it := range items {
			converted, err := it.convert()
			if err != nil {
				return fmt.Errorf("%s: %w", label, err)
			}
			steps = append(steps, drawing.Step{Item: converted, Label: label, ID: cmp.Or(it.DoJumpID, it.ID, len(steps)+1)})
		}
	}
	return d.SetRoute(steps)
}

// home is a position or, in version 1, an item. A plan can do without one.
func (m mission) home() geo.Place {
	var home struct{ Coordinate position }
	if json.Unmarshal(m.PlannedHomePosition, &home.Coordinate) != nil && json.Unmarshal(m.PlannedHomePosition, &home) != nil {
		return geo.Place{}
	}
	point, err := home.Coordinate.point()
	if err != nil {
		return geo.Place{}
	}
	return geo.Place{Point: point, Height: geo.AMSL(orZero(home.Coordinate[2]))}
}

func (it item) convert() (mavlink.Item, error) {
	p := it.Params
	if p == nil {
		p = []*float64{it.Param1, it.Param2, it.Param3, it.Param4}
	}
	if len(p) == 4 && it.Coordinate != nil {
		p = append(p, it.Coordinate[:]...)
	}
	if it.Command == nil || it.Frame == nil || len(p) != 7 {
		return mavlink.Item{}, errors.New(`an item needs "command", "frame" and either 7 "params" or 4 and a "coordinate"`)
	}
	converted := mavlink.Item{
		Command: common.MAV_CMD(*it.Command), Frame: common.MAV_FRAME(*it.Frame),
		Params: [4]float64{orZero(p[0]), orZero(p[1]), orZero(p[2]), orZero(p[3])},
		Point:  orb.Point{orZero(p[5]), orZero(p[4])}, HeightM: orZero(p[6]),
	}
	if drawing.IsWaypoint(converted) && (p[4] == nil || p[5] == nil) {
		return mavlink.Item{}, errors.New("a position needs a latitude and a longitude")
	}
	return converted, nil
}

var errUnlabelled = errors.New(`"inclusion" must be true or false`)

func (f fence) read(d *drawing.Drawing) error {
	var shapes []mavlink.FenceShape
	addPolygon := func(inclusion *bool, vertices []position) error {
		if inclusion == nil {
			return fmt.Errorf("fence polygon %d: %w", len(shapes)+1, errUnlabelled)
		}
		ring := make(orb.Ring, len(vertices))
		for i, vertex := range vertices {
			var err error
			if ring[i], err = vertex.point(); err != nil {
				return fmt.Errorf("fence polygon %d: vertex %d: %w", len(shapes)+1, i+1, err)
			}
		}
		shapes = append(shapes, mavlink.FenceShape{KeepOut: !*inclusion, Ring: ring})
		return nil
	}
	if len(f.Polygon) > 0 {
		if err := addPolygon(new(true), f.Polygon); err != nil {
			return err
		}
	}
	for _, p := range f.Polygons {
		if err := addPolygon(p.Inclusion, p.Polygon); err != nil {
			return err
		}
	}
	for i, c := range f.Circles {
		centre, err := c.Circle.Center.point()
		if c.Inclusion == nil {
			err = errUnlabelled
		}
		if err != nil {
			return fmt.Errorf("fence circle %d: %w", i+1, err)
		}
		shapes = append(shapes, mavlink.FenceShape{KeepOut: !*c.Inclusion, Centre: centre, RadiusM: c.Circle.Radius})
	}
	return d.AddFence(shapes)
}

func (r rally) read(d *drawing.Drawing) error {
	for i, p := range r.Points {
		at, err := p.point()
		if err != nil {
			return fmt.Errorf("rally point %d: %w", i+1, err)
		}
		if err := d.AddRally(at, orZero(p[2])); err != nil {
			return err
		}
	}
	return nil
}
