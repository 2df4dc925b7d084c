package aircraft

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

func survey(firmware Firmware) Spec {
	return Spec{Firmware: firmware, SpeedMPS: 10, Wind: geo.Vec{East: 4}, Mission: []Waypoint{
		{north(200), 30}, {geo.Vec{East: 20, North: 200}, 30}, {geo.Vec{East: 20, North: 200}, 45}, {geo.Vec{East: 120, North: 40}, 20},
	}}
}

func TestMissionIsFlownToTheEndInItsOwnMode(t *testing.T) {
	forBoth(t, func(t *testing.T, firmware Firmware) {
		r := newHarness(t, survey(firmware))
		r.subscribe(2, extendedSysStateID)
		r.StartMission()
		mode, toVisit := r.Truth().Mode, r.spec.Mission
		r.until(func(s Truth) bool {
			require.Equal(t, mode, s.Mode)
			if len(toVisit) > 0 && s.Position.Sub(toVisit[0].At).Len() < 3 && math.Abs(s.HeightM-toVisit[0].HeightM) < 1 {
				toVisit = toVisit[1:]
			}
			return !s.Armed
		})
		assert.Empty(t, toVisit)
		assert.True(t, r.Truth().MissionDone)
		assert.Less(t, r.Truth().Position.Len(), 1.0)

		var states []common.MAV_LANDED_STATE
		for _, m := range all[*common.MessageExtendedSysState](r) {
			if len(states) == 0 || states[len(states)-1] != m.LandedState {
				states = append(states, m.LandedState)
			}
		}
		assert.Equal(t, []common.MAV_LANDED_STATE{1, 3, 2, 4, 1}, states)
	})
}

func TestSameSeedGivesSameBytes(t *testing.T) {
	fly := func(seed uint64) []byte {
		spec := survey(PX4)
		spec.Seed = seed
		r := newHarness(t, spec)
		r.StartMission()
		r.Step(time.Minute)
		return r.Transmit(nil)
	}
	assert.Equal(t, fly(1), fly(1))
	assert.NotEqual(t, fly(1), fly(2))
}

func TestSlowingLastsUntilTheModeChanges(t *testing.T) {
	forBoth(t, func(t *testing.T, firmware Firmware) {
		r := cruising(t, northbound(firmware, 10))
		assert.Equal(t, accepted, r.long(common.MAV_CMD_DO_CHANGE_SPEED, 1, 4, -1))
		assert.Equal(t, map[Firmware]common.MAV_RESULT{PX4: accepted, ArduPilot: failed}[firmware], r.long(common.MAV_CMD_DO_CHANGE_SPEED, 1, -2, -1))
		assert.InDelta(t, 4, r.run(15).Velocity.North, 0.2)
		r.stop()
		r.SelectMission()
		assert.InDelta(t, 10, r.run(20).Velocity.North, 0.2)
	})
}

func TestDivertThenLand(t *testing.T) {
	forBoth(t, func(t *testing.T, firmware Firmware) {
		r, site := cruising(t, northbound(firmware, 10)), geo.Vec{East: 150, North: 200}
		assert.Equal(t, accepted, r.reposition(site, 40))
		within(t, 0.2, 23, r.furthestNorth(60)-200, "bow")
		assert.InDelta(t, 40, r.Truth().HeightM, 0.3)
		assert.Equal(t, accepted, r.long(common.MAV_CMD_NAV_LAND, 0, 0, 0, 0, 47, 8), "the place is ignored")
		r.until(disarmed)
		assert.Less(t, r.Truth().Position.Sub(site).Len(), 0.5)
	})
}

func TestReturnChoosesItsSiteAndIgnoresKeepOutZones(t *testing.T) {
	for _, c := range []struct {
		firmware     Firmware
		rally, lands geo.Vec
	}{
		{PX4, north(180), north(180)}, {PX4, north(1100), north(0)},
		{ArduPilot, north(320), north(320)}, {ArduPilot, north(180), north(0)}, // beyond RALLY_LIMIT_KM
	} {
		r := hovering(t, Spec{Firmware: c.firmware, Rally: []Waypoint{{At: c.rally}}, Params: map[string]float64{"FENCE_ENABLE": 1, "GF_ACTION": 3}}, Waypoint{north(500), 10})
		r.UploadFence([]Shape{{KeepOut: true, Centre: north(400), RadiusM: 30}})
		r.SelectReturn()
		r.until(func(s Truth) bool {
			require.InDelta(t, 0, s.Position.East, 1)
			return !s.Airborne
		})
		assert.Less(t, r.Truth().Position.Sub(c.lands).Len(), 1.0, "%+v", c)
	}
}

