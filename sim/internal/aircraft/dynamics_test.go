package aircraft

import (
	"fmt"
	"math"
	"testing"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// The expected figures in this file were measured on ArduCopter 4.6.3 and on
// PX4 1.16 and 1.17 development builds, each in its own simulator. Where there
// were several runs, the figure is the middle of their range.

func within(t *testing.T, fraction, measured, simulated float64, what string) {
	t.Helper()
	t.Logf("%s: measured %.1f, simulated %.1f", what, measured, simulated)
	assert.InEpsilon(t, measured, simulated, fraction, what)
}

func TestStoppingDistance(t *testing.T) {
	guided := func(r *harness) common.MAV_RESULT { return r.long(common.MAV_CMD_DO_SET_MODE, 1, 4) }
	for _, c := range []struct {
		name      string
		firmware  Firmware
		highDrag  bool
		stop      func(*harness) common.MAV_RESULT
		speedMPS  []float64
		distanceM []float64
	}{
		{"PX4", PX4, false, (*harness).stop, []float64{5, 10, 12}, []float64{7.35, 22.6, 31.15}},
		{"BRAKE", ArduPilot, false, (*harness).stop, []float64{5, 10, 15}, []float64{8.9, 20.3, 33.8}},
		{"BRAKE, stock frame", ArduPilot, true, (*harness).stop, []float64{5, 10}, []float64{8.9, 20.3}},
		{"GUIDED", ArduPilot, false, guided, []float64{5, 10, 15}, []float64{6.9, 23.4, 50.1}},
	} {
		for i, speed := range c.speedMPS {
			spec := northbound(c.firmware, speed)
			spec.Airframe.HighDrag = c.highDrag
			r := cruising(t, spec)
			from := r.Truth().Position.North
			c.stop(r)
			within(t, 0.1, c.distanceM[i], r.furthestNorth(15)-from, fmt.Sprint(c.name, " from ", speed))
			assert.Less(t, r.Truth().Velocity.Len(), 0.2)
		}
	}
}

func TestNativeFenceActsAfterCrossing(t *testing.T) {
	for _, c := range []struct {
		firmware  Firmware
		param     string
		action    float64
		speedMPS  []float64
		outsideM  []float64
		comesBack bool
	}{
		{PX4, "GF_ACTION", 2, []float64{5, 10, 12}, []float64{7.45, 23.8, 32.65}, false},
		{PX4, "GF_ACTION", 3, []float64{5, 10, 12}, []float64{8.15, 25, 32.85}, true},
		{ArduPilot, "FENCE_ACTION", 1, []float64{5, 10, 15}, []float64{6.15, 20.3, 40.5}, true},
		{ArduPilot, "FENCE_ACTION", 4, []float64{5, 10, 15}, []float64{9.1, 20.5, 34.5}, false},
	} {
		for i, speed := range c.speedMPS {
			// The fence is checked at intervals, so take the mean over where it lies.
			var outsideM float64
			const runs = 4
			for run := range runs {
				edge := 400 + speed*0.05*float64(run)
				spec := northbound(c.firmware, speed)
				spec.Fence, spec.Params = []Shape{{Polygon: notched(edge)}}, map[string]float64{c.param: c.action}
				r := cruising(t, spec)
				r.until(func(s Truth) bool { return s.Position.North > edge })
				outsideM += (r.furthestNorth(25) - edge) / runs
				assert.Equal(t, FailsafeFence, r.Truth().Failsafe)
				assert.Equal(t, c.comesBack, r.Truth().Position.North < edge-1)
			}
			within(t, 0.1, c.outsideM[i], outsideM, fmt.Sprint(c.param, " ", c.action, " at ", speed))
		}
	}
}

func hovering(t *testing.T, spec Spec, at Waypoint) *harness {
	spec.Mission = []Waypoint{{north(3000), at.HeightM}}
	r := newHarness(t, spec)
	r.StartMission()
	r.until(func(s Truth) bool { return s.Position.North > 1 })
	r.GoTo(at)
	r.until(func(s Truth) bool { return s.Position.Sub(at.At).Len() < 1 })
	r.run(10)
	return r
}

func TestReturnTime(t *testing.T) {
	for _, c := range []struct {
		firmware                              Firmware
		speedMPS, distanceM, heightM, seconds float64
	}{
		{ArduPilot, 10, 100, 10, 51}, {ArduPilot, 10, 600, 10, 101}, {ArduPilot, 10, 100, 40, 65}, {ArduPilot, 10, 600, 40, 115},
		{PX4, 10, 100, 10, 53.5}, {PX4, 10, 600, 10, 106.5}, {PX4, 5, 100, 40, 60}, {PX4, 10, 600, 40, 100},
	} {
		r := hovering(t, Spec{Firmware: c.firmware, SpeedMPS: c.speedMPS}, Waypoint{north(c.distanceM), c.heightM})
		r.long(common.MAV_CMD_NAV_RETURN_TO_LAUNCH)
		within(t, 0.05, c.seconds, r.until(down), fmt.Sprint(c.firmware, " from ", c.distanceM, " m out, ", c.heightM, " m up"))
		assert.Less(t, r.Truth().Position.Len(), 1.0)
		assert.Less(t, r.Truth().TouchdownMPS, 0.8)
	}
}

func TestLandingTime(t *testing.T) {
	for heightM, seconds := range map[float64]float64{20: 28, 30: 35} {
		r := hovering(t, Spec{Firmware: ArduPilot}, Waypoint{north(50), heightM})
		r.SelectLand()
		within(t, 0.05, seconds, r.until(down), "ArduPilot to touchdown")
		assert.InDelta(t, 2.5, r.until(disarmed), 0.5)
	}
	r := hovering(t, Spec{Firmware: PX4}, Waypoint{north(50), 20})
	r.SelectLand()
	within(t, 0.07, 27, r.until(func(Truth) bool { return !r.flying }), "PX4 to reporting that it is down")
	assert.InDelta(t, 2, r.until(disarmed), 0.2)
}

// dogLeg turns by an angle 300 m north of home.
func dogLeg(firmware Firmware, speedMPS, turnDeg float64) (spec Spec, onward geo.Vec) {
	onward.East, onward.North = math.Sincos(turnDeg / degPerRad)
	mission := []Waypoint{{north(300), 30}, {north(300).Add(onward.Scale(600)), 30}}
	return Spec{Firmware: firmware, SpeedMPS: speedMPS, Mission: mission}, onward
}

func TestCornersAreFlownWithoutStopping(t *testing.T) {
	slowest := func(firmware Firmware, turnDeg float64) float64 {
		spec, onward := dogLeg(firmware, 10, turnDeg)
		r, speed := cruising(t, spec), math.Inf(1)
		r.until(func(s Truth) bool {
			speed = min(speed, s.Velocity.Len())
			past := s.Position.Sub(north(300))
			assert.Less(t, onward.Cross(past), 0.9, "swung wide")
			return past.Dot(onward) > 50
		})
		return speed
	}
	within(t, 0.2, 4, slowest(PX4, 20), "PX4 at 20 degrees")
	within(t, 0.3, 3, slowest(ArduPilot, 90), "ArduPilot at 90 degrees")
	assert.Greater(t, slowest(PX4, 90), 0.8)
	assert.Greater(t, slowest(PX4, 0), 9.5)
	assert.Greater(t, slowest(ArduPilot, 0), 9.5)
}

// plainRule flies as a naive companion would: it stops the aircraft when the
// steady stopping distance, laid along the reported velocity, ends within 5 m
// of a straight edge. It returns the closest true approach, negative outside.
func plainRule(r *harness, onEdge, outward geo.Vec) (closestM float64) {
	r.subscribe(10, globalPositionID)
	for stopped := false; !stopped; {
		r.run(0.1)
		m := last[*common.MessageGlobalPositionInt](r)
		velocity := geo.Vec{East: float64(m.Vy) / 100, North: float64(m.Vx) / 100}
		v := velocity.Len()
		stopM := 1.5*v + 0.05*v*v + 0.3*v
		if r.spec.Firmware == PX4 {
			stopM = v*v/6 + 0.75*v + 0.3*v
		}
		rest := r.fromDegE7(m.Lat, m.Lon).Add(velocity.Unit().Scale(stopM))
		stopped = onEdge.Sub(rest).Dot(outward) < 5
	}
	r.run(0.075) // the measured flights had a delay of under 0.1 s
	r.stop()
	closestM = math.Inf(1)
	for range 150 {
		closestM = min(closestM, onEdge.Sub(r.run(0.1).Position).Dot(outward))
	}
	return closestM
}

func TestPlainRuleFailsOnlyOnPX4WhileAccelerating(t *testing.T) {
	forBoth(t, func(t *testing.T, firmware Firmware) {
		steady := plainRule(cruising(t, northbound(firmware, 10)), north(400), north(1))
		accelerating, afterTurn := math.Inf(1), math.Inf(1)
		for _, edgeM := range []float64{25, 35, 45, 55} {
			r := newHarness(t, northbound(firmware, 12))
			r.StartMission()
			r.until(func(s Truth) bool { return s.HeightM > 25 })
			accelerating = min(accelerating, plainRule(r, north(edgeM), north(1)))

			spec, onward := dogLeg(firmware, 10, 20)
			afterTurn = min(afterTurn, plainRule(cruising(t, spec), north(300).Add(onward.Scale(edgeM)), onward))
		}
		t.Logf("closest: steady %.1f m, accelerating %.1f m, after a turn %.1f m", steady, accelerating, afterTurn)
		assert.InDelta(t, 6.5, steady, 2.2)
		if firmware == PX4 {
			assert.InDelta(t, -8.4, accelerating, 2)
			assert.InDelta(t, -4.8, afterTurn, 2)
		} else {
			assert.InDelta(t, 5, accelerating, 1.5)
			assert.InDelta(t, 5.1, afterTurn, 1.5)
		}
	})
}

func TestPX4RunsOnWhileAcceleratingAndFliesBack(t *testing.T) {
	r := newHarness(t, northbound(PX4, 12))
	r.StartMission()
	r.until(func(s Truth) bool { return s.Velocity.Len() >= 9.9 })
	from := r.Truth().Position.North
	r.stop()
	within(t, 0.1, 39, r.furthestNorth(25)-from, "run-on from 9.9 m/s")
	assert.InDelta(t, 22.5, r.Truth().Position.North-from, 1.5)
}

func TestRiseAfterAStop(t *testing.T) {
	for firmware, rise := range map[Firmware][2]float64{ArduPilot: {3.4, 4.5}, PX4: {2.3, 2.9}} {
		r := hovering(t, Spec{Firmware: firmware}, Waypoint{north(50), 20})
		r.GoTo(Waypoint{north(50), 90})
		from := r.run(8).HeightM
		r.stop()
		top := from
		for range 100 {
			top = max(top, r.run(0.1).HeightM)
		}
		t.Logf("%s rises %.1f m", firmware, top-from)
		assert.InDelta(t, (rise[0]+rise[1])/2, top-from, (rise[1]-rise[0])/2)
	}
}

func TestTiltLimitCapsAirspeed(t *testing.T) {
	for _, c := range []struct {
		firmware                Firmware
		highDrag                bool
		asked, headwind, gained float64
	}{
		{ArduPilot, true, 15, 0, 10.3}, {ArduPilot, true, 10, 5, 5.3}, {ArduPilot, true, 10, 12, -1.7}, {PX4, true, 10, 12, -2.4},
		{ArduPilot, false, 20, 0, 20}, {PX4, false, 20, 0, 20}, {ArduPilot, false, 10, 8, 10}, {PX4, false, 10, 8, 10},
	} {
		spec := northbound(c.firmware, c.asked)
		spec.Airframe.HighDrag = c.highDrag
		r := cruising(t, spec)
		r.SetWind(north(-c.headwind))
		velocity := r.run(30).Velocity
		assert.InDelta(t, c.gained, velocity.North, 0.3, "%+v", c)
		assert.InDelta(t, 0, velocity.East, 0.3, "%+v", c)
	}
}

func TestAttitudeShowsDragAndWind(t *testing.T) {
	spec := northbound(ArduPilot, 5)
	spec.Airframe.HighDrag = true
	r := cruising(t, spec)
	r.subscribe(2, attitudeID)
	r.run(1)
	assert.InDelta(t, -12, last[*common.MessageAttitude](r).Pitch*degPerRad, 1.5)

	r.SetWind(geo.Vec{North: 5, East: 5}) // the air now comes squarely from the left
	r.run(20)
	assert.InDelta(t, 0, last[*common.MessageAttitude](r).Pitch*degPerRad, 1.5)
	assert.InDelta(t, -12, last[*common.MessageAttitude](r).Roll*degPerRad, 1.5)
}

func TestPowerFollowsRotorPhysics(t *testing.T) {
	watts := func(speedMPS, payloadKg float64) float64 {
		spec := northbound(ArduPilot, speedMPS)
		spec.Airframe.PayloadKg = payloadKg
		return cruising(t, spec).Truth().PowerW
	}
	hover := watts(0.2, 0)
	t.Logf("hover %.0f W, 8 m/s %.0f W, 20 m/s %.0f W", hover, watts(8, 0), watts(20, 0))
	assert.InDelta(t, 100, hover/referenceKg, 10, "W/kg")
	assert.Less(t, watts(8, 0), 0.9*hover, "translational lift")
	assert.Greater(t, watts(20, 0), 1.5*hover, "parasite drag")
	assert.InEpsilon(t, math.Pow(1.5, 1.5), (watts(0.2, 1)-avionicsW)/(hover-avionicsW), 0.02, "weight to the power 1.5")

	r := hovering(t, Spec{Firmware: ArduPilot}, Waypoint{north(50), 20})
	r.GoTo(Waypoint{north(50), 90})
	assert.InDelta(t, 40, r.run(10).PowerW-hover, 15, "climbing")
}

func TestEmptyPackDropsTheAircraft(t *testing.T) {
	r := hovering(t, Spec{Firmware: ArduPilot}, Waypoint{north(50), 30})
	r.until(func(s Truth) bool { return s.Exhausted })
	assert.InDelta(t, 21, r.now.Minutes(), 2)
	assert.Less(t, r.until(down), 5.0)
	assert.Greater(t, r.Truth().TouchdownMPS, 10.0)
}

func TestVoltageSagsAtOnceAndThenSlowly(t *testing.T) {
	p := newPack(Battery{Charge: 0.5})
	assert.InDelta(t, 4*3.84, p.volts, 1e-9)
	p.supply(200, 0.025)
	assert.InDelta(t, 0.26, p.openCircuitVolts()-p.volts, 0.01)
	for range 2400 {
		p.supply(200, 0.025)
	}
	assert.InDelta(t, 0.42, p.openCircuitVolts()-p.volts, 0.01)
	p.supply(0, 0.025)
	assert.InDelta(t, 0.15, p.openCircuitVolts()-p.volts, 0.01, "polarisation outlasts the load")
}
