package preflight

import (
	"fmt"

	"github.com/flightwarden/flightwarden/geofence/geo"

	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

// A list of sites may cover a whole region, and those beyond this are another field's.
const siteOfThisFlightM = 20e3

func (d *checker) buildMap() {
	s, files := d.vehicle, d.files
	source := airspace.SourceOf(&s.Telemetry, s.Now, d.home)
	if source.Near, source.Date = d.home.Point, d.Date; IsHeard(s) {
		source.Date = s.GNSSDate // as in flight
	}
	if d.airspace = airspace.Build(d.cfg, files, source); d.Traced {
		d.Map, d.BufferM = d.airspace, d.cfg.Fence.BufferM
	}

	hasOwn := len(s.Plan.Fence) > 0 || s.Fence().RadiusM > 0
	if hasOwn && !d.cfg.Fence.UseAutopilot {
		d.add("fence", Warn, "the autopilot's own fence is not checked, as fence.use_autopilot is false", "set it to true to guard that fence too")
	}
	for _, warning := range d.airspace.Warnings {
		switch warning.Trouble {
		case airspace.FenceFaulty:
			d.add("fence", Fail, warning.String(), "draw the fence again, and upload it").reason = "autopilot's fence is faulty"
		case airspace.FenceElsewhere:
			d.add("fence", Warn, warning.String(), "draw the fence again, and upload it")
		case airspace.HomeOutside:
			d.add("sites", Fail, "the aircraft would take off outside the fence", "move it inside, or load the fence for this field").at(d.home.Point)
		case airspace.SiteOutside:
			if geo.DistanceM(d.home.Point, warning.Site.Ground.Point) < siteOfThisFlightM {
				d.add("sites", Warn, warning.String(), "move it inside the fence").at(warning.Site.Ground.Point)
			}
		}
	}
	if n := len(d.airspace.Sites) - 1; n > 0 {
		d.add("sites", Pass, fmt.Sprint("landing sites inside the fence, besides home: ", n), "")
	}
	if d.fenced = len(files.KeepIn)+len(files.KeepOut) > 0 || hasOwn && d.cfg.Fence.UseAutopilot; !d.fenced {
		d.add("fence", Warn, "there is no zone to check against", "draw a fence in the plan, or list one under fence.keep_in")
	}
}
