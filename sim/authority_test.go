package sim

import (
	"slices"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
)

// tampered is a link that edits or drops frames on their way to the supervisor.
type tampered struct {
	flight.Wire
	keep func(*wire.Frame) bool
}

func (l *tampered) Down(now time.Duration, data []byte) []wire.Frame {
	var frames []wire.Frame
	for _, frame := range l.Wire.Down(now, data) {
		if l.keep(&frame) {
			frames = append(frames, frame)
		}
	}
	return frames
}

func TestA1ObserveDecidesAndAlertsButNeverCommands(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cfg.Authority = config.Observe
		s.fenceAt(200)
		s.cruiseTo(900)
		require.Equal(t, []string{"hold/fence"}, s.Actions(), "nothing escalates because the aircraft flew on")
		s.drainTo(0.04)
		s.awaitAction("land/energy_spent", 10*second)
		s.For(5 * second)
		require.Empty(t, s.Commands(0))
		require.NotEmpty(t, s.heard("Fence ahead: would hold"))
		require.NotEmpty(t, s.heard("would land"))
		require.Empty(t, s.heard("landing"))
	})
}

func TestA1TheRCSwitchInhibits(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cfg.InhibitChannel = 8
		s.cruiseTo(100)
		s.SetRCChannel(8, 2000)
		s.SetGroundStation(false)
		s.For(20 * second)
		require.Contains(t, s.Actions(), "return/ground_station")
		require.Empty(t, s.Commands(0))

		s.SetRCChannel(8, 1000)
		s.requireLandedAt(geo.Vec{})
	})
}

func TestA2AnotherAirframeIsOnlyObserved(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.fenceAt(200)
		s.start()
		s.Link = &tampered{keep: func(frame *wire.Frame) bool {
			if beat, ok := frame.Message.(*common.MessageHeartbeat); ok && frame.Component == 1 {
				beat.Type = common.MAV_TYPE_FIXED_WING
			}
			return true
		}}
		s.Launch()
		s.awaitAction("hold/fence", minute)
		s.For(5 * second)
		require.Empty(t, s.Commands(0))
		require.Len(t, s.heard("Not a multicopter"), 1)
	})
}

func TestA2NoCommandOnStalePosition(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cruiseTo(100)
		s.Link = &tampered{keep: func(frame *wire.Frame) bool {
			_, isPosition := frame.Message.(*common.MessageGlobalPositionInt)
			return !isPosition
		}}
		s.For(3 * second)
		s.SetGPSError(7)
		s.awaitAction("hold/position", 10*second)
		s.For(5 * second)
		require.Empty(t, s.Commands(0))
	})
}

func TestA3AndA11OnlyListedMessagesFromComponent191(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.spec.SystemID = 42
		s.landingZone("ridge", geo.Vec{North: 1600})
		s.cruiseTo(100)
		for _, errorM := range []float64{4, 0, 7, 0} { // slow down, speed up, hold, resume
			s.SetGPSError(errorM)
			s.For(20 * second)
		}
		s.await("the fault", 5*minute, func(t aircraft.Truth) bool { return t.Position.North > 1500 })
		s.drainTo(0.3)
		s.awaitAction("return/energy", minute)
		s.drainTo(0.12)
		s.finish()

		allowed := []common.MAV_CMD{
			common.MAV_CMD_DO_CHANGE_SPEED, common.MAV_CMD_DO_SET_MODE, common.MAV_CMD_DO_REPOSITION,
			common.MAV_CMD_NAV_RETURN_TO_LAUNCH, common.MAV_CMD_NAV_LAND,
		}
		require.ElementsMatch(t, allowed, slices.Compact(slices.Sorted(slices.Values(s.Commands(0)))))
		for _, sent := range s.Frames {
			require.EqualValues(t, 191, sent.Component)
			if sent.At > 3*second {
				require.EqualValues(t, 42, sent.System)
			}
			switch m := sent.Message.(type) {
			case *common.MessageHeartbeat:
				require.Equal(t, common.MAV_TYPE_ONBOARD_CONTROLLER, m.Type)
			case *common.MessageCommandLong, *common.MessageCommandInt, *common.MessageStatustext, *common.MessageParamRequestRead,
				*common.MessageMissionRequestList, *common.MessageMissionRequestInt, *common.MessageMissionAck, *common.MessageNamedValueFloat:
			default:
				t.Fatalf("sent a %T", m)
			}
		}
	})
}

