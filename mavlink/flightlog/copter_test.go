package flightlog

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/mavlink/internal/logtest"
	"github.com/flightwarden/flightwarden/mavlink/wire"
)

func newCopterLog(banner string) *logtest.DataFlash {
	d := &logtest.DataFlash{}
	d.Format("MSG", "QZ", "TimeUS,Message")
	d.Format("PARM", "QNf", "TimeUS,Name,Value")
	d.Format("MODE", "QM", "TimeUS,Mode")
	d.Format("EV", "QB", "TimeUS,Id")
	d.Format("ERR", "QBB", "TimeUS,Subsys,ECode")
	d.Format("ORGN", "QBLLe", "TimeUS,Type,Lat,Lng,Alt")
	d.Format("POS", "QLLff", "TimeUS,Lat,Lng,Alt,RelHomeAlt")
	d.Format("XKF1", "QBfff", "TimeUS,C,VN,VE,VD")
	d.Format("XKF2", "QBcc", "TimeUS,C,VWN,VWE")
	d.Format("XKF4", "QBcIb", "TimeUS,C,SP,SS,PI")
	d.Format("NKF4", "QBcIb", "TimeUS,C,SP,SS,PI")
	d.Format("GPS", "QBBIHBc", "TimeUS,I,Status,GMS,GWk,NSats,HDop")
	d.Format("GPA", "QBC", "TimeUS,I,HAcc")
	d.Format("BAT", "QBfffB", "TimeUS,Inst,Volt,Curr,CurrTot,RemPct")
	d.Format("CTUN", "Qfff", "TimeUS,ThO,Alt,CRt")
	d.Format("ATT", "Qfff", "TimeUS,Roll,Pitch,Yaw")
	d.Format("RFND", "QfBB", "TimeUS,Dist,Stat,Orient")
	d.Format("RCIN", "QHH", "TimeUS,C1,C2")
	d.Format("MAV", "QBI", "TimeUS,chan,mgs")
	d.Format("CMD", "QHHHfLLfB", "TimeUS,CTot,CNum,CId,Prm1,Lat,Lng,Alt,Frame")
	d.Format("FNCE", "QBBBLLBf", "TimeUS,Tot,Seq,Type,Lat,Lng,Count,Radius")
	d.Format("RALY", "QBBLLhB", "TimeUS,Tot,Seq,Lat,Lng,Alt,Flags")
	d.Row("MSG", 0, banner)
	return d
}

// idle lets the log run from one second to another.
func idle(d *logtest.DataFlash, fromS, untilS float64) {
	for at := fromS; at <= untilS; at += 0.5 {
		d.Row("ATT", at*1e6)
	}
}

// copterFlight is in Auto on the second core of EKF3, with everything at 10 Hz.
func copterFlight(seconds int) *logtest.DataFlash {
	d := newCopterLog("ArduCopter V4.7.0 (1511f271)")
	d.Row("PARM", 0, "AHRS_EKF_TYPE", 3)
	d.Row("PARM", 0, "MAV_SYSID", 9)
	d.Row("PARM", 0, "WP_SPD", 8)
	d.Row("ORGN", 0, 1, -35.1, 149.1, 584)
	d.Row("MODE", 0, 3)
	d.Row("EV", 0, 28)
	for i := range 10 * seconds {
		at := i * 100_000
		d.Row("XKF4", at, 0, 2, 0, 1)
		d.Row("XKF4", at, 1, 0.25, 831, 1)
		d.Row("NKF4", at, 0, 2, 0, 0)
		d.Row("XKF1", at, 0, 9, 9, 9)
		d.Row("XKF1", at, 1, 5, -1, -0.5)
		d.Row("XKF2", at, 1, 3, -4)
		d.Row("POS", at, -35.101, 149.1, 614, 30)
		d.Row("GPA", at, 0, 1.5)
		d.Row("GPS", at, 0, 3, at/1000, 2300, 14, 0.8)
		d.Row("BAT", at, 0, 23.5, 20, 900, 70)
		d.Row("BAT", at, 1, 12, 0, 0, 100)
		d.Row("CTUN", at, 0.625, 30, 0.5)
		d.Row("ATT", at, 0, -5.73, 90)
		d.Row("RFND", at, 2, 4, 0)
		d.Row("RFND", at, 29.5, 4, 25)
		d.Row("RCIN", at, 1100, 1900)
	}
	return d
}

