package mavlink

import (
	"time"
)

const (
	// No delay on a link is this long, and no clock drifts so far between two reports.
	dateJump = 30 * time.Second
	// Copter takes the date from GNSS only if this is among its sources.
	clockSourcesParam, clockFromGNSS = "BRD_RTC_TYPES", 1
)

// An autopilot that has not been told the date counts from 1970 or 2000.
var earliestDate = time.Date(2010, time.January, 1, 0, 0, 0, 0, time.UTC)

// calendar follows the autopilot's date. A ground station or a companion can set that, so it
// counts only with a fix, and only until it disagrees with itself or with the receiver.
type calendar struct {
	date    Reading[time.Time]
	doubted bool
}

// hearDate takes a time in microseconds, which may count from the autopilot's start instead.
func (v *Vehicle) hearDate(now time.Duration, micros uint64) {
	c, date := &v.calendar, time.UnixMicro(int64(micros)).UTC()
	if !v.GNSS.Value.Fix || c.doubted || !date.After(earliestDate) {
		return
	}
	if expected := v.Date(now); !expected.IsZero() && date.Sub(expected).Abs() > dateJump {
		*c = calendar{doubted: true}
		v.notice("the autopilot gives two dates, %s and %s; every timed zone now applies", expected.Format(time.DateTime), date.Format(time.DateTime))
		return
	}
	c.date.set(now, date)
}

// Date returns the time by GNSS, or the zero time if that is not known.
func (t *Telemetry) Date(now time.Duration) time.Time {
	if !t.calendar.date.Known || t.Params.clockIgnoresGNSS {
		return time.Time{}
	}
	return t.calendar.date.Value.Add(now - t.calendar.date.At)
}
