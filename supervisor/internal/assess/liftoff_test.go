package assess

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/mavlink"
)

// PX4 reports a landing and then plain flight, so only the climb rate tells.
func TestAStopIsALandingThatCameToRest(t *testing.T) {
	for name, c := range map[string]struct {
		climbsMPS []float64 // each for half a second of the landing
		isStop    bool
	}{
		"a short stop":               {[]float64{0, -1, -0.7, 0, 0.1, 0}, true},
		"one that is reported late":  {[]float64{-0.7, 0, 0, 0, 0.5, 1}, true},
		"aborted on the way down":    {[]float64{0, -1, -0.7}, false},
		"and reported late":          {[]float64{-0.7, -0.2, 0.2, 1}, false},
		"aborted before the descent": {[]float64{0, 0, 0, 0}, false},
		"after a pause higher up":    {[]float64{-1, 0, 0, 0, -0.7}, false},
	} {
		var w liftOffWatch
		a, now := &Assessor{vehicle: new(mavlink.Vehicle)}, time.Minute
		a.vehicle.Status.Value.Mode, a.Landing = mavlink.ModeMission, true
		for _, a.Motion.ClimbMPS = range c.climbsMPS {
			w.update(a, now)
			now += time.Second / 2
		}
		a.Landing = false
		w.update(a, now)
		assert.Equal(t, c.isStop, w.isOverItsStop(a, now), name)
		assert.False(t, w.isOverItsStop(a, now+liftOffTime), name)
	}
}