func TestADataFlashLogGivesTheTelemetryOfALiveLink(t *testing.T) {
	v := atEnd(t, copterFlight(3).Bytes)

	assert.True(t, !v.IsPX4() && v.Commandable())
	assert.EqualValues(t, 9, v.System)
	assert.Equal(t, mavlink.Status{Armed: true, Mode: mavlink.ModeMission}, v.Status.Value)
	assert.Equal(t, common.MAV_LANDED_STATE_IN_AIR, v.Phase.Value)
	motion := v.Motion.Value
	assert.Equal(t, []float64{-35.101, 149.1, 614, 30, 5, -1, 0.5},
		[]float64{motion.Point.Lat(), motion.Point.Lon(), float64(motion.Height), float64(motion.AboveHome), motion.Velocity.North, motion.Velocity.East, motion.ClimbMPS})
	assert.Equal(t, -35.1, v.Home.Value.Point.Lat())
	assert.True(t, v.Estimator.Value.Valid)
	assert.Equal(t, 0.25, v.Estimator.Value.TestRatio)
	assert.Equal(t, mavlink.GNSS{Fix: true, Satellites: 14, HDOP: 0.8, ErrorM: 1.5}, v.GNSS.Value)
	assert.Equal(t, time.Date(2024, time.February, 3, 23, 59, 42, 0, time.UTC), v.Date(0))

	first, second := v.Packs[0].Value, v.Packs[1].Value
	assert.Equal(t, []float64{23.5, 20, 900, 0.7}, []float64{first.VoltageV, first.CurrentA, first.ConsumedMAh, first.Remaining})
	assert.True(t, second.VoltageV == 12 && math.IsNaN(second.Remaining), "without a current sensor it is not known to be full")

	assert.InDeltaSlice(t, []float64{0.98, 62, 3, -4, 29.5, 8},
		[]float64{v.Tilt.Value.East, v.ThrottlePct.Value, v.Wind.Value.North, v.Wind.Value.East, v.RangeM.Value, v.Params.CruiseMPS}, 0.01)
	assert.Equal(t, [18]uint16{1100, 1900}, v.RadioUS.Value)
	assert.False(t, v.GroundStation.Known || v.Plan.MissionKnown || v.Plan.FenceKnown, "the log has none of them")
}

// oldCopterFlight is in the records and units of 3.1, and ends in a battery failsafe.
func oldCopterFlight() *logtest.DataFlash {
	d := &logtest.DataFlash{}
	d.Format("MSG", "Z", "Message")
	d.Format("PARM", "Nf", "Name,Value")
	d.Format("MODE", "M", "Mode")
	d.Format("EV", "B", "Id")
	d.Format("ERR", "BB", "Subsys,ECode")
	d.Format("GPS", "BILLeeEefI", "Status,TimeMS,Lat,Lng,RelAlt,Alt,Spd,GCrs,VZ,T")
	d.Format("CTUN", "Ihfh", "TimeMS,ThrOut,Alt,CRt")
	d.Format("CURR", "Ihhf", "TimeMS,Volt,Curr,CurrTot")
	d.Row("PARM", "BATT_CAPACITY", 4000)
	d.Row("MSG", "ArduCopter V3.1.5 (ee63c88b)")
	d.Row("MODE", 5)
	d.Row("EV", 10)
	for i := range 6 {
		atMS := 70_000 + 1000*i
		d.Row("CTUN", atMS, 625, i, 100)
		d.Row("GPS", 3, 326_813_000+1000*i, 64.9, -147.5+float64(i)/1e4, i, 585+3*i, 5, 90, 0, atMS)
		d.Row("CURR", atMS, 1078, 1543, 1000)
		d.Row("EV", 28)
	}
	d.Row("MODE", 9)
	d.Row("ERR", 6, 1)
	return d
}

