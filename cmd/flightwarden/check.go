package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor"
)

type checkFlags struct {
	settings
	plan, wind, charge, endurance string
	asJSON                        bool
}

func checkCommand() *cobra.Command {
	var f checkFlags
	command := &cobra.Command{
		Use:     "check",
		Short:   "Say go or no-go for a config and a plan, before flight",
		Example: "  flightwarden check --plan survey.plan --wind 6@270 --charge 90 --endurance 22m",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return f.run(command) },
	}
	f.addFlags(command)
	flags := command.Flags()
	flags.StringVar(&f.plan, "plan", "", "the mission `file` to walk; without one, only the config and its files are checked")
	flags.StringVar(&f.wind, "wind", "0@0", "the wind as `SPEED@FROM_DEG`: 6@270 is 6 m/s from the west")
	flags.StringVar(&f.charge, "charge", "100", "the charge at take-off, in `percent`")
	flags.StringVar(&f.endurance, "endurance", "", "the `time` that a full pack hovers, such as 22m; overrides battery.endurance")
	flags.BoolVar(&f.asJSON, "json", false, "print one JSON object")
	return command
}

func (f *checkFlags) run(command *cobra.Command) error {
	flight, err := f.flight(command)
	if err != nil {
		return err
	}
	if command.Flags().Changed("endurance") {
		f.assignments = append(f.assignments, "battery.endurance="+f.endurance)
	}
	setup, err := f.load(command)
	if err != nil {
		return err
	}
	list, err := supervisor.Check(setup, flight)
	if err != nil {
		return fmt.Errorf("%s: %w", f.plan, err)
	}
	if f.asJSON {
		err = json.NewEncoder(command.OutOrStdout()).Encode(list)
	} else {
		err = printChecklist(command.OutOrStdout(), list)
	}
	switch {
	case err != nil:
		return failure{err}
	case !list.Go:
		return failure{errors.New("no-go")}
	}
	return nil
}

func (f *checkFlags) flight(command *cobra.Command) (flight supervisor.Flight, err error) {
	// An empty --plan, as from an unset variable, must not pass for a plan that was checked.
	if !command.Flags().Changed("plan") {
		for _, name := range []string{"wind", "charge", "endurance"} {
			if command.Flags().Changed(name) {
				return flight, fmt.Errorf("--%s needs a --plan to walk", name)
			}
		}
		return flight, nil
	}
	speed, from, _ := strings.Cut(f.wind, "@")
	speedMPS, speedOK := numberBetween(speed, 0, 100)
	fromDeg, fromOK := numberBetween(from, 0, 360)
	if !speedOK || !fromOK {
		return flight, fmt.Errorf("--wind %q: give m/s (0 to 100) and the degrees it blows from (0 to 360), as in 6@270", f.wind)
	}
	chargePct, ok := numberBetween(strings.TrimSuffix(f.charge, "%"), 1, 100)
	if !ok {
		return flight, fmt.Errorf("--charge %q: give a percentage from 1 to 100", f.charge)
	}
	if f.plan == "" {
		return flight, errors.New("--plan is empty: name a mission file")
	}
	plan, err := missions.LoadPlan(f.plan)
	east, north := math.Sincos(fromDeg * math.Pi / 180)
	return supervisor.Flight{Plan: &plan, Wind: geo.Vec{East: east, North: north}.Scale(-speedMPS), Charge: chargePct / 100, Date: time.Now()}, err
}

func numberBetween(text string, least, most float64) (float64, bool) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return number, err == nil && number >= least && number <= most
}

func printChecklist(out io.Writer, list supervisor.Checklist) error {
	var text strings.Builder
	for _, finding := range list.Findings {
		fmt.Fprintf(&text, "%s  %-9s  %s\n", strings.ToUpper(string(finding.Verdict)), finding.Check, finding.Text)
		if finding.Fix != "" {
			fmt.Fprintf(&text, "%17sfix: %s\n", "", finding.Fix)
		}
	}
	verdict := "NO-GO"
	if list.Go {
		verdict = "GO"
	}
	_, err := fmt.Fprintf(out, "%s\n%s\n", &text, verdict)
	return err
}