func TestA3OnlyAMissionThatWeHeldIsResumed(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cruiseTo(100)
		s.GoTo(aircraft.Waypoint{At: geo.Vec{East: 900}, HeightM: 30})
		s.For(15 * second)
		s.SetGPSError(7)
		s.awaitAction("hold/position", 10*second)
		s.For(5 * second)
		s.SetGPSError(0)
		s.awaitAction("continue/none", 20*second)
		recovered := s.Now
		s.For(5 * second)
		require.Empty(t, s.Commands(recovered))
		s.awaitAction("return/hold_unanswered", minute)
	})
}

func TestA4APilotIsAdvisedAndNotCommanded(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cruiseTo(500)
		s.PilotTakesOver()
		s.For(10 * second)
		s.drainTo(0.03)
		s.For(10 * second)
		require.Empty(t, s.Commands(0))
		require.NotEmpty(t, s.heard("land now"))
	})
}

func TestA4AnotherProgramIsStoppedAndNeverRepositioned(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.landingZone("meadow", geo.Vec{North: 1400})
		s.cruiseTo(100)
		s.StreamSetpoints(geo.Vec{North: 8})
		s.await("the fault", 5*minute, func(t aircraft.Truth) bool { return t.Position.North > 1500 })
		s.drainTo(0.11)
		s.awaitAction("divert/home_out_of_reach", 10*second)
		s.finish()
		require.NotEmpty(t, s.Commands(0))
		for _, sent := range s.Frames {
			if m, ok := sent.Message.(*common.MessageCommandInt); ok {
				require.EqualValues(t, 1<<31-1, m.X, "only PX4's hold may take the form of a reposition")
			}
		}
	})
}

func TestA5AGoToOverrulesOurHoldRightAcrossTheFence(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.fenceAt(200)
		s.param("GF_ACTION", 0, "FENCE_ENABLE", 0)
		s.launch()
		s.awaitAction("hold/fence", minute)
		s.For(8 * second)
		overruled := s.Now
		s.GoTo(aircraft.Waypoint{At: geo.Vec{North: 400}, HeightM: 30})
		s.For(2 * minute)
		require.Empty(t, s.Commands(overruled))
		require.Greater(t, s.Truth().Position.North, 390.0)
		require.Len(t, s.heard("Taken over"), 1)
	})
}

func TestA5AGoToOverrulesOurDiversionWithNoChangeOfMode(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.landingZone("meadow", geo.Vec{North: 2000, East: 400})
		s.cruiseTo(2000)
		s.drainTo(0.16)
		s.await("the leg", minute, func(t aircraft.Truth) bool { return t.Position.East > 100 })
		overruled := s.Now
		s.GoTo(aircraft.Waypoint{At: geo.Vec{North: 2050, East: 380}, HeightM: 30})
		s.For(45 * second)
		require.Empty(t, s.Commands(overruled))
		require.Len(t, s.heard("PAN-PAN over: taken over"), 1)
	})
}

func TestA5AnOverruledCauseStaysSilentButAWorseOneActs(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cruiseTo(1000)
		s.drainTo(0.2)
		s.awaitAction("return/energy", minute)
		s.For(3 * second)
		overruled := s.Now
		s.SelectMission()
		s.For(10 * second)
		require.Empty(t, s.Commands(overruled))
		s.awaitAction("land/no_site", 2*minute)
		s.finish()
	})
}

func TestA5ReenteringTheMissionRearmsTheFenceAtOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.fenceAt(200)
		s.launch()
		s.awaitAction("hold/fence", minute)
		s.For(8 * second)
		s.SelectMission()
		s.awaitAction("hold/fence", 10*second)
		s.For(10 * second)
		require.Positive(t, s.ClosestM)
	})
}

func groundStationFailsafe(s *story) {
	s.param("NAV_DLL_ACT", 2, "FS_GCS_ENABLE", 1)
	s.param("COM_DL_LOSS_T", 5, "FS_GCS_TIMEOUT", 5)
}

func TestA6NothingIsSentDuringAFailsafe(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		groundStationFailsafe(s)
		// The failsafe flies home through this, and even that is no reason to stop it.
		s.spec.Mission = []aircraft.Waypoint{{At: geo.Vec{East: 200}, HeightM: 30}, {At: geo.Vec{North: 3000, East: 200}, HeightM: 30}}
		s.spec.Fence = []aircraft.Shape{{KeepOut: true, Polygon: flight.Box(150, 250, -100, 150)}}
		s.cruiseTo(500)
		s.SetGroundStation(false)
		s.requireLandedAt(geo.Vec{})
		require.Negative(t, s.ClosestM)
		require.Empty(t, s.Commands(0))
	})
}

