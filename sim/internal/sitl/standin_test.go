package sitl

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// restated returns what the daemon would decode in place of one of the autopilot's messages.
func restated(s *standIn, m message.Message) (heard []message.Message) {
	var scanner wire.Scanner
	for _, frame := range s.down([]wire.Frame{s.frame(m)}) {
		heard = append(heard, scanner.Scan(nil, frame.Raw)[0].Message)
	}
	return heard
}

func TestTheStandInReportsEachMonitorAndKeepsTheFirmwaresAlarm(t *testing.T) {
	flight := plainFlight()
	flight.Vehicle.Battery = scenario.Battery{Twin: true, CapacityMAh: 8000, Charge: 0.5}
	s, low := new(newStandIn(flight, 1)), &common.MessageBatteryStatus{ChargeState: common.MAV_BATTERY_CHARGE_STATE_LOW}
	heard := restated(s, low)
	require.Len(t, heard, 2)
	second := heard[1].(*common.MessageBatteryStatus)
	assert.Equal(t, []int{1, 50, 2000}, []int{int(second.Id), int(second.BatteryRemaining), int(second.CurrentConsumed)})
	assert.Equal(t, low.ChargeState, second.ChargeState)

	assert.EqualValues(t, 4000, s.answer(&common.MessageParamRequestRead{ParamId: "BAT2_CAPACITY"}).ParamValue)
	assert.Empty(t, restated(s, &common.MessageParamValue{ParamId: "BAT1_CAPACITY"}))
	assert.Nil(t, s.answer(&common.MessageParamRequestRead{ParamId: "BAT_CRIT_THR"}), "the failsafe is the firmware's")

	s.apply(scenario.Act{Kind: scenario.SecondPackLost})
	assert.Len(t, restated(s, low), 1)
}

func TestAShadowDrawsWhatTheBuiltInAircraftDoesOnTheSameFlight(t *testing.T) {
	const step = 50 * time.Millisecond
	flight := plainFlight()
	flight.Wind.East, flight.Vehicle.PayloadKg = 6, 0.8
	flight.Mission = []scenario.Point{{North: 300, Up: 40, DropKg: 0.8}}
	flown, shadow := aircraft.New(flight.Spec()), aircraft.NewShadow(flight.Spec())
	flown.StartMission()
	var truth aircraft.Truth
	for range 2 * time.Minute / step {
		flown.Step(step)
		truth = flown.Truth()
		shadow.Follow(&truth, truth.Airborne, step)
	}
	assert.InEpsilon(t, 1-flown.Truth().Charge, 1-truth.Charge, 0.02)
}

func TestPX4sOwnGaugeFollowsTheStandIn(t *testing.T) {
	vehicle := newMock()
	f := launched(t, vehicle, plainFlight(), scenario.DrainTo)
	f.do(scenario.Act{Kind: scenario.DrainTo, Value: 0.3})
	f.until("the floor to drop", func() bool { return math.Round(float64(vehicle.holdings().params["SIM_BAT_MIN_PCT"])) == 30 })
	assert.InDelta(t, 0.3, f.last.Charge, 0.01)
}

func TestCoptersOwnGaugeFollowsTheStandIn(t *testing.T) {
	vehicle := newCopter47Mock()
	f := launched(t, vehicle, plainFlight())
	f.do(scenario.Act{Kind: scenario.DrainTo, Value: 0.305})
	f.until("the capacity to drop", func() bool { return vehicle.holdings().params["BATT_CAPACITY"] == 0.3*5000 })
}

func TestForgottenStreamsGoBackToTheirDefaults(t *testing.T) {
	vehicle := newMock()
	f := launched(t, vehicle, plainFlight())
	asked := common.MessageCommandLong{TargetSystem: 1, Command: common.MAV_CMD_SET_MESSAGE_INTERVAL, Param1: 241, Param2: 5e5}
	f.tap.setConnected(true)
	f.tap.carry(nil, []wire.Frame{{Message: new(asked)}})
	f.do(scenario.Act{Kind: scenario.ForgetStreams})
	asked.Param2 = 0
	f.until("the default rate to be asked for", func() (heard bool) {
		vehicle.change(func() {
			heard = slices.ContainsFunc(vehicle.heard, func(m message.Message) bool { return assert.ObjectsAreEqual(&asked, m) })
		})
		return heard
	})
}

func TestTheRangefinderIsTheScenariosAndSeesItsHills(t *testing.T) {
	s := new(newStandIn(plainFlight(), 1))
	assert.Empty(t, restated(s, &common.MessageDistanceSensor{CurrentDistance: 3000}))
	s.apply(scenario.Act{Kind: scenario.Rangefinder, Value: 40})
	s.shadow.Follow(&aircraft.Truth{HeightM: 30, GroundM: 18}, true, truthPeriod)
	assert.EqualValues(t, 1200, restated(s, &common.MessageAttitude{})[1].(*common.MessageDistanceSensor).CurrentDistance)
}

func TestATileOfTerrainRunsNorthByEast(t *testing.T) {
	flight := plainFlight()
	flight.Hills = []scenario.Hill{{North: 150, East: 330, HeightM: 40, WidthM: 100}}
	ground := survey{placeAt(473977420, 85455940, 500), flight.Ground()}
	const secondNorthThirdEast = 10
	tiles := ground.answer(&common.MessageTerrainRequest{Lat: 473977420, Lon: 85455940, GridSpacing: 30, Mask: 1 << secondNorthThirdEast})
	require.Len(t, tiles, 1)
	assert.EqualValues(t, 540, tiles[0].Data[1*4+3])
}

func TestAPoorFixIsReportedUntilItEnds(t *testing.T) {
	s := new(newStandIn(plainFlight(), 1))
	errorMM := func(metres float64) uint32 {
		s.apply(scenario.Act{Kind: scenario.GPSError, Value: metres})
		return restated(s, &common.MessageGpsRawInt{HAcc: 900})[0].(*common.MessageGpsRawInt).HAcc
	}
	assert.Equal(t, []uint32{7000, 900}, []uint32{errorMM(7), errorMM(0)})
}
