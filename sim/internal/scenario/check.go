package scenario

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink"
)

const (
	everything    = "any"
	landedWithinM = 3
)

// mark is a moment in the record.
type mark struct {
	at            time.Duration
	events, texts int
}

// mark counts what was sent since the sample before as sent now, as it is on simulated time.
func (r *runner) mark() mark {
	m := mark{events: len(r.Events), texts: len(r.Texts)}
	if n := len(r.Samples); n > 1 {
		m.at = r.Samples[n-2].At + 1
	}
	return m
}

// unmet is a condition that does not hold.
type unmet struct {
	what        string
	got, wanted any
}

type verdict []unmet

func (v *verdict) need(holds bool, what string, got, wanted any) {
	if !holds {
		*v = append(*v, unmet{what, got, wanted})
	}
}

func (v *verdict) within(what string, got float64, wanted *Range) {
	if wanted != nil && !wanted.has(got) {
		*v = append(*v, unmet{what, got, *wanted})
	}
}

func (r *runner) unmet(c Check, since mark) []unmet {
	if c.Since != "" {
		since = r.marks[c.Since]
	}
	var v verdict
	r.checkTruth(&v, c)
	if c.Action != "" || c.FirstAction != "" || c.Actions != nil {
		r.checkActions(&v, c, since)
	}
	if c.Commands != nil || c.Sent != nil {
		r.checkCommands(&v, c, since)
	}
	if c.Heard != nil || c.LastHeard != "" {
		checkLines(&v, "heard", r.heard(since), c.Heard, c.LastHeard)
	}
	if c.Logged != nil || c.LastLogged != "" {
		checkLines(&v, "logged", r.logged(since), c.Logged, c.LastLogged)
	}
	if c.Alerts != nil {
		r.checkAlerts(&v, *c.Alerts, since)
	}
	for _, name := range sortedKeys(c.Published) {
		v.within("published "+name, r.published(name, r.now()-c.PublishedAgo), new(c.Published[name]))
	}
	v.need(c.Holds == nil || c.Holds(r.Record), "the condition in Go", false, true)
	return v
}

func sortedKeys[V any](m map[string]V) []string {
	if len(m) == 0 {
		return nil // avoids an allocation; this runs on every tick
	}
	return slices.Sorted(maps.Keys(m))
}

func (r *runner) checkTruth(v *verdict, c Check) {
	for _, name := range sortedKeys(c.Measures) {
		v.within(name, r.Measure(name), new(c.Measures[name]))
	}
	last := r.Last()
	v.need(c.State != "landed" || r.isDown(), "state", "not landed", "landed")
	v.need(c.State != "failsafe" || last.Failsafe != "", "state", "no failsafe", "failsafe")
	if c.LandedAt != nil && (!r.isDown() || last.Position.Sub(c.LandedAt.Vec()).Len() >= landedWithinM) {
		got := fmt.Sprintf("%.1f north, %.1f east, %.1f up", last.Position.North, last.Position.East, last.HeightM)
		v.need(false, "landed_at", got, fmt.Sprintf("%g north, %g east", c.LandedAt.North, c.LandedAt.East))
	}
}

func (r *runner) checkActions(v *verdict, c Check, since mark) {
	var actions []string
	for _, event := range r.Events[since.events:] {
		if event.Kind == "action" {
			actions = append(actions, event.Action+"/"+event.Cause)
		}
	}
	v.need(c.Action == "" || slices.Contains(actions, c.Action), "action", actions, c.Action)
	v.need(c.FirstAction == "" || slices.Index(actions, c.FirstAction) == 0, "first_action", actions, c.FirstAction)
	if c.Actions != nil {
		v.need(slices.Equal(actions, *c.Actions), "actions", actions, *c.Actions)
	}
}

func (r *runner) checkCommands(v *verdict, c Check, since mark) {
	var names []string
	counts := map[string]float64{}
	for _, sent := range r.Up {
		if command, ok := FlightCommand(sent.Message); ok && sent.SentAt >= since.at {
			names = append(names, CommandName(command))
			counts[CommandName(command)]++
			counts[everything]++
		}
	}
	if c.Commands != nil {
		v.need(slices.Equal(names, *c.Commands), "commands", names, *c.Commands)
	}
	for _, name := range sortedKeys(c.Sent) {
		v.within("sent "+name, counts[name], new(c.Sent[name]))
	}
}

func (r *runner) heard(since mark) (lines []string) {
	for _, text := range r.Texts[since.texts:] {
		if text.Component == mavlink.Component {
			lines = append(lines, text.Text.Text)
		}
	}
	return lines
}

func (r *runner) logged(since mark) (lines []string) {
	for _, event := range r.Events[since.events:] {
		lines = append(lines, event.String())
	}
	return lines
}

func checkLines(v *verdict, what string, lines []string, counts map[string]Range, last string) {
	for _, pattern := range sortedKeys(counts) {
		matches, n := matcher(pattern), 0.0
		for _, line := range lines {
			if matches(line) {
				n++
			}
		}
		v.within(fmt.Sprintf("%s %q", what, pattern), n, new(counts[pattern]))
	}
	if got := strings.Join(lines[max(len(lines)-1, 0):], ""); last != "" {
		v.need(matcher(last)(got), "last_"+what, fmt.Sprintf("%q", got), fmt.Sprintf("%q", last))
	}
}

func matcher(pattern string) func(string) bool {
	if pattern == everything {
		pattern = "."
	}
	return regexp.MustCompile(pattern).MatchString
}

func (r *runner) checkAlerts(v *verdict, a Alerts, since mark) {
	matches, what := matcher(a.Matching), fmt.Sprintf("alerts %q", a.Matching)
	var at []time.Duration
	for _, sent := range r.Up {
		if m, ok := sent.Message.(*common.MessageStatustext); ok && sent.SentAt >= since.at && matches(m.Text) {
			at = append(at, sent.SentAt)
			v.within(what+" severity", float64(m.Severity), a.Severity)
		}
	}
	n, wanted := len(at), Over(0)
	switch {
	case a.AgoS != nil:
		wanted = Between(float64(len(a.AgoS)), float64(len(a.AgoS)))
	case a.FirstGapS != nil || a.LastGapS != nil:
		wanted = Over(1)
	}
	if v.within(what, float64(n), &wanted); !wanted.has(float64(n)) {
		return
	}
	for i := range a.AgoS {
		v.within(what+" ago_s", (r.now() - at[i]).Seconds(), &a.AgoS[i])
	}
	if n > 1 {
		const grain = 100 * time.Millisecond // SITL runs in real time, so gaps are never exact
		v.within(what+" first_gap_s", (at[1] - at[0]).Round(grain).Seconds(), a.FirstGapS)
		v.within(what+" last_gap_s", (at[n-1] - at[n-2]).Round(grain).Seconds(), a.LastGapS)
	}
}

// published returns the last NAMED_VALUE_FLOAT of that name sent before a time. If there was none it
// returns NaN, which fails every Range.
func (r *runner) published(name string, by time.Duration) float64 {
	for _, sent := range slices.Backward(r.Up) {
		if m, ok := sent.Message.(*common.MessageNamedValueFloat); ok && m.Name == name && sent.SentAt < by {
			return float64(m.Value)
		}
	}
	return math.NaN()
}
