// Package planner finds the routes to each landing site, estimates their energy, and chooses between the
// autopilot's RTL and legs that we command. The supervisor and the preflight check share it, so they cannot
// disagree.
package planner

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

const (
	// OverheadM is the distance within which the aircraft is over a site, and needs no climb and no leg.
	OverheadM = 3
	// Our legs replace an RTL that is short of energy only if they cost less than this fraction of it.
	clearlyCheaper = 0.85
)

// Option is a route to a landing site, with its cost.
type Option struct {
	airspace.Route
	energy.Cost
}

// Legal reports whether the site can be reached without leaving the airspace.
func (o *Option) Legal() bool { return o.Points != nil }

// Within reports whether the energy is enough to reach the site. Unknown energy counts as enough, unless the
// wind prevents any headway.
func (o *Option) Within(hoverLeftS float64) bool {
	return !(hoverLeftS < o.LeastS) && !math.IsInf(o.LeastS, 1)
}

// Start is the state of the aircraft from which a plan is made.
type Start struct {
	airspace.Aircraft
	Velocity, Wind geo.Vec
	ClimbMPS       float64
	PositionErrorM float64
	WayIn          geo.Place // valid for an aircraft that must first come back inside
	// Ground is what the autopilot's own terrain data gives under the aircraft.
	Ground      mavlink.Reading[geo.AMSL]
	LevelGround bool // the autopilot's terrain has shown all the ground so far to be level with home

	// The energy left, as hover. Both are NaN while unknown, and then nothing is ever short.
	WorstS, LikelyS float64
	UnusableS       float64 // what the last of the charge would give, which both leave out
	// ForfeitS is the part of LikelyS that may be left when the battery failsafe lands the aircraft, or 0. It serves only for
	// the descent. Nothing but a return is decided on more than the sure part of it.
	ForfeitS, SureForfeitS float64

	// Departure is where the autopilot's RTL would begin, or where it began if Returning.
	Departure       mavlink.Departure
	DepartureGround mavlink.Reading[geo.AMSL] // by the autopilot's own terrain data
	Returning       bool
	AfterTraffic    bool      // traffic avoidance began that RTL, so nobody has looked at its path
	Target          geo.Place // where the RTL in progress is heading; valid if that is known
	Track           *Track    // nil if none is kept

	Destination orb.Point // where the mission lands; valid if it does
	MissionMPS  float64
	MayFinish   bool // the mission is being flown, and nothing stands in its way
	Rejoining   bool // it has been resumed from off its legs, and has yet to reach a waypoint
	Committed   bool // a return has been decided on, so its base should not change
	Commanded   bool // the aircraft is flying our orders
	OnlyRTL     bool // we may command no legs
	OnlyLegs    bool // we will order no RTL
	PackFails   bool // the current of a climb may finish it
}

// Ways holds the landing options from one position.
type Ways struct {
	Options      []Option // by our legs, for each of the map's sites
	AutopilotRTL AutopilotRTL
	Legs         Option // our legs to where a return should end
	Return       Option // the chosen return: the autopilot's RTL, our legs, or the rest of the mission
	Rest         Rest   // not legal unless that leads to a site, and can be priced
	Reserved     Option // the option for which energy is reserved
	// Homeward is what Reserved would be with no base but home. Onward leads to the best other base, if it is legal.
	Homeward, Onward Option
	Finishes         bool // Return is the rest of the mission, and needs no command
	RejoinsLow       bool // the way back to a resumed mission meets a hill that the mission climbs over
}

// Home returns the way home by our legs. The map must have a home.
func (w *Ways) Home() *Option {
	return &w.Options[slices.IndexFunc(w.Options, func(o Option) bool { return o.Site.Role == airspace.Home })]
}

// Planner plans for one flight, from place to place along it.
type Planner struct {
	limits   *config.Config
	vehicle  *mavlink.Telemetry
	airframe airframe.Airframe

	airspace *airspace.Map
	start    Start
	// RTL has been affordable at some point in this flight, so energy may be reserved for it.
	rtlWasAffordable bool
	boundFor         airspace.Site // of the last plan's return
	destination      orb.Point     // that it knew of
	finishing        bool
	doubtsReturn     bool // someone else's return under way was given up for another base
	climbed          bool // the RTL in progress has done its first climb
	passed           int  // points of the RTL in progress that are behind the aircraft

	trip         energy.Trip
	course       airframe.Course
	room         []siteRoom         // one for each site
	other        mavlink.ReturnPath // the return from a little further on
	rtlPath      []geo.Place
	rtlPoints    []geo.Place
	profile      [32]geo.Place // of a return that follows the ground
	rest, left   []geo.Place
	mission      missionLegs
	flownOnly    airspace.Flown
	spots        []airspace.Spot
	spotHeights  []airspace.SpotHeight
	sureSpots    []airspace.SpotHeight
	below        geo.AMSL // the ground under the aircraft, as the last StraightDown took it
	ahead        lane
	refugePoint  [1]geo.Place
	refugeBuffer airspace.Buffer
}

