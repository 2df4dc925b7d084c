package signer

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

const (
	maxStreams = 64
	// MAVLink's limit on how far a new stream's timestamp may lag ours.
	newStreamWindow = uint64(time.Minute / timestampUnit)
)

type sender struct{ system, component uint8 }

// A stream is one sender on one link. Its timestamps must rise.
type stream struct {
	sender
	link uint8
}

// streams tells fresh frames from replays. Only a holder of the key can add to it.
type streams struct {
	latest    map[stream]uint64
	forgotten uint64 // the newest timestamp of any stream dropped to make room
}

func (s *streams) accept(id stream, timestamp, now uint64) bool {
	if latest, known := s.latest[id]; known {
		s.latest[id] = max(latest, timestamp)
		return timestamp > latest
	}
	if timestamp+newStreamWindow < now || timestamp <= s.forgotten {
		return false
	}
	switch len(s.latest) {
	case 0:
		s.latest = map[stream]uint64{}
	case maxStreams:
		oldest := slices.MinFunc(slices.Collect(maps.Keys(s.latest)), func(a, b stream) int { return cmp.Compare(s.latest[a], s.latest[b]) })
		s.forgotten = max(s.forgotten, s.latest[oldest])
		delete(s.latest, oldest)
	}
	s.latest[id] = timestamp
	return true
}
