package web

import (
	"fmt"
	"io"
	"math"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/preflight"
)

// planFinding is a finding with its position on the map and its time on the plots.
type planFinding struct {
	preflight.Finding
	Brief bool   `json:"brief"`
	At    *Point `json:"at"`
	T     Number `json:"t"` // when the plan is first there, if it is
}

// WritePlan writes one HTML file on the checks of a plan, which must have been traced.
func WritePlan(out io.Writer, name string, report *preflight.Report) error {
	page := struct {
		*Flight
		Findings []planFinding `json:"findings"`
		// OutOfReach are the stretches from which no site can be reached.
		OutOfReach [][]Point `json:"out_of_reach,omitempty"`
	}{Flight: NewFlight(name)}
	if page.Headline, page.airspace, page.BufferM = "NO-GO", report.Map, Number(report.BufferM); report.Go {
		page.Headline = "GO"
	}
	if plan := report.Plan; plan != nil && plan.TimeS > 0 {
		page.About = fmt.Sprintf("%.1f km\n%.1f min", plan.DistanceM/1000, plan.TimeS/60)
		for _, stretch := range plan.OutOfReach {
			page.OutOfReach = append(page.OutOfReach, pointsAlong(report.Trace, stretch))
		}
	}
	for _, p := range report.Trace {
		page.track.add(Point(p.Point), maxReportedTrack)
		page.take(Sample{
			T: Number(p.TimeS), LeftS: Number(p.LeftS), NeededS: Number(p.NeededS), UsedS: Number(p.UsedS),
			FenceM: Number(p.FenceM), HeightM: Number(p.Height.Above(report.Map.Source.Home.Height)),
		}.withSideView(report.Map, p.Point))
	}
	for _, f := range report.Findings {
		placed := planFinding{Finding: f, Brief: f.Brief, T: Number(math.NaN())}
		if geo.Valid(f.Point) {
			placed.At, placed.T = new(Point(f.Point)), timeAt(report.Trace, f.Point)
		}
		page.Findings = append(page.Findings, placed)
	}
	page.finish()
	return writePage(out, "plan", asset("plan.js"), page)
}

func pointsAlong(trace []preflight.Progress, stretch preflight.Stretch) []Point {
	line := track{points: []Point{}}
	for _, p := range trace {
		if stretch.From.TimeS <= p.TimeS && p.TimeS <= stretch.To.TimeS {
			line.add(Point(p.Point), maxTrackPoints)
		}
	}
	return line.points
}

func timeAt(trace []preflight.Progress, at orb.Point) Number {
	for _, p := range trace {
		if geo.DistanceM(p.Point, at) < 1 {
			return Number(p.TimeS)
		}
	}
	return Number(math.NaN())
}