func TestGPSLossEndsInABlindDescent(t *testing.T) {
	for firmware, want := range map[Firmware]struct{ failsafeS, driftM float64 }{PX4: {5.1, 256}, ArduPilot: {8.1, 210}} {
		spec := northbound(firmware, 10)
		spec.Wind, spec.Airframe.HighDrag = geo.Vec{East: 5}, firmware == ArduPilot
		r := cruising(t, spec)
		from := r.Truth().Position
		r.SetGPS(false)
		assert.InDelta(t, want.failsafeS, r.until(func(s Truth) bool { return s.Failsafe == FailsafePosition }), 0.15)
		r.run(1)
		assert.Equal(t, common.MAV_STATE_CRITICAL, r.status())
		assert.NotEqual(t, accepted, r.stop())
		assert.NotEqual(t, accepted, r.long(common.MAV_CMD_NAV_RETURN_TO_LAUNCH))
		r.until(down)
		// Each drift was measured once, and the simulated ones fall short of them.
		within(t, 0.2, want.driftM, r.Truth().Position.Sub(from).Len(), string(firmware)+" drift")
		assert.InDelta(t, 5, r.Truth().TouchdownMPS, 0.3)
	}
}

func TestOnlyPX4ResumesWhenGPSReturns(t *testing.T) {
	for firmware, mode := range map[Firmware]string{PX4: "Mission", ArduPilot: "LAND"} {
		r := cruising(t, northbound(firmware, 10))
		r.SetGPS(false)
		r.run(16)
		r.SetGPS(true)
		assert.Equal(t, mode, r.run(4).Mode)
		assert.Equal(t, common.MAV_STATE_ACTIVE, r.status())
	}
}

func TestLastingGlitchIsBelieved(t *testing.T) {
	forBoth(t, func(t *testing.T, firmware Firmware) {
		r := hovering(t, Spec{Firmware: firmware}, Waypoint{north(50), 20})
		r.GlitchGPS(geo.Vec{East: 45})
		assert.InDelta(t, 0, r.run(5).Position.East, 0.5)
		assert.InDelta(t, 12, r.estimator.innovation(), 0.1)
		assert.InDelta(t, -45, r.run(40).Position.East, 1)
		assert.Empty(t, r.Truth().Failsafe)
	})
}

func TestGPSErrorIsReported(t *testing.T) {
	r := cruising(t, northbound(PX4, 5))
	r.SetGPSError(4)
	r.run(1)
	m := last[*common.MessageGpsRawInt](r)
	assert.Equal(t, []int{4000, 256, 9}, []int{int(m.HAcc), int(m.Eph), int(m.SatellitesVisible)})
	r.SetGPSError(20)
	assert.Equal(t, FailsafePosition, r.run(1).Failsafe, "beyond COM_POS_FS_EPH")
}

func TestLostThrustSinksAtFullThrottle(t *testing.T) {
	r := hovering(t, Spec{Firmware: PX4}, Waypoint{north(50), 80})
	assert.InDelta(t, 42, last[*common.MessageVfrHud](r).Throttle, 2)
	r.SetThrust(0.9)
	r.run(12)
	assert.EqualValues(t, 100, last[*common.MessageVfrHud](r).Throttle)
	assert.InDelta(t, -4, last[*common.MessageVfrHud](r).Climb, 0.3)
}

func TestVoltageCollapse(t *testing.T) {
	r := hovering(t, Spec{Firmware: ArduPilot, Battery: Battery{Charge: 0.55}}, Waypoint{north(50), 20})
	r.SetPackResistance(8)
	assert.False(t, r.run(1).Exhausted)
	assert.InDelta(t, 3.1, r.pack.volts/4, 0.1)
	r.SetPackResistance(13)
	assert.True(t, r.run(1).Exhausted)
}

func TestGaugeCountsAgainstTheStatedCapacity(t *testing.T) {
	forBoth(t, func(t *testing.T, firmware Firmware) {
		reading := func(b Battery) (*common.MessageBatteryStatus, float64) {
			r := newHarness(t, Spec{Firmware: firmware, Battery: b})
			r.subscribe(2, batteryStatusID)
			r.LoseCharge(0.5)
			r.run(0.1)
			return last[*common.MessageBatteryStatus](r), r.Truth().Charge
		}
		m, charge := reading(Battery{CapacityMAh: 4000, StatedMAh: 8000})
		assert.InDelta(t, 0.5, charge, 0.001)
		assert.InDelta(t, 75, m.BatteryRemaining, 1)
		assert.EqualValues(t, 2000, m.CurrentConsumed)

		m, charge = reading(Battery{Charge: 0.7, AssumedFull: true})
		assert.InDelta(t, 0.2, charge, 0.001)
		assert.InDelta(t, 50, m.BatteryRemaining, 1)

		m, _ = reading(Battery{Sensors: VoltageOnly})
		assert.Equal(t, map[Firmware][2]int32{PX4: {-100, 0}, ArduPilot: {-1, -1}}[firmware], [2]int32{int32(m.CurrentBattery), m.CurrentConsumed})
	})
}

