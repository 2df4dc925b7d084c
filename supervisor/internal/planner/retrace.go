package planner

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

const (
	// A track whose altitudes differ by more than this may be following hills.
	reliefM = 15
	// A cell counts as flown over if the track passed through it or through a neighbour.
	cellM = 10
	// The grid wraps round. On a wider flight, ground may so pass for flown over, and is then crossed as RTL would cross it.
	gridCells = 256
	// The way back over the track may be this much longer than the straight way: a whole survey is not flown again.
	mostRetraceShare, mostRetraceM = 2, 500
)

// footprint is the ground that a flight has passed over.
type footprint struct {
	origin          orb.Point
	cells           [gridCells * gridCells / 64]uint64
	lowest, highest geo.AMSL // of the altitudes at which it was under way
}

func cellAt(at geo.Vec) (word int, bit uint64) {
	index := int(math.Floor(at.North/cellM))&(gridCells-1)*gridCells + int(math.Floor(at.East/cellM))&(gridCells-1)
	return index / 64, 1 << (index % 64)
}

// eachCell visits points a cell apart along a leg, until visit returns false.
func (f *footprint) eachCell(from, to orb.Point, visit func(geo.Vec) bool) bool {
	start, end := geo.Offset(f.origin, from), geo.Offset(f.origin, to)
	way := end.Sub(start)
	for alongM := 0.0; alongM < min(way.Len(), gridCells*cellM); alongM += cellM {
		if !visit(start.Add(way.Unit().Scale(alongM))) {
			return false
		}
	}
	return visit(end)
}

func (f *footprint) add(from, to geo.Place) {
	if !geo.Valid(f.origin) {
		f.origin, f.lowest, f.highest = from.Point, geo.AMSL(math.Inf(1)), geo.AMSL(math.Inf(-1))
	}
	if geo.DistanceM(from.Point, to.Point) > math.Abs(float64(to.Height-from.Height)) {
		f.lowest, f.highest = min(f.lowest, from.Height, to.Height), max(f.highest, from.Height, to.Height)
	}
	f.eachCell(from.Point, to.Point, func(at geo.Vec) bool {
		for i := range 9 {
			word, bit := cellAt(at.Add(geo.Vec{East: float64(i%3 - 1), North: float64(i/3 - 1)}.Scale(cellM)))
			f.cells[word] |= bit
		}
		return true
	})
}

func (f *footprint) covers(from, to orb.Point) bool {
	return f.eachCell(from, to, func(at geo.Vec) bool {
		word, bit := cellAt(at)
		return f.cells[word]&bit != 0
	})
}

// coversLegs reports whether every leg of a route is over the footprint.
func (f *footprint) coversLegs(from orb.Point, points []geo.Place) bool {
	for _, to := range points {
		if !f.covers(from, to.Point) {
			return false
		}
		from = to.Point
	}
	return true
}

func (f *footprint) showsHills() bool { return f.highest-f.lowest > reliefM }

// avoidUnseenHills keeps a return over the track flown or the mission's legs, where nothing else is known of the
// ground. The direct way may cross a hill that the mission goes round. No energy is kept for the longer way, as
// there may be no such hill, but it is flown when there is enough, or when the direct way would save little.
// With no sign of hills it needs the whole margin, and does not displace the autopilot's RTL.
func (p *Planner) avoidUnseenHills(ways *Ways) {
	start, rtl, direct := &p.start, &ways.AutopilotRTL, &ways.Legs
	ways.Retraces = false
	p.mission.follow(start.Departure.Mission, start.Departure.Home)
	if !direct.Legal() || p.knowsGroundUnder(direct) || geo.Valid(start.WayIn.Point) || start.OnlyRTL {
		return
	}
	hilly := !start.GroundIsUnknown && !start.LevelGround || p.mission.footprint.showsHills() || start.Track != nil && start.Track.footprint.showsHills()
	var way Option
	switch {
	case rtl.Chosen && (!hilly || start.Returning || rtl.HasTerrain || rtl.Kind > mavlink.ByLandingSequence):
	case direct.Site.Role == airspace.Home && start.Track != nil:
		way = p.retrace(direct, &start.Track.footprint, start.Track.Places(), direct.Site.Ground.Point)
	case direct.Site.Role == airspace.Destination:
		way = p.retrace(direct, &p.mission.footprint, p.mission.backwards, direct.Site.Ground.Point)
	case hilly && start.Track != nil:
		way = p.retraceTowards(direct)
	}
	switch {
	case !way.Legal():
		return
	case hilly && direct.HoverS > clearlyCheaper*way.HoverS:
		ways.Options[slices.Index(p.airspace.Sites, way.Site)] = way // for a diversion too
	case start.LikelyS < way.MostS+p.limits.Energy.Reserve.Seconds(), !hilly && p.MarginS(&way, start.WorstS) < 0:
		return
	}
	ways.Legs, ways.Return, ways.Retraces, rtl.Chosen = way, way, true, false
}

