package missions

import (
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// fenceItems lists the areas as a ground station would upload them.
func (f *file) fenceItems() (items []mavlink.Item) {
	for _, a := range f.Areas {
		vertex, circle := common.MAV_CMD_NAV_FENCE_POLYGON_VERTEX_INCLUSION, common.MAV_CMD_NAV_FENCE_CIRCLE_INCLUSION
		if a.Role == drawing.KeepOut {
			vertex, circle = common.MAV_CMD_NAV_FENCE_POLYGON_VERTEX_EXCLUSION, common.MAV_CMD_NAV_FENCE_CIRCLE_EXCLUSION
		}
		if len(a.Polygon) == 0 {
			items = append(items, mavlink.Item{Command: circle, Params: [4]float64{a.RadiusM}, Point: a.Centre})
			continue
		}
		for _, point := range a.Polygon[0] {
			items = append(items, mavlink.Item{Command: vertex, Params: [4]float64{float64(len(a.Polygon[0]))}, Point: point})
		}
	}
	return items
}

func (f *file) rallyItems() (items []mavlink.Item) {
	for _, p := range f.Points {
		items = append(items, mavlink.Item{Command: common.MAV_CMD_NAV_RALLY_POINT, Frame: common.MAV_FRAME_GLOBAL_RELATIVE_ALT, Point: p.At, HeightM: p.HeightM})
	}
	return items
}
