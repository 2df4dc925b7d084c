package assess

import (
	"math"
	"slices"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/chart"
)

// Routes change slowly, and positions may come at 50 Hz.
const routePeriod = 250 * time.Millisecond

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

// OwnReturn is what the autopilot would do if told to return, or is doing.
type OwnReturn struct {
	Over       geo.Place
	Usable     bool // its path is known and keeps the buffer
	Affordable bool // true also when energy cannot be judged
}

// ways finds how to get back in, home, and to each landing site.
type ways struct {
	foundAt          time.Duration
	returnFrom       geo.Place // the autopilot chooses its destination once, as a return begins
	points           [][]orb.Point
	ownPoint         [1]orb.Point
	noRoute, illegal bt.Persistence
	// stranded: a return has had nowhere legal to go for as long as a hold would wait.
	stranded bool
	hadWayAt time.Duration
}

func newWays() ways {
	return ways{
		noRoute: bt.Persistence{Fail: 5 * time.Second, Recover: 30 * time.Second},
		illegal: bt.Persistence{Fail: time.Second},
	}
}

func (w *ways) update(a *Assessor, now time.Duration, intent cause.Intent) {
	if a.vehicle.Status.Value.Mode != mavlink.ModeReturn || !geo.Valid(w.returnFrom.Point) {
		w.returnFrom = a.Motion.Place
	}
	if now-w.foundAt < routePeriod && a.Chart == a.flight.judgedOn {
		return
	}
	w.foundAt = now
	w.findWayIn(a)
	a.Causes.Put(cause.NoHome, len(a.Chart.Sites) == 0 && now-a.flight.airborneAt > batteryGrace)
	if len(a.Chart.Sites) == 0 {
		return
	}
	w.findOptions(a)
	// Bringing an aircraft in is no help if it could then land nowhere.
	astray := !a.flight.fence.wasInside && !slices.ContainsFunc(a.Options, func(o Option) bool { return o.Legal() })
	if astray {
		a.WayIn = geo.Place{}
	}
	a.Causes.Put(cause.NoRouteHome, w.noRoute.Failed(now, !a.Options[0].Legal() && a.Inside))
	a.chooseDiversion(intent)
	w.chooseReturn(a, now, astray)
	if a.Return.Legal() || a.HasWayIn() || !a.Charted || intent.Action < cause.Return || !a.Commanding {
		w.hadWayAt = now
	}
	w.stranded = now-w.hadWayAt > a.cfg.HoldTimeout
}

// findWayIn will not fly far towards a fence that the aircraft has never been in: that
// is more likely the wrong fence.
func (w *ways) findWayIn(a *Assessor) {
	a.WayIn = geo.Place{}
	if a.Inside && !a.flight.fence.heldTooHigh {
		return
	}
	to, found := a.Chart.WayIn(a.Motion.Place)
	if found && (a.flight.fence.wasInside || geo.DistanceM(a.Motion.Point, to.Point) < a.cfg.Fence.FarOutsideM) {
		a.WayIn = to
	}
}

func (w *ways) findOptions(a *Assessor) {
	for len(w.points) < len(a.Chart.Sites) {
		w.points = append(w.points, make([]orb.Point, 0, 16))
	}
	a.Options = a.Options[:0]
	for site := range a.Chart.Sites {
		from := a.Motion.Place
		if a.HasWayIn() {
			from = a.WayIn
		}
		route := a.Chart.Route(w.points[site], from, site, a.vehicle.Performance.ReturnHeight)
		if route.Points != nil && a.HasWayIn() {
			route.Points = slices.Insert(route.Points, 0, from.Point)
		}
		if route.Points != nil {
			w.points[site] = route.Points
		}
		a.Options = append(a.Options, a.flight.energy.price(a, route, false))
	}
}

// chooseDiversion picks the cheapest site. Once under way it keeps to its site for
// as long as that can be reached.
func (a *Assessor) chooseDiversion(intent cause.Intent) {
	best := Cheapest(a.Options)
	for i := range a.Options {
		if option := &a.Options[i]; intent.Action == cause.Divert && option.Legal() && option.Site == a.Diversion.Site && option.Within(a.LikelyLeftS) {
			best = option
			break
		}
	}
	a.Diversion = *best
}

func (w *ways) chooseReturn(a *Assessor, now time.Duration, astray bool) {
	home := &a.Options[0]
	a.Return = *home
	if !home.Legal() && a.Diversion.Legal() {
		a.Return = a.Diversion
	}
	over, certain := a.vehicle.OwnReturn(w.returnFrom)
	a.OwnReturn = OwnReturn{Over: over, Affordable: true}
	if !geo.Valid(over.Point) {
		return
	}
	site := chart.Site{Name: "a rally point", Ground: geo.Place{Point: over.Point, Height: home.Site.Ground.Height}}
	if known := slices.IndexFunc(a.Chart.Sites, func(s chart.Site) bool { return geo.DistanceM(s.Ground.Point, over.Point) < overheadM }); known >= 0 {
		site = a.Chart.Sites[known]
	}
	w.ownPoint[0] = over.Point
	own := a.flight.energy.price(a, chart.Route{Site: site, Height: over.Height, Points: w.ownPoint[:]}, true)
	// To be replaced, it must fall short beyond doubt, and have somewhere still to go.
	a.OwnReturn.Affordable = own.Within(a.LikelyLeftS) || geo.DistanceM(a.Motion.Point, over.Point) < overheadM
	// An aircraft that took off outside goes back to where it came from.
	backToThePad := astray && geo.DistanceM(a.Motion.Point, over.Point) < a.cfg.Fence.FarOutsideM
	climbsIntoBuffer := over.Height > max(a.Motion.Height+WanderM, a.Chart.Ceiling-geo.AMSL(a.cfg.Fence.CeilingBufferM-WanderM))
	isClear := !climbsIntoBuffer && a.Chart.IsClear(a.Motion.Place, over) && a.Chart.CanDescend(over)
	if a.OwnReturn.Usable = certain && (backToThePad || isClear); a.OwnReturn.Usable {
		a.Return = own
	}

	// A return that is not certain is left to the fence guard, and one that is a failsafe alone (A13).
	status := a.vehicle.Status.Value
	crosses := certain && a.Inside && (!a.Chart.IsLegal(a.Motion.Place, over) || !a.Chart.CanDescend(over))
	crosses = w.illegal.Failed(now, crosses && status.Mode == mavlink.ModeReturn && !a.Landing)
	a.Causes.Put(cause.IllegalReturn, crosses && !status.Failsafe && a.Return.Legal())
	a.Causes.Put(cause.FailsafeCrosses, crosses && status.Failsafe)
}

func (a *Assessor) isReturningLegally() bool {
	return a.vehicle.Status.Value.Mode == mavlink.ModeReturn && a.OwnReturn.Usable
}

// returnTarget is the point at which the return under way will next stop.
func (a *Assessor) returnTarget() orb.Point { return a.OwnReturn.Over.Point }
