package mavlink

import (
	"cmp"
	"fmt"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// MAV_CMD_NAV_FENCE_HOME_CIRCLE_INCLUSION is so far only in MAVLink's development dialect.
const fenceHomeCircle common.MAV_CMD = 5005

// FenceShape is a polygon or, when Ring is nil, a circle.
type FenceShape struct {
	KeepOut   bool
	Ring      orb.Ring
	Centre    orb.Point
	RadiusM   float64
	RoundHome bool // the centre is home, wherever that is
}

// FenceShapes groups fence items into shapes. The error names the first item that is
// unknown or faulty; the sound shapes are returned with it.
func FenceShapes(items []Item) (shapes []FenceShape, err error) {
	for i := 0; i < len(items); i++ {
		first := items[i]
		switch first.Command {
		case common.MAV_CMD_NAV_FENCE_RETURN_POINT: // only planes fly to it
		case fenceHomeCircle:
			shapes = append(shapes, FenceShape{RoundHome: true, RadiusM: first.Params[0]})
		case common.MAV_CMD_NAV_FENCE_CIRCLE_INCLUSION, common.MAV_CMD_NAV_FENCE_CIRCLE_EXCLUSION:
			keepOut := first.Command == common.MAV_CMD_NAV_FENCE_CIRCLE_EXCLUSION
			shapes = append(shapes, FenceShape{KeepOut: keepOut, Centre: first.Point, RadiusM: first.Params[0]})
		case common.MAV_CMD_NAV_FENCE_POLYGON_VERTEX_INCLUSION, common.MAV_CMD_NAV_FENCE_POLYGON_VERTEX_EXCLUSION:
			ring, count := ringAt(items[i:]), first.Params[0]
			switch {
			case float64(len(ring)) != count:
				err = cmp.Or(err, fmt.Errorf("fence item %d starts a polygon of %g vertices, but %d follow", i, count, len(ring)))
			case len(ring) < 3:
				err = cmp.Or(err, fmt.Errorf("fence item %d starts a polygon of %d vertices, and a polygon needs at least three", i, len(ring)))
			default:
				shapes = append(shapes, FenceShape{KeepOut: first.Command == common.MAV_CMD_NAV_FENCE_POLYGON_VERTEX_EXCLUSION, Ring: ring})
			}
			i += max(len(ring)-1, 0)
		default:
			err = cmp.Or(err, fmt.Errorf("fence item %d has the unknown command %d", i, first.Command))
		}
	}
	return shapes, err
}

// ringAt returns the vertices of the polygon that the items begin with.
func ringAt(items []Item) (ring orb.Ring) {
	command, count := items[0].Command, items[0].Params[0]
	for _, item := range items {
		if float64(len(ring)) >= count || item.Command != command || item.Params[0] != count {
			break
		}
		ring = append(ring, item.Point)
	}
	return ring
}

func (s *FenceShape) contains(home, point orb.Point) bool {
	switch {
	case s.Ring != nil:
		// Offsets from the point, unlike degrees, do not jump at the antimeridian.
		inside, a := false, geo.Offset(point, s.Ring[len(s.Ring)-1])
		for _, corner := range s.Ring {
			b := geo.Offset(point, corner)
			if (a.North > 0) != (b.North > 0) && a.East+(b.East-a.East)*a.North/(a.North-b.North) > 0 {
				inside = !inside
			}
			a = b
		}
		return inside
	case s.RoundHome:
		return geo.DistanceM(home, point) <= s.RadiusM
	}
	return geo.DistanceM(s.Centre, point) <= s.RadiusM
}

func shapesAllow(shapes []FenceShape, union bool, home, point orb.Point) bool {
	keepIns, within := 0, 0
	for i := range shapes {
		inside := shapes[i].contains(home, point)
		switch {
		case shapes[i].KeepOut && inside:
			return false
		case inside:
			keepIns, within = keepIns+1, within+1
		case !shapes[i].KeepOut:
			keepIns++
		}
	}
	return within == keepIns || union && within > 0
}
