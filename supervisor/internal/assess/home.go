package assess

import (
	"cmp"
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

// A move of home stays a warning for this long, so a home on a boat is announced only once.
const homeMovedTime = 40 * time.Second

// homeWatch follows the autopilot's home through a flight. Returns go wherever home is moved,
// but the operator's heights stay measured from the ground at take-off.
type homeWatch struct {
	standIn    geo.Place // for a home that has not been reported: where the aircraft was armed, or as it was before a restart
	place      geo.Place // not valid while unknown
	reportedAt time.Duration

	takeOff   geo.Place // home as the flight began
	announced geo.Place // where the pilot believes home to be
	movedAt   mavlink.Reading[struct{}]
	sample    mavlink.Reading[mavlink.Motion]
}

func newHomeWatch(a *Assessor, now time.Duration) (w homeWatch) {
	if motion, fresh := a.vehicle.Motion.Fresh(now, ReadingMaxAge); fresh && a.Armed && math.Abs(float64(motion.AboveHome)) < liftOffM {
		w.standIn = geo.Place{Point: motion.Point, Height: motion.HomeHeight()}
	}
	return w
}

func (w *homeWatch) update(a *Assessor, now time.Duration) {
	home := &a.vehicle.Home
	w.followHeightReset(&a.vehicle.Motion)
	switch {
	case !home.Known:
		w.place = w.standIn
	case home.At != w.reportedAt || home.Value != w.place:
		w.place, w.reportedAt = home.Value, home.At
		if !a.Flying || !geo.Valid(w.takeOff.Point) {
			w.takeOff, w.announced = w.place, w.place
		}
		if !mavlink.SameHome(w.place, w.announced) {
			w.announced, w.movedAt = w.place, mavlink.Reading[struct{}]{At: now, Known: true}
		}
	}
	a.Notices.Put(notice.HomeMoved, w.movedAt.Since(now-homeMovedTime))
}

// followHeightReset handles an EKF height reset, in which AMSL jumps but the height above home does not.
// Nothing has really moved, so the stored ground heights shift with it.
func (w *homeWatch) followHeightReset(motion *mavlink.Reading[mavlink.Motion]) {
	last, next := &w.sample.Value, &motion.Value
	shift := next.HomeHeight() - last.HomeHeight()
	if w.sample.Known && motion.Known && math.Abs(float64(shift)) >= mavlink.HomeDriftM &&
		math.Abs(float64(next.Height-last.Height)) > math.Abs(float64(next.AboveHome-last.AboveHome)) {
		w.takeOff.Height += shift
		w.announced.Height += shift
	}
	w.sample = *motion
}

// riseM returns how far home has been moved up since take-off.
func (w *homeWatch) riseM() float64 {
	riseM := float64(w.place.Height - w.takeOff.Height)
	if !geo.Valid(w.takeOff.Point) || math.Abs(riseM) < mavlink.HomeDriftM {
		return 0
	}
	return riseM
}

// Homes returns home as the flight began, and as it is now. They are not valid while unknown.
func (a *Assessor) Homes() (takeOff, now geo.Place) {
	return a.flight.home.takeOff, a.flight.home.place
}

// RestorePlaces restores Homes and LastGood after a restart, if they were known. Positions may come seconds
// before home is reported again, and every height limit is measured from it.
func (a *Assessor) RestorePlaces(takeOffHome, home geo.Place, lastGood mavlink.Reading[geo.Place]) {
	if w, home := &a.flight.home, cmp.Or(home, takeOffHome); geo.Valid(takeOffHome.Point) {
		w.takeOff, w.announced, w.standIn, w.place = takeOffHome, home, home, cmp.Or(w.place, home)
	}
	if !a.LastGood.Known {
		a.LastGood = lastGood
	}
}

// MapSource returns the current inputs for building a map.
func (a *Assessor) MapSource(now time.Duration) airspace.Source {
	source := airspace.SourceOf(&a.vehicle.Telemetry, now, a.flight.home.place)
	source.HomeRiseM, source.Destination = a.flight.home.riseM(), a.flight.ground.flown.Destination
	source.DestinationGround = a.flight.destination.ground
	if takeOff := a.flight.home.takeOff; geo.Valid(takeOff.Point) {
		source.TakeOff = takeOff
	}
	return source
}
