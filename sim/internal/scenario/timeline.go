package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/flightwarden/flightwarden/supervisor"
)

var operatorActs = []Kind{
	PilotTakesOver, SelectMission, AbortLanding, SelectReturn, SelectLand, GoTo, StreamSetpoints, MoveHome,
	UploadFence, UploadMission, UploadRally, SetParams, SetRC, Reconfigure,
}

// timeline interleaves the acts, the supervisor's events and the aircraft's true course.
func (r *Record) timeline() []supervisor.Event {
	var lines []supervisor.Event
	for i, done := range r.Acts {
		line := supervisor.Event{T: done.At.Seconds(), Kind: "fault", Text: done.String()}
		switch {
		case i == 0 || done.Kind == Launch: // common to every flight, so not shown
			continue
		case done.Kind == LoseCharge:
			line.Text = fmt.Sprintf("the pack loses %.0f%% of its charge", 100*done.Value)
		case slices.Contains(operatorActs, done.Kind):
			line.Kind = "operator"
		}
		lines = append(lines, line)
	}
	calls := map[string]int{}
	for _, event := range r.Events {
		if !strings.HasSuffix(event.Text, ": sent") && !isRepeat(calls, event.Text) {
			lines = append(lines, event)
		}
	}
	var last Sample
	for _, sample := range r.Samples {
		if text := change(last, sample); text != "" {
			lines = append(lines, supervisor.Event{T: sample.At.Seconds(), Kind: "aircraft", Text: text})
		}
		last = sample
	}
	// Times are rounded to the millisecond, so that lines from the same tick stay in the order above.
	slices.SortStableFunc(lines, func(a, b supervisor.Event) int { return cmp.Compare(int(a.T*1000+0.5), int(b.T*1000+0.5)) })
	return lines
}

func change(last, now Sample) string {
	var text string
	switch {
	case now.Struck && !last.Struck:
		text = "strikes the ground"
	case now.Exhausted && !last.Exhausted:
		text = fmt.Sprintf("the battery gives out %.0f m up", now.AGLM())
	case now.Failsafe != "" && (now.Failsafe != last.Failsafe || now.Mode != last.Mode):
		text = fmt.Sprintf("%s failsafe selects %s", now.Failsafe, now.Mode)
	case !now.Airborne && last.Airborne:
		text = "on the ground"
	case now.Airborne && (now.Mode != last.Mode || !last.Airborne):
		text = "flying in " + now.Mode
	default:
		return ""
	}
	return fmt.Sprintf("%s, %.0f m from home", text, now.Position.Len())
}

// isRepeat reports whether a line only repeats a MAYDAY or PAN-PAN. The first lines of a call, and the
// line that ends it, are not repeats.
func isRepeat(calls map[string]int, text string) bool {
	call, rest, _ := strings.Cut(text, " ")
	limit := map[string]int{"MAYDAY": 2, "PAN-PAN": 3}[call]
	calls[call]++
	return limit > 0 && calls[call] > limit && !strings.HasPrefix(rest, "over")
}

// TimelineText returns the timeline as indented lines, without the events of some kinds.
func (r *Record) TimelineText(without ...string) string {
	var text strings.Builder
	for _, line := range r.timeline() {
		if !slices.Contains(without, line.Kind) {
			fmt.Fprintf(&text, "   %s\n", line)
		}
	}
	return text.String()
}
