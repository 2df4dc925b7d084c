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

	// A restart jumps the timestamp ahead by up to this, which must stay well inside newStreamWindow.
	reserve = uint64(10 * time.Second / timestampUnit)
)

// A store saves a ceiling: an upper bound on the timestamps used so far. Its calls may hang.
type store interface {
	load() (uint64, error)
	save(ceiling uint64) error
}

// A clock gives timestamps that only rise. It starts above the last run's ceiling,
// and keeps up with the date and with the peers.
//
// If the store fails, signing continues, since a command matters more. The next run may then start too low, but it
// catches up with the first signed frame from the autopilot.
type clock struct {
	latest   uint64
	reserved uint64
	ceilings worker.Mailbox[uint64] // waiting to be saved
	saves    worker.Writes
	stop     func()
	stopped  chan struct{} // closed after the last save

	wall      func() time.Time
	date      time.Time // the last accepted reading of wall
	dateAt    time.Time // when it was read
	heardPeer bool
}

func openClock(disk store, wall func() time.Time) *clock {
	ctx, stop := context.WithCancel(context.Background())
	c := &clock{ceilings: worker.NewMailbox[uint64](), stop: stop, stopped: make(chan struct{}), wall: wall}
	c.latest, _ = worker.Patiently(disk.load)
	c.reserved = c.now() + reserve

	save := func(ceiling uint64) { c.saves.Do(func() error { return disk.save(ceiling) }) }
	first, saved := c.reserved, make(chan struct{})
	go func() {
		defer close(c.stopped)
		save(first)
		close(saved)
		worker.Serve(c.ceilings, ctx.Done(), save)
	}()
	select {
	case <-saved:
	case <-time.After(worker.DiskPatience):
	}
	return c
}

// now stops reading the system clock once a peer has been heard, and counts on from there. Otherwise every peer would
// follow a jump in the date, and the autopilot would store it.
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
	c.ceilings.Put(c.reserved)
}
