package mavlink

import (
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// configured returns an armed aircraft that has reported the given parameters.
func configured(autopilot common.MAV_AUTOPILOT, params paramValues) *bench {
	b := pinned(autopilot)
	b.hear(&common.MessageGlobalPositionInt{Lat: 47e7, Lon: 8e7, Alt: 450e3})
	for name, value := range params {
		b.hear(&common.MessageParamValue{ParamId: name, ParamValue: float32(value), ParamType: common.MAV_PARAM_TYPE_REAL32})
	}
	return b
}

func fenceSwitch(on bool) *common.MessageSysStatus {
	m := &common.MessageSysStatus{OnboardControlSensorsPresent: common.MAV_SYS_STATUS_GEOFENCE}
	if on {
		m.OnboardControlSensorsEnabled = common.MAV_SYS_STATUS_GEOFENCE
	}
	return m
}

func TestCoptersHeightLimitsArePlacedFromTheirOwnDatums(t *testing.T) {
	const home, origin, ground = 400, 380, 430
	for datum, base := range []geo.AMSL{0, home, origin, ground} {
		b := configured(common.MAV_AUTOPILOT_ARDUPILOTMEGA, paramValues{
			"FENCE_ENABLE": 1, "FENCE_TYPE": 9, "FENCE_ALT_MAX": 100, "FENCE_ALT_MIN": 10,
			"FENCE_ALT_MAX_TP": float64(datum), "FENCE_ALT_MIN_TP": float64(datum),
		})
		b.hear(&common.MessageTerrainReport{Lat: 47e7, Lon: 8e7, TerrainHeight: 1},
			&common.MessageTerrainReport{Lat: 48e7, Lon: 8e7, TerrainHeight: 2, Spacing: 30})
		_, placed := b.HeightHere(b.Fence().Ceiling, home)
		require.Equal(t, base == 0 || base == home, placed, "a report with no data, or for another place, places nothing")

		b.hear(&common.MessageGpsGlobalOrigin{Latitude: 47e7, Longitude: 8e7, Altitude: origin * 1000},
			&common.MessageTerrainReport{Lat: 47e7, Lon: 8e7, TerrainHeight: ground, Spacing: 30})
		for limit, want := range map[HeightLimit]geo.AMSL{b.Fence().Ceiling: base + 100, b.Fence().Floor: base + 10} {
			height, placed := b.HeightHere(limit, home)
			require.True(t, placed)
			require.Equal(t, want, height)
		}
	}
}

func TestACeilingWaitsForItsDatumOnlyOnFirmwareThatHasOne(t *testing.T) {
	params := paramValues{"FENCE_ENABLE": 1, "FENCE_TYPE": 1, "FENCE_ALT_MAX": 100}
	require.Equal(t, AboveHome, configured(common.MAV_AUTOPILOT_ARDUPILOTMEGA, params).Fence().Ceiling.Datum)

	params["ATC_ANGLE_MAX"] = 30
	b := configured(common.MAV_AUTOPILOT_ARDUPILOTMEGA, params)
	require.Equal(t, UnknownDatum, b.Fence().Ceiling.Datum)
	b.wait(datumTimeout + time.Second)
	b.hear(heartbeat(common.MAV_AUTOPILOT_ARDUPILOTMEGA, common.MAV_TYPE_QUADROTOR))
	require.Equal(t, AboveHome, b.Fence().Ceiling.Datum)
}

func TestCoptersFenceFollowsItsSwitch(t *testing.T) {
	for name, c := range map[string]struct {
		params                    paramValues
		onGround, switched, heard bool
		want                      bool
	}{
		"switched on":                {params: paramValues{"FENCE_ENABLE": 0}, switched: true, want: true},
		"switched off":               {params: paramValues{"FENCE_ENABLE": 1}},
		"about to enable itself":     {params: paramValues{"FENCE_AUTOENABLE": 3}, onGround: true, want: true},
		"switched off since":         {params: paramValues{"FENCE_AUTOENABLE": 3}},
		"report-only":                {params: paramValues{"FENCE_ENABLE": 1, "FENCE_ACTION": 0}, want: true},
		"report-only, off":           {params: paramValues{"FENCE_ACTION": 0}},
		"report-only, by its switch": {params: paramValues{"FENCE_ACTION": 0}, heard: true, want: true},
	} {
		c.params["FENCE_TYPE"], c.params["FENCE_RADIUS"] = 2, 300
		b := configured(common.MAV_AUTOPILOT_ARDUPILOTMEGA, c.params)
		b.hear(fenceSwitch(c.switched))
		if c.onGround {
			b.hear(&common.MessageExtendedSysState{LandedState: OnGround})
		}
		if c.heard {
			b.hear(&common.MessageFenceStatus{})
		}
		require.Equal(t, c.want, b.Fence().RadiusM == 300, name)
	}
}

func TestPX4sLimitsCountOnlyWithAnAction(t *testing.T) {
	params := paramValues{"GF_ACTION": 1, "GF_MAX_HOR_DIST": 300, "GF_MAX_VER_DIST": 60}
	require.Equal(t, Fence{ShapesOn: true, RadiusM: 300, Ceiling: HeightLimit{60, AboveHome}}, configured(common.MAV_AUTOPILOT_PX4, params).Fence())
	params["GF_ACTION"] = 0
	require.Zero(t, configured(common.MAV_AUTOPILOT_PX4, params).Fence())
}

func TestAnUnknownFenceItemIsNamedAndCostsNoOtherShape(t *testing.T) {
	shapes, err := FenceShapes([]Item{
		{Command: common.MAV_CMD_NAV_FENCE_RETURN_POINT},
		{Command: 5006},
		{Command: common.MAV_CMD_NAV_FENCE_POLYGON_VERTEX_EXCLUSION, Params: [4]float64{4}},
		{Command: fenceHomeCircle, Params: [4]float64{200}},
	})
	require.EqualError(t, err, "fence item 1 has the unknown command 5006")
	require.Equal(t, []FenceShape{{RoundHome: true, RadiusM: 200}}, shapes)
}

func TestFenceAllowsWhatCopterDoes(t *testing.T) {
	b := configured(common.MAV_AUTOPILOT_ARDUPILOTMEGA, paramValues{"FENCE_ENABLE": 1, "FENCE_TYPE": 7, "FENCE_ALT_MAX": 100, "FENCE_RADIUS": 300})
	b.hear(&common.MessageHomePosition{Latitude: 47e7, Longitude: 8e7, Altitude: 400e3})
	north := func(metres float64) orb.Point { return geo.Move(orb.Point{8, 47}, geo.Vec{North: metres}) }
	b.adopt(common.MAV_MISSION_TYPE_FENCE, []Item{
		{Command: common.MAV_CMD_NAV_FENCE_CIRCLE_INCLUSION, Point: north(200), Params: [4]float64{250}},
		{Command: common.MAV_CMD_NAV_FENCE_CIRCLE_EXCLUSION, Point: north(200), Params: [4]float64{20}},
	})
	require.True(t, b.fenceAllows(Place{Point: north(100), Height: 490}))
	for _, place := range []Place{{Point: north(100), Height: 510}, {Point: north(310), Height: 450}, {Point: north(200), Height: 450}, {Point: north(-60), Height: 450}} {
		require.False(t, b.fenceAllows(place), place)
	}
	b.hear(fenceSwitch(false))
	require.True(t, b.fenceAllows(Place{Point: north(200), Height: 510}))
}
