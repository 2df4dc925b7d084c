package preflight

import (
	"fmt"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/chart"
)

func (d *desk) drawChart(files *missions.Contents) {
	s := d.survey
	source := chart.SourceOf(&s.Telemetry, s.Now, d.home)
	source.Near, source.Date = d.home.Point, d.Date
	d.chart = chart.Draw(d.cfg, files, source)

	hasOwn := len(s.Plan.Fence) > 0 || s.Fence().RadiusM > 0
	if hasOwn && !d.cfg.Fence.UseAutopilot {
		d.add("fence", Warn, "the autopilot's own fence is not checked, as fence.use_autopilot is false", "set it to true to guard that fence too")
	}
	for _, warning := range d.chart.Warnings {
		switch {
		case strings.HasPrefix(warning, "Autopilot fence"):
			d.add("fence", Warn, warning, "draw the fence again, and upload it")
		case strings.HasPrefix(warning, "Home") && IsHeard(s):
			d.add("sites", Fail, "the aircraft is outside the fence", "move it inside, or load the fence for this field")
		default:
			d.add("sites", Warn, warning, "move it inside the fence")
		}
	}
	if n := len(d.chart.Sites) - 1; n > 0 {
		d.add("sites", Pass, fmt.Sprint("landing sites inside the fence, besides home: ", n), "")
	}
	if change := d.chart.Airspace.NextChange(); !change.IsZero() && change.Sub(d.Date) < 24*time.Hour {
		d.add("fence", Warn, "a timed zone begins or ends at "+change.UTC().Format("2006-01-02 15:04 UTC"), "check again if the flight will end after that")
	}
	if d.fenced = len(files.KeepIn)+len(files.KeepOut) > 0 || hasOwn && d.cfg.Fence.UseAutopilot; !d.fenced {
		d.add("fence", Warn, "there is no zone to check against", "draw a fence in the plan, or list one under fence.keep_in")
	}
}
