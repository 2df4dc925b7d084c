package preflight

import (
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/chart"
)

// drawChart counts the plan's fence as an autopilot's: each of its keep-ins binds, whatever
// the rule for those in the config's files.
func (d *desk) drawChart(files *missions.Contents) {
	cfg, all, own := *d.cfg, *files, d.plan().Contents
	if !cfg.Fence.UseAutopilot && len(own.KeepIn)+len(own.KeepOut) > 0 {
		d.add("fence", Warn, "the plan's own fence is not checked, as fence.use_autopilot is false", "set it to true to guard that fence too")
		own.KeepIn, own.KeepOut = nil, nil
	}
	source := chart.Source{Home: d.home, Near: d.home.Point, Date: d.Date}
	for _, site := range own.Sites {
		source.Rally = append(source.Rally, mavlink.Item{Point: site.Point})
	}
	all.KeepOut = slices.Concat(files.KeepOut, own.KeepOut)

	// A chart has one rule for its zones. With two, routes are found in the plan's keep-ins,
	// and route holds them to the whole airspace.
	twoRules := len(own.KeepIn) > 0 && len(files.KeepIn) > 1 && cfg.Fence.KeepInRule == config.InsideAny
	if twoRules {
		all.KeepIn = nil
	}
	if len(own.KeepIn) > 0 {
		all.KeepIn, cfg.Fence.KeepInRule = slices.Concat(all.KeepIn, own.KeepIn), config.InsideAll
	}
	d.chart = chart.Draw(&cfg, &all, source)
	if twoRules {
		groups := append(slices.Collect(slices.Chunk(own.KeepIn, 1)), files.KeepIn)
		d.chart.Airspace = geofence.NewAirspace(groups, all.KeepOut, d.home.Height, d.Date)
	}

	for _, warning := range d.chart.Warnings {
		d.add("sites", Warn, warning, "move it inside the fence")
	}
	if change := d.chart.Airspace.NextChange(); !change.IsZero() && change.Sub(d.Date) < 24*time.Hour {
		d.add("fence", Warn, "a timed zone begins or ends at "+change.UTC().Format("2006-01-02 15:04 UTC"), "check again if the flight will end after that")
	}
	if d.fenced = len(all.KeepIn)+len(all.KeepOut) > 0; !d.fenced {
		d.add("fence", Warn, "neither the config nor the plan has a zone to check against", "draw a fence in the plan, or list one under fence.keep_in")
	}
}

// route is the way that the supervisor would take to a site. It has no points if none is legal.
func (d *desk) route(from geo.Place, site int) chart.Route {
	start := from
	if !d.chart.IsLegal(from, from) {
		if in, found := d.chart.WayIn(from); found {
			start = in
		}
	}
	route := d.chart.Route(nil, start, site, d.performance.ReturnHeight)
	at := geo.Place{Point: start.Point, Height: route.Height}
	for _, point := range route.Points {
		next := geo.Place{Point: point, Height: route.Height}
		if !d.chart.IsLegal(at, next) {
			route.Points = nil
		}
		at = next
	}
	if route.Points != nil && start.Point != from.Point {
		route.Points = slices.Insert(route.Points, 0, start.Point)
	}
	return route
}

// ownReturn is where an autopilot with default parameters levels off on a return.
func (d *desk) ownReturn(from geo.Place) geo.Place {
	const copterRallyLimitM = 300
	over := geo.Place{Point: d.home.Point, Height: max(from.Height, d.performance.ReturnHeight.Over(d.home.Height))}
	nearestM := geo.DistanceM(from.Point, over.Point)
	if !d.isPX4() {
		nearestM = min(nearestM, copterRallyLimitM)
	}
	for _, site := range d.plan().Sites {
		if distanceM := geo.DistanceM(from.Point, site.Point); distanceM < nearestM {
			over.Point, nearestM = site.Point, distanceM
		}
	}
	return over
}

func (d *desk) isPX4() bool { return d.plan().Firmware == "PX4" }