func TestA6AFailsafeThatOnlyWarnsBlocksNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.param("BAT_LOW_THR", 0.99, "BATT_LOW_MAH", 4990)
		s.fenceAt(600)
		s.launch()
		s.requireLandedAt(geo.Vec{})
		require.Equal(t, "hold/fence", s.Actions()[0])
		require.Positive(t, s.ClosestM)
	})
}

func TestA6AFailsafeThatWeCancelInARaceIsCarriedOut(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		groundStationFailsafe(s)
		s.cfg.GroundStation.Timeout, s.cfg.HoldTimeout = time.Hour, 10*minute
		s.start()
		s.Link = &flight.Wire{Delay: 300 * time.Millisecond}
		s.Launch()
		s.await("cruise", minute, func(t aircraft.Truth) bool { return t.Position.North > 200 })
		// A rehearsal tells when the failsafe will start, so that our hold can cross it on the link.
		rehearsal := newStory(t, s.spec.Firmware)
		rehearsal.spec = s.spec
		rehearsal.cfg.Authority = config.Observe
		rehearsal.launch()
		rehearsal.For(s.Now - rehearsal.Now)
		rehearsal.SetGroundStation(false)
		rehearsal.await("the failsafe", minute, func(t aircraft.Truth) bool { return t.Failsafe != "" })

		s.SetGroundStation(false)
		s.For(rehearsal.Now - s.Now - 2200*time.Millisecond)
		s.SetGPS(false)
		s.awaitAction("hold/position", 3*second)
		s.SetGPS(true)
		s.requireLandedAt(geo.Vec{})
		require.Equal(t, 1, s.Truth().Cancelled)
		require.Contains(t, s.Actions(), "return/failsafe_return")
	})
}

func TestA6AFailsafeThatBrakeSuppressesIsCarriedOut(t *testing.T) {
	s := newStory(t, aircraft.ArduPilot)
	groundStationFailsafe(s)
	s.cfg.GroundStation.Timeout, s.cfg.HoldTimeout = time.Hour, 10*minute
	s.fenceAt(200)
	s.launch()
	s.awaitAction("hold/fence", minute)
	s.SetGroundStation(false)
	s.awaitAction("return/failsafe_return", 10*second)
	s.requireLandedAt(geo.Vec{})
}

func TestA7AnAcceptedCommandThatDoesNothingIsRetriedThenReplaced(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cruiseTo(300)
		s.IgnoreCommands(func(command common.MAV_CMD) bool { return command == common.MAV_CMD_NAV_RETURN_TO_LAUNCH })
		s.SetGroundStation(false)
		s.requireLandedAt(geo.Vec{})
		require.Equal(t, []common.MAV_CMD{common.MAV_CMD_NAV_RETURN_TO_LAUNCH, common.MAV_CMD_NAV_RETURN_TO_LAUNCH, common.MAV_CMD_DO_SET_MODE}, s.Commands(0))
	})
}

func TestA7RetriesAreBoundedAnnouncedAndNeverEndInALanding(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.spec.Battery.CapacityMAh = 20000
		s.cruiseTo(100)
		s.IgnoreCommands(func(common.MAV_CMD) bool { return true })
		s.SetGPSError(7)
		s.For(3 * minute)
		require.Len(t, s.Commands(0), 15)
		require.NotEmpty(t, s.heard("did not obey: hold"))
		require.NotContains(t, s.Commands(0), common.MAV_CMD_NAV_LAND)
	})
}

func TestA8OneBadSampleCausesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cruiseTo(1000)
		var spoilt []uint32
		s.Link = &tampered{keep: func(frame *wire.Frame) bool {
			if slices.Contains(spoilt, frame.Message.GetID()) {
				return true
			}
			spoilt = append(spoilt, frame.Message.GetID())
			switch m := frame.Message.(type) {
			case *common.MessageBatteryStatus:
				m.BatteryRemaining, m.Voltages[0], m.CurrentBattery = 1, 5000, 30000
			case *common.MessageGpsRawInt:
				m.FixType = common.GPS_FIX_TYPE_NO_FIX
			case *common.MessageGlobalPositionInt:
				m.Lat += 10_000_000
			}
			return true
		}}
		s.For(30 * second)
		require.Empty(t, s.Actions())
	})
}

