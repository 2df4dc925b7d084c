package sim

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

var firmwareNames = map[aircraft.Firmware]string{aircraft.PX4: "PX4", aircraft.ArduPilot: "ArduPilot"}

// Demo flies each of the demo's incidents with and without the supervisor, over UDP on
// the loopback interface, and prints what happened.
func Demo(out io.Writer) error {
	files, err := shipped("demo-*")
	if err != nil {
		return err
	}
	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 3, ' ', 0)
	fmt.Fprintln(columns, "\tAutopilot alone\tWith flightwarden")
	for i, file := range files {
		incident := file.Cases[0]
		fmt.Fprintf(out, "%d. %s (simulated %s)\n   %s\n", i+1, incident.Title, firmwareNames[incident.Firmware], incident.About)
		var outcomes [2][]string
		for side, supervised := range []bool{false, true} {
			result := scenario.Fly(&flight.World{OverUDP: supervised}, incident, scenario.Options{Unsupervised: !supervised})
			if result.Err != nil {
				return fmt.Errorf("%s: %w", incident.Title, result.Err)
			}
			fmt.Fprintf(out, "\n   %s\n%s", [...]string{"Autopilot alone", "With flightwarden"}[side], result.TimelineText("notice"))
			outcomes[side] = outcome(result)
		}
		fmt.Fprintln(out)
		for row := range outcomes[0] {
			fmt.Fprintf(columns, "%s\t%s\t%s\n", [...]string{incident.Title, ""}[row], outcomes[0][row], outcomes[1][row])
		}
	}
	columns.Flush()
	_, err = fmt.Fprint(out, "Outcomes, from the simulator's true state\n\n", table.String())
	return err
}

// outcome says in two lines how a flight ended.
func outcome(r scenario.Result) []string {
	const nearM = 5
	truth, fenced := r.Last(), r.Scenario.Fence != nil
	where := fmt.Sprintf("%.0f m from home", truth.Position.Len())
	if truth.Position.Len() < nearM {
		where = "at home"
	}
	for _, zone := range r.Scenario.LandingZones {
		if fromZoneM := truth.Position.Sub(zone.Vec()).Len(); fromZoneM < nearM {
			where = fmt.Sprintf("%.1f m from the landing zone", fromZoneM)
		}
	}
	end := "landed " + where
	switch {
	case truth.Struck:
		end = "hit the ground " + where
	case truth.Exhausted:
		end = "fell " + where
	case truth.Airborne:
		end = "still in the air, " + where
	}

	switch {
	case fenced && r.ClosestM < 0:
		return []string{fmt.Sprintf("went %.1f m outside", -r.ClosestM), end}
	case fenced:
		return []string{fmt.Sprintf("stayed %.1f m inside", r.ClosestM), end}
	}
	charge := fmt.Sprintf("%.0f%% of the charge left", 100*truth.Charge)
	for _, heard := range r.Texts {
		if call, _, _ := strings.Cut(heard.Text.Text, " "); call == "MAYDAY" || call == "PAN-PAN" {
			return []string{end, charge + ", " + call + " heard"}
		}
	}
	return []string{end, charge}
}
