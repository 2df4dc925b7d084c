package planner

import (
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

const (
	// A leg that stays this near a lane is over the same ground.
	laneHalfWidthM = 5
	// A lane is followed for no more than this many corners, and the mission's for this far.
	laneCorners, laneReachM = 32, 500
)

// lane is a way from the aircraft that is known to clear the ground: back along the track, or on along the mission.
type lane []geo.Place

// followLanes keeps the mission's lane from when it was last flown, since the aircraft stops on it.
func (p *Planner) followLanes() {
	start := &p.start
	if p.behind = p.behind[:0]; start.Track != nil {
		flown := start.Track.Places()
		p.behind = append(p.behind, flown[max(len(flown)-laneCorners, 0):]...)
		slices.Reverse(p.behind)
	}
	switch {
	case p.vehicle.FollowsTerrain(): // its altitudes are not known
		p.ahead = p.ahead[:0]
	case start.Departure.OnMission && !start.Returning:
		p.ahead, _ = mavlink.RestOfMission(append(p.ahead[:0], start.Place), &start.Departure, laneReachM)
		p.ahead = p.ahead[:min(len(p.ahead), laneCorners)]
	}
}

// heightFor returns the altitude at which a straight leg is as clear as the lane. It reports false if the leg leaves it.
func (l lane) heightFor(from, to orb.Point) (height geo.AMSL, isOnIt bool) {
	fromHeight, fromIsOnIt := l.heightTo(from)
	height, isOnIt = l.heightTo(to)
	return max(fromHeight, height), fromIsOnIt && isOnIt
}

// heightTo returns the lane's greatest altitude as far as a point. It reports false unless it runs straight there.
func (l lane) heightTo(to orb.Point) (height geo.AMSL, isOnIt bool) {
	isOnLine := func(at, a, b orb.Point) bool {
		return offLineM(geo.Place{Point: at}, geo.Place{Point: a}, geo.Place{Point: b}) < laneHalfWidthM
	}
	if len(l) == 0 {
		return 0, false
	}
	height = l[0].Height
	for i := 1; i < len(l) && isOnLine(l[i-1].Point, l[0].Point, to); i++ {
		from, next := l[i-1], l[i]
		if isOnLine(to, from.Point, next.Point) {
			share := min(geo.DistanceM(from.Point, to)/max(geo.DistanceM(from.Point, next.Point), straightM), 1)
			return max(height, from.Height+(next.Height-from.Height)*geo.AMSL(share)), true
		}
		height = max(height, next.Height)
	}
	return 0, false
}

// straightEnd returns the last corner that the lane runs straight to. It is not valid if there is none.
func (l lane) straightEnd() (end orb.Point) {
	for _, corner := range l {
		if _, isOnIt := l.heightTo(corner.Point); !isOnIt {
			break
		}
		end = corner.Point
	}
	return end
}
