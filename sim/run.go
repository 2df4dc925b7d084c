package sim

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/flight"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// RunOptions say which scenarios Run flies, and how.
type RunOptions struct {
	Paths      []string // files and folders; none is the shipped suite
	Firmware   string   // "px4" or "ardupilot"; by default both
	ConfigFile string   // the operator's settings, under each scenario's own
	JUnitFile  string
	SITL       string // the link to a running SITL; by default the built-in simulator flies
	Companion  string // the daemon's link to that SITL; by default the firmware's usual one
	Quiet      bool   // print timelines only for flights that fail
}

// ErrMissed is Run's error when the scenarios were read and did not all pass.
var ErrMissed = errors.New("not every scenario passed")

var firmwares = []aircraft.Firmware{aircraft.PX4, aircraft.ArduPilot}

// backend is the simulator that flies the scenarios: the built-in one or a SITL.
type backend struct {
	firmwares []aircraft.Firmware
	newWorld  func() scenario.World
	conclude  func(scenario.Result) scenario.Result
	close     func() error
}

func builtInWorld() scenario.World { return &flight.World{} }

// Run flies scenarios, and prints each one's timeline and verdict.
func Run(ctx context.Context, options RunOptions, out io.Writer) (err error) {
	report := scenario.Report{Name: "flightwarden"}
	if options.JUnitFile != "" { // created first, so that an error cannot leave the last run's results in place
		if options.junitIsInput() {
			return fmt.Errorf("--junit %s: the results would overwrite a scenario or config; name an XML file", options.JUnitFile)
		}
		junit, createErr := os.Create(options.JUnitFile)
		if createErr != nil {
			return createErr
		}
		defer func() {
			if err != nil && report.Failures+report.Errors == 0 {
				report.Add("", scenario.Result{Scenario: scenario.Scenario{Title: "sim run"}, Record: new(scenario.Record), Err: err})
			}
			err = errors.Join(err, report.WriteJUnit(junit), junit.Close())
		}()
	}
	files, err := loadScenarios(options.Paths)
	if err != nil {
		return err
	}
	cfg, err := config.Load(options.ConfigFile, nil)
	if err != nil {
		return err
	}
	if options.SITL == "" {
		fitPacks(files, cfg.Battery.Cells)
	}
	backend, err := options.backend(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, backend.close()) }()

	for _, file := range files {
		for _, firmware := range backend.firmwares {
			if ctx.Err() != nil {
				return fmt.Errorf("%w: interrupted", ErrMissed)
			}
			for result := range file.Fly(firmware, backend.newWorld, scenario.Options{ConfigFile: options.ConfigFile}) {
				result = backend.conclude(result)
				report.Add(file.Path, result)
				printResult(out, file.Path, result, options.Quiet)
			}
		}
	}
	failed := report.Failures + report.Errors
	fmt.Fprintf(out, "%d passed, %d failed, %d skipped\n", report.Tests-failed-report.Skipped, failed, report.Skipped)
	switch {
	case failed > 0:
		return ErrMissed
	case report.Tests == 0:
		return errors.New("none of these scenarios is for this firmware")
	}
	return nil
}

// fitPacks applies the configured cell count to each scenario that states none. A pack with fewer
// cells than the supervisor expects would read as flat.
func fitPacks(files []scenario.File, cells int) {
	for _, file := range files {
		for i := range file.Cases {
			if s := &file.Cases[i]; s.Vehicle.Battery.Cells == 0 && s.Config["battery.cells"] == "" {
				s.Vehicle.Battery.Cells = cells
			}
		}
	}
}

// junitIsInput looks beyond Paths, because "--junit *.yaml" takes the first scenario out of them.
func (o RunOptions) junitIsInput() bool {
	junit, err := os.Stat(o.JUnitFile)
	if err != nil || !junit.Mode().IsRegular() {
		return false
	}
	_, err = scenario.Load(o.JUnitFile)
	return err == nil || isYAML(o.JUnitFile) || slices.ContainsFunc(append([]string{o.ConfigFile}, o.Paths...), func(path string) bool {
		input, err := os.Stat(path)
		return err == nil && os.SameFile(input, junit)
	})
}

func (o RunOptions) backend(ctx context.Context) (backend, error) {
	judge := func(r scenario.Result) scenario.Result { return withVerdict(r, o.ConfigFile) }
	s := backend{firmwares, builtInWorld, judge, func() error { return nil }}
	if o.Firmware != "" {
		s.firmwares = []aircraft.Firmware{aircraft.Firmware(o.Firmware)}
		if !slices.Contains(firmwares, s.firmwares[0]) {
			return backend{}, fmt.Errorf("firmware %q is not px4 or ardupilot", o.Firmware)
		}
	}
	if o.SITL != "" || o.Companion != "" {
		return o.sitlBackend(ctx, s.firmwares)
	}
	return s, nil
}

func printResult(out io.Writer, path string, r scenario.Result, quiet bool) {
	verdict := "PASS"
	switch {
	case r.Skipped():
		verdict = "SKIP"
	case r.Failed():
		verdict = "FAIL"
	}
	fmt.Fprintf(out, "%s  %s (%s, %s)\n", verdict, r.Scenario.Title, firmwareNames[r.Scenario.Firmware], path)
	if quiet && verdict == "PASS" {
		return
	}
	fmt.Fprint(out, r.TimelineText())
	for _, miss := range r.Misses {
		fmt.Fprintf(out, "   missed: %s\n", miss)
	}
	if r.Err != nil {
		fmt.Fprintf(out, "   %v\n", r.Err)
	}
	fmt.Fprintln(out)
}