// knowsGroundUnder reports whether a route was planned for its ground. The autopilot is asked only for the straight way home.
func (p *Planner) knowsGroundUnder(way *Option) bool {
	_, modelled := p.airspace.Elevation(p.start.Point)
	isStraightHome := way.Site.Role == airspace.Home && len(way.Points) == 1
	return modelled || !p.start.GroundIsUnknown && isStraightHome
}

// missionLegs is a mission as a track that leads away from its end.
type missionLegs struct {
	of        *mavlink.Item // a new mission is a new slice
	backwards []geo.Place
	footprint footprint
}

func (l *missionLegs) follow(mission []mavlink.Item, home geo.Place) {
	if len(mission) == 0 || l.of == &mission[0] {
		return
	}
	*l = missionLegs{of: &mission[0], backwards: mavlink.Waypoints(l.backwards[:0], mission, home.Height)}
	// Copter keeps home as its first item.
	l.backwards = slices.DeleteFunc(l.backwards, func(p geo.Place) bool { return mavlink.SameHome(p, home) })
	slices.Reverse(l.backwards)
	for i := 1; i < len(l.backwards); i++ {
		l.footprint.add(l.backwards[i-1], l.backwards[i])
	}
	if n := len(l.backwards); n > 0 {
		l.footprint.add(l.backwards[n-1], geo.Place{Point: home.Point, Height: l.backwards[n-1].Height})
	}
}

// retraceTowards finds a way to a site that lies beside the track or the mission. It leaves them where they pass nearest.
func (p *Planner) retraceTowards(direct *Option) Option {
	site, track := direct.Site.Ground.Point, p.start.Track
	known := &track.footprint
	turnOff, corners := nearestOn(track.Places(), site)
	if ahead, onward := nearestOn(p.mission.backwards, site); onward != nil && (corners == nil || geo.DistanceM(ahead, site) < geo.DistanceM(turnOff, site)-cellM) {
		known, turnOff, corners = &p.mission.footprint, ahead, onward
	}
	if corners == nil || geo.DistanceM(turnOff, site) > geo.DistanceM(p.start.Point, site)-hillM || !p.airspace.MayTurnAt(turnOff, direct.Height) {
		return Option{}
	}
	return p.retrace(direct, known, corners, turnOff)
}

// nearestOn returns the point of a line that is nearest to another, and the line's corners beyond that point.
func nearestOn(line []geo.Place, to orb.Point) (nearest orb.Point, beyond []geo.Place) {
	leastM := math.Inf(1)
	for i := 1; i < len(line); i++ {
		way, off := geo.Offset(line[i-1].Point, line[i].Point), geo.Offset(line[i-1].Point, to)
		along := way.Unit().Scale(min(max(off.Dot(way.Unit()), 0), way.Len()))
		if offM := off.Sub(along).Len(); offM < leastM {
			leastM, nearest, beyond = offM, geo.Move(line[i-1].Point, along), line[i:]
		}
	}
	return nearest, beyond
}

// retrace finds a way over a footprint to an end, by the corners of a track that leads away from there, and then to
// the site. It cuts every corner that it can. The way is not legal if the direct one is over the footprint too, or is far shorter.
func (p *Planner) retrace(direct *Option, known *footprint, corners []geo.Place, end orb.Point) Option {
	start, site := &p.start, direct.Site.Ground.Point
	if known.coversLegs(start.Point, direct.Points) {
		return Option{}
	}
	p.retraced = p.retraced[:0]
	at, lengthM := start.Point, 0.0
	leadsTo := func(to orb.Point) bool { return known.covers(at, to) && p.airspace.IsOpen(at, to, direct.Height) }
	for !leadsTo(end) {
		first := slices.IndexFunc(corners, func(c geo.Place) bool { return p.airspace.MayTurnAt(c.Point, direct.Height) && leadsTo(c.Point) })
		if first < 0 {
			return Option{}
		}
		next := corners[first].Point
		p.retraced, lengthM = append(p.retraced, geo.Place{Point: next}), lengthM+geo.DistanceM(at, next)
		at, corners = next, corners[:first]
	}
	if geo.DistanceM(end, site) > cellM {
		p.retraced = append(p.retraced, geo.Place{Point: end})
	}
	p.retraced = append(p.retraced, geo.Place{Point: site})
	route := airspace.Route{Site: direct.Site, Height: direct.Height, Points: p.retraced}
	if !isFairlyDirect(lengthM+geo.DistanceM(at, end)+geo.DistanceM(end, site), start.Point, site) || !p.airspace.Vet(&route, &p.retraceBuffer, &start.Aircraft) {
		return Option{}
	}
	return p.priceLegs(route)
}

func isFairlyDirect(lengthM float64, from, to orb.Point) bool {
	return lengthM < mostRetraceShare*geo.DistanceM(from, to)+mostRetraceM
}