func TestCopterThreeOneIsRead(t *testing.T) {
	v := atEnd(t, oldCopterFlight().Bytes)

	assert.True(t, v.Multicopter && v.OldFirmware)
	assert.Equal(t, mavlink.Status{Armed: true, Mode: mavlink.ModeLand, Failsafe: true, Alarm: true}, v.Status.Value)
	assert.Equal(t, 5*time.Second, v.Motion.At)
	motion, pack := v.Motion.Value, v.Packs[0].Value
	assert.Equal(t, []float64{590, 5, 5, 1}, []float64{float64(motion.Height), float64(motion.AboveHome), motion.Velocity.East, motion.ClimbMPS})
	assert.Equal(t, []float64{-147.5, 585}, []float64{v.Home.Value.Point.Lon(), float64(v.Home.Value.Height)})
	assert.Equal(t, []float64{10.78, 15.43, 0.75, 62}, []float64{pack.VoltageV, pack.CurrentA, pack.Remaining, v.ThrottlePct.Value})
	assert.False(t, v.Estimator.Known)
}

func TestOnlyAMulticopterIsTakenForOne(t *testing.T) {
	for _, c := range []struct {
		banner, param string
		value         int
		want          common.MAV_TYPE
	}{
		{"ArduCopter V4.5.7 (2a3dc4b7)", "FRAME_CLASS", 2, common.MAV_TYPE_HEXAROTOR},
		{"ArduCopter V4.5.7 (2a3dc4b7)", "FRAME_CLASS", 6, common.MAV_TYPE_HELICOPTER},
		{"APM:Copter V3.3.3 (acf2e10c)", "H_COL_MAX", 1750, common.MAV_TYPE_HELICOPTER},
		{"APM:Copter solo-1.3.1 (7e9206cc)", "FRAME", 1, common.MAV_TYPE_GENERIC_MULTIROTOR},
		{"ArduRover V4.5.7 (2a3dc4b7)", "FRAME_CLASS", 1, common.MAV_TYPE_GROUND_ROVER},
		{"ArduPlane V4.5.7 (2a3dc4b7)", "Q_ENABLE", 1, common.MAV_TYPE_FIXED_WING},
		{"Something else", "FRAME_CLASS", 1, common.MAV_TYPE_GENERIC},
	} {
		d := newCopterLog(c.banner)
		idle(d, 0, 4)
		d.Row("PARM", 4e6, c.param, c.value)
		d.Row("MODE", 4e6, 5)
		beats, _ := sent[*common.MessageHeartbeat](t, d.Bytes)
		assert.Equal(t, c.want, beats[0].Type, c.banner)
		assert.EqualValues(t, 5, beats[0].CustomMode, "the first mode holds from the start")
	}
}

func copterPlans() *logtest.DataFlash {
	d := newCopterLog("ArduCopter V4.5.7 (2a3dc4b7)")
	d.Row("MSG", 0, "New mission")
	d.Row("CMD", 0, 3, 0, 16, 0, -35.1, 149.1, 584, 0)
	d.Row("CMD", 0, 3, 1, 16, 2, -35.2, 149.1, 30, 3)
	d.Row("CMD", 0, 3, 2, 21, 0, 0, 0, 0, 3)
	d.Row("MSG", 0, "New rally")
	d.Row("RALY", 0, 1, 0, -35.3, 149.1, 620, 0b100)
	d.Row("MSG", 0, "New fence")
	d.Row("FNCE", 0, 1, 0, 92, -35.1, 149.1, 0, 300)
	d.Row("MODE", 0, 3)
	d.Row("EV", 0, 28)
	idle(d, 0, 3)
	return d
}

