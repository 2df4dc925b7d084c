package preflight

import (
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

func TestADeliveryIsPricedLegByLeg(t *testing.T) {
	out, back, land := waypoint(0, 800), waypoint(0, 0), do(common.MAV_CMD_NAV_LAND, 0, 0)
	takeOff, release := newTrial().Plan.Mission[0], do(common.MAV_CMD_DO_GRIPPER, 1, 0)
	figures := func(items ...mavlink.Item) *Figures { return newTrial(items...).check(t).Plan }
	oneWay, delivery := figures(out, land), figures(out, land, release, takeOff, back, land)
	require.InDelta(t, 2*oneWay.TimeS, delivery.TimeS, 1)
	require.InDelta(t, 2*oneWay.HoverS, delivery.HoverS, 1, "a payload of unknown mass earns nothing")

	waited := figures(out, land, do(common.MAV_CMD_NAV_DELAY, 100, 0), takeOff, back, land)
	require.InDelta(t, delivery.TimeS+100, waited.TimeS, 1)
	require.InDelta(t, delivery.HoverS+100*idleShare, waited.HoverS, 1)

	twice := newTrial(out, land, takeOff, back, land, do(common.MAV_CMD_DO_JUMP, 0, 1)).check(t)
	require.InDelta(t, 2*delivery.HoverS, twice.Plan.HoverS, 2)
	require.NotContains(t, complaints(twice), "ends in the air")
}

func TestATailwindMakesAFastLegCheaper(t *testing.T) {
	hoverS := func(tailwindMPS float64) float64 {
		s := newTrial(waypoint(0, 3000), do(common.MAV_CMD_NAV_LAND, 0, 0))
		s.Plan.SpeedMPS, s.Wind.North = 14, tailwindMPS
		return s.check(t).Plan.HoverS
	}
	require.Less(t, hoverS(5), 0.9*hoverS(0))
	require.Greater(t, hoverS(-5), 1.1*hoverS(0))
}

func TestTheWayDownBelowHomeIsAtLandingSpeed(t *testing.T) {
	const landMPS = 0.5
	timeS := func(padM geo.AboveHome) float64 {
		s, pad := newTrial(waypoint(0, 500), landAt(0, 500)), at(0, 500)
		s.cfg.LandingZones = []config.LandingZone{{Name: "pad", Lat: pad.Lat(), Lon: pad.Lon(), HeightM: padM, RadiusM: 5}}
		return s.check(t).Plan.TimeS
	}
	require.InDelta(t, 40/landMPS, timeS(-40)-timeS(0), 1)
}

func TestPX4LiftsOffFromAStopForAPlainWaypoint(t *testing.T) {
	out, land := waypoint(0, 800), do(common.MAV_CMD_NAV_LAND, 0, 0)
	timeS := func(firmware string, items ...mavlink.Item) float64 {
		s := newTrial(items...)
		s.Plan.Firmware = firmware
		return s.check(t).Plan.TimeS
	}
	for firmware, trips := range map[string]float64{"PX4": 2, "ArduPilot": 1} {
		require.InEpsilon(t, trips*timeS(firmware, out, land), timeS(firmware, out, land, out, waypoint(0, 0), land), 0.03, firmware)
	}
}

func TestALandingThatEndsTheMissionEarlyIsNamed(t *testing.T) {
	out, back, land := waypoint(0, 800), waypoint(0, 0), do(common.MAV_CMD_NAV_LAND, 0, 0)
	takeOff, rtl := newTrial().Plan.Mission[0], do(common.MAV_CMD_NAV_RETURN_TO_LAUNCH, 0, 0)
	said := func(firmware string, items ...mavlink.Item) string {
		s := newTrial(items...)
		s.Plan.Firmware = firmware
		return complaints(s.check(t))
	}
	require.Contains(t, said("ArduPilot", out, land, back, rtl), "landing at item 3, and never reaches item 4, 5")
	require.Contains(t, said("PX4", out, land, rtl), "landing at item 3, and never reaches item 4")
	require.Contains(t, said("ArduPilot", out, land, takeOff, rtl), "Copter disarms at item 3")
	for _, items := range [][]mavlink.Item{{out, land, back, rtl}, {out, back, land, rtl}} {
		require.NotContains(t, said("PX4", items...), "never reaches")
		require.NotContains(t, said("PX4", items...), "MIS_OPTIONS")
	}
}

func TestKeepOutsAloneAreNoBoundary(t *testing.T) {
	s := newTrial(waypoint(0, 100))
	s.Plan.Fence, s.files.KeepIn, s.files.KeepOut = nil, nil, box("mast", 500, 600, 500, 600)
	require.Contains(t, complaints(s.check(t)), "no outer boundary")
	s.files.KeepIn = box("field", -900, 900, -900, 900)
	require.NotContains(t, complaints(s.check(t)), "no outer boundary")
}