func TestA8SilenceIsAnnouncedAndCausesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cruiseTo(300)
		deaf := true
		s.Link = &tampered{keep: func(*wire.Frame) bool { return !deaf }}
		s.For(minute)
		require.Len(t, s.heard("telemetry lost"), 1)
		deaf = false
		s.For(20 * second)
		require.Len(t, s.heard("telemetry is back"), 1)
		require.Empty(t, s.Actions())
	})
}

func TestA8NoBatteryMonitorIsSaidOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.spec.Battery.Sensors = aircraft.NoSensors
		s.cruiseTo(1500)
		require.Len(t, s.heard("Energy cannot be judged"), 1)
		require.Empty(t, s.Actions())
	})
}

func TestA9ADiversionStopsClimbsWithinTheCeilingAndOnlyThenFlies(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		zone := geo.Vec{North: 2000, East: 200}
		s.spec.Mission[0].HeightM = 10
		s.param("RTL_RETURN_ALT", 60, "RTL_ALT", 6000)
		s.cfg.Fence.CeilingM = 40
		s.landingZone("meadow", zone)
		s.cruiseTo(2000)
		s.drainTo(0.16)
		s.await("the leg", minute, func(truth aircraft.Truth) bool {
			if truth.HeightM > 13 && truth.HeightM < 30 {
				require.Less(t, truth.Velocity.Len(), 2.0, "it climbs on the spot")
			}
			return truth.Position.East > 10
		})
		require.InDelta(t, 35, s.Truth().HeightM, 2)
		s.requireLandedAt(zone)
		require.Less(t, s.HighestM, 40.0)
	})
}

func TestA9NothingNavigatesOnABadPosition(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cruiseTo(1000)
		s.SetGroundStation(false)
		s.awaitAction("return/ground_station", 15*second)
		s.For(20 * second)
		s.SetGPSError(7)
		s.For(20 * second)
		require.Less(t, s.Truth().Velocity.Len(), 1.0)
		s.SetGPSError(0)
		s.requireLandedAt(geo.Vec{})
	})
}

func TestA10TheAutopilotFinishesOurReturnWithoutUs(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cruiseTo(300)
		s.SetGroundStation(false)
		s.awaitAction("return/ground_station", 15*second)
		s.For(second)
		s.KillSupervisor()
		require.Greater(t, s.Truth().Position.North, 300.0)
		s.requireLandedAt(geo.Vec{})
	})
}

func TestA10ARestartReplaysNoCommand(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cruiseTo(300)
		s.SetGPSError(7)
		s.awaitAction("hold/position", 10*second)
		s.For(10 * second)
		s.SetGPSError(0)
		restarted := s.Now
		s.restartSupervisor()
		s.For(minute)
		require.Empty(t, s.Commands(restarted))
	})
}

func TestA13ALandingIsNeverInterrupted(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cruiseTo(300)
		s.SelectLand()
		s.For(2 * second)
		s.SetGroundStation(false)
		s.awaitAction("return/ground_station", 15*second)
		s.finish()
		require.Empty(t, s.Commands(0))
	})
}

func TestA13ATakeOffIsHeldOnlyForTheCeiling(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.spec.Mission[0].HeightM = 150
		s.cfg.Fence.CeilingM = 100
		s.launch()
		s.SetGPSError(7)
		s.awaitAction("hold/position", 10*second)
		s.For(5 * second)
		require.Empty(t, s.Commands(0))
		s.SetGPSError(0)
		s.awaitAction("hold/ceiling", minute)
		s.For(15 * second)
		require.Less(t, s.HighestM, 100.0)
	})
}

func TestA13SomeoneElsesReturnSatisfiesOurs(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		s.cruiseTo(1000)
		s.SelectReturn()
		s.For(10 * second)
		s.SetGroundStation(false)
		s.SetGPSError(7)
		s.awaitAction("hold/position", 10*second)
		s.SetGPSError(0)
		s.requireLandedAt(geo.Vec{})
		require.Contains(t, s.Actions(), "return/ground_station")
		require.Empty(t, s.Commands(0))
	})
}

func TestA13AFailsafeReturnThatCannotBeFinishedIsReplaced(t *testing.T) {
	onBoth(t, func(t *testing.T, s *story) {
		zone := geo.Vec{North: 2000, East: 100}
		groundStationFailsafe(s)
		s.landingZone("meadow", zone)
		s.cruiseTo(2000)
		s.SetGroundStation(false)
		s.For(25 * second)
		require.Empty(t, s.Commands(0))
		s.drainTo(0.14)
		s.requireLandedAt(zone)
	})
}