func TestIgnoredCommandIsStillAccepted(t *testing.T) {
	forBoth(t, func(t *testing.T, firmware Firmware) {
		r := cruising(t, northbound(firmware, 10))
		r.IgnoreCommands(func(common.MAV_CMD) bool { return true })
		assert.Equal(t, accepted, r.stop())
		assert.InDelta(t, 10, r.run(10).Velocity.North, 0.2)
	})
}

func TestCompanionCanTakeOverFromThePilot(t *testing.T) {
	forBoth(t, func(t *testing.T, firmware Firmware) {
		r := cruising(t, northbound(firmware, 10))
		r.PilotTakesOver()
		assert.Less(t, r.run(10).Velocity.Len(), 0.3)
		assert.Contains(t, []string{"Position", "LOITER"}, r.Truth().Mode)
		assert.Equal(t, accepted, r.reposition(north(0), 30))
		assert.Less(t, r.run(10).Velocity.North, -9.0)
	})
}

func TestAnotherProgramsSetpoints(t *testing.T) {
	for firmware, afterReposition := range map[Firmware]float64{PX4: 0, ArduPilot: 6} {
		r := cruising(t, northbound(firmware, 5))
		r.StreamSetpoints(geo.Vec{East: 6})
		assert.InDelta(t, 6, r.run(15).Velocity.East, 0.2)
		assert.Equal(t, accepted, r.reposition(r.Truth().Position, 30))
		assert.InDelta(t, afterReposition, r.run(20).Velocity.East, 0.2)
		r.stop()
		r.StreamSetpoints(geo.Vec{East: 7})
		assert.Less(t, r.run(15).Velocity.Len(), 0.2)
	}
}

func TestAnyOrderOfEventsLeavesTheAircraftPhysical(t *testing.T) {
	forBoth(t, func(t *testing.T, firmware Firmware) {
		for seed := range uint64(20) {
			random := rand.New(rand.NewPCG(seed, 1))
			place := func(scale float64) geo.Vec {
				return geo.Vec{East: random.NormFloat64(), North: random.NormFloat64()}.Scale(scale)
			}
			spec := survey(firmware)
			spec.Fence = []Shape{{RadiusM: 300}}
			r := newHarness(t, spec)
			events := []func(){
				r.StartMission, r.StartMission, r.SelectReturn, r.SelectLand, r.PilotTakesOver,
				func() { r.stop() },
				func() { r.reposition(place(150), 60*random.Float64()) },
				func() { r.long(common.MAV_CMD_DO_SET_MODE, 1, float32(random.IntN(10)), float32(random.IntN(7))) },
				func() { r.long(common.MAV_CMD_DO_CHANGE_SPEED, 1, []float32{nan, 0, 3, 15}[random.IntN(4)]) },
				func() { r.long(common.MAV_CMD_DO_PAUSE_CONTINUE, float32(random.IntN(2))) },
				func() { r.StreamSetpoints(place(3)) },
				func() { r.SetGPS(random.IntN(4) > 0) },
				func() { r.GlitchGPS(place(10)) },
				func() { r.SetWind(place(3)) },
				func() { r.MoveHome(place(50)) },
				func() { r.UploadMission(spec.Mission[:random.IntN(len(spec.Mission)+1)]) },
			}
			r.StartMission()
			for range 60 {
				s := r.run(6 * random.Float64())
				require.Less(t, s.Velocity.Len(), 25.0, "seed %d: %+v", seed, s)
				require.Less(t, math.Abs(s.ClimbMPS), 4.0, "seed %d: %+v", seed, s)
				require.Less(t, s.PowerW, 1200.0, "seed %d: %+v", seed, s)
				events[random.IntN(len(events))]()
			}
		}
	})
}

func BenchmarkFlight(b *testing.B) {
	for _, c := range []struct {
		name     string
		firmware Firmware
		streams  []uint32
	}{
		{"silent", ArduPilot, nil}, // the baseline: flight, with next to no MAVLink
		{"ardupilot", ArduPilot, []uint32{globalPositionID, gpsRawID, ekfStatusID, batteryStatusID, positionTargetID}},
		{"px4", PX4, nil},
	} {
		b.Run(c.name, func(b *testing.B) {
			var flown time.Duration
			var out []byte
			for b.Loop() {
				r := newHarness(b, survey(c.firmware))
				r.subscribe(10, c.streams...)
				for r.StartMission(); r.Truth().Armed; flown += frame {
					r.Step(frame)
					out = r.Transmit(out[:0])
				}
			}
			b.ReportMetric(flown.Seconds()/b.Elapsed().Seconds(), "x-real-time")
		})
	}
}
