package flightlog

import (
	"bytes"
	"time"

	"github.com/flightwarden/flightwarden/mavlink/internal/schema"
)

const (
	// Steps of the clock up to these are believed at once. Rows are logged a little out of order.
	ordinaryStep, ordinaryLag = time.Second, 5 * time.Second
	// A longer step is the clock being set, not time passing.
	longestSilence = time.Hour
	// A step that is out of the ordinary is put to this many later rows, among at most maxAhead entries.
	witnesses, maxAhead = 8, 256

	noUptime time.Duration = -1
)

// A sample is a row of a log, with its times.
type sample struct {
	schema.Row
	instance int
	uptime   time.Duration // the autopilot's clock, or noUptime
	age      time.Duration // by how much the row is older than the newest
}

// isStale reports whether the row is one that was published long before it was logged.
func (s sample) isStale() bool { return s.age > 2*ordinaryStep }

// An entry is a sample and what to do with it.
type entry struct {
	sample
	handle     func(sample)
	backlogged bool // of a kind that can be logged late in runs, which would pass for a restart
}

func (e *entry) tellsTime() bool { return e.uptime != noUptime && !e.backlogged }

// uptimeOf converts a timestamp. All that are impossible give the same one, far from any other.
func uptimeOf(micros float64) time.Duration {
	const latestUS = 1 << 52 // a simulator's clock may be Unix time
	switch {
	case !isKnown(micros):
		return noUptime
	case micros < 0 || micros > latestUS:
		micros = latestUS
	}
	return time.Duration(micros) * time.Microsecond
}

// A timeline turns the timestamps of a log into time that only moves forward. It tells a wild timestamp from a
// dropout or a restart by whether the rows after it agree.
type timeline struct {
	uptime  time.Duration // the latest believed, or noUptime
	elapsed time.Duration
	begun   bool // a row has told the time

	ahead []entry
	err   error // that follows them
}

// next returns the next entry. It leaves out any that is stamped in the future, since the rest of such a row
// is likely to be damaged too.
func (t *timeline) next(source firmware) (entry, error) {
	for {
		e, err := t.take(source)
		if err != nil || e.uptime == noUptime {
			return e, err
		}
		if e.tellsTime() {
			t.begun = true
			t.follow(&e, source)
		}
		if e.age = t.uptime - e.uptime; e.age >= -ordinaryStep {
			return e, nil
		}
	}
}

func (t *timeline) take(source firmware) (entry, error) {
	switch {
	case len(t.ahead) > 0:
		e := t.ahead[0]
		t.ahead = t.ahead[1:]
		return e, nil
	case t.err != nil:
		return entry{}, t.err
	}
	return source.read()
}

func (t *timeline) follow(e *entry, source firmware) {
	step := e.uptime - t.uptime
	if t.uptime != noUptime && step >= -ordinaryLag && step <= ordinaryStep {
		t.uptime, t.elapsed = max(t.uptime, e.uptime), t.elapsed+max(step, 0)
		return
	}
	e.Data = bytes.Clone(e.Data) // reading on overwrites it
	agreeing, asked := t.poll(e.uptime, source)
	// Old rows are common, so it takes every witness to show a restart.
	if step > 0 && 2*agreeing < asked || step < 0 && agreeing < witnesses || asked == 0 && t.uptime != noUptime && step > time.Minute {
		return
	}
	if t.uptime != noUptime && step > 0 && step <= longestSilence {
		t.elapsed += step
	}
	t.uptime = e.uptime
}

// poll counts the next rows that are nearer in time to a new uptime than to the one believed.
func (t *timeline) poll(uptime time.Duration, source firmware) (agreeing, asked int) {
	for i := 0; asked < witnesses && (i < len(t.ahead) || t.readAhead(source)); i++ {
		e := &t.ahead[i]
		if !e.tellsTime() {
			continue
		}
		asked++
		margin := (e.uptime - t.uptime).Abs()
		if t.uptime == noUptime { // there is nothing to compare with, but time must go on from here
			margin = ordinaryLag
			if e.uptime > uptime {
				margin = time.Minute
			}
		}
		if (e.uptime - uptime).Abs() < margin {
			agreeing++
		}
	}
	return agreeing, asked
}

func (t *timeline) readAhead(source firmware) bool {
	if t.err != nil || len(t.ahead) == maxAhead {
		return false
	}
	var e entry
	if e, t.err = source.read(); t.err != nil {
		return false
	}
	e.Data = bytes.Clone(e.Data)
	t.ahead = append(t.ahead, e)
	return true
}
