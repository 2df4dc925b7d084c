package flightlog

import (
	"math"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/mavlink/internal/logtest"
)

const px4StartS = 100

func newPX4Log() *logtest.ULog {
	u := logtest.NewULog(px4StartS)
	u.Format("vehicle_status", "uint8_t arming_state;uint8_t nav_state;uint8_t nav_state_user_intention;bool failsafe;uint8_t system_type")
	u.Format("vehicle_land_detected", "bool landed")
	u.Format("vehicle_global_position", "double lat;double lon;float alt")
	u.Format("vehicle_local_position", "float vx;float vy;float vz")
	u.Format("home_position", "double lat;double lon;float alt;bool valid_hpos")
	u.Format("position_setpoint", "double lat;double lon;float alt;bool valid;uint8_t type")
	u.Format("position_setpoint_triplet", "position_setpoint current")
	u.Format("estimator_selector_status", "uint8_t primary_instance")
	u.Format("estimator_status", "uint16_t solution_status_flags;float pos_test_ratio;float pos_horiz_accuracy")
	u.Format("vehicle_gps_position", "uint64_t time_utc_usec;uint8_t fix_type;uint8_t satellites_used;float hdop;float eph")
	u.Format("battery_status", "uint8_t id;bool connected;float voltage_v;float current_a;float discharged_mah;float remaining;uint8_t warning")
	u.Format("vehicle_attitude", "float[4] q")
	u.Format("vehicle_thrust_setpoint", "float[3] xyz")
	u.Format("wind", "float windspeed_north;float windspeed_east")
	u.Format("distance_sensor", "float current_distance;float min_distance;float max_distance;uint8_t orientation")
	u.Format("input_rc", "uint8_t channel_count;uint16_t[3] values")
	u.Format("telemetry_status", "bool heartbeat_type_gcs")
	u.Format("event", "uint32_t id;uint8_t[2] arguments")
	return u
}

// px4Flight is a hexarotor on a mission, with attitude and thrust at 100 Hz.
func px4Flight(seconds int) *logtest.ULog {
	u := newPX4Log()
	u.Keyed('I', "uint32_t ver_sw_release", 0x011000FF)
	u.Keyed('P', "int32_t BAT1_N_CELLS", 6)
	u.Keyed('P', "int32_t MAV_SYS_ID", 7)
	u.Keyed('P', "float MPC_XY_CRUISE", 8)
	u.Row("home_position", 0, 20, 47.1, 8.5, 400, 1) // published long before the log began
	u.Row("position_setpoint_triplet", 0, 20, 0, 47.2, 8.5, 430, 1, 0)
	for i := range 100 * seconds {
		at := px4StartS + float64(i)/100
		u.Row("vehicle_attitude", 0, at, math.Cos(-0.05), 0, math.Sin(-0.05), 0)
		u.Row("vehicle_thrust_setpoint", 0, at, 0, 0, -0.625)
		if i%20 != 0 {
			continue
		}
		u.Row("vehicle_status", 0, at, 2, 3, 3, 0, 13)
		u.Row("vehicle_land_detected", 0, at, 0)
		u.Row("vehicle_local_position", 0, at, 5, -1, -0.5)
		u.Row("vehicle_global_position", 0, at, 47.101, 8.5, 430)
		u.Row("estimator_selector_status", 0, at, 1)
		u.Row("estimator_status", 0, at, 0, 9, 99)
		u.Row("estimator_status", 1, at, 831, 0.25, 0.5)
		u.Row("vehicle_gps_position", 0, at, 1.7e15+at*1e6, 3, 14, 0.8, 1.5)
		u.Row("battery_status", 0, at, 1, 1, 23.5, 20, 900, 0.7, 0)
		u.Row("battery_status", 1, at, 2, 1, 75, -1, -1, -1, 3)
		u.Row("battery_status", 2, at, 3, 0, 0, 0, 0, 0, 0)
		u.Row("wind", 0, at, 3, -4)
		u.Row("distance_sensor", 0, at, 2, 0.1, 40, 0)
		u.Row("distance_sensor", 1, at, 29.5, 0.1, 40, 25)
		u.Row("input_rc", 0, at, 2, 1100, 1900, 1234)
	}
	return u
}

