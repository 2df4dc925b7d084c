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
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

const (
	// OverheadM is how near a site the aircraft is over it, and needs no climb and no leg.
	OverheadM = 3
	// Our legs stand in for a return that is short of energy only if they cost less than this share of it.
	clearlyCheaper = 0.85
)

// Option is a way to a landing site, with its price.
type Option struct {
	airspace.Route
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
	Options      []Option // by our legs, for each of the chart's sites
	AutopilotRTL AutopilotRTL
	Return       Option // the way back: the autopilot's own return, or our legs
	Reserved     Option // the way that energy is kept for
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
	// The autopilot's return has been within reach at some time, so the flight may be held to it.
	rtlWasAffordable bool
	climbed          bool // the return under way has done its first climb
	passed           int  // points of the return under way that are behind the aircraft

	trip      energy.Trip
	buffers   []airspace.Buffer  // one for each site
	other     mavlink.ReturnPath // the return from a little further on
	rtlPath   []geo.Place
	rtlPoints []geo.Place
}

// New returns a Planner for one aircraft.
func New(cfg *config.Config, vehicle *mavlink.Telemetry, frame airframe.Airframe) *Planner {
	return &Planner{limits: cfg, vehicle: vehicle, airframe: frame}
}

// Plan overwrites ways. The chart must have a home.
func (p *Planner) Plan(ways *Ways, m *airspace.Map, start *Start) {
	p.airspace, p.start = m, *start
	rtl := &ways.AutopilotRTL
	p.predictRTL(rtl)
	p.findOptions(ways)

	// Our legs go where the autopilot would, so that only the path is ours.
	legs, home := Cheapest(ways.Options), ways.Home()
	if site := p.siteAt(rtl.End().Point); site >= 0 && rtl.Kind != mavlink.MissionOnward && p.isAmple(&ways.Options[site]) {
		legs = &ways.Options[site]
	} else if home.Legal() {
		legs = home
	}
	p.judgeRTL(rtl, legs)

	// One that is under way must fall short beyond doubt to be replaced.
	short := !rtl.Affordable || !start.Returning && start.WorstS < rtl.MostS+p.limits.Energy.Reserve.Seconds()/2
	outdone := legs.Legal() && (rtl.Kind == mavlink.InPlace || short && legs.HoverS < clearlyCheaper*rtl.HoverS)
	ways.Return = *legs
	if rtl.Chosen = rtl.Clear && !outdone; rtl.Chosen {
		ways.Return = rtl.Option
	}
	ways.Reserved = *p.reserve(rtl, legs, home)
}

// reserve picks the way that the aircraft must always be able to afford.
func (p *Planner) reserve(rtl *AutopilotRTL, legs, home *Option) *Option {
	const awayM = 30 // nearer, a return skips its climb, and its price says nothing of the flight to come
	away := geo.DistanceM(p.start.Point, p.airspace.Source.Home.Point) > awayM
	p.rtlWasAffordable = p.rtlWasAffordable || away && !(p.MarginS(&rtl.Option, p.start.WorstS) < p.limits.Energy.Reserve.Seconds())
	way := legs
	switch {
	case !rtl.Chosen:
	case rtl.Kind == mavlink.MissionOnward, !p.rtlWasAffordable:
		// The rest of a mission is no way out of it, and a return that was never within reach is no limit.
		if !legs.Legal() || rtl.MostS < legs.MostS {
			return &rtl.Option
		}
		return legs
	default:
		way = &rtl.Option
	}
	if home.Legal() && !rtl.ShunsHome && home.MostS > way.MostS {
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
	return slices.IndexFunc(p.airspace.Sites, func(s airspace.Site) bool { return geo.DistanceM(s.Ground.Point, point) < OverheadM })
}

func (p *Planner) findOptions(ways *Ways) {
	for len(p.buffers) < len(p.airspace.Sites) {
		p.buffers = append(p.buffers, airspace.NewBuffer())
	}
	from := p.start.Place
	if geo.Valid(p.start.WayIn.Point) {
		from = p.start.WayIn
	}
	height := p.legHeight(&ways.AutopilotRTL)
	ways.Options = ways.Options[:0]
	for site := range p.airspace.Sites {
		route := p.airspace.Route(&p.buffers[site], from, site, height)
		if route.Points != nil && from.Point != p.start.Point {
			route.Points = slices.Insert(route.Points, 0, geo.Place{Point: from.Point, Height: route.Height})
		}
		ways.Options = append(ways.Options, p.priceLegs(route))
	}
}

// legHeight is the return height, unless the autopilot is set to go by the terrain. The
// ground is then not flat, and only what has been flown is known to clear it.
func (p *Planner) legHeight(rtl *AutopilotRTL) geo.AboveHome {
	v, home := p.vehicle, p.airspace.Source.Home.Height
	height := v.Params.ReturnHeight
	if rtl.FollowsTerrain {
		height = max(height, p.start.Highest.Above(home), rtl.Height.Above(home))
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
