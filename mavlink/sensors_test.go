package mavlink

import (
	"math"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"
)

func TestVibrationIsReadInEachFirmwaresLayout(t *testing.T) {
	copter, px4 := pinned(common.MAV_AUTOPILOT_ARDUPILOTMEGA), pinned(common.MAV_AUTOPILOT_PX4)
	for b, want := range map[*bench]float64{copter: 40, px4: 5} {
		b.hear(&common.MessageVibration{VibrationX: 40, VibrationY: 20, VibrationZ: 5})
		require.InDelta(t, want, b.VibrationMPS2.Value, 0)
		b.hear(&common.MessageVibration{VibrationZ: float32(math.Inf(1))})
		require.True(t, math.IsNaN(b.VibrationMPS2.Value))
	}
	px4.hear(&common.MessageVibration{})
	require.True(t, math.IsNaN(px4.VibrationMPS2.Value), "it has chosen no IMU")
}

func TestRangeHeightIsVerticalAndUnknownOnceItsSensorLosesTheGround(t *testing.T) {
	b := pinned(common.MAV_AUTOPILOT_PX4)
	measure := func(id uint8, distanceCM uint16) float64 {
		b.hear(&common.MessageDistanceSensor{Id: id, Orientation: common.MAV_SENSOR_ROTATION_PITCH_270, MaxDistance: 4000, CurrentDistance: distanceCM})
		return b.RangeHeightM()
	}
	b.hear(&common.MessageAttitude{Pitch: 0.5})
	require.InDelta(t, 20*math.Cos(0.5), measure(1, 2000), 0.01)
	require.InDelta(t, 20*math.Cos(0.5), measure(0, 4000), 0.01, "another sensor is blind")
	require.True(t, math.IsNaN(measure(1, 4000)))
}

func TestVibrationAndRangeAreAskedForOnlyOnRequest(t *testing.T) {
	for _, wanted := range []bool{false, true} {
		b := &bench{Vehicle: NewVehicle(Options{System: 1})}
		if wanted {
			b.RequestVibration()
			b.RequestRange()
		}
		intervalsUS := map[uint32]float32{}
		for range 5 {
			b.hear(heartbeat(common.MAV_AUTOPILOT_ARDUPILOTMEGA, common.MAV_TYPE_QUADROTOR))
			for _, m := range sent[*common.MessageCommandLong](b.wait(time.Second)) {
				if m.Command == common.MAV_CMD_SET_MESSAGE_INTERVAL {
					intervalsUS[uint32(m.Param1)] = m.Param2
				}
			}
		}
		require.Equal(t, wanted, intervalsUS[idOf[*common.MessageVibration]()] == 5e5)
		require.Equal(t, wanted, intervalsUS[idOf[*common.MessageDistanceSensor]()] == 5e5)
	}
}
