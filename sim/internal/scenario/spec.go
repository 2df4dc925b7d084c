package scenario

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

var defaultField = orb.Point{8.545594, 47.397742}

// Spec returns the aircraft, with its mission, fence and parameters. The scenario's firmware must be
// set.
func (s Scenario) Spec() aircraft.Spec {
	v := s.Vehicle
	var landsAt *geo.Vec
	if s.LandsAt != nil {
		landsAt = new(s.LandsAt.Vec())
	}
	return aircraft.Spec{
		Firmware: s.Firmware, SystemID: v.SystemID, Seed: s.Seed,
		Home:    geo.Place{Point: cmp.Or(orb.Point{s.Home.Lon, s.Home.Lat}, defaultField), Height: s.Home.HeightM},
		Mission: Waypoints(s.Mission), Stops: s.stops(), LandsAt: landsAt, LandingHeightM: cmp.Or(s.LandsAt, &Point{}).Up,
		LandingSequence: Waypoints(s.LandingSequence), SpeedMPS: cmp.Or(v.SpeedMPS, 10),
		Fence: Shapes(s.Fence), Rally: Waypoints(s.Rally), Params: s.params(),
		Ground: s.Ground(), TerrainData: v.TerrainData,
		Battery:  v.Battery.spec(),
		Airframe: aircraft.Airframe{PayloadKg: v.PayloadKg, HighDrag: v.HighDrag},
		Wind:     s.Wind.Vec(), WindEstimate: v.WindEstimate, Copter47: v.Copter47, PX4v117: v.PX4v117,
	}
}

func (s Scenario) stops() map[int]aircraft.Stop {
	stops := map[int]aircraft.Stop{}
	for i, p := range s.Mission {
		if p.isStop() {
			stops[i] = aircraft.Stop{
				Lands: p.Land || p.Place && s.Firmware == aircraft.PX4, Places: p.Place && s.Firmware != aircraft.PX4,
				DropKg: p.DropKg, ThenMPS: p.ThenMPS,
			}
		}
	}
	return stops
}

// DroppedKg is how much of the payload the whole mission releases.
func (s Scenario) DroppedKg() (kg float64) {
	for _, p := range s.Mission {
		kg += p.DropKg
	}
	return kg
}

// Ending returns the points that follow the mission's, down to its own landing. It is empty if the mission ends with a return.
func (s Scenario) Ending() []Point {
	if s.LandsAt != nil && len(s.Mission) > 0 {
		return []Point{At(s.LandsAt.Vec(), s.Mission[len(s.Mission)-1].Up)}
	}
	return s.LandingSequence
}

// PackedVersion returns Version as AUTOPILOT_VERSION carries it, or 0 if there is none.
func (v Vehicle) PackedVersion() uint32 {
	var major, minor, patch uint8
	if _, err := fmt.Sscanf(v.Version, "%d.%d.%d", &major, &minor, &patch); err != nil {
		return 0
	}
	return binary.BigEndian.Uint32([]byte{major, minor, patch, byte(common.FIRMWARE_VERSION_TYPE_OFFICIAL)})
}

// params translates the failsafe settings into PX4 or ArduPilot parameters.
func (s Scenario) params() map[string]float64 {
	f, params := s.Vehicle.Failsafes, s.batteryParams()
	if s.Firmware == aircraft.PX4 {
		params["GF_ACTION"] = codes{Hold: 2, Return: 3, Land: 5}[f.Fence]
		if f.GroundStation != "" {
			params["NAV_DLL_ACT"], params["COM_DL_LOSS_T"] = codes{Return: 2, Land: 3}[f.GroundStation], 5
		}
	} else {
		if slices.ContainsFunc(s.Acts(), func(a Act) bool { return a.Kind == Traffic }) {
			params["AVD_ENABLE"] = 1
		}
		if slices.ContainsFunc(s.Mission, func(p Point) bool { return p.Land }) {
			params["MIS_OPTIONS"] = aircraft.ContinueAfterLand
		}
		params["FENCE_ACTION"] = codes{Hold: 4, Return: 1, Land: 2}[f.Fence]
		if f.GroundStation != "" {
			params["FS_GCS_ENABLE"], params["FS_GCS_TIMEOUT"] = codes{Return: 1, Land: 5}[f.GroundStation], 5
		}
	}
	maps.Copy(params, s.Vehicle.ExtraParams[s.Firmware])
	maps.Copy(params, s.Vehicle.Params[s.Firmware])
	return params
}

// codes are the values of a failsafe's parameter.
type codes = map[Response]float64

// Acts returns the acts of every step that applies to the scenario's firmware.
func (s Scenario) Acts() (acts []Act) {
	for _, step := range s.Steps {
		if step.Only == "" || step.Only == s.Firmware {
			acts = append(acts, step.Do...)
		}
	}
	return acts
}

// Waypoints returns points as a mission.
func Waypoints(points []Point) (mission []aircraft.Waypoint) {
	for _, p := range points {
		mission = append(mission, aircraft.Waypoint{At: p.Vec(), HeightM: p.Up})
	}
	return mission
}

// Places returns points without their stops.
func Places(points []Point) (places []Point) {
	for _, p := range points {
		places = append(places, At(p.Vec(), p.Up))
	}
	return places
}

// Vecs returns points without their heights.
func Vecs(points []Point) (vecs []geo.Vec) {
	vecs = slices.Grow(vecs, len(points))
	for _, p := range points {
		vecs = append(vecs, p.Vec())
	}
	return vecs
}

// Shapes returns the zones that are uploaded to the autopilot.
func Shapes(fence []Zone) (shapes []aircraft.Shape) {
	for _, zone := range fence {
		if !zone.InFile {
			shapes = append(shapes, zone.Shape())
		}
	}
	return shapes
}

// Shape returns a zone's outline.
func (z Zone) Shape() aircraft.Shape {
	shape := aircraft.Shape{KeepOut: z.KeepOut, Polygon: Vecs(z.Polygon), Centre: z.Centre.Vec(), RadiusM: z.RadiusM}
	if b := z.Box; b != nil {
		shape.Polygon = []geo.Vec{{East: b.West, North: b.South}, {East: b.West, North: b.North}, {East: b.East, North: b.North}, {East: b.East, North: b.South}}
	}
	return shape
}
