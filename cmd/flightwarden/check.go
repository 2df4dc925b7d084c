package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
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
	plan, wind, charge, endurance, page string
	asJSON, offline, all                bool
}

func checkCommand() *cobra.Command {
	var f checkFlags
	command := &cobra.Command{
		Use:   "check",
		Short: "Say go or no-go for the config, the aircraft and its mission",
		Long: `Say go or no-go for the config, the aircraft and its mission. It asks the daemon that runs on
this config's state_dir, or else opens the link for a few seconds. It sends no flight command.`,
		Example: "  flightwarden check --config flightwarden.yaml\n  flightwarden check --plan survey.plan --wind 6@270 --charge 90 --endurance 22m",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("%q needs a flag before it: --plan for a mission, or --config", args[0])
			}
			return nil
		},
		RunE: func(command *cobra.Command, _ []string) error { return f.run(command) },
	}
	f.addFlags(command)
	flags := command.Flags()
	flags.StringVar(&f.plan, "plan", "", "the mission `file` to walk, in place of the one stored in the aircraft")
	flags.String("link", "", "the autopilot's `URL`; with this, finding no aircraft is always a no-go")
	flags.BoolVar(&f.offline, "offline", false, "do not look for the aircraft")
	flags.StringVar(&f.wind, "wind", "0@0", "the wind as `SPEED@FROM_DEG`: 6@270 is 6 m/s from the west")
	flags.StringVar(&f.charge, "charge", "", "the charge at take-off, in `percent`; by default the aircraft's, or else 100")
	flags.StringVar(&f.endurance, "endurance", "", "the `time` that a full pack hovers, such as 22m; overrides battery.endurance")
	flags.BoolVar(&f.asJSON, "json", false, "print one JSON object")
	flags.BoolVar(&f.all, "all", false, "list every check that passed")
	flags.StringVarP(&f.page, "output", "o", "", "also draw the plan, its zones and its findings in this HTML `file`")
	command.MarkFlagsMutuallyExclusive("link", "offline")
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
	setup, err := f.load(command, "link")
	if err != nil {
		return err
	}
	if _, err := os.Stat(usualConfig); err == nil && f.path == "" {
		fmt.Fprintf(command.ErrOrStderr(), "Note: %s is not read without --config %[1]s\n", usualConfig)
	}
	list, err := supervisor.Check(command.Context(), setup, flight, f.search(command))
	if err != nil {
		return err
	}
	if f.asJSON {
		err = json.NewEncoder(command.OutOrStdout()).Encode(list)
	} else {
		err = printChecklist(command.OutOrStdout(), list, f.all)
	}
	if err == nil && flight.Traced {
		err = f.writePage(command.ErrOrStderr(), &list)
	}
	switch {
	case err != nil:
		return failure{err}
	case !list.Go:
		return failure{errors.New("no-go")}
	}
	return nil
}

func (f *checkFlags) writePage(notes io.Writer, list *supervisor.Checklist) error {
	name := "The mission in the aircraft"
	if f.plan != "" {
		name = filepath.Base(f.plan)
	}
	var page bytes.Buffer
	if err := supervisor.WriteCheckPage(&page, name, list); err != nil {
		return err
	}
	return writePage(notes, f.page, page.Bytes())
}

func (f *checkFlags) search(command *cobra.Command) supervisor.Search {
	switch {
	case f.offline:
		return supervisor.Offline
	case command.Flags().Changed("link"):
		return supervisor.OnlyThisLink
	case f.plan != "":
		return supervisor.IfConnected
	}
	return supervisor.MustConnect
}

func (f *checkFlags) flight(command *cobra.Command) (flight supervisor.Flight, err error) {
	given := command.Flags().Changed
	for _, name := range []string{"wind", "charge", "endurance"} {
		if f.offline && given(name) && !given("plan") {
			return flight, fmt.Errorf("--%s needs a --plan to walk", name)
		}
	}
	speed, from, _ := strings.Cut(f.wind, "@")
	speedMPS, speedOK := numberBetween(speed, 0, 100)
	fromDeg, fromOK := numberBetween(from, 0, 360)
	if !speedOK || !fromOK {
		return flight, fmt.Errorf("--wind %q: give m/s (0 to 100) and the degrees it blows from (0 to 360), as in 6@270", f.wind)
	}
	east, north := math.Sincos(fromDeg * math.Pi / 180)
	flight = supervisor.Flight{Wind: geo.Vec{East: east, North: north}.Scale(-speedMPS), Date: time.Now(), Traced: given("output")}
	if flight.Traced && (f.page == "" || f.page == "-") {
		return flight, fmt.Errorf("-o %q: name a file, such as plan.html", f.page)
	}
	if err := checkPageTarget(f.page); err != nil {
		return flight, err
	}
	if given("charge") {
		chargePct, ok := numberBetween(strings.TrimSuffix(f.charge, "%"), 1, 100)
		if !ok {
			return flight, fmt.Errorf("--charge %q: give a percentage from 1 to 100", f.charge)
		}
		flight.Charge = chargePct / 100
	}
	if !given("plan") {
		return flight, nil
	}
	// An empty --plan, as from an unset shell variable, must not give a GO with no plan checked.
	if f.plan == "" {
		return flight, errors.New("--plan is empty: name a mission file")
	}
	plan, err := missions.LoadPlan(f.plan)
	flight.Plan = &plan
	return flight, err
}

func numberBetween(text string, least, most float64) (float64, bool) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return number, err == nil && number >= least && number <= most
}

// printChecklist prints a line for each finding that needs attention. Routine passes share one line,
// unless all is set.
func printChecklist(out io.Writer, list supervisor.Checklist, all bool) error {
	var text strings.Builder
	var rest []string
	counts := map[string]int{}
	for _, finding := range list.Findings {
		if counts[string(finding.Verdict)]++; finding.IsRoutine() && !all {
			if !slices.Contains(rest, finding.Check) {
				rest = append(rest, finding.Check)
			}
			continue
		}
		fmt.Fprintf(&text, "%s  %-9s  %s\n", strings.ToUpper(string(finding.Verdict)), finding.Check, finding.Text)
		if finding.Fix != "" {
			fmt.Fprintf(&text, "%17sfix: %s\n", "", finding.Fix)
		}
	}
	if rest != nil {
		fmt.Fprintf(&text, "PASS  %-9s  %s (--all lists them)\n", "the rest", strings.Join(rest, ", "))
	}
	verdict := "NO-GO"
	if list.Go {
		verdict = "GO"
	}
	_, err := fmt.Fprintf(out, "%s\n%d fail, %d warn, %d pass\n%s\n", &text, counts["fail"], counts["warn"], counts["pass"], verdict)
	return err
}
