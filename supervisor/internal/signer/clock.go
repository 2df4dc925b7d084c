package signer

import (
	"context"
	"time"

	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

const (
	timestampUnit = 10 * time.Microsecond
	epochUnix     = 1420070400 // 2015
	maxTimestamp  = 1<<48 - 1

	// A restart skips up to this far ahead, so it is well inside newStreamWindow.
	reserve = uint64(10 * time.Second / timestampUnit)
)

// A store keeps a ceiling over the timestamps used. Its calls may hang.
type store interface {
	load() (uint64, error)
	save(ceiling uint64) error
}

// A clock gives timestamps that only rise. It starts above the last run's ceiling,
// and keeps up with the date and with the peers.
//
// If the store fails, signing goes on, since a command matters more. A later run may then
// start too low, until its first signed frame from the autopilot, which has followed us.
type clock struct {
	latest   uint64
	reserved uint64
	ceilings chan uint64 // holds the newest one not yet being saved
	saves    worker.Writes
	stop     func()
	stopped  chan struct{} // closed after the last save

	wall      func() time.Time
	date      time.Time // the last reading of wall that was believed
	dateAt    time.Time // when it was read
	heardPeer bool
}

func openClock(disk store, wall func() time.Time) *clock {
	ctx, stop := context.WithCancel(context.Background())
	c := &clock{ceilings: make(chan uint64, 1), stop: stop, stopped: make(chan struct{}), wall: wall}
	c.latest, _ = worker.Patiently(disk.load)
	c.reserved = c.now() + reserve

	first, saved := c.reserved, make(chan struct{})
	go func() {
		defer close(c.stopped)
		c.saves.Do(func() error { return disk.save(first) })
		close(saved)
		for ctx.Err() == nil || len(c.ceilings) > 0 {
			select {
			case ceiling := <-c.ceilings:
				c.saves.Do(func() error { return disk.save(ceiling) })
			case <-ctx.Done():
			}
		}
	}()
	select {
	case <-saved:
	case <-time.After(worker.DiskPatience):
	}
	return c
}

// now stops reading the date once a peer has been heard, and counts on from there:
// every peer would follow a wild jump, and the autopilot would store it.
func (c *clock) now() uint64 {
	if !c.heardPeer {
		c.date, c.dateAt = c.wall(), time.Now()
	}
	micros := c.date.Add(time.Since(c.dateAt)).UnixMicro() - epochUnix*1e6
	if date := micros / timestampUnit.Microseconds(); date > 0 && date < maxTimestamp {
		return max(c.latest, uint64(date))
	}
	return c.latest
}

// next returns the timestamp for a frame of ours.
func (c *clock) next() uint64 {
	c.advance(max(c.now(), c.latest+1))
	return c.latest
}

// follow takes in the timestamp of a verified frame.
func (c *clock) follow(timestamp uint64) {
	c.heardPeer = true
	c.advance(max(c.latest, timestamp))
}

func (c *clock) advance(to uint64) {
	if c.latest = to; to+reserve/2 < c.reserved {
		return
	}
	c.reserved = to + reserve
	select {
	case <-c.ceilings:
	default:
	}
	c.ceilings <- c.reserved
}
