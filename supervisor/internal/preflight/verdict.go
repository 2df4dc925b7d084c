package preflight

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/flightwarden/flightwarden/mavlink"
)

const (
	goPrefix, noGoPrefix = "GO: ", "NO-GO: "
	maxLineBytes         = 50
	maxReasons           = 3
)

// reasons word each check's failure for a ground station. They hold no figure, so that a
// verdict changes only when its cause does.
var reasons = map[string]string{
	"files":     "a zone in a file is not enforced",
	"terrain":   "the ground is unknown or too close",
	"tree":      "the tree may not command",
	"link":      "no autopilot",
	"replies":   "cannot read the autopilot's setup",
	"system":    "several aircraft, set system_id",
	"firmware":  "firmware is too old",
	"component": "component_id is taken",
	"airframe":  "not a disarmed multicopter",
	"streams":   "position updates are too slow",
	"station":   "no ground station heard",
	"position":  "no valid position",
	"battery":   "battery low, faulty or not reported",
	"landing":   "add 8 to FS_OPTIONS to keep landings",
	"failsafe":  "add 2 to COM_RCL/DLL_EXCEPT",
	"modes":     "FLTMODE_GCSBLOCK blocks our modes",
	"plan":      "mission cannot be judged",
	"fence":     "mission breaks the fence",
	"hold":      "mission is too near the fence",
	"sites":     "aircraft is outside the fence",
	"no-land":   "it may land in a no-land area",
	"wind":      "too much wind",
	"turn-back": "mission would be turned back",
	"reach":     "no landing site in reach",
	"energy":    "mission needs more energy",
}

// Lines gives the verdict in a few lines, each fit for a ground station and whole in itself.
func (r *Report) Lines() (lines []string) {
	if r.Go {
		warned := r.distinct(Warn, func(f *Finding) string { return f.Check })
		if warned == nil {
			return []string{goPrefix + "all checks passed"}
		}
		line := goPrefix + "warnings on " + warned[0]
		for _, check := range warned[1:] {
			if len(line+", "+check+", ...") > maxLineBytes {
				return []string{line + ", ..."}
			}
			line += ", " + check
		}
		return []string{line}
	}
	failed := r.reasons()
	for _, reason := range failed[:min(len(failed), maxReasons)] {
		lines = append(lines, noGoPrefix+reason)
	}
	if more := len(failed) - maxReasons; more > 0 {
		lines = append(lines, fmt.Sprintf("%s%d more, see flightwarden check", noGoPrefix, more))
	}
	return lines
}

// Gist summarises the verdict and the reasons for a no-go. A new report needs announcing only if its Gist differs.
func (r *Report) Gist() string { return fmt.Sprint(r.Go, r.reasons()) }

// Clearance returns the verdict as an autopilot is given it.
func (r *Report) Clearance() mavlink.Clearance {
	for i := range r.Findings {
		if f := &r.Findings[i]; f.Verdict == Fail {
			return mavlink.Clearance{Verdict: mavlink.NoGo, Reason: f.briefly()}
		}
	}
	return mavlink.Clearance{Verdict: mavlink.Go}
}

func (f *Finding) briefly() string { return cmp.Or(f.reason, reasons[f.Check], f.Check) }

func (r *Report) reasons() []string { return r.distinct(Fail, (*Finding).briefly) }

// distinct returns the labels of the findings that have a verdict, in order and without repeats.
func (r *Report) distinct(verdict Verdict, label func(*Finding) string) (labels []string) {
	for i := range r.Findings {
		if f := &r.Findings[i]; f.Verdict == verdict && !slices.Contains(labels, label(f)) {
			labels = append(labels, label(f))
		}
	}
	return labels
}
