package logbook

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/debrief"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

const (
	// A flight that came within this much hover of a return is a close call.
	closeEnergyS = 60
	// Two configs act alike if their times are this close.
	sameTimeS = 1
)

// Book is a review. Its lists are in the order of the logs' names.
type Book struct {
	Logs     []Log
	Flights  []*Flight
	Aircraft []*Aircraft
	Summary  Summary

	closest []*Flight // all the close calls, the closest first
}

// Log is a file or a record.
type Log struct {
	Path    string `json:"log"`
	Format  string `json:"format,omitempty"`
	Flights int    `json:"flights"`
	Error   string `json:"error,omitempty"`   // why it could not be read
	Note    string `json:"note,omitempty"`    // why it has no flight, or what is missing from it
	CopyOf  string `json:"copy_of,omitempty"` // the log with the same bytes, which is counted in its place
}

// Flight is a flight with its place in the book.
type Flight struct {
	Log      string `json:"log"`
	Number   int    `json:"flight"` // within the log, from 1
	Name     string `json:"name"`   // the end of the path, and the number if the log has several
	Aircraft string `json:"aircraft"`
	debrief.Flight
	// Close names the margins that came near their limits: energy, fence and ground.
	Close []string `json:"close"`
	// Notes say in words what the figures must be read with.
	Notes []string `json:"notes"`
	// Compared has the second config's actions, on a flight where they differ.
	Differs  bool             `json:"differs,omitempty"`
	Compared []debrief.Action `json:"compared_actions,omitempty"`

	isOneOfSeveral bool
	room           float64 // the least margin, as a share of what counts as close
}

func newBook(outcomes []outcome, o *Options) *Book {
	b := &Book{}
	var fleet fleet
	for i := range outcomes {
		out := &outcomes[i]
		if out.original != nil {
			out.err = out.original.err
		}
		switch {
		case out.err != nil && !out.isMeant:
			b.Summary.PassedOver++
		case out.err != nil:
			b.Logs = append(b.Logs, Log{Path: out.path, Error: out.trouble()})
		case out.original != nil:
			path := out.original.path
			b.Logs = append(b.Logs, Log{Path: out.path, Format: out.original.format, CopyOf: path, Note: "a copy of " + path + ", which is counted once"})
		default:
			b.Logs = append(b.Logs, Log{Path: out.path, Format: out.format, Flights: out.log.FlightCount, Note: out.note()})
			b.Summary.Frames += out.summary.Frames
			b.addFlights(out, o, &fleet)
		}
	}
	b.Aircraft = fleet.finish()
	b.nameFlights()
	b.closest = slices.DeleteFunc(slices.Clone(b.Flights), func(f *Flight) bool { return len(f.Actions)+len(f.Failsafes)+len(f.Close) == 0 && !f.EndsInAir })
	slices.SortStableFunc(b.closest, func(x, y *Flight) int {
		return cmp.Or(cmp.Compare(y.gravity(), x.gravity()), cmp.Compare(x.room, y.room))
	})
	b.sumUp(o.Compare != nil)
	return b
}

func (b *Book) addFlights(out *outcome, o *Options, fleet *fleet) {
	for i := range out.log.Flights {
		f := &Flight{Log: out.path, Number: i + 1, Flight: out.log.Flights[i], isOneOfSeveral: len(out.log.Flights) > 1}
		f.weigh(&o.Setup.Config)
		f.Notes = f.notes()
		if o.Compare != nil {
			f.compare(out.other.Flights)
		}
		fleet.add(out.log.Aircraft, f)
		b.Flights = append(b.Flights, f)
	}
}

func (out *outcome) note() string {
	var notes []string
	add := func(when bool, format string, args ...any) {
		if when {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	s, log := &out.summary, &out.log
	add(s.Autopilot == "", "no PX4 or ArduPilot autopilot")
	add(s.Autopilot != "" && !log.WasArmed, "never armed")
	add(log.WasArmed && log.FlightCount == 0, "armed, but no take-off shows")
	add(log.FlightCount > len(log.Flights), "only its first %d flights are reviewed", debrief.MaxFlights)
	add(s.CutShort, "the record is cut short at %.0f s", s.DurationS)
	add(s.Difference != nil, "the replay departs from the flight: %v", s.Difference)
	// Every tlog has a few messages that the dialect does not know.
	add(out.bytes > 0 && int64(s.SkippedBytes) > out.bytes/10, "%d of its %d bytes are unreadable", s.SkippedBytes, out.bytes)
	return strings.Join(notes, "; ")
}

// weigh finds which margins were close. The fence is at twice its buffer, since at the buffer there is a hold.
func (f *Flight) weigh(cfg *config.Config) {
	f.room, f.Close = math.Inf(1), []string{}
	for _, margin := range []struct {
		name  string
		share web.Number
	}{
		{"energy", f.EnergyMarginS / closeEnergyS},
		{"fence", f.FenceM / web.Number(2*cfg.Fence.BufferM)},
		{"ground", f.GroundM / web.Number(cfg.Terrain.ClearanceM/2)},
	} {
		if margin.share.Known() {
			f.room = min(f.room, float64(margin.share))
		}
		if margin.share < 1 {
			f.Close = append(f.Close, margin.name)
		}
	}
}

// gravity ranks a flight by its worst action. A failsafe that took the aircraft counts as a return, and any other
// as a hold. So does a log that ends in the air.
func (f *Flight) gravity() (worst cause.Action) {
	if action := f.Worst(); action != nil {
		worst = action.Severity
	}
	if f.EndsInAir {
		worst = max(worst, cause.Hold)
	}
	for _, failsafe := range f.Failsafes {
		if worst = max(worst, cause.Hold); failsafe.Mode != "" {
			worst = max(worst, cause.Return)
		}
	}
	return worst
}

func (f *Flight) compare(others []debrief.Flight) {
	var actions []debrief.Action
	if i := slices.IndexFunc(others, func(other debrief.Flight) bool { return other.TakeOffT <= f.EndT && other.EndT >= f.TakeOffT }); i >= 0 {
		actions = others[i].Actions
	}
	f.Differs = !slices.EqualFunc(f.Actions, actions, func(a, b debrief.Action) bool {
		return a.Action == b.Action && a.Cause == b.Cause && math.Abs(float64(a.T-b.T)) <= sameTimeS
	})
	if f.Differs {
		f.Compared = actions
	}
}

// nameFlights calls each flight by the shortest end of its log's path that no other log has.
func (b *Book) nameFlights() {
	ending := map[string]int{}
	for _, log := range b.Logs {
		for end := range endsOf(log.Path) {
			ending[end]++
		}
	}
	for _, f := range b.Flights {
		for f.Name = range endsOf(f.Log) {
			if ending[f.Name] == 1 {
				break
			}
		}
		if f.isOneOfSeveral {
			f.Name += fmt.Sprint(" #", f.Number)
		}
	}
}

// endsOf yields a path's last name, then its last two, and so on.
func endsOf(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := len(path) - 1; i >= 0; i-- {
			if (i == 0 || os.IsPathSeparator(path[i-1])) && !yield(path[i:]) {
				return
			}
		}
	}
}

// Err names each log that could not be read, or is nil.
func (b *Book) Err() error {
	if b.Summary.Unreadable == 0 {
		return nil
	}
	text := count(b.Summary.Unreadable, "log") + " could not be read:"
	for _, log := range b.Logs {
		if log.Error != "" {
			text += "\n  " + web.Printable(log.Path+": "+log.Error)
		}
	}
	return errors.New(text)
}
