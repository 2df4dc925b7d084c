package logbook

import (
	"fmt"
	"math"
	"strings"

	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/debrief"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// Headline sums the review up in a sentence, without its full stop.
func (b *Book) Headline() string {
	switch n := b.Summary.EndingInAir; n {
	case 0:
		return b.verdict()
	case 1:
		return b.verdict() + "; 1 log ends in the air"
	default:
		return fmt.Sprintf("%s; %d logs end in the air", b.verdict(), n)
	}
}

func (b *Book) verdict() string {
	switch s := &b.Summary; {
	case s.Flights == 0:
		return "No flight in " + count(s.Logs, "log")
	case s.SupervisedS == 0:
		return "No multicopter to judge in " + count(s.Flights, "flight")
	case s.FlightsWithAction == 0 && s.NotJudged["position"] == s.Flights:
		return "No flight could be judged, for lack of a position"
	case s.FlightsWithAction == 0 && s.NotJudged["energy"] == s.Flights:
		return "No flight's energy could be judged, and nothing else gave a reason to act"
	case s.FlightsWithAction == 0:
		return "No reason to act in what could be judged of " + count(s.Flights, "flight")
	default:
		return fmt.Sprintf("Would have acted on %d of %s", s.FlightsWithAction, count(s.Flights, "flight"))
	}
}

func (f *Flight) notes() []string {
	notes := []string{}
	add := func(when bool, text string) {
		if when {
			notes = append(notes, text)
		}
	}
	add(f.EndsInAir, debrief.DescribeEndInAir(f.EndT)+", as after a crash, a brownout, a lost link or a cut file")
	add(f.OldFirmware, "its firmware is too old to be commanded, so it would only be observed")
	add(f.CeilingFromHome, "its ceiling above ground was measured from home, for lack of terrain")
	add(f.FenceM < -core.OtherSiteM, "the fence may be for another site")
	return notes
}

func distance(metres web.Number) string {
	if !metres.Known() {
		return "-"
	}
	return core.DescribeDistance(float64(metres))
}

// describeFence words the least margin to a boundary or a ceiling.
func describeFence(f *Flight) string {
	inside, outside := " from the boundary", " past the boundary"
	if f.FenceIsCeiling {
		inside, outside = " under the ceiling", " over the ceiling"
	}
	if f.FenceM <= -0.5 {
		return distance(-f.FenceM) + outside
	}
	return distance(f.FenceM) + inside
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

func amount(x web.Number, unit string) string {
	if !x.Known() {
		return "-"
	}
	return fmt.Sprintf("%d %s", int64(math.Round(float64(x))), unit) // an integer has no -0
}

// shortList joins the first items, and counts the rest.
func shortList(items []string, most int) string {
	if len(items) > most {
		items = append(items[:most:most], fmt.Sprintf("%d more", len(items)-most))
	}
	return strings.Join(items, ", ")
}

func describeAction(a debrief.Action) string {
	return fmt.Sprintf("%s (%s) %s", a.Action, a.Cause, debrief.Clock(a.T))
}

// wouldHave lists each action once, at its first time.
func wouldHave(actions []debrief.Action, most int) string {
	var items []string
	for _, a := range firstOfEach(actions) {
		items = append(items, describeAction(a))
	}
	return shortList(items, most)
}

// reallyDid lists the modes that were flown, with the time of each change.
func reallyDid(f *Flight, most int) string {
	var items []string
	for i, mode := range f.Modes {
		text := mode.Mode
		if mode.By != "" {
			text += " (" + mode.By + ")"
		}
		if i > 0 {
			text += " " + debrief.Clock(mode.T)
		}
		items = append(items, text)
	}
	return shortList(items, most)
}

func describeFailsafe(f debrief.Failsafe) string {
	text := "failsafe raised"
	if f.Mode != "" {
		text = "failsafe chose " + f.Mode
	}
	if f.Text != "" {
		text += ` ("` + f.Text + `")`
	}
	return text
}

func describeLead(f debrief.Failsafe) string {
	switch {
	case !f.LeadS.Known():
		return "no action"
	case math.Abs(float64(f.LeadS)) < 0.5:
		return fmt.Sprintf("%s (%s) at the same time", f.Action, f.Cause)
	case f.LeadS < 0:
		return fmt.Sprintf("%s (%s) %s later", f.Action, f.Cause, amount(-f.LeadS, "s"))
	}
	return fmt.Sprintf("%s (%s) %s earlier", f.Action, f.Cause, amount(f.LeadS, "s"))
}