// siteRoom is storage for the ways to one site.
type siteRoom struct {
	direct, retraced airspace.Buffer
	corners          []geo.Place
	over             [1]geo.Place
}

// New returns a Planner for one aircraft.
func New(cfg *config.Config, vehicle *mavlink.Telemetry, frame airframe.Airframe) *Planner {
	return &Planner{
		limits: cfg, vehicle: vehicle, airframe: frame, refugeBuffer: airspace.NewBuffer(), spots: make([]airspace.Spot, 0, 32),
		ahead: make(lane, 0, laneCorners),
		rest:  make([]geo.Place, 0, 32), trip: energy.Trip{Legs: make([]geo.Vec, 0, 32)},
		course: airframe.Course{Legs: make([]energy.Leg, 0, 32)},
	}
}

// Plan overwrites ways. The map must have a home.
func (p *Planner) Plan(ways *Ways, m *airspace.Map, start *Start) {
	p.airspace, p.start = m, *start
	rtl := &ways.AutopilotRTL
	p.mission.follow(start.Departure.Mission, start.Departure.Home)
	p.fitSpots()
	p.predictRTL(rtl)
	p.findOptions(ways)
	p.followLanes()
	ways.RejoinsLow = p.rejoinsUnderMission()

	// Our legs go where the autopilot would, so that only the path is ours.
	legs, home := Cheapest(ways.Options), ways.Home()
	if site := p.siteAt(rtl.End().Point); site >= 0 && rtl.Kind != mavlink.MissionOnward && p.isAsSafeAsHome(&ways.Options[site], ways) {
		legs = &ways.Options[site]
	} else if home.Legal() {
		legs = home
	}
	p.judgeRTL(ways, legs)
	// One that would hit the ground cannot be finished if there is no way over that ground, or that way lacks the factor.
	if rtl.HitsGround && (legs.Site != rtl.Site && rtl.Kind <= mavlink.ToRally || start.WorstS < legs.PaddedS(p.limits.Energy.ReturnFactor)) {
		rtl.Affordable = false
	}
	// An RTL to a far site must not hide a home that is nearer, unless energy has been kept for it. None was
	// kept for the climb that a hill on the way may call for.
	passesHome := !start.Returning && (!p.rtlWasAffordable || rtl.Unproven) && home.Legal() && home.HoverS < clearlyCheaper*legs.HoverS
	if passesHome && p.marginToRTLSiteS(ways) < 0 {
		legs, rtl.Affordable = home, false
	}

	// An RTL in progress is replaced only if even the likely estimate falls short.
	short := !rtl.Affordable || !start.Returning && start.WorstS < rtl.MostS+p.limits.Energy.Reserve.Seconds()/2
	outdone := legs.Legal() && (start.OnlyLegs && !start.Returning || rtl.Kind == mavlink.InPlace || short && legs.HoverS < clearlyCheaper*rtl.HoverS)
	// A delivery stop is somebody else's ground, with nobody there to collect the aircraft.
	outdone = outdone || rtl.EndsAtStop && !start.Returning && !start.OnlyRTL && legs.Legal() && legs.Within(start.WorstS)
	ways.Legs, ways.Return = *legs, *legs
	if rtl.Chosen = rtl.IsUsable() && !outdone && !rtl.Unproven; rtl.Chosen {
		ways.Return = rtl.Option
	}
	ways.Reserved = *p.reserve(ways, legs)
	p.chooseBase(ways)
}

// isAsSafeAsHome reports whether our way to another site is in reach, and meets no ceiling or hill that could be avoided.
func (p *Planner) isAsSafeAsHome(way *Option, ways *Ways) bool {
	return way.Legal() && way.Within(p.start.WorstS) && !p.isNeedlesslyHigh(way, ways.Options) &&
		(p.avoidsHills(way) || !p.avoidsHills(ways.Home()))
}

