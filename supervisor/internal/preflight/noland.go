package preflight

import (
	"fmt"
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

// checkLandings refuses a plan that itself lands in a no-land area. Home has a finding of its own.
func (ch *checker) checkLandings(legs []leg) {
	for i := range legs {
		l := &legs[i]
		if area := ch.airspace.NoLandAt(l.to.Point); l.landing && area.Metres <= 0 && geo.DistanceM(l.to.Point, ch.home.Point) > planner.OverheadM {
			ch.add("no-land", Fail, fmt.Sprintf("item %d lands in %s", l.item, area.Zone), "move the landing, or leave a hole in the area round the pad").at(l.to.Point)
			return
		}
	}
}

// crossings is what a walk has found of its flight over no-land areas.
type crossings struct {
	entered *Moment // the area that it is over now, if it is over one
	area    string
	count   int
	// The longest that a forced landing would take from over one, to open ground.
	longestS float64
	// The first that it may not get across, or from which a forced landing could not get out.
	trapped     *Moment
	trappedArea string
}

// weighNoLand follows the last findWays.
func (ch *checker) weighNoLand(b *budget, at geo.Place, now Moment) {
	c, area := &b.crossings, ch.airspace.NoLandAt(at.Point)
	if area.Metres > 0 {
		c.entered = nil
		return
	}
	if c.entered == nil {
		c.entered, c.area, c.count = new(now), area.Zone, c.count+1
	}
	down := b.planner.FindRefuge(b.planner.StraightDown(float64(at.Height-ch.airspace.GroundAt(at.Point))), geo.Place{})
	c.longestS = max(c.longestS, down.TimeS)
	leftS := b.worstS - b.usedS
	if c.trapped == nil && (leftS < down.MostS || down.Over != "" && !math.IsNaN(leftS) && !b.ways.Return.Within(leftS)) {
		c.trapped, c.trappedArea = c.entered, c.area
	}
}

func (ch *checker) reportCrossings(c *crossings) {
	switch {
	case c.trapped != nil:
		ch.add("no-land", Fail, fmt.Sprintf("the plan enters %s %v, and may lack the energy to leave it", c.trappedArea, c.trapped),
			"fly round it, cross it earlier, or start with more charge").at(c.trapped.point)
	case c.count > 0:
		ch.add("no-land", Pass, fmt.Sprintf("crossings of no-land areas: %d; a forced landing from them takes up to %.0f s", c.count, c.longestS), "").Brief = true
	case len(ch.files.NoLand) > 0:
		ch.add("no-land", Pass, "the plan crosses no no-land area", "")
	}
}
