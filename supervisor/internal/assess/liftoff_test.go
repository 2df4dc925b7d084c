package assess

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

// PX4 reports a landing and then plain flight, so only the height tells.
func TestAStopIsALandingThatCameToRest(t *testing.T) {
	for name, c := range map[string]struct {
		heights []geo.AMSL // at each half second of the landing
		isStop  bool
	}{
		"a short stop":                     {[]geo.AMSL{9, 1, 0, 0, 0, 0}, true},
		"one that is reported late":        {[]geo.AMSL{9, 0, 0, 0, 0.3, 1}, true},
		"one on which the estimate drifts": {[]geo.AMSL{9, 0, 0.2, 0.5, 0.9, 0.4, 0, -0.3, -0.6}, true},
		"and goes on sinking":              {[]geo.AMSL{9, 0, 0, 0, 0, 0, -0.1, -0.3, -0.5, -0.7, -0.7, -0.7, -0.8, -0.8, -0.9, -1, -1.1, -1.2, -1.3, -1.3, -1.4, -1.4, -1.5}, true},
		"aborted on the way down":          {[]geo.AMSL{9, 5, 4.8, 4.6, 4.4, 4.2}, false},
		"and reported late":                {[]geo.AMSL{9, 5, 4.9, 5.3}, false},
		"aborted before the descent":       {[]geo.AMSL{9, 8.7, 8.7, 8.7, 8.7, 8.7}, false},
		"after a pause higher up":          {[]geo.AMSL{9, 6, 6, 6, 6, 4, 3}, false},
	} {
		var w liftOffWatch
		a, now := &Assessor{vehicle: new(mavlink.Vehicle)}, time.Minute
		a.vehicle.Status.Value.Mode, a.Flying, a.Landing = mavlink.ModeMission, true, true
		for _, a.vehicle.Motion.Value.Height = range c.heights {
			w.update(a, now)
			now += time.Second / 2
		}
		a.Landing = false
		w.update(a, now)
		assert.Equal(t, c.isStop, a.isLiftingOff(), name)
		assert.True(t, a.TakingOff, "%s: it may be on the ground until it has risen", name)

		a.TakingOff = false
		a.vehicle.Motion.Value.Height += 3
		w.update(a, now+time.Second)
		assert.Equal(t, c.isStop, a.TakingOff, name)

		a.TakingOff = false
		w.update(a, now+liftOffTime)
		assert.False(t, a.TakingOff, name)
	}
}

func TestAnRTLChosenAtTouchdownIsATakeOffUntilTheAircraftHasRisen(t *testing.T) {
	var w liftOffWatch
	a, now := &Assessor{vehicle: new(mavlink.Vehicle)}, time.Minute
	a.vehicle.Status.Value.Mode, a.Flying, a.Landing = mavlink.ModeMission, true, true
	for _, a.vehicle.Motion.Value.Height = range []geo.AMSL{9, 1, 0, 0, 0, 0} {
		w.update(a, now)
		now += time.Second / 2
	}
	a.vehicle.Status.Value.Mode, a.Landing = mavlink.ModeReturn, false
	w.update(a, now)
	assert.True(t, a.TakingOff)

	a.TakingOff, a.vehicle.Motion.Value.Height = false, 2
	w.update(a, now+time.Second)
	assert.False(t, a.TakingOff)
}