// marginToRTLSiteS is that of the way that would be flown to the RTL's site: our legs, if the RTL may not be ordered.
func (p *Planner) marginToRTLSiteS(ways *Ways) float64 {
	rtl := &ways.AutopilotRTL
	if site := p.siteAt(rtl.End().Point); (!rtl.IsUsable() || rtl.Unproven) && site >= 0 && ways.Options[site].Legal() {
		return p.MarginS(&ways.Options[site], p.start.WorstS)
	}
	return p.MarginS(&rtl.Option, p.start.WorstS)
}

// reserve picks the option for which the aircraft must always keep enough energy.
func (p *Planner) reserve(ways *Ways, legs *Option) *Option {
	const awayM = 30 // nearer to home, RTL skips its climb, so its cost is not representative
	rtl, home := &ways.AutopilotRTL, ways.Home()
	away := geo.DistanceM(p.start.Point, p.airspace.Source.Home.Point) > awayM
	p.rtlWasAffordable = p.rtlWasAffordable || away && !(p.marginToRTLSiteS(ways) < p.limits.Energy.Reserve.Seconds())
	way := legs
	switch {
	case !rtl.Chosen:
	case rtl.Kind == mavlink.MissionOnward, !p.rtlWasAffordable:
		// Finishing the mission is not an abort, and an RTL that was never affordable should not limit the flight.
		if !legs.Legal() || rtl.MostS < legs.MostS {
			return &rtl.Option
		}
		return legs
	default:
		way = &rtl.Option
	}
	isForgone := rtl.ShunsHome || p.start.Returning && home.Retraces // an RTL under way is left to cut across
	if home.Legal() && !isForgone && home.MostS > way.MostS {
		return home
	}
	return way
}

// siteAt returns the index of the map's site at a point, or -1.
func (p *Planner) siteAt(point orb.Point) int {
	return slices.IndexFunc(p.airspace.Sites, func(s airspace.Site) bool { return geo.DistanceM(s.Ground.Point, point) < OverheadM })
}

// findOptions finds our way to each site. Every choice and reserve goes by those ways.
func (p *Planner) findOptions(ways *Ways) {
	for len(p.room) < len(p.airspace.Sites) {
		p.room = append(p.room, siteRoom{direct: airspace.NewBuffer(), retraced: airspace.NewBuffer(), corners: make([]geo.Place, 0, 32)})
	}
	from := p.start.Aircraft
	if geo.Valid(p.start.WayIn.Point) {
		from.Place = p.start.WayIn
	}
	ways.Options = ways.Options[:0]
	for site := range p.airspace.Sites {
		way := p.wayTo(site, &from)
		if p.mustIgnoreHints(&way) {
			way = p.wayTo(site, new(p.withSureSpots(from)))
		}
		ways.Options = append(ways.Options, way)
	}
}

// wayTo finds our way to one site. Among hills that is the way over ground shown clear.
func (p *Planner) wayTo(site int, from *airspace.Aircraft) Option {
	route := p.airspace.Route(&p.room[site].direct, from, site, p.vehicle.Params.ReturnHeight)
	if route.Points != nil && from.Point != p.start.Point {
		route.Points = slices.Insert(route.Points, 0, geo.Place{Point: from.Point, Height: route.Height})
	}
	way := p.priceLegs(route)
	switch {
	case !way.Legal():
		return p.goRoundByLanes(&way)
	case p.suspectsHills():
		return p.climbOverMission(new(p.keepToShownGround(&way)))
	}
	return way
}

// BestDiversion returns the way to the cheapest site. Among unknown hills an alternate may lie in a valley, so it must
// be clearly cheaper than a way home that is likely to be affordable.
func (p *Planner) BestDiversion(ways *Ways) *Option {
	best, home := Cheapest(ways.Options), ways.Home()
	_, isKnown := p.airspace.Elevation(best.Site.Ground.Point)
	isDoubtful := best.Site.Role == airspace.Alternate && !isKnown && p.suspectsHills()
	if isDoubtful && home.Legal() && home.Within(p.start.LikelyS) && best.HoverS > clearlyCheaper*home.HoverS {
		return home
	}
	return best
}

// Cheapest returns the legal option that takes least energy, or the first if none is legal.
func Cheapest(options []Option) *Option {
	best := &options[0]
	for i := range options {
		if option := &options[i]; option.Legal() && (!best.Legal() || option.HoverS < best.HoverS) {
			best = option
		}
	}
	return best
}