func TestAULogGivesTheTelemetryOfALiveLink(t *testing.T) {
	v := atEnd(t, px4Flight(3).Bytes)

	assert.True(t, v.IsPX4() && v.Commandable())
	assert.EqualValues(t, 7, v.System)
	assert.Equal(t, mavlink.Status{Armed: true, Mode: mavlink.ModeMission}, v.Status.Value)
	assert.Equal(t, common.MAV_LANDED_STATE_IN_AIR, v.Phase.Value)
	motion := v.Motion.Value
	assert.Equal(t, []float64{47.101, 8.5, 430, 30, 5, -1, 0.5},
		[]float64{motion.Point.Lat(), motion.Point.Lon(), float64(motion.Height), float64(motion.AboveHome), motion.Velocity.North, motion.Velocity.East, motion.ClimbMPS})
	assert.Equal(t, 47.1, v.Home.Value.Point.Lat())
	assert.Equal(t, 47.2, v.Target.Value.Point.Lat())
	assert.Equal(t, mavlink.Estimator{Valid: true, TestRatio: 0.25, VarianceM2: 0.25}, v.Estimator.Value)
	assert.Equal(t, mavlink.GNSS{Fix: true, Satellites: 14, HDOP: 0.8, ErrorM: 1.5}, v.GNSS.Value)
	assert.Equal(t, 2023, v.Date(0).Year())

	first, second := v.Packs[0].Value, v.Packs[1].Value
	assert.Equal(t, []float64{23.5, 20, 900, 0.7}, []float64{first.VoltageV, first.CurrentA, first.ConsumedMAh, first.Remaining})
	assert.InDelta(t, 75, second.VoltageV, 1e-6)
	assert.True(t, second.Emergency && math.IsNaN(second.CurrentA) && math.IsNaN(second.Remaining))
	assert.False(t, v.Packs[2].Known, "an empty socket")
	cells, _ := v.Params.CellsOf(&first)
	assert.Equal(t, 6, cells)
	assert.Equal(t, 8.0, v.Params.CruiseMPS)

	assert.InDelta(t, 0.98, v.Tilt.Value.North, 0.01)
	assert.Equal(t, []float64{62, 3, -4, 29.5}, []float64{v.ThrottlePct.Value, v.Wind.Value.North, v.Wind.Value.East, v.RangeM.Value})
	assert.Equal(t, [18]uint16{1100, 1900}, v.RadioUS.Value)
}

func TestFastTopicsAreThinnedAndSlowOnesKept(t *testing.T) {
	log := px4Flight(10).Bytes
	attitudes, _ := sent[*common.MessageAttitude](t, log)
	positions, _ := sent[*common.MessageGlobalPositionInt](t, log)
	beats, _ := sent[*common.MessageHeartbeat](t, log)
	assert.InDelta(t, 40, len(attitudes), 1)
	assert.Len(t, positions, 50)
	assert.InDelta(t, 10, len(beats), 1)
}

func TestWhatAULogLacksStaysUnknown(t *testing.T) {
	u := newPX4Log()
	for at := 100.0; at < 103; at++ {
		u.Row("vehicle_status", 0, at, 2, 2, 2, 0, 2)
		u.Row("vehicle_global_position", 0, at, 47.1, 8.5, 430) // with no velocity
		u.Row("home_position", 0, at, 47.1, 8.5, 400, 0)
	}
	v := atEnd(t, u.Bytes)
	require.True(t, v.Status.Known)
	for i, known := range []bool{
		v.Motion.Known, v.Home.Known, v.Phase.Known, v.GNSS.Known, v.Estimator.Known, v.Packs[0].Known, v.ThrottlePct.Known,
		v.Wind.Known, v.GroundStation.Known, v.Plan.MissionKnown, v.Plan.FenceKnown,
	} {
		assert.False(t, known, i)
	}
}

