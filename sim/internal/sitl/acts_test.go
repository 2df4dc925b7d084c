package sitl

import (
	"errors"
	"math"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// mockFlight is a launched flight. When its test ends, all that it changed must have been put back.
type mockFlight struct {
	*SITL
	t *testing.T
}

// launched sets a mock up for a flight in which the given kinds of act will come.
func launched(t *testing.T, vehicle *mock, flight scenario.Scenario, kinds ...scenario.Kind) mockFlight {
	t.Parallel()
	before := vehicle.holdings()
	f := mockFlight{connected(t.Context(), t, vehicle), t}
	flight.Firmware = f.Firmware()
	for _, kind := range kinds {
		flight.Steps = append(flight.Steps, scenario.Step{Do: scenario.Acts{{Kind: kind}}})
	}
	_, err := f.Setup(flight, &scenario.Record{})
	require.NoError(t, err)
	t.Cleanup(func() {
		assert.NoError(t, errors.Join(f.Close(), f.putBack()))
		assert.Equal(t, before, vehicle.holdings())
	})
	f.do(scenario.Act{Kind: scenario.Launch})
	return f
}

func (f mockFlight) do(act scenario.Act) {
	f.t.Helper()
	require.NoError(f.t, f.Apply(act))
}

func (f mockFlight) until(what string, met func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(10 * time.Second); !met(); {
		_, err := f.Advance()
		require.NoError(f.t, err)
		require.True(f.t, time.Now().Before(deadline), "waited in vain for %s", what)
	}
}

// staysAt flies on for several periods of the inputs, in which a count must not grow.
func (f mockFlight) staysAt(count func() int) {
	f.t.Helper()
	require.NoError(f.t, f.station.command(f.ctx, common.MAV_CMD_SET_MESSAGE_INTERVAL)) // what was on its way has now arrived
	before, end := count(), time.Now().Add(4*inputPeriod)
	f.until("time to pass", func() bool { return time.Now().After(end) })
	assert.Equal(f.t, before, count())
}

func newCopter47Mock() *mock { return newCopterMock(copter47, "WP_SPD", "CIRCLE_RADIUS_M") }

func TestCoptersParametersAreSetUnderEitherSpelling(t *testing.T) {
	for v, want := range map[version]map[string]float32{
		copter47:     {"WP_SPD": 10, "WP_SPD_UP": 4, "RTL_ALT_M": 30, "SIM_GPS1_ENABLE": 0, "SIM_GPS1_ACC": 7},
		copter47 - 1: {"WPNAV_SPEED": 1000, "WPNAV_SPEED_UP": 400, "RTL_ALT": 3000, "SIM_GPS_DISABLE": 1, "SIM_GPS_ACC": 7},
	} {
		t.Run(v.String(), func(t *testing.T) {
			vehicle := newCopterMock(v)
			for name := range want {
				vehicle.params[name] = 0.5
			}
			flight := plainFlight()
			flight.Vehicle.Params = map[aircraft.Firmware]map[string]float64{aircraft.ArduPilot: {"WPNAV_SPEED_UP": 400, "RTL_ALT_M": 30}}
			f := launched(t, vehicle, flight)
			f.do(scenario.Act{Kind: scenario.GPSLost})
			f.do(scenario.Act{Kind: scenario.GPSError, Value: 7})
			assert.Subset(t, vehicle.holdings().params, want)
		})
	}
}

func TestAParameterThatWouldPreventArmingWaitsForLiftOff(t *testing.T) {
	vehicle, flight := newCopterMock(copter47, "WP_SPD", "BATT_LOW_MAH"), plainFlight()
	flight.Vehicle.Params = map[aircraft.Firmware]map[string]float64{aircraft.ArduPilot: {"BATT_LOW_MAH": 4990}}
	f := launched(t, vehicle, flight)
	require.NoError(t, f.tasks.advance())
	vehicle.change(func() { assert.Zero(t, vehicle.params["BATT_LOW_MAH"]) })
	f.last.Airborne = true
	require.NoError(t, f.tasks.advance())
	vehicle.change(func() { assert.EqualValues(t, 4990, vehicle.params["BATT_LOW_MAH"]) })
}

func TestPX4IsGivenTheWind(t *testing.T) {
	vehicle, flight := newMock(), plainFlight()
	vehicle.params["SIH_WIND_N"], vehicle.params["SIH_WIND_E"], flight.Wind.East = 0, 0, 5
	f := launched(t, vehicle, flight)
	assert.EqualValues(t, -5, vehicle.holdings().params["SIH_WIND_E"], "it is from the west")
	f.do(scenario.Act{Kind: scenario.SetWind, Point: scenario.Point{North: -3}})
	assert.Subset(t, vehicle.holdings().params, map[string]float32{"SIH_WIND_N": 3, "SIH_WIND_E": 0})
}

func TestAMissionStopsOnTheWayAndLandsElsewhere(t *testing.T) {
	vehicle, flight := newMock(), plainFlight()
	flight.Mission[0].Land, flight.LandsAt = true, &scenario.Point{North: 200}
	launched(t, vehicle, flight)
	var commands []common.MAV_CMD
	for _, it := range vehicle.holdings().lists[missionList] {
		commands = append(commands, it.Command)
	}
	const up, waypoint, down = common.MAV_CMD_NAV_TAKEOFF, common.MAV_CMD_NAV_WAYPOINT, common.MAV_CMD_NAV_LAND
	require.Equal(t, []common.MAV_CMD{up, waypoint, down, waypoint, waypoint, down}, commands, "PX4 refuses a second take-off")
}

func TestALandingSequenceEndsTheMission(t *testing.T) {
	vehicle, flight := newMock(), plainFlight()
	flight.LandingSequence = []scenario.Point{{East: 80, Up: 20}, {East: 40, Up: 10}}
	launched(t, vehicle, flight)
	items := vehicle.holdings().lists[missionList]
	var commands []common.MAV_CMD
	for _, it := range items {
		commands = append(commands, it.Command)
	}
	const waypoint = common.MAV_CMD_NAV_WAYPOINT
	require.Equal(t, []common.MAV_CMD{common.MAV_CMD_NAV_TAKEOFF, waypoint, common.MAV_CMD_DO_LAND_START, waypoint, waypoint, common.MAV_CMD_NAV_LAND}, commands)
	assert.Equal(t, items[4].Y, items[5].Y)
}

func TestTheOperatorsOrdersToPX4(t *testing.T) {
	vehicle := newMock()
	f := launched(t, vehicle, plainFlight())

	f.do(scenario.Act{Kind: scenario.Orbit, Orbit: scenario.Circle{Centre: scenario.Point{North: 100}, RadiusM: 30, SpeedMPS: 5}})
	orbit := lastHeard[common.MessageCommandInt](vehicle)
	assert.Equal(t, []any{common.MAV_CMD_DO_ORBIT, float32(30), float32(5)}, []any{orbit.Command, orbit.Param1, orbit.Param2})
	assert.InDelta(t, 100, geo.Offset(f.home.Point, placeAt(orbit.X, orbit.Y, 0).Point).North, 0.1)

	f.do(scenario.Act{Kind: scenario.Pause})
	pause := lastHeard[common.MessageCommandLong](vehicle)
	assert.Equal(t, common.MAV_CMD_DO_REPOSITION, pause.Command)
	assert.True(t, math.IsNaN(float64(pause.Param5)), "a pause names no place")

	f.do(scenario.Act{Kind: scenario.SelectMode, Name: "Altitude"})
	assert.True(t, vehicle.inMode(px4Mode(2, 0))())
}

func TestTheOperatorsOrdersToCopter(t *testing.T) {
	vehicle := newCopter47Mock()
	f := launched(t, vehicle, plainFlight())

	f.do(scenario.Act{Kind: scenario.Orbit, Orbit: scenario.Circle{Centre: scenario.Point{North: 100}, RadiusM: 30, SpeedMPS: 5}})
	f.staysAt(func() int { return len(heardOf[*common.MessageCommandLong](vehicle)) }) // it is not yet at the centre
	f.do(scenario.Act{Kind: scenario.Orbit, Orbit: scenario.Circle{RadiusM: 20, SpeedMPS: math.Pi}})
	f.until("Circle", vehicle.inMode(copterCircle))
	assert.Subset(t, vehicle.holdings().params, map[string]float32{"CIRCLE_RADIUS_M": 20, "CIRCLE_RATE": 9})

	f.do(scenario.Act{Kind: scenario.Pause})
	assert.True(t, vehicle.inMode(copterBrake)())
	f.do(scenario.Act{Kind: scenario.SelectMode, Name: "SMART_RTL"})
	assert.True(t, vehicle.inMode(21)())

	f.do(scenario.Act{Kind: scenario.FenceSwitch, Value: 1})
	fence := lastHeard[common.MessageCommandLong](vehicle)
	assert.Equal(t, []any{common.MAV_CMD_DO_FENCE_ENABLE, float32(1)}, []any{fence.Command, fence.Param1})
}

func TestAProgramReselectsItsModeUntilTheOperatorStepsIn(t *testing.T) {
	vehicle := newMock()
	f := launched(t, vehicle, plainFlight())
	f.do(scenario.Act{Kind: scenario.StreamSetpoints, Point: scenario.Point{North: 5}})
	f.do(scenario.Act{Kind: scenario.ProgramReselects, Duration: 100 * time.Millisecond})
	for range 2 {
		vehicle.change(func() { vehicle.mode = f.dialect.parked })
		f.until("Offboard again", vehicle.inMode(f.dialect.setpoints))
	}
	f.do(scenario.Act{Kind: scenario.SelectReturn})
	f.staysAt(func() int { return len(heardOf[*common.MessageCommandLong](vehicle)) })
}

func TestThePilotFliesOverTheGroundWhateverTheHeading(t *testing.T) {
	vehicle := newMock()
	vehicle.yawRad = math.Pi / 2
	f := launched(t, vehicle, plainFlight())
	stick := func() common.MessageManualControl { return lastHeard[common.MessageManualControl](vehicle) }

	f.do(scenario.Act{Kind: scenario.FlySticks, Point: scenario.Point{North: 5}})
	f.until("more than half a stick to the left, as it is not moving", func() bool { return stick().Y < -520 })
	assert.InDelta(t, 0, stick().X, 5)
	assert.True(t, vehicle.inMode(f.dialect.sticks)())

	f.do(scenario.Act{Kind: scenario.SelectMission})
	assert.Zero(t, stick().Y, "the stick is at rest before the mode changes")
	f.do(scenario.Act{Kind: scenario.MoveSticks})
	f.until("the stick to move", func() bool { return stick().Y > 0 })
	f.until("the stick to come back", func() bool { return stick().Y == 0 })
	assert.True(t, vehicle.inMode(f.dialect.mission)())
}

func TestALostTransmitterIsSilentUntilItIsBack(t *testing.T) {
	vehicle := newCopter47Mock()
	f := launched(t, vehicle, plainFlight(), scenario.RCLost)
	frames := func() int { return len(heardOf[*common.MessageRcChannelsOverride](vehicle)) }
	require.NotZero(t, frames())

	f.do(scenario.Act{Kind: scenario.RCLost})
	f.staysAt(frames)
	assert.EqualValues(t, 1, vehicle.holdings().params["SIM_RC_FAIL"])

	silentAt := frames()
	f.do(scenario.Act{Kind: scenario.RCBack})
	f.until("the sticks", func() bool { return frames() > silentAt+1 })
	assert.Zero(t, vehicle.holdings().params["SIM_RC_FAIL"])

	f.do(scenario.Act{Kind: scenario.GroundStationLost})
	f.staysAt(frames) // or Copter would never miss its ground station
}

func TestTrafficPassesCloseAndThenClears(t *testing.T) {
	vehicle := newCopter47Mock()
	f := launched(t, vehicle, plainFlight(), scenario.Traffic)
	assert.Subset(t, vehicle.holdings().params, map[string]float32{"ADSB_TYPE": 1, "AVD_ENABLE": 1})
	f.do(scenario.Act{Kind: scenario.Traffic, Duration: time.Second})
	f.until("the traffic to clear", func() bool { return lastHeard[common.MessageAdsbVehicle](vehicle).Altitude > 500_000 })
	reports := heardOf[*common.MessageAdsbVehicle](vehicle)
	assert.Zero(t, reports[0].Altitude)
	assert.Less(t, geo.DistanceM(f.home.Point, placeAt(reports[0].Lat, reports[0].Lon, 0).Point), 100.0)
	f.staysAt(func() int { return len(heardOf[*common.MessageAdsbVehicle](vehicle)) })
}
