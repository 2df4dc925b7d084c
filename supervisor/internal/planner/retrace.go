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
	// With this much to spare after going round, a short cut allows for steeper hills. It is more than a minute's
	// flight uses up, so that no countdown begins for a way that is then given up.
	ampleMarginS = 180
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
	// A take-off or a landing says nothing of hills, but a leg does, however steep.
	if overM := geo.DistanceM(from.Point, to.Point); overM > min(math.Abs(float64(to.Height-from.Height)), cellM) {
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

// suspectsHills reports whether the autopilot's terrain data, or the altitudes flown or planned, show that the ground is not level.
func (p *Planner) suspectsHills() bool {
	start := &p.start
	return !start.GroundIsUnknown && !start.LevelGround || p.mission.footprint.showsHills() || p.mission.hugsGround ||
		start.Track != nil && start.Track.footprint.showsHills()
}

// preferShownGround keeps a return to either end of the flight over ground shown clear, even with no sign of hills: a level
// mission may have flown round one. No energy is kept for that, so it may spend the safety factor but never the reserve.
func (p *Planner) preferShownGround(ways *Ways) {
	rtl, site := &ways.AutopilotRTL, ways.Legs.Site
	if p.suspectsHills() || site.Role != airspace.Home && site.Role != airspace.Destination {
		return
	}
	// An RTL that is under way, or that the operator has set up to find its own path, is left to do so.
	isPlain := !p.start.Returning && rtl.Kind <= mavlink.ToRally && !rtl.HasTerrain && !rtl.AvoidsFence && rtl.Site == site
	if rtl.Chosen && !isPlain {
		return
	}
	way := p.keepToShownGround(&ways.Legs)
	isUnaffordable := p.start.WorstS < way.MostS+p.limits.Energy.Reserve.Seconds()
	if !way.Retraces || isUnaffordable || rtl.Chosen && rtl.Height > p.aboveLanes(site.Ground.Point, usualRiseSlope)-wanderM {
		return
	}
	ways.Legs, ways.Return, rtl.Chosen = way, way, false
}

// keepToShownGround returns the way to a site over the track flown or the mission's legs, as the direct way may cross
// a hill that they go round. It returns the direct way if that is as good, or if there is no other.
func (p *Planner) keepToShownGround(direct *Option) Option {
	start := &p.start
	if !direct.Legal() || geo.Valid(start.WayIn.Point) || start.OnlyRTL || start.Track == nil {
		return *direct
	}
	if way, found := p.keepUnderCeiling(direct); found {
		return way
	}
	if p.knowsGroundUnder(direct) {
		return *direct
	}
	g, found := p.guideTo(&direct.Route)
	if !found || g.height == direct.Height && g.ground.coversLegs(start.Point, direct.Points) {
		return *direct
	}
	way, found := p.wayAlong(g, direct.Site, &start.Aircraft)
	if !found {
		return p.leaveShownGround(direct)
	}
	if !p.isFairlyDirect(&way) {
		return *direct
	}
	slope := usualRiseSlope
	if p.MarginS(&way, start.WorstS) > ampleMarginS {
		slope = steepestRiseSlope
	}
	if across, found := p.cutAcross(direct, slope, way.HoverS); found {
		return across
	}
	return way
}

// goRoundByLanes is for an end of the flight whose shortest way round the fence meets a hill that the ceiling keeps it
// from clearing. The track or the mission may pass on the other side.
func (p *Planner) goRoundByLanes(blocked *Option) Option {
	start, role := &p.start, blocked.Site.Role
	knowsHills := p.airspace.Terrain != nil || len(start.Spots) > 0
	if !knowsHills || role != airspace.Home && role != airspace.Destination || geo.Valid(start.WayIn.Point) || start.Track == nil {
		return *blocked
	}
	level := blocked.Route
	level.Height = start.Height
	g, _ := p.guideTo(&level)
	if way, found := p.wayAlong(g, blocked.Site, &start.Aircraft); found {
		return way
	}
	return *blocked
}

// leaveShownGround is for a site whose way over shown ground is cut by the fence. The way to a base is raised until the
// lanes show it to be clear, if the ceiling and the energy allow.
func (p *Planner) leaveShownGround(direct *Option) Option {
	blind := *direct
	if blind.Blind = p.aboveLanes(direct.Site.Ground.Point, usualRiseSlope) > direct.Height+reliefM; blind.Blind && direct.Site.Role.IsOtherBase() {
		if across, found := p.cutAcross(direct, usualRiseSlope, math.Inf(1)); found && across.Within(p.start.WorstS) {
			return across
		}
	}
	return blind
}

// cutAcross flies a straight way high enough for any hill of a slope that fits between the lanes, if that costs less than going round.
func (p *Planner) cutAcross(direct *Option, slope, roundS float64) (way Option, found bool) {
	if len(direct.Points) > 1 || direct.HoverS > clearlyCheaper*roundS {
		return way, false
	}
	room := &p.room[slices.Index(p.airspace.Sites, direct.Site)]
	room.over[0] = direct.Points[0]
	route := airspace.Route{Site: direct.Site, Height: max(direct.Height, p.aboveLanes(room.over[0].Point, slope)), Points: room.over[:], Retraces: true}
	if !p.airspace.Vet(&route, &room.direct, &p.start.Aircraft) || route.OverCeiling {
		return way, false
	}
	way = p.priceLegs(route)
	return way, way.HoverS < roundS
}

// keepUnderCeiling finds a way round a hill that the autopilot's terrain data shows, if the way over it is above the
// ceiling. It is flown as high as the ceiling allows.
func (p *Planner) keepUnderCeiling(direct *Option) (way Option, found bool) {
	from, lower := p.start.Aircraft, direct.Route
	lower.Height = p.airspace.TopAt(from.Point) - wanderM
	if !direct.OverCeiling || from.GroundIsUnknown || from.Flown == nil || p.airspace.Terrain != nil || from.Height > lower.Height+2*wanderM {
		return way, false
	}
	p.flownOnly = from.Flown.Unchecked()
	from.Flown = &p.flownOnly
	g, found := p.guideTo(&lower)
	if found {
		way, found = p.wayAlong(g, direct.Site, &from)
	}
	return way, found && !way.OverCeiling && p.isFairlyDirect(&way)
}

// wayAlong vets and prices the way to a site by a guide.
func (p *Planner) wayAlong(g guide, site airspace.Site, from *airspace.Aircraft) (way Option, found bool) {
	room := &p.room[slices.Index(p.airspace.Sites, site)]
	room.corners, found = p.retrace(room.corners[:0], g, site.Ground.Point)
	route := airspace.Route{Site: site, Height: g.height, Points: room.corners, Retraces: true}
	if !found || !p.airspace.Vet(&route, &room.retraced, from) {
		return way, false
	}
	return p.priceLegs(route), true
}

// guide is the part of the track or the mission that leads to a site.
type guide struct {
	ground  *footprint
	turnOff orb.Point   // where it is left for the site
	corners []geo.Place // leading away from there
	height  geo.AMSL    // the least at which to fly along it
}

// guideTo follows the track to home, the mission to its landing, and to any other site the one that passes nearer.
func (p *Planner) guideTo(direct *airspace.Route) (g guide, found bool) {
	start, site, legs := &p.start, direct.Site.Ground.Point, p.mission.backwards
	g = guide{&start.Track.footprint, site, start.Track.Places(), direct.Height}
	switch direct.Site.Role {
	case airspace.Home:
		return g, true
	case airspace.Destination:
		return guide{&p.mission.footprint, site, legs, direct.Height}, true
	}
	g.turnOff, g.corners = nearestOn(g.corners, site)
	if ahead, onward := nearestOn(legs, site); onward != nil && (g.corners == nil || geo.DistanceM(ahead, site) < geo.DistanceM(g.turnOff, site)-cellM) {
		// Legs that are yet to be flown are clear only at their own altitudes.
		_, behind := nearestOn(legs, start.Point)
		there, here := len(legs)-len(onward), len(legs)-max(len(behind), 1)
		g = guide{&p.mission.footprint, ahead, onward, direct.Height}
		for _, corner := range legs[min(there, here)-1 : max(there, here)+1] {
			if corner.Height > g.height+wanderM {
				g.height = corner.Height
			}
		}
	}
	gainsGround := g.corners != nil && geo.DistanceM(g.turnOff, site) < geo.DistanceM(start.Point, site)-hillM
	return g, gainsGround && g.height <= max(direct.Height, p.airspace.TopAt(g.turnOff)) && p.airspace.MayTurnAt(g.turnOff, g.height)
}

// knowsGroundUnder reports whether a route was planned for its ground. The autopilot is asked only for the straight way home.
func (p *Planner) knowsGroundUnder(way *Option) bool {
	isUnmodelled := func(at geo.Place) bool {
		_, modelled := p.airspace.Elevation(at.Point)
		return !modelled
	}
	if !isUnmodelled(p.start.Place) {
		return !slices.ContainsFunc(way.Points, isUnmodelled)
	}
	return !p.start.GroundIsUnknown && way.Site.Role == airspace.Home && len(way.Points) == 1
}

// missionLegs is a mission as a track that leads away from its end.
type missionLegs struct {
	of        *mavlink.Item // a new mission is a new slice
	backwards []geo.Place
	footprint footprint
	// forwards begins over home. circuit adds any final RTL, which may hint at a hill but shows nothing to be clear.
	forwards, circuit lane
	hugsGround        bool
}

func (l *missionLegs) follow(mission []mavlink.Item, home geo.Place) {
	if len(mission) == 0 || l.of == &mission[0] {
		return
	}
	*l = missionLegs{of: &mission[0], backwards: mavlink.Waypoints(l.backwards[:0], mission, home.Height)}
	// Copter keeps home as its first item.
	l.backwards = slices.DeleteFunc(l.backwards, func(p geo.Place) bool { return mavlink.SameHome(p, home) })
	if n := len(l.backwards); n > 0 {
		l.forwards = slices.Concat(lane{{Point: home.Point, Height: l.backwards[0].Height}}, l.backwards)
		l.hugsGround = mavlink.HugsGround(l.forwards)
		if l.circuit = l.forwards; !geo.Valid(mavlink.Destination(mission, 0, home.Height).Point) {
			l.circuit = append(l.circuit, geo.Place{Point: home.Point, Height: l.backwards[n-1].Height})
		}
	}
	slices.Reverse(l.backwards)
	for i := 1; i < len(l.backwards); i++ {
		l.footprint.add(l.backwards[i-1], l.backwards[i])
	}
	if n := len(l.backwards); n > 0 {
		l.footprint.add(l.backwards[n-1], geo.Place{Point: home.Point, Height: l.backwards[n-1].Height})
	}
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

// retrace appends the corners of a way along a guide, and then to the site. It cuts every corner that it can.
// It reports false if the fence is in the way.
func (p *Planner) retrace(way []geo.Place, g guide, site orb.Point) (_ []geo.Place, found bool) {
	at := p.start.Point
	leadsTo := func(to orb.Point) bool { return g.ground.covers(at, to) && p.airspace.IsOpen(at, to, g.height) }
	flyTo := func(to orb.Point) { way, at = append(way, geo.Place{Point: to}), to }
	for !leadsTo(g.turnOff) {
		first := slices.IndexFunc(g.corners, func(c geo.Place) bool { return leadsTo(c.Point) && p.airspace.MayTurnAt(c.Point, g.height) })
		if first < 0 {
			return way, false
		}
		flyTo(g.corners[first].Point)
		g.corners = g.corners[:first]
	}
	if geo.DistanceM(g.turnOff, site) > cellM {
		flyTo(g.turnOff)
	}
	flyTo(site)
	return way, true
}

// isFairlyDirect is false of a way that is far longer than the straight one.
func (p *Planner) isFairlyDirect(way *Option) bool {
	at, lengthM := p.start.Point, 0.0
	for _, to := range way.Points {
		at, lengthM = to.Point, lengthM+geo.DistanceM(at, to.Point)
	}
	return lengthM < longestRetraceM(p.start.Point, way.Site.Ground.Point)
}

func longestRetraceM(from, to orb.Point) float64 {
	return mostRetraceShare*geo.DistanceM(from, to) + mostRetraceM
}
