package mavlink

import (
	"time"
)

const (
	// A jump this large cannot be link latency or clock drift between two reports.
	dateJump = 30 * time.Second
	// Copter takes the date from GNSS only if this is among its sources.
	clockSourcesParam, clockFromGNSS = "BRD_RTC_TYPES", 1
)

// An autopilot that has not been told the date counts from 1970 or 2000.
var earliestDate = time.Date(2010, time.January, 1, 0, 0, 0, 0, time.UTC)

// gnssClock tracks the autopilot's date. A GCS or companion can set that date, so it is trusted only with a
// GNSS fix, and only until it jumps or disagrees with the receiver's.
type gnssClock struct {
	date         Reading[time.Time]
	inconsistent bool
}

// hearDate takes Unix microseconds. It ignores a time that counts from boot.
func (v *Vehicle) hearDate(now time.Duration, micros uint64) {
	c, date := &v.gnssClock, time.UnixMicro(int64(micros)).UTC()
	if !v.GNSS.Value.Fix || c.inconsistent || !date.After(earliestDate) {
		return
	}
	if expected := v.Date(now); !expected.IsZero() && date.Sub(expected).Abs() > dateJump {
		*c = gnssClock{inconsistent: true}
		v.notice("the autopilot gives two dates, %s and %s; every timed zone now applies", expected.Format(time.DateTime), date.Format(time.DateTime))
		return
	}
	c.date.set(now, date)
}

// Date returns the time by GNSS, or the zero time if that is not known.
func (t *Telemetry) Date(now time.Duration) time.Time {
	if !t.gnssClock.date.Known || t.Params.clockIgnoresGNSS {
		return time.Time{}
	}
	return t.gnssClock.date.Value.Add(now - t.gnssClock.date.At)
}
