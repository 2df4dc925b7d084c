package preflight

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

// returnStretch is a way back, and the first item from which it would be flown.
type returnStretch struct {
	way  string
	item int
}

// noteReturn adds the way back from one place, if it is of a new kind.
func noteReturn(known []returnStretch, ways *planner.Ways, item int) []returnStretch {
	rtl := &ways.AutopilotRTL
	way, ours := "the autopilot's, "+rtl.Kind.String(), "flightwarden's route to "+ways.Return.Site.Name
	switch {
	case ways.Finishes:
		way = "the rest of the mission, to " + ways.Return.Site.Name
	case ways.Return.Retraces:
		way = ours + " over ground that is known to be clear"
	case !rtl.Chosen && ways.Return.Site.Role.IsOtherBase():
		way = ours
	case rtl.Chosen && rtl.FollowsTerrain:
		way += ", following the terrain"
	case rtl.Chosen && rtl.AvoidsFence:
		way += ", round its own fence"
	case rtl.Chosen:
	case rtl.Clear && rtl.TooLow && ways.Return.Legal():
		way = "a climb to clear the ground, and then on to " + ways.Return.Site.Name
	case !ways.Return.Legal():
		return known // reported as a lack of reach
	case rtl.Sinks:
		way = ours + ", as RTL would hover at a height that may be under the ground"
	case rtl.EndsInNoLand:
		way = ours + ", as RTL would end in a no-land area"
	case rtl.EndsAtStop:
		way = ours + ", as RTL would end at a delivery stop"
	case rtl.Clear:
		way = ours + ", as RTL would not reach a site"
	default:
		way = ours + ", as RTL would not keep the buffer"
	}
	if slices.ContainsFunc(known, func(s returnStretch) bool { return s.way == way }) {
		return known
	}
	return append(known, returnStretch{way, item})
}

// reportReturns says what will be flown if the supervisor turns the aircraft back.
func (ch *checker) reportReturns(returns []returnStretch) {
	if len(returns) == 0 {
		return
	}
	words := []string{"a return would be " + returns[0].way}
	for _, r := range returns[1:] {
		words = append(words, fmt.Sprintf("from the leg to item %d, %s", r.item, r.way))
	}
	ch.add("return", Pass, strings.Join(words, "; "), "").Brief = true
}
