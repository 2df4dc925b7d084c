package assess

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/mavlink"
)

// airTime counts the time in the air since arming, which leaves out the stops of a mission.
type airTime struct {
	flown, countedTo time.Duration
	known            bool // the count began on the ground, or carries on one that did
}

// update comes before Flying changes, so the time since the last tick goes by what held during it.
func (t *airTime) update(a *Assessor, now time.Duration) {
	phase, reported := a.vehicle.Phase.Fresh(now, ReadingMaxAge)
	switch {
	case a.Flying:
		t.flown += now - t.countedTo
	case a.vehicle.Status.Known && !a.Armed:
		t.flown, t.known = 0, true
	case t.flown == 0 && reported && phase == mavlink.OnGround:
		t.known = true
	}
	t.countedTo = now
	a.FlightTimeS = KnownIf(t.known, t.flown.Seconds())
}

// RestoreFlightTime carries on the count of an earlier run.
func (a *Assessor) RestoreFlightTime(seconds float64) {
	a.airTime.flown, a.airTime.known = time.Duration(math.Round(seconds*float64(time.Second))), true
	a.FlightTimeS = seconds
}
