// Package planner finds the ways down from a place, prices them, and chooses between the
// autopilot's own return and legs of ours. Flight and the preflight check both ask it, so
// they cannot disagree.
package planner

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/chart"
)

const (
	// OverheadM is how near a site the aircraft is over it, and needs no climb and no leg.
	OverheadM = 3
	// Our legs stand in for a return that is short of energy only if they cost less than this share of it.
	clearlyCheaper = 0.85
)

// Option is a way to a landing site, with its price.
type Option struct {
	chart.Route
	energy.Cost
}

// Legal reports whether the site can be reached without leaving the airspace.
func (o *Option) Legal() bool { return o.Points != nil }

// Within reports whether the site is within reach. It is if the energy is unknown, unless
// the wind alone forbids it.
func (o *Option) Within(hoverLeftS float64) bool {
	return !(hoverLeftS < o.LeastS) && !math.IsInf(o.LeastS, 1)
}

// Start is the aircraft that a plan is made for.
type Start struct {
	geo.Place
	Velocity    geo.Vec
	WayIn       geo.Place // valid for an aircraft that must first come back inside
	Highest     geo.AMSL  // so far in this flight
	LevelGround bool      // the autopilot's terrain has shown all the ground so far to be level with home

	// The energy left, as hover. Both are NaN while unknown, and then nothing is ever short.
	WorstS, LikelyS float64

	// Departure is where the autopilot's return would begin, or where it began if Returning.
	Departure mavlink.Departure
	Returning bool
	Target    geo.Place   // where the return under way is heading; valid if that is known
	Track     []geo.Place // the way flown, oldest first
}

// Ways is every way down from one place.
type Ways struct {
	Options   []Option // by our legs, for each of the chart's sites
	OwnReturn OwnReturn
	Return    Option // the way back: the autopilot's own return, or our legs
	Reserved  Option // the way that energy is kept for
}

// Planner plans for one flight, from place to place along it.
type Planner struct {
	limits  *config.Config
	vehicle *mavlink.Telemetry
	cost    func(*energy.Trip) energy.Cost

	chart *chart.Chart
	start Start
	// The autopilot's return has been within reach at some time, so the flight may be held to it.
	ownWasAffordable bool
	climbed          bool // the return under way has done its first climb
	passed           int  // points of the return under way that are behind the aircraft

	trip      energy.Trip
	points    [][]orb.Point
	other     mavlink.ReturnPath // the return from a little further on
	ownPath   []geo.Place
	ownPoints []orb.Point
}

// New returns a Planner that prices trips with cost.
func New(cfg *config.Config, vehicle *mavlink.Telemetry, cost func(*energy.Trip) energy.Cost) *Planner {
	return &Planner{limits: cfg, vehicle: vehicle, cost: cost}
}

// Plan overwrites ways. The chart must have a home.
func (p *Planner) Plan(ways *Ways, drawn *chart.Chart, start *Start) {
	p.chart, p.start = drawn, *start
	own := &ways.OwnReturn
	p.predictOwn(own)
	p.findOptions(ways)

	// Our legs go where the autopilot would, so that only the path is ours.
	legs, home := Cheapest(ways.Options), &ways.Options[0]
	if site := p.siteAt(own.End().Point); site >= 0 && own.Kind != mavlink.MissionOnward && p.isAmple(&ways.Options[site]) {
		legs = &ways.Options[site]
	} else if home.Legal() {
		legs = home
	}
	p.judgeOwn(own, legs)

	// One that is under way must fall short beyond doubt to be replaced.
	short := !own.Affordable || !start.Returning && start.WorstS < own.MostS+p.limits.Energy.Reserve.Seconds()/2
	outdone := legs.Legal() && (own.Kind == mavlink.InPlace || short && legs.HoverS < clearlyCheaper*own.HoverS)
	ways.Return = *legs
	if own.Chosen = own.Clear && !outdone; own.Chosen {
		ways.Return = own.Option
	}
	ways.Reserved = *p.reserve(own, legs, home)
}

// reserve picks the way that the aircraft must always be able to afford.
func (p *Planner) reserve(own *OwnReturn, legs, home *Option) *Option {
	const awayM = 30 // nearer, a return skips its climb, and its price says nothing of the flight to come
	away := geo.DistanceM(p.start.Point, p.chart.Source.Home.Point) > awayM
	p.ownWasAffordable = p.ownWasAffordable || away && !(p.MarginS(&own.Option, p.start.WorstS) < p.limits.Energy.Reserve.Seconds())
	way := legs
	switch {
	case !own.Chosen:
	case own.Kind == mavlink.MissionOnward, !p.ownWasAffordable:
		// The rest of a mission is no way out of it, and a return that was never within reach is no limit.
		if !legs.Legal() || own.MostS < legs.MostS {
			return &own.Option
		}
		return legs
	default:
		way = &own.Option
	}
	if home.Legal() && !own.ShunsHome && home.MostS > way.MostS {
		return home
	}
	return way
}

// MarginS returns the hover that would be left beyond a way's need, with its factor and reserve.
func (p *Planner) MarginS(way *Option, leftS float64) float64 {
	return leftS - way.PaddedS(p.limits.Energy.ReturnFactor) - p.limits.Energy.Reserve.Seconds()
}

func (p *Planner) isAmple(o *Option) bool { return o.Legal() && o.Within(p.start.WorstS) }

// siteAt returns the index of the chart's site at a point, or -1.
func (p *Planner) siteAt(point orb.Point) int {
	return slices.IndexFunc(p.chart.Sites, func(s chart.Site) bool { return geo.DistanceM(s.Ground.Point, point) < OverheadM })
}

func (p *Planner) findOptions(ways *Ways) {
	for len(p.points) < len(p.chart.Sites) {
		p.points = append(p.points, make([]orb.Point, 0, 16))
	}
	from, comesIn := p.start.Place, geo.Valid(p.start.WayIn.Point)
	if comesIn {
		from = p.start.WayIn
	}
	height := p.legHeight(&ways.OwnReturn)
	ways.Options = ways.Options[:0]
	for site := range p.chart.Sites {
		route := p.chart.Route(p.points[site], from, site, height)
		if route.Points != nil {
			if comesIn && from.Point != p.start.Point {
				route.Points = slices.Insert(route.Points, 0, from.Point)
			}
			p.points[site] = route.Points
		}
		ways.Options = append(ways.Options, p.priceLegs(route))
	}
}

// legHeight is the return height, unless the autopilot is set to go by the terrain. The
// ground is then not flat, and only what has been flown is known to clear it.
func (p *Planner) legHeight(own *OwnReturn) geo.AboveHome {
	v, home := p.vehicle, p.chart.Source.Home.Height
	height := v.Performance.ReturnHeight
	if own.FollowsTerrain {
		height = max(height, p.start.Highest.Above(home), own.Height.Above(home))
	}
	return height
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
