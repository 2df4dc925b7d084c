package scenario

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// These measures show that an injected fault reached the supervisor. When the right response is to do
// nothing, they are the only evidence that the fault happened.

// A frame in transit is recorded as lost until it arrives, so the most recent frames are not counted.
const inTransit = 2 * time.Second

func lostFrames(r *Result) (n float64) {
	for _, passages := range [][]Passage{r.Up, r.Down} {
		for _, p := range passages {
			if p.Lost && p.SentAt < r.Last().At-inTransit {
				n++
			}
		}
	}
	return n
}

func alteredFrames(r *Result) (n float64) {
	for _, p := range r.Down {
		if p.Altered && !p.Lost {
			n++
		}
	}
	return n
}

func positionGapS(r *Result) float64 {
	return r.longestGapS(func(p Passage) bool {
		_, is := p.Message.(*common.MessageGlobalPositionInt)
		return is
	})
}

func stationGapS(r *Result) float64 {
	return r.longestGapS(func(p Passage) bool {
		m, is := p.Message.(*common.MessageHeartbeat)
		return is && m.Type == common.MAV_TYPE_GCS
	})
}

// longestGapS is the longest gap in matching frames, from the first one received until now.
func (r *Result) longestGapS(match func(Passage) bool) float64 {
	var longest, lastAt time.Duration
	heard := false
	for _, p := range r.Down {
		if p.Lost || !match(p) {
			continue
		}
		if heard {
			longest = max(longest, p.SentAt-lastAt)
		}
		heard, lastAt = true, p.SentAt
	}
	if heard {
		longest = max(longest, r.Last().At-lastAt)
	}
	return longest.Seconds()
}

// gnssJumpM is the largest distance between consecutive GPS_RAW_INT fixes.
func gnssJumpM(r *Result) (longestM float64) {
	var last orb.Point
	for _, p := range r.Down {
		m, is := p.Message.(*common.MessageGpsRawInt)
		if !is || p.Lost || m.FixType < common.GPS_FIX_TYPE_3D_FIX {
			continue
		}
		at := orb.Point{float64(m.Lon) / 1e7, float64(m.Lat) / 1e7}
		if last != (orb.Point{}) {
			longestM = max(longestM, geo.DistanceM(last, at))
		}
		last = at
	}
	return longestM
}
