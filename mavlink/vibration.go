package mavlink

import (
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

// decodeVibration takes Copter's worst axis. PX4 has the accelerometer in z alone: its x and y are of the gyro,
// and all are zero until it has chosen an IMU.
func (v *Vehicle) decodeVibration(now time.Duration, m *common.MessageVibration) {
	level := float64(max(m.VibrationX, m.VibrationY, m.VibrationZ))
	if v.autopilot == common.MAV_AUTOPILOT_PX4 {
		level = knownIf(m.VibrationZ != 0, float64(m.VibrationZ))
	}
	v.VibrationMPS2.set(now, knownIf(level >= 0 && !math.IsInf(level, 1), level))
}
