package sitl

import (
	"context"
	"flag"
	"math"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

func TestMain(m *testing.M) {
	replyTimeout = 300 * time.Millisecond
	_ = flag.Set("test.parallel", "8") // these tests wait, and need no processor each
	m.Run()
}

func TestAVehicleThatMayBeRealIsRefusedAndLeftAlone(t *testing.T) {
	t.Parallel()
	for want, spoil := range map[string]func(*mock){
		"may be real: it has no parameter SIH_T_MAX":    func(m *mock) { delete(m.params, "SIH_T_MAX") },
		"may be real: it sends no HIL_STATE_QUATERNION": func(m *mock) { m.sendsTruth = false },
		"already armed": func(m *mock) { m.armed = true },
	} {
		for _, place := range []string{"ground station's link", "companion link"} {
			t.Run(want+" on the "+place, func(t *testing.T) {
				t.Parallel()
				suspect, simulated := newMock(), newMock()
				spoil(suspect)
				station, companion := suspect.listen(t), simulated.listen(t)
				if place == "companion link" {
					station, companion = companion, station
				}
				_, err := Connect(t.Context(), station, companion)
				require.ErrorContains(t, err, want)
				assert.Empty(t, suspect.orders(false))
				assert.Empty(t, simulated.orders(false))
			})
		}
	}
}

func TestTheTwoLinksMustLeadToOneVehicle(t *testing.T) {
	t.Parallel()
	other := newMock()
	other.system = 2
	_, err := Connect(t.Context(), newMock().listen(t), other.listen(t))
	assert.ErrorContains(t, err, "another vehicle")
}

func TestASerialPortIsNoSITL(t *testing.T) {
	assert.ErrorContains(t, CheckURL("serial:///dev/null:57600"), "UDP or TCP")
}

func TestTheCompanionLinkDefaultsToUpstreamsPortOnTheSameHost(t *testing.T) {
	for _, c := range []struct {
		firmware      aircraft.Firmware
		station, want string
	}{
		{aircraft.PX4, "udpin://127.0.0.1:14550", "udpin://127.0.0.1:14540"},
		{aircraft.PX4, "udpout://192.0.2.7:18570", "udpout://192.0.2.7:14580"},
		{aircraft.ArduPilot, "tcpout://192.0.2.7:5760", "tcpout://192.0.2.7:5763"},
		{aircraft.ArduPilot, "udpin://0.0.0.0:14550", "tcpout://127.0.0.1:5763"},
	} {
		address, err := parseNetwork(c.station)
		require.NoError(t, err)
		assert.Equal(t, c.want, dialects[c.firmware].companionURL(address))
	}
}

func connected(ctx context.Context, t *testing.T, vehicle *mock) *SITL {
	s, err := Connect(ctx, vehicle.listen(t), vehicle.listen(t))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.Disconnect()) })
	return s
}

func plainFlight() scenario.Scenario {
	return scenario.Scenario{Firmware: aircraft.PX4, Mission: []scenario.Point{{North: 100, Up: 20}}}
}

func TestAnInterruptedFlightIsLandedAndAllIsPutBack(t *testing.T) {
	t.Parallel()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	vehicle := newMock()
	before := vehicle.holdings()
	s, err := Connect(ctx, vehicle.listen(t), vehicle.listen(t))
	require.NoError(t, err)
	flight := plainFlight()
	flight.Fence, flight.Rally = []scenario.Zone{{RadiusM: 200}}, []scenario.Point{{East: 50}}

	_, err = s.Setup(flight, &scenario.Record{})
	require.NoError(t, err)
	require.NoError(t, s.Apply(scenario.Act{Kind: scenario.Launch}))
	require.NoError(t, s.Apply(scenario.Act{Kind: scenario.GPSLost}))
	require.NoError(t, s.Apply(scenario.Act{Kind: scenario.SetParams, Values: map[string]float64{"GF_ACTION": 3}}))
	during := vehicle.holdings()
	assert.True(t, during.armed)
	assert.Zero(t, during.params["SIM_GPS_USED"])
	assert.EqualValues(t, 3, math.Float32bits(during.params["GF_ACTION"]), "PX4 takes an integer's bits")
	assert.Equal(t, []int{4, 1, 1}, []int{len(during.lists[missionList]), len(during.lists[fenceList]), len(during.lists[rallyList])})

	interrupt()
	_, err = s.Advance()
	require.ErrorIs(t, err, context.Canceled)
	require.NoError(t, s.Close())
	require.NoError(t, s.Disconnect())
	assert.Equal(t, before, vehicle.holdings())
}

func TestOnlyAFailedFlightKeepsItsRecord(t *testing.T) {
	t.Parallel()
	for _, misses := range [][]string{nil, {"missed"}} {
		dir := t.TempDir()
		s := &SITL{stateDir: dir}
		result := s.Conclude(scenario.Result{Record: &scenario.Record{}, Misses: misses})
		require.NoError(t, result.Err)
		if misses == nil {
			assert.NoDirExists(t, dir)
		} else {
			assert.DirExists(t, dir)
			assert.Contains(t, result.TimelineText(), dir)
		}
	}
}

