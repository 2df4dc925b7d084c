package aircraft

import (
	"math"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

const (
	smoothMPS2       = 2
	rangefinderMinCM = 20
)

// sensors are only reported: neither autopilot flies by them.
type sensors struct {
	vibrationMPS2     float64
	rangefinderReachM float64 // 0 if none is fitted
}

// SetVibration sets the level that the accelerometer reports; zero restores a smooth one.
func (a *Aircraft) SetVibration(mps2 float64) { a.sensors.vibrationMPS2 = mps2 }

// SetRangefinder fits a rangefinder that points down and reaches so far; zero takes it away.
func (a *Aircraft) SetRangefinder(reachM float64) { a.sensors.rangefinderReachM = reachM }

func (a *Aircraft) vibration() *common.MessageVibration {
	level := float32(max(a.sensors.vibrationMPS2, smoothMPS2))
	return &common.MessageVibration{TimeUsec: a.bootMicros(), VibrationX: level / 2, VibrationY: level / 2, VibrationZ: level}
}

// distanceSensor measures along the body's axis, and gives its limit when the ground is beyond that.
func (a *Aircraft) distanceSensor() message.Message {
	reachM := min(a.sensors.rangefinderReachM, math.MaxUint16/100)
	if reachM <= 0 {
		return nil
	}
	rangeM := max(a.body.heightM-a.body.groundM, 0)
	if t := a.body.thrust; t.up > 0 {
		rangeM *= t.total() / t.up
	}
	return &common.MessageDistanceSensor{
		TimeBootMs: a.bootMillis(), Orientation: common.MAV_SENSOR_ROTATION_PITCH_270,
		MinDistance: rangefinderMinCM, MaxDistance: uint16(scaled(reachM, 100)), CurrentDistance: uint16(scaled(min(rangeM, reachM), 100)),
	}
}
