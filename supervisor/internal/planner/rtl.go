package planner

import (
	"math"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

const (
	// LongWaitS is the longest wait before landing that a return is always left to finish.
	LongWaitS = 10
	// An aircraft's height wanders by less than this.
	wanderM = 1.5
)

// AutopilotRTL is what the autopilot would do if told to return, or what is left of the RTL in progress.
type AutopilotRTL struct {
	mavlink.ReturnPath
	Option

	Clear      bool // nothing shows that it would enter the buffer
	Crosses    bool // it can be shown to leave the airspace
	HitsGround bool // or the modelled ground, which counts as crossing
	// EndsInNoLand says that it would land in a no-land area, other than at home.
	EndsInNoLand bool
	// TooLow says that it would not keep the clearance from the ground, so the aircraft must climb first.
	TooLow bool
	// Sinks says that it would come down to hover, away from home, at a height that is not known to be above the ground.
	Sinks bool
	// Unproven says that it would cross hills that nothing has shown it to clear, where our legs go round or over.
	Unproven bool
	// KeepsHigh says that it stays above the ceiling, as the ground is the greater danger.
	KeepsHigh  bool
	Affordable bool // true also when energy cannot be judged
	Wavers     bool // a moment later, it would choose another destination
	Chosen     bool // it is the return that we would use
}

// IsUsable reports whether we may order it now.
func (r *AutopilotRTL) IsUsable() bool { return r.Clear && !r.TooLow && !r.Sinks && !r.EndsInNoLand }

// Path returns the places that are still to be flown to.
func (r *AutopilotRTL) Path() []geo.Place { return r.Points }

// predictRTL finds the path of the autopilot's RTL.
func (p *Planner) predictRTL(rtl *AutopilotRTL) {
	start := &p.start
	path := p.vehicle.ReturnPath(p.rtlPath, &start.Departure)
	if path.Kind == mavlink.AlongTrack && start.Track != nil && start.Track.count > 0 {
		home := geo.Place{Point: path.End().Point, Height: start.Track.places[0].Height}
		path.Points = append(append(path.Points[:0], home), start.Track.Places()...)
		slices.Reverse(path.Points)
	}
	p.rtlPath = path.Points
	if start.Returning {
		p.followProgress(&path)
	} else {
		p.passed, p.climbed = 0, false
	}
	*rtl = AutopilotRTL{ReturnPath: path}
	if !start.Returning {
		const commandS, driftM = 2, 3
		later := start.Departure
		away := geo.Offset(path.End().Point, later.Point).Unit().Scale(driftM)
		later.Point = geo.Move(later.Point, start.Velocity.Scale(commandS).Add(away))
		p.other = p.vehicle.ReturnPath(p.other.Points, &later)
		other := &p.other
		rtl.Wavers = other.Kind != path.Kind || path.Kind == mavlink.ToRally && other.End().Point != path.End().Point
	}
}

// followProgress drops the points that an RTL in progress has passed, and takes its destination from the
// autopilot's position target.
func (p *Planner) followProgress(path *mavlink.ReturnPath) {
	const reachedM, setOutM = 5, 10
	start := &p.start
	if geo.Valid(start.Target.Point) && len(path.Points) == 1 {
		if site := p.siteAt(start.Target.Point); site >= 0 && geo.DistanceM(start.Target.Point, start.Departure.Point) > setOutM {
			path.Points[0].Point = p.airspace.Sites[site].Ground.Point
		}
		// A target at the aircraft's own height may be only the stop before a climb.
		if !path.FollowsTerrain && (p.climbed || start.Target.Height > start.Height+wanderM) {
			path.Height = max(start.Target.Height, start.Height)
			path.Points[0].Height = path.Height
		}
	}
	p.climbed = p.climbed || start.Height > path.Height-wanderM || geo.DistanceM(start.Point, start.Departure.Point) > setOutM
	if p.climbed && path.HasTerrain && start.Height < path.Height { // it has followed the ground down, and has no climb to repeat
		path.Height, path.Points[0].Height = start.Height, start.Height
	}
	if p.climbed && geo.DistanceM(start.Point, path.End().Point) < OverheadM {
		path.Height = start.Height
	}
	if path.Kind == mavlink.AlongTrack || start.Departure.Mode == mavlink.AutoRTL {
		p.passed = 0 // these are predicted afresh from where the aircraft is
		return
	}
	p.passed = min(p.passed, len(path.Points)-1)
	isTarget := func(place geo.Place) bool { return geo.DistanceM(place.Point, start.Target.Point) < OverheadM }
	switch ahead := slices.IndexFunc(path.Points[p.passed:], isTarget); {
	case ahead >= 0:
		p.passed += ahead
	case p.passed < len(path.Points)-1 && geo.DistanceM(start.Point, path.Points[p.passed].Point) < reachedM:
		p.passed++
	}
	if path.Points = path.Points[p.passed:]; p.passed > 0 {
		path.Height = start.Height
	}
}

// judgeRTL estimates the cost of the autopilot's RTL and checks its path. legs is our route to the same place,
// if we have one.
func (p *Planner) judgeRTL(ways *Ways, legs *Option) {
	rtl := &ways.AutopilotRTL
	path, end := &rtl.ReturnPath, rtl.End()
	p.rtlPoints = append(p.rtlPoints[:0], path.Points...)
	route := airspace.Route{Points: p.rtlPoints}
	route.Site = airspace.Site{Name: "the return's end", Ground: geo.Place{Point: end.Point, Height: p.airspace.GroundAt(end.Point)}}
	if site := p.siteAt(end.Point); site >= 0 {
		route.Site = p.airspace.Sites[site]
	}

	rtl.EndsInNoLand = p.endsInNoLand(path) || rtl.Wavers && p.endsInNoLand(&p.other)
	rtl.Unproven = !p.start.Returning && !path.HasTerrain && path.Kind <= mavlink.ByLandingSequence &&
		(legs.Retraces || p.setsOutUnderMission(path.Height, path.Points) && p.avoidsHills(legs))
	// With no source of terrain heights it flies level, and a model shows where that leads.
	mayFollowHills := path.FollowsTerrain && !p.start.LevelGround && (path.HasTerrain || p.airspace.Terrain == nil)
	rtl.KeepsHigh = mayFollowHills || legs.OverCeiling && path.Height <= max(legs.Height, p.start.Height)+wanderM
	rtl.Clear, rtl.Crosses = p.check(path, p.airspace, rtl.KeepsHigh)
	if rtl.Wavers && rtl.Clear {
		rtl.Clear, _ = p.check(&p.other, p.airspace, rtl.KeepsHigh)
	}
	if path.AvoidsFence && !rtl.Clear {
		// It goes round the zones that it knows much as we would.
		rtl.Clear, rtl.Crosses = p.check(path, p.airspace.OursOnly, rtl.KeepsHigh)
		if len(path.Points) == 1 && legs.Legal() && legs.Site == route.Site {
			p.rtlPoints = append(p.rtlPoints[:0], legs.Points...)
			route.Points = p.rtlPoints
		}
	}
	p.checkGround(rtl)
	p.checkUnderMission(rtl, route.Site, ways.Options)
	p.checkHover(rtl)
	if (rtl.HasTerrain || mayFollowHills) && legs.Legal() && !legs.OverCeiling {
		p.checkFollowing(rtl)
	}
	route.Level(path.Height)
	rtl.Option = p.priceRTL(path, route)
	rtl.Affordable = rtl.Within(p.start.LikelyS+p.failsafeDoubtS(route.Site)) || len(p.trip.Legs) == 0 && p.trip.ClimbM == 0
}

func (p *Planner) endsInNoLand(path *mavlink.ReturnPath) bool {
	end := path.End().Point
	return path.Kind != mavlink.InPlace && !path.Unforeseen && p.airspace.NoLandAt(end).Metres <= 0 &&
		geo.DistanceM(end, p.airspace.Source.Home.Point) > OverheadM
}

// check tests a path against a map. A path that we cannot predict is assumed clear, and so is SmartRTL's,
// which has just been flown.
func (p *Planner) check(path *mavlink.ReturnPath, m *airspace.Map, overHills bool) (isClear, crosses bool) {
	if path.Unforeseen || path.Kind == mavlink.AlongTrack {
		return true, false
	}
	at, bufferM := p.start.Place, geo.AMSL(p.limits.Fence.CeilingBufferM-wanderM)
	top := m.Ceiling - bufferM
	isClear = overHills || path.Height <= max(at.Height+wanderM, m.CeilingAt(at.Point)-bufferM)
	for _, to := range path.Points {
		if overHills {
			to.Height = min(to.Height, top)
		}
		if !m.IsClear(at, to) {
			isClear, crosses = false, crosses || !m.IsLegal(at, to)
		}
		at = to
	}
	isClear = isClear && !p.turnsInBuffer(path, m)
	if !m.CanDescend(at) || !overHills && path.Height >= m.Ceiling {
		return false, true
	}
	return isClear, crosses
}

// turnsInBuffer reports whether a path has a corner within the buffer, and nearer the fence than it begins or ends.
// IsClear excuses the ends of each leg, but only those of the whole path are unavoidable.
func (p *Planner) turnsInBuffer(path *mavlink.ReturnPath, m *airspace.Map) bool {
	if len(path.Points) < 2 {
		return false
	}
	clearanceM := func(at geo.Place) float64 { return m.Airspace.Between(at.Height, at.Height).At(at.Point).Metres }
	neededM := min(p.limits.Fence.BufferM, clearanceM(p.start.Place), clearanceM(path.End())) - wanderM
	return slices.ContainsFunc(path.Points, func(at geo.Place) bool { return clearanceM(at) < neededM })
}

// checkGround holds the RTL against the terrain. Only a model or the autopilot's own data can show that it would hit
// the ground; with neither, the altitudes flown can still show that it should not be ordered yet.
func (p *Planner) checkGround(rtl *AutopilotRTL) {
	const nearM = 30   // so near its end it may skip its climb, and there is no room for a hill
	const grazingM = 5 // a model may be wrong by this much
	if rtl.HasTerrain || rtl.Unforeseen || rtl.Kind == mavlink.AlongTrack || rtl.Kind == mavlink.InPlace {
		return
	}
	m, at := p.airspace, geo.Place{Point: p.start.Point, Height: rtl.Height}
	// A mission's own legs were planned for their ground, however low. The way to the first of them was not.
	if first := rtl.Path()[0]; rtl.Kind <= mavlink.ByLandingSequence && !p.start.Returning && geo.DistanceM(at.Point, first.Point) > nearM {
		rtl.TooLow = !m.IsHighEnough(&p.start.Aircraft, first.Point, at.Height)
	}
	joins := rtl.Kind == mavlink.ByLandingSequence && p.passed == 0 && p.start.Departure.Mode != mavlink.AutoRTL
	for i, to := range rtl.Path() {
		if lengthM := geo.DistanceM(at.Point, to.Point); lengthM > OverheadM {
			margins := m.MarginsOf(at, to)
			grazes := margins.ClearanceM < grazingM && (rtl.Kind <= mavlink.ToRally || joins && i == 0) || margins.ClearanceM < 0
			if geo.Valid(margins.Unknown) {
				highest, _ := p.start.Flown.HighestChecked(at.Point, to.Point)
				grazes = grazes || highest > max(at.Height, to.Height)
			}
			rtl.HitsGround = rtl.HitsGround || grazes && lengthM > nearM
			if rtl.HitsGround || margins.HeadroomM < 0 && !rtl.KeepsHigh {
				rtl.Clear, rtl.Crosses = false, true
			}
			isTight := margins.HeadroomM < p.limits.Fence.CeilingBufferM-wanderM || to.Height < at.Height-wanderM && m.IsTight(at, to)
			rtl.Clear = rtl.Clear && (!isTight || rtl.KeepsHigh)
		}
		at = to
	}
}

// checkUnderMission holds an RTL under way against the hills that the mission shows. That is weaker evidence than a
// model, so it counts only if a way of our own is affordable. A mere hint is enough against an RTL that nobody chose.
func (p *Planner) checkUnderMission(rtl *AutopilotRTL, site airspace.Site, options []Option) {
	start := &p.start
	isAffordable := func(way Option) bool {
		return (way.Site == site || way.Site.Role.IsBase()) && way.Legal() && !(p.MarginS(&way, start.WorstS) < 0)
	}
	if !start.Returning || rtl.HasTerrain || rtl.Kind > mavlink.ToRally || !slices.ContainsFunc(options, isAffordable) {
		return
	}
	from, to := geo.Place{Point: start.Point, Height: rtl.Height}, geo.Place{Point: rtl.End().Point, Height: rtl.Height}
	if _, checked := start.Flown.HighestChecked(from.Point, to.Point); checked {
		return
	}
	if p.meetsHuggedGround(from, to.Point) || start.AfterTraffic && p.passesUnderMission(from, to) {
		rtl.HitsGround, rtl.Clear, rtl.Crosses = true, false, true
	}
}

// checkHover holds the hover that ends an RTL against the ground. Its height is above home, and a rally point may be on
// a hill. One that is under way is safe as far as its site, and is left alone until then.
func (p *Planner) checkHover(rtl *AutopilotRTL) {
	start, end := &p.start, rtl.End().Point
	if math.IsInf(float64(rtl.Final), 1) || geo.DistanceM(end, start.Departure.Home.Point) < OverheadM {
		return
	}
	ground, known := p.airspace.Elevation(end)
	rtl.Sinks = !start.Returning && (!known || rtl.Final < ground+wanderM)
	if !known {
		ground, known = start.Ground.Value, start.Ground.Known
	}
	if start.Returning && known && rtl.Final < ground && geo.DistanceM(start.Point, end) < OverheadM {
		rtl.HitsGround, rtl.Clear, rtl.Crosses = true, false, true
	}
}

// checkFollowing holds an RTL that follows the terrain against the ceilings, where a model or the autopilot has
// given all of its ground. It keeps the height above ground to which it first climbs, and so rises with every hill.
func (p *Planner) checkFollowing(rtl *AutopilotRTL) {
	const lagM = 10 // it comes down more slowly than steep ground falls away
	m, start := p.airspace, &p.start
	if rtl.LeastClimbM > 0 && start.Departure.Height+geo.AMSL(rtl.LeastClimbM) > m.TopAt(start.Departure.Point)+wanderM {
		rtl.Clear = false // it makes that climb even over its site
	}
	margins := m.MarginsOf(start.Place, geo.Place{Point: rtl.End().Point, Height: start.Height})
	began, known := m.Elevation(start.Departure.Point)
	highest := m.GroundAt(margins.Lowest)
	if !known || geo.Valid(margins.Unknown) {
		highest, known = start.Flown.HighestChecked(start.Point, rtl.End().Point)
		began, known = start.DepartureGround.Value, known && start.DepartureGround.Known
	}
	if !known || geo.DistanceM(start.Point, rtl.End().Point) < OverheadM {
		return
	}
	aglM := max(float64(start.Departure.Height-began)+rtl.LeastClimbM, float64(p.vehicle.Params.ReturnHeight))
	headroomM := float64(m.Ceiling-highest) - aglM
	rtl.Crosses = rtl.Crosses || headroomM < 0
	rtl.Clear = rtl.Clear && min(headroomM, m.CeilingAGLM-aglM-lagM) >= p.limits.Fence.CeilingBufferM-wanderM
}
