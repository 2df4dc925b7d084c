package web

import (
	"cmp"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

const (
	watchedPeriod, unwatchedPeriod = 250 * time.Millisecond, time.Second
	// An open page polls twice a second, so this much silence means that it is closed.
	watchedFor = 2 * time.Second

	maxEventsOfAKind = 20
	maxTrackPoints   = 500
	leastTrackStepM  = 2
)

// Board passes the tick's state to the HTTP server without a lock, so that no client can delay the tick. Only the tick
// may call its exported methods, unless they say otherwise.
type Board struct {
	served   atomic.Bool
	snapshot atomic.Pointer[func() ([]byte, error)] // for the check command
	latest   atomic.Pointer[posting]
	asked    atomic.Bool

	postedAt, askedAt time.Time
	events            []Event
	track             track
	wasArmed          bool
}

type posting struct {
	State
	at       time.Time
	airspace *airspace.Map
}

// IsDue reports whether it is time to Post: seldom while nobody is looking.
func (b *Board) IsDue(now time.Time) bool {
	if b.asked.Swap(false) {
		b.askedAt = now
	}
	if now.Sub(b.askedAt) < watchedFor {
		return now.Sub(b.postedAt) >= watchedPeriod
	}
	return now.Sub(b.postedAt) >= unwatchedPeriod
}

// Note keeps the latest events of each kind, so that chatter cannot push out a decision.
func (b *Board) Note(event Event) {
	b.events = append(b.events, event)
	kept := 0
	for i, old := range slices.Backward(b.events) {
		if old.Kind != event.Kind {
			continue
		}
		if kept++; kept > maxEventsOfAKind {
			b.events = slices.Delete(b.events, i, i+1)
			return
		}
	}
}

// Post publishes a state, with the events and the track so far.
func (b *Board) Post(now time.Time, state State, area *airspace.Map) {
	if state.Aircraft.Armed && !b.wasArmed {
		b.track = track{}
	}
	if b.wasArmed = state.Aircraft.Armed; b.wasArmed && state.Aircraft.Position != nil {
		b.track.add(*state.Aircraft.Position, maxTrackPoints)
	}
	// The id is a timestamp, so that a page left open across a daemon restart cannot mistake a new map for the old.
	state.ChartID = strconv.FormatInt(now.UnixNano(), 36)
	if last := b.latest.Load(); last != nil && last.airspace == area {
		state.ChartID = last.ChartID
	}
	state.Version, state.Events, state.Track = Version, slices.Clone(b.events), b.track.points
	b.postedAt = now
	b.latest.Store(&posting{state, now, area})
}

// IsServed reports whether a server is listening for this board.
func (b *Board) IsServed() bool { return b.served.Load() }

// PostSnapshot replaces what FetchSnapshot gets. The server calls encode, once at most, when somebody asks.
func (b *Board) PostSnapshot(encode func() ([]byte, error)) {
	b.snapshot.Store(new(sync.OnceValues(encode)))
}

// Clear forgets the events, for a flight that has nothing to do with the last.
func (b *Board) Clear() { b.events, b.track = nil, track{} }

// read returns a copy of the latest posting, and false before the first.
func (b *Board) read() (posting, bool) {
	latest := b.latest.Load()
	if latest == nil {
		return posting{}, false
	}
	p := *latest
	p.AgeS = Number(time.Since(p.at).Seconds())
	return p, true
}

// track is a line of bounded length. It never writes over a point, so readers may share them.
type track struct {
	points     []Point
	toleranceM float64
}

func (t *track) add(p Point, limit int) {
	if n := len(t.points); n > 0 && geo.DistanceM(orb.Point(t.points[n-1]), orb.Point(p)) < leastTrackStepM {
		return
	}
	if t.points = append(t.points, p); len(t.points) > limit {
		t.thin(limit / 2)
	}
}

// thin simplifies the track ever more coarsely until at most limit points are left.
func (t *track) thin(limit int) {
	for t.toleranceM = cmp.Or(t.toleranceM, 0.5); ; t.toleranceM *= 2 {
		if t.points = simplified(t.points, t.toleranceM); len(t.points) <= limit {
			return
		}
	}
}
