package preflight

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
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
	"tree":      "the tree is not proven",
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
	"plan":      "mission is too long to check",
	"fence":     "mission breaks the fence",
	"hold":      "mission is too near the fence",
	"sites":     "aircraft is outside the fence",
	"wind":      "too much wind",
	"turn-back": "mission would be turned back",
	"reach":     "no landing site in reach on mission",
	"energy":    "mission needs more energy",
}

// Lines gives the verdict in a few lines, each fit for a ground station and whole in itself.
func (r *Report) Lines() (lines []string) {
	if r.Go {
		warned := r.checks(Warn)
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
	failed := r.checks(Fail)
	for _, check := range failed[:min(len(failed), maxReasons)] {
		lines = append(lines, noGoPrefix+cmp.Or(reasons[check], check))
	}
	if more := len(failed) - maxReasons; more > 0 {
		lines = append(lines, fmt.Sprintf("%s%d more, see flightwarden check", noGoPrefix, more))
	}
	return lines
}

// Gist is the same for two reports unless the second is news: it names the checks that failed.
func (r *Report) Gist() string { return fmt.Sprint(r.Go, r.checks(Fail)) }

// IsVerdict reports whether a line is one of a report's.
func IsVerdict(line string) bool {
	return strings.HasPrefix(line, goPrefix) || strings.HasPrefix(line, noGoPrefix)
}

func (r *Report) checks(verdict Verdict) (names []string) {
	for _, f := range r.Findings {
		if f.Verdict == verdict && !slices.Contains(names, f.Check) {
			names = append(names, f.Check)
		}
	}
	return names
}