func TestPX4ReleaseOneNineIsRead(t *testing.T) {
	u := logtest.NewULog(0)
	u.Format("vehicle_status", "uint8_t arming_state;uint8_t nav_state;bool failsafe;uint8_t system_type;bool data_link_lost")
	u.Format("vehicle_global_position", "double lat;double lon;float alt;float vel_n;float vel_e;float vel_d")
	u.Format("actuator_controls_0", "float[4] control")
	u.Format("battery_status", "float voltage_v")
	u.Keyed('P', "int32_t COM_DL_LOSS_T", 8)
	u.Keyed('P', "float BAT_CAPACITY", 5000)
	for at := range 25 {
		lost := min(at/20, 1)
		u.Row("vehicle_status", 0, float64(at), 2, 3+3*lost, lost, 2, lost)
		u.Row("vehicle_global_position", 0, float64(at), 47.1, 8.5, 430, 4, 0, 0)
		u.Row("actuator_controls_0", 0, float64(at), 0, 0, 0, 0.5)
		u.Row("battery_status", 0, float64(at), 16)
	}
	v := atEnd(t, u.Bytes)
	assert.Equal(t, mavlink.Status{Armed: true, Mode: mavlink.ModeReturn, Failsafe: true, Alarm: true}, v.Status.Value)
	assert.Equal(t, []float64{4, 50, 5000}, []float64{v.Motion.Value.Velocity.North, v.ThrottlePct.Value, v.Packs[0].Value.CapacityMAh})
	assert.Equal(t, 12*time.Second, v.GroundStation.At, "the loss is dated back by the timeout")
}

func TestTheStationIsHeardWhileAnyOfPX4sLinksHearsIt(t *testing.T) {
	u := newPX4Log()
	for second := range 30 {
		at := float64(px4StartS + second)
		u.Row("vehicle_status", 0, at, 2, 3, 3, 0, 2)
		u.Row("telemetry_status", 0, at, 1-min(second/10, 1))
		u.Row("telemetry_status", 1, at, 1-second/20)
	}
	assert.Equal(t, 17*time.Second, atEnd(t, u.Bytes).GroundStation.At)
}

func TestPX4LandsOnlyInAModeOfTheNavigator(t *testing.T) {
	for navState, want := range map[int]common.MAV_LANDED_STATE{3: mavlink.Landing, 2: common.MAV_LANDED_STATE_IN_AIR} {
		u := newPX4Log()
		u.Row("vehicle_status", 0, 100, 2, navState, navState, 0, 2)
		u.Row("vehicle_land_detected", 0, 100, 0)
		u.Row("position_setpoint_triplet", 0, 100, 0, 47.2, 8.5, 430, 1, 4)
		assert.Equal(t, want, atEnd(t, u.Bytes).Phase.Value)
	}
}

func TestPX4sTextsAndEventsArePassedOnUnlessFromBeforeTheLog(t *testing.T) {
	u := newPX4Log()
	for range 16 {
		u.Row("event", 0, 40, 1, 0, 0)
	}
	u.Row("vehicle_status", 0, 100.5, 2, 3, 3, 0, 2)
	u.Row("event", 0, 100.5, 2, 5, 6)
	u.Text('4', 100.5, "[commander] Low battery\t")
	u.Text('7', 100.5, "[commander] for debugging")

	events, timesS := sent[*common.MessageEvent](t, u.Bytes)
	assert.Equal(t, []*common.MessageEvent{{Id: 2, Arguments: [40]uint8{5, 6}}}, events)
	assert.Equal(t, []float64{0.5}, timesS)
	texts, _ := sent[*common.MessageStatustext](t, u.Bytes)
	assert.Equal(t, []*common.MessageStatustext{{Severity: common.MAV_SEVERITY_WARNING, Text: "Low battery"}}, texts)
}