func TestCoptersListsAreRead(t *testing.T) {
	d := copterPlans()
	d.Row("CMD", 3e6, 3, 2, 21, 0, 0, 0, 0, 3)
	v := atEnd(t, d.Bytes)

	require.Len(t, v.Plan.Mission, 3)
	assert.Equal(t, mavlink.Item{Command: 16, Frame: 3, Params: [4]float64{2}, Point: [2]float64{149.1, -35.2}, HeightM: 30}, v.Plan.Mission[1])
	assert.Equal(t, 2, v.Plan.Current)
	assert.Equal(t, mavlink.Landing, v.Phase.Value)
	assert.Equal(t, []mavlink.Item{{Command: common.MAV_CMD_NAV_FENCE_CIRCLE_INCLUSION, Params: [4]float64{300}, Point: [2]float64{149.1, -35.1}}}, v.Plan.Fence)
	assert.Equal(t, []mavlink.Item{{Command: common.MAV_CMD_NAV_RALLY_POINT, Point: [2]float64{149.1, -35.3}, HeightM: 620}}, v.Plan.Rally)
}

func TestAListWithAnItemMissingIsUnknownAndOneWithNoneIsEmpty(t *testing.T) {
	d := newCopterLog("ArduCopter V4.5.7 (2a3dc4b7)")
	d.Row("MSG", 0, "New mission")
	d.Row("CMD", 0, 3, 0, 16)
	d.Row("CMD", 0, 3, 2, 16)
	d.Row("MSG", 0, "New fence")
	idle(d, 0, 3)
	plan := atEnd(t, d.Bytes).Plan
	assert.False(t, plan.MissionKnown)
	assert.Zero(t, plan.Current)
	assert.True(t, plan.FenceKnown && len(plan.Fence) == 0)
}

func TestTheLossOfCoptersStationIsDatedWhenItWasLastHeard(t *testing.T) {
	byFailsafe, byLink := newCopterLog("ArduCopter V4.5.7"), newCopterLog("ArduCopter V4.7.0")
	idle(byFailsafe, 0, 12)
	byFailsafe.Row("ERR", 12e6, 8, 1)
	for second := range 13 {
		byLink.Row("MAV", second*1e6+250_000, 0, 1000*min(second, 7))
		byLink.Row("MAV", second*1e6+250_000, 1, 0)
	}
	byLink.Row("ERR", 12.5e6, 8, 1)
	for _, d := range []*logtest.DataFlash{byFailsafe, byLink} {
		idle(d, 13, 20)
		assert.Equal(t, 7*time.Second, atEnd(t, d.Bytes).GroundStation.At)
	}
}

func TestEventsThatWereNotLoggedAreMadeUpFor(t *testing.T) {
	d := newCopterLog("ArduCopter V3.2.1 (36b405fb)")
	d.Row("EV", 0, 10)
	for second := range 10 { // a climb with no event for its take-off
		d.Row("POS", second*1e6, -35.1, 149.1, 584+second, second)
	}
	d.Row("EV", 9e6, 18)
	idle(d, 30, 35) // the log stopped, with no event for the disarming
	d.Row("EV", 35e6, 28)
	d.Row("EV", 35.5e6, 10) // nor for a crash

	var story []string
	follow(t, d.Bytes, func(_ wire.Record, v *mavlink.Vehicle) {
		state := map[bool]string{true: "ground", false: "air"}[v.Phase.Value == mavlink.OnGround || !v.Phase.Known]
		if !v.Status.Value.Armed {
			state = "disarmed"
		}
		story = slices.Compact(append(story, state))
	})
	assert.Equal(t, []string{"disarmed", "ground", "air", "ground", "disarmed", "ground", "air", "disarmed"}, story[:8])
}