func TestAFastFlightIsSkippedOnlyIfCoptersFrameWasTooSlow(t *testing.T) {
	flight := scenario.Scenario{Firmware: aircraft.ArduPilot, Vehicle: scenario.Vehicle{SpeedMPS: 14}}
	for topMPS, skipped := range map[float64]bool{10: true, 14: false} {
		record := &scenario.Record{Samples: make([]scenario.Sample, 2)}
		record.Samples[1].Velocity.North = topMPS
		result := new(SITL).Conclude(scenario.Result{Scenario: flight, Record: record, Misses: []string{"a miss"}})
		assert.Equal(t, skipped, result.Skipped())
		assert.Equal(t, !skipped, result.Failed())
	}
}

func TestAScenarioThatNamesAVersionIsFlownOnlyOnIt(t *testing.T) {
	const copter46 = copter47 - 1
	flight := scenario.Scenario{Firmware: aircraft.ArduPilot}
	assert.True(t, copter46.suits(flight) && copter47.suits(flight))
	flight.Vehicle.Copter47 = true
	assert.Equal(t, []bool{false, true}, []bool{copter46.suits(flight), copter47.suits(flight)})
	flight.Vehicle = scenario.Vehicle{Version: "4.6.3"}
	assert.Equal(t, []bool{true, false}, []bool{copter46.suits(flight), copter47.suits(flight)})
}

func TestAPX4FailsafeCancelledBetweenHeartbeatsIsCounted(t *testing.T) {
	t.Parallel()
	d := dialects[aircraft.PX4]
	v := view{firmware: aircraft.PX4, system: 1, located: true, heartbeat: common.MessageHeartbeat{BaseMode: common.MAV_MODE_FLAG_SAFETY_ARMED}}
	v.truth.place.Height = 20
	s := &SITL{dialect: d, station: &station{view: v, silent: true}, sortie: &sortie{tap: &tap{}}}
	report := func(intended uint32) {
		v.update(wire.Frame{System: 1, Component: autopilotComponent, Message: &common.MessageCurrentMode{CustomMode: d.parked, IntendedCustomMode: intended}}, time.Now())
		s.last.Truth = s.truth(v)
	}
	report(d.mission)
	assert.Equal(t, aircraft.FailsafeGroundStation, s.last.Failsafe)
	s.tap.ordered = time.Now()
	report(d.parked)
	assert.Equal(t, 1, s.last.Cancelled)
}

func TestTheTimelineTellsOfAStarvedSITL(t *testing.T) {
	t.Parallel()
	flight := sortie{record: &scenario.Record{}}
	flight.noteSlowClock(100*time.Second, 98*time.Second)
	assert.Empty(t, flight.record.TimelineText())
	flight.noteSlowClock(100*time.Second, 80*time.Second)
	assert.Contains(t, flight.record.TimelineText(), "ran at 80% of real time")
}

func TestWhatCannotBeInjectedIsSkippedBeforeAnythingChanges(t *testing.T) {
	t.Parallel()
	vehicle := newMock()
	s := connected(t.Context(), t, vehicle)
	doing := func(act scenario.Act) func(*scenario.Scenario) {
		return func(s *scenario.Scenario) { s.Steps = []scenario.Step{{Do: scenario.Acts{act}}} }
	}
	for want, change := range map[string]func(*scenario.Scenario){
		"SIH_WIND_N":         func(s *scenario.Scenario) { s.Wind.East = 5 },
		"a waypoint outside": func(s *scenario.Scenario) { s.Fence = []scenario.Zone{{RadiusM: 50}} },
		"below home":         func(s *scenario.Scenario) { s.Mission[0].Up = -20 },
		"a home":             func(s *scenario.Scenario) { s.Home = scenario.Home{Lat: 48, Lon: 8} },
		"another version of the firmware than 1.16": func(s *scenario.Scenario) { s.Vehicle.PX4v117 = true },
		"the mode Sideways":                         doing(scenario.Act{Kind: scenario.SelectMode, Name: "Sideways"}),
		"gps_glitch":                                doing(scenario.Act{Kind: scenario.GPSGlitch}),
		"NO_SUCH":                                   doing(scenario.Act{Kind: scenario.SetParams, Values: map[string]float64{"NO_SUCH": 1}}),
	} {
		flight := plainFlight()
		change(&flight)
		result := scenario.Fly(s, flight, scenario.Options{})
		assert.True(t, result.Skipped(), want)
		assert.ErrorContains(t, result.Err, want)
	}
	assert.Empty(t, vehicle.orders(true))
}

func TestARepeatedCommandDoesNotMakeItsModeAFailsafes(t *testing.T) {
	t.Parallel()
	const brake = 17
	changedAt := time.Now()
	v := view{firmware: aircraft.ArduPilot, located: true, mode: brake, modeAt: changedAt, heartbeat: common.MessageHeartbeat{
		BaseMode: common.MAV_MODE_FLAG_SAFETY_ARMED, SystemStatus: common.MAV_STATE_CRITICAL,
	}}
	s := &SITL{dialect: dialects[v.firmware], station: &station{view: v}, sortie: &sortie{tap: &tap{ordered: changedAt}}}
	assert.Empty(t, s.failsafe(v, aircraft.Truth{Mode: "RTL", Failsafe: aircraft.FailsafeGroundStation}))
	s.tap.ordered = changedAt.Add(2 * modeLatency)
	assert.Empty(t, s.failsafe(v, aircraft.Truth{Mode: "BRAKE"}))
}
