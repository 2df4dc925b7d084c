package mavlink

import (
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Motion is one sample of the estimated position and its rates.
type Motion struct {
	Place
	AboveHome    geo.AboveHome
	Velocity     geo.Vec
	ClimbMPS     float64
	Acceleration geo.Vec
	Jump         geo.Vec       // position minus the one predicted from the previous sample
	Interval     time.Duration // the usual time between samples
	Uptime       time.Duration // of the autopilot
}

// HomeHeight returns the height of home that this sample implies.
func (m Motion) HomeHeight() geo.AMSL { return m.Height - geo.AMSL(m.AboveHome) }

// GNSS is the state of the better satellite receiver.
type GNSS struct {
	Fix        bool // in three dimensions
	Satellites float64
	HDOP       float64
	ErrorM     float64
}

// Estimator is the EKF's status for horizontal position.
type Estimator struct {
	Valid      bool
	TestRatio  float64 // above 1, the filter is rejecting its position source
	VarianceM2 float64 // trace of the horizontal covariance
}
