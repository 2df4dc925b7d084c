package debrief

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
)

// A topic is something that the guards need, and that a log may lack.
const (
	position = iota
	home
	estimator
	gnss
	battery
	current
	energyMargin
	thrust
	groundStation
	fence
	terrain
	wind
	parameters
	topicCount
)

// Topics are the names in NotJudged and PartlyJudged, in their order.
var Topics = [topicCount]string{
	"position", "home", "estimator", "gnss", "battery", "current", "energy", "thrust", "ground_station", "fence", "terrain", "wind", "parameters",
}

const (
	// A topic is judged if it is missing for no more than this share of the flight, or than the guards take to start.
	missingShare = 0.1
	startUpTime  = 15 * time.Second
	// A ground station that reads one or two parameters has not shown how the aircraft is set up.
	leastParams = 5
)

// coverage is how long in the air the core had each topic. It goes by what the core saw, and so is the same for every format.
type coverage struct {
	airborne      time.Duration
	had           [topicCount]time.Duration
	flown, hadFix bool
}

func (c *coverage) follow(view *core.View, armedAt, step time.Duration) {
	s, v := &view.Situation, &view.Telemetry
	c.airborne, c.flown = c.airborne+step, true
	c.hadFix = c.hadFix || v.GNSS.Value.Fix
	if !v.Multicopter || step > assess.ReadingMaxAge { // nothing is judged across a dropout
		return
	}
	judging, pack := isJudging(view), v.Battery()
	for topic, has := range [topicCount]bool{
		position:      judging,
		home:          geo.Valid(s.Map.Source.Home.Point),
		estimator:     isFresh(view, &v.Estimator),
		gnss:          isFresh(view, &v.GNSS) && c.hadFix,
		battery:       isFresh(view, pack) && (pack.Value.VoltageV > 0 || pack.Value.Remaining > 0),
		current:       isFresh(view, pack) && pack.Value.CurrentA > 0,
		energyMargin:  judging && !math.IsNaN(s.MarginS),
		thrust:        judging && isFresh(view, &v.ThrottlePct),
		groundStation: v.GroundStation.Since(armedAt),
		fence:         judging && !math.IsInf(s.Clearance.Metres, 1),
		terrain:       judging && !math.IsNaN(s.HeightAGLM),
		wind:          isFresh(view, &v.Wind) || judging && isFresh(view, &v.Tilt),
	} {
		if has {
			c.had[topic] += step
		}
	}
}

func isFresh[T any](view *core.View, r *mavlink.Reading[T]) bool {
	return r.Since(view.Now - assess.ReadingMaxAge)
}

func (c *coverage) finish(view *core.View, supervised bool) {
	if supervised && len(view.Vehicle().RawParams) >= leastParams {
		c.had[parameters] = c.airborne
	}
}

func (c *coverage) add(other *coverage) {
	c.airborne, c.flown = c.airborne+other.airborne, true
	for topic, had := range other.had {
		c.had[topic] += had
	}
}

// gaps returns the topics that were never judged, and those that were for only part of the time.
func (c *coverage) gaps() (never, partly []string) {
	never, partly = []string{}, []string{}
	if !c.flown {
		return never, partly
	}
	for topic, had := range c.had {
		switch missing := c.airborne - had; {
		case had == 0:
			never = append(never, Topics[topic])
		case missing > had || missing > startUpTime && missing.Seconds() > missingShare*c.airborne.Seconds():
			partly = append(partly, Topics[topic])
		}
	}
	return never, partly
}
