package logbook

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/flightwarden/flightwarden/supervisor/internal/debrief"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// A cell of the table lists this many actions or modes. JSON, CSV and the page have them all.
const itemsInCell = 3

// terminal writes aligned sections. Every cell is made printable, since a log chooses its own texts.
type terminal struct{ table *tabwriter.Writer }

func (t terminal) row(cells ...string) {
	for i := range cells {
		cells[i] = web.Printable(cells[i])
	}
	fmt.Fprintln(t.table, strings.Join(cells, "\t"))
}

func (t terminal) section(title string) {
	t.row()
	t.row(title)
}

// WriteText writes the review for a terminal. It leaves the logs that could not be read to Err.
func (b *Book) WriteText(out io.Writer) error {
	buffered := bufio.NewWriter(out) // keeps the first write error for Flush
	t := terminal{tabwriter.NewWriter(buffered, 0, 0, 2, ' ', 0)}
	if len(b.Flights) > 0 {
		b.writeFlights(t)
		b.writeGaps(t)
		b.writeCloseCalls(t)
		b.writeRates(t)
		b.writeComparison(t)
		b.writeAircraft(t)
	}
	b.writeNotes(t)
	s := &b.Summary
	t.section(fmt.Sprintf("%s. %s, %s in the air.", b.Headline(), count(s.Logs, "log"), debrief.Clock(s.AirborneS)))
	return cmp.Or(t.table.Flush(), buffered.Flush())
}

func (b *Book) writeFlights(t terminal) {
	t.row("FLIGHT", "AIR", "RANGE", "ENERGY", "FENCE", "GROUND", "WOULD HAVE", "REALLY")
	for _, f := range b.Flights {
		fence, really := distance(f.FenceM), reallyDid(f, itemsInCell)
		if f.FenceIsCeiling {
			fence += " (ceiling)"
		}
		if f.EndsInAir {
			really = strings.TrimPrefix(really+"; "+debrief.DescribeEndInAir(f.EndT), "; ")
		}
		t.row(f.Name, debrief.Clock(f.AirborneS), distance(f.FarthestM), amount(f.EnergyMarginS, "s"), fence, amount(f.GroundM, "m"),
			cmp.Or(wouldHave(f.Actions, itemsInCell-1), describeSilence(f)), cmp.Or(really, "-"))
	}
	t.row("ENERGY, FENCE and GROUND are the least margins; - is not judged. Times are from the start of the log.")
}

// describeSilence never lets a flight whose position or energy is unknown pass for a sound one.
func describeSilence(f *Flight) string {
	switch {
	case !f.Supervised:
		return "not a multicopter"
	case slices.Contains(f.NotJudged, "position"):
		return "not judged"
	case slices.Contains(f.NotJudged, "energy"):
		return "no action, energy not judged"
	}
	return "no action"
}

// writeGaps names what every flight lacks once, so that what only some lack stands out.
func (b *Book) writeGaps(t terminal) {
	everywhere := slices.DeleteFunc(slices.Clone(debrief.Topics[:]), func(topic string) bool { return b.Summary.NotJudged[topic] < len(b.Flights) })
	if len(b.Summary.NotJudged)+len(b.Summary.PartlyJudged) > 0 {
		t.section("Not judged, for lack of data")
	}
	if len(everywhere) > 0 {
		t.row("  every flight", debrief.TopicWords(everywhere))
	}
	for _, f := range b.Flights {
		never := slices.DeleteFunc(slices.Clone(f.NotJudged), func(topic string) bool { return f.Supervised && slices.Contains(everywhere, topic) })
		text := debrief.TopicWords(never)
		if len(f.PartlyJudged) > 0 {
			text = strings.TrimPrefix(text+"; in part: "+debrief.TopicWords(f.PartlyJudged), "; ")
		}
		if text != "" {
			t.row("  "+f.Name, text)
		}
	}
}

func (b *Book) writeCloseCalls(t terminal) {
	if len(b.closest) > 0 {
		t.section("Closest calls")
	}
	for _, f := range b.closestCalls() {
		switch worst := f.Worst(); {
		case worst != nil:
			t.row("  "+f.Name, strings.TrimSuffix(describeAction(*worst)+": "+worst.Text, ": "))
		case len(f.Failsafes) > 0:
			t.row("  "+f.Name, "no action, but at "+debrief.Clock(f.Failsafes[0].T)+": "+describeFailsafe(f.Failsafes[0]))
		default:
			t.row("  "+f.Name, "no action, but "+describeMargins(f))
		}
	}
	if b.Summary.Failsafes > 0 {
		t.section("Real failsafes, and what the supervisor would have done")
	}
	for _, f := range b.Flights {
		for _, failsafe := range f.Failsafes {
			t.row("  "+f.Name, debrief.Clock(failsafe.T), describeFailsafe(failsafe), describeLead(failsafe))
		}
	}
}

func describeMargins(f *Flight) string {
	var texts []string
	for _, margin := range f.Close {
		texts = append(texts, map[string]string{
			"energy": amount(f.EnergyMarginS, "s") + " of energy margin at " + debrief.Clock(f.EnergyMarginT),
			"fence":  describeFence(f) + " at " + debrief.Clock(f.FenceT),
			"ground": amount(f.GroundM, "m") + " above the ground at " + debrief.Clock(f.GroundT),
		}[margin])
	}
	if f.EndsInAir {
		texts = append(texts, "the "+debrief.DescribeEndInAir(f.EndT))
	}
	return strings.Join(texts, ", ")
}

func (b *Book) writeRates(t terminal) {
	s := &b.Summary
	if len(s.Interventions) > 0 {
		t.section(fmt.Sprintf("Interventions: %.1f per flight hour, over %.2f h", s.InterventionsPerHour, s.SupervisedS/3600))
	}
	for _, one := range s.Interventions {
		t.row(fmt.Sprintf("  %s (%s)", one.Action, one.Cause), count(one.Flights, "flight"), fmt.Sprintf("%.1f/h", one.PerHour))
	}
}

func (b *Book) writeComparison(t terminal) {
	if b.Summary.Differing == nil {
		return
	}
	t.section(fmt.Sprintf("The second config differs on %d of %s", *b.Summary.Differing, count(len(b.Flights), "flight")))
	for _, f := range b.differing() {
		t.row("  "+f.Name, "first:", cmp.Or(everyAction(f.Actions), "no action"))
		t.row("", "second:", cmp.Or(everyAction(f.Compared), "no action"))
	}
}

// everyAction keeps the repeats, in which two configs may differ.
func everyAction(actions []debrief.Action) string {
	var items []string
	for _, a := range actions {
		items = append(items, describeAction(a))
	}
	return shortList(items, 2*itemsInCell)
}

func (b *Book) writeAircraft(t terminal) {
	if len(b.Aircraft) > 0 {
		t.section("Aircraft: paste each in place of the battery section of its config")
	}
	for _, a := range b.Aircraft {
		t.row()
		for line := range strings.Lines(a.Config) {
			t.row(strings.TrimSuffix(line, "\n"))
		}
	}
}

func (b *Book) writeNotes(t terminal) {
	var rows [][]string
	for _, f := range b.Flights {
		for _, note := range f.Notes {
			rows = append(rows, []string{"  " + f.Name, note})
		}
	}
	for _, log := range b.Logs {
		if log.Note != "" {
			rows = append(rows, []string{"  " + log.Path, log.Note})
		}
	}
	if len(rows) > 0 {
		t.section("Notes")
	}
	for _, row := range rows {
		t.row(row...)
	}
}
