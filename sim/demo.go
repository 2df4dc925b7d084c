// Package sim flies the supervisor against simulated aircraft that speak MAVLink.
package sim

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
	"github.com/flightwarden/flightwarden/supervisor"
)

// Demo flies each of the demo's incidents with and without the supervisor, over UDP on
// the loopback interface, and prints what happened.
func Demo(out io.Writer) error {
	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 3, ' ', 0)
	fmt.Fprintln(columns, "\tAutopilot alone\tWith flightwarden")
	for i, incident := range incidents {
		fmt.Fprintf(out, "%d. %s (simulated %s)\n   %s\n", i+1, incident.title, firmwareNames[incident.spec.Firmware], incident.story)
		var outcomes [2][]string
		for side, supervised := range []bool{false, true} {
			f, timeline, err := incident.fly(supervised)
			if err != nil {
				return fmt.Errorf("%s: %w", incident.title, err)
			}
			fmt.Fprintf(out, "\n   %s\n%s", [...]string{"Autopilot alone", "With flightwarden"}[side], timeline)
			outcomes[side] = incident.outcome(f)
		}
		fmt.Fprintln(out)
		for row := range outcomes[0] {
			fmt.Fprintf(columns, "%s\t%s\t%s\n", [...]string{incident.title, ""}[row], outcomes[0][row], outcomes[1][row])
		}
	}
	columns.Flush()
	_, err := fmt.Fprint(out, "Outcomes, from the simulator's true state\n\n", table.String())
	return err
}

var firmwareNames = map[aircraft.Firmware]string{aircraft.PX4: "PX4", aircraft.ArduPilot: "ArduPilot"}

func (i incident) fly(supervised bool) (*flight.Flight, *timeline, error) {
	f := flight.New(i.spec)
	if supervised {
		loopback, err := flight.OpenLoopback()
		if err != nil {
			return nil, nil, err
		}
		defer loopback.Close()
		f.Link = loopback
		setup, err := supervisor.Load(i.config())
		if err != nil {
			return nil, nil, err
		}
		if err := f.Supervise(setup); err != nil {
			return nil, nil, err
		}
	}
	log := &timeline{flight: f, shown: map[string]int{}}
	f.Launch()
	struck := i.fault == nil
	f.Until(i.limit, func(truth aircraft.Truth) bool {
		if !struck && truth.Position.Len() > i.faultAtM {
			struck = true
			i.fault(f.Aircraft)
			log.add("fault", i.faultText)
		}
		log.follow(truth)
		return !truth.Armed
	})
	f.For(2 * time.Second)
	log.follow(f.Truth())
	return f, log, nil
}

func (i incident) config() config.Config {
	cfg := config.Default()
	cfg.Authority = config.Command
	if i.zone != (geo.Vec{}) {
		at := geo.Move(i.spec.Home.Point, i.zone)
		cfg.LandingZones = []config.LandingZone{{Name: "meadow", Lat: at.Lat(), Lon: at.Lon()}}
	}
	return cfg
}

// timeline interleaves the aircraft's true course with the supervisor's events.
type timeline struct {
	strings.Builder
	flight *flight.Flight
	last   aircraft.Truth
	events int
	shown  map[string]int // distress lines, by their first word
}

func (t *timeline) add(kind, text string) {
	t.line(supervisor.Event{T: t.flight.Now.Seconds(), Kind: kind, Text: text})
}

func (t *timeline) line(event supervisor.Event) { fmt.Fprintf(t, "   %s\n", event) }

func (t *timeline) follow(truth aircraft.Truth) {
	for _, event := range t.flight.Events[t.events:] {
		if event.Kind != "notice" && !strings.HasSuffix(event.Text, ": sent") && !t.isRepeat(event) {
			t.line(event)
		}
	}
	t.events = len(t.flight.Events)

	where := fmt.Sprintf("%.0f m from home", truth.Position.Len())
	switch {
	case truth.Exhausted && !t.last.Exhausted:
		t.add("aircraft", fmt.Sprintf("the battery gives out %.0f m up, %s", truth.HeightM, where))
	case truth.Failsafe != "" && (truth.Failsafe != t.last.Failsafe || truth.Mode != t.last.Mode):
		t.add("aircraft", fmt.Sprintf("%s failsafe selects %s, %s", truth.Failsafe, truth.Mode, where))
	case !truth.Airborne && t.last.Airborne:
		t.add("aircraft", "on the ground, "+where)
	case truth.Airborne && truth.Mode != t.last.Mode:
		t.add("aircraft", fmt.Sprintf("flying in %s, %s", truth.Mode, where))
	}
	t.last = truth
}

// isRepeat keeps a distress call's opening and closing lines.
func (t *timeline) isRepeat(event supervisor.Event) bool {
	call, rest, _ := strings.Cut(event.Text, " ")
	limit := map[string]int{"MAYDAY": 2, "PAN-PAN": 3}[call]
	t.shown[call]++
	return limit > 0 && t.shown[call] > limit && !strings.HasPrefix(rest, "over")
}
