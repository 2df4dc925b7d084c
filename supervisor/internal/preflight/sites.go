package preflight

import (
	"fmt"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

// A list of sites may cover a whole region, and those beyond this are another field's.
const siteOfThisFlightM = 20e3

const drawAFence = "draw a fence in the plan, or list one under fence.keep_in"

func (ch *checker) buildMap() {
	s, files := ch.vehicle, ch.files
	source := airspace.SourceOf(&s.Telemetry, s.Now, ch.home)
	if source.Near, source.Date = ch.home.Point, ch.Date; IsHeard(s) {
		source.Date = s.GNSSDate // as in flight
	}
	source.TakeOffIsGuessed, source.Destination = ch.homeIsGuessed, mavlink.Destination(ch.mission, 0, ch.home.Height).Point
	source.Mission = ch.mission
	for _, item := range ch.mission {
		if isPlaced(item) {
			source.Along = append(source.Along, item.Point)
		}
	}
	cfg := *ch.cfg
	if files.Terrain == nil && !cfg.Terrain.Flat {
		cfg.Fence.CeilingAGLM = 0 // it is a no-go for that, and measuring it from home would only add false findings
	}
	ch.airspace = airspace.Build(&cfg, files, source)
	ch.home = ch.airspace.Source.Home
	ch.checkTerrainModel()
	if ch.Traced {
		ch.Map, ch.BufferM = ch.airspace, ch.cfg.Fence.BufferM
	}

	hasAutopilotFence := len(s.Plan.Fence) > 0 || s.Fence().RadiusM > 0
	if hasAutopilotFence && !ch.cfg.Fence.UseAutopilot {
		ch.add("fence", Warn, "the autopilot's own fence is not checked, as fence.use_autopilot is false", "set it to true to guard that fence too")
	}
	for _, warning := range ch.airspace.Warnings {
		switch warning.Trouble {
		case airspace.FenceFaulty:
			ch.add("fence", Fail, warning.String(), "draw the fence again, and upload it").reason = "autopilot's fence is faulty"
		case airspace.FenceElsewhere:
			ch.add("fence", Warn, warning.String(), "draw the fence again, and upload it")
		case airspace.HomeOutside:
			ch.add("sites", Fail, "the aircraft would take off outside the fence", "move it inside, or load the fence for this field").at(ch.home.Point)
		case airspace.HomeInNoLand:
			ch.add("no-land", Fail, "home is in "+ch.airspace.NoLandAt(ch.home.Point).Zone+", and every return would land there", "take off elsewhere, or leave a hole in the area round the pad").at(ch.home.Point)
		case airspace.SiteInNoLand:
			ch.add("sites", Warn, warning.String(), "move it, or leave a hole in the area round it").at(warning.Site.Ground.Point)
		case airspace.SiteTooHigh:
			ch.add("sites", Warn, warning.String(), "lower its altitude if the ground allows, or set terrain.files or terrain.flat").at(warning.Site.Ground.Point)
		case airspace.SiteOutside:
			if geo.DistanceM(ch.home.Point, warning.Site.Ground.Point) < siteOfThisFlightM {
				ch.add("sites", Warn, warning.String(), "move it inside the fence").at(warning.Site.Ground.Point)
			}
		}
	}
	if n := len(ch.airspace.Sites) - 1; n > 0 {
		ch.add("sites", Pass, fmt.Sprint("landing sites inside the fence, besides home: ", n), "")
	}
	mayBeBounded := len(files.KeepIn) > 0 || hasAutopilotFence && ch.cfg.Fence.UseAutopilot
	switch ch.fenced = mayBeBounded || len(files.KeepOut) > 0; {
	case !ch.fenced:
		ch.add("fence", Warn, "there is no zone to check against", drawAFence)
	case !mayBeBounded:
		ch.add("fence", Warn, "there are only keep-outs, so the flight has no outer boundary", drawAFence)
	}
}
