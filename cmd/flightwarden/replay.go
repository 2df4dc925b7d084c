package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/flightwarden/flightwarden/supervisor"
)

func replayCommand() *cobra.Command {
	var settings settings
	var review reviewFlags
	var asJSON, asCSV bool
	command := &cobra.Command{
		Use:   "replay LOG|RECORD|FOLDER...",
		Short: "Show what the supervisor decides on recorded flights",
		Long: `Show what the supervisor decides on recorded flights. It cannot transmit.

A log is a .tlog, a PX4 .ulg or an ArduPilot .bin, told apart by content. One log gives a timeline.
Several, or a folder of them, give a review: a row for each flight, the closest calls, and what
the logs show of each aircraft. So do --csv and --compare. A log that cannot be read is named,
the rest are reviewed, and the exit status is 1.

A record is a folder in state_dir/records. It is replayed with the config that it holds, and
compared with what was decided in flight. --set changes keys of that config, and --config replaces
it: either shows what would have been decided first.`,
		Example: `  flightwarden replay flight.ulg
  flightwarden replay logs/ --config field.yaml
  flightwarden replay logs/ --config field.yaml --compare wider.yaml
  flightwarden replay logs/ --csv > flights.csv`,
		Args: someLogs,
		RunE: func(command *cobra.Command, args []string) error {
			if asCSV || review.isWanted(args) {
				return printReview(command, &settings, &review, args, asJSON, asCSV)
			}
			out := bufio.NewWriter(command.OutOrStdout()) // keeps the first write error for Flush
			show := printer(out, asJSON)
			summary, err := replay(command, &settings, args[0], func(e supervisor.Event) { show(e) })
			if err != nil {
				return errors.Join(err, out.Flush())
			}
			line := summaryLine{"summary", summary, settings.given(), !strings.Contains(summary.RecordedBy, " "+command.Root().Version+" ")}
			show(line)
			if err := out.Flush(); err != nil {
				return failure{err}
			}
			if line.departs() {
				return failure{errors.New("the replay is not the flight")}
			}
			if summary.CutShort {
				return failure{errors.New("the record is cut short")}
			}
			return nil
		},
	}
	settings.addFlags(command)
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON Lines")
	command.Flags().BoolVar(&asCSV, "csv", false, "print a row for each flight, for a spreadsheet")
	command.MarkFlagsMutuallyExclusive("json", "csv")
	review.addFlags(command)
	return command
}

func printReview(command *cobra.Command, settings *settings, review *reviewFlags, paths []string, asJSON, asCSV bool) error {
	book, err := review.run(command, settings, paths)
	if err != nil {
		return err
	}
	write := book.WriteText
	if asJSON {
		write = book.WriteJSON
	} else if asCSV {
		write = book.WriteCSV
	}
	if err := write(command.OutOrStdout()); err != nil {
		return failure{err}
	}
	return asFailure(book.Err())
}

func replay(command *cobra.Command, settings *settings, path string, report func(supervisor.Event)) (summary supervisor.Summary, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return summary, err
	}
	if info.IsDir() && !settings.given() {
		return supervisor.ReplayRecord(path, report)
	}
	setup, err := settings.loadFor(command, path)
	if err != nil {
		return summary, err
	}
	if info.IsDir() {
		return supervisor.ReplayRecordWith(setup, path, report)
	}
	log, err := os.Open(path)
	if err != nil {
		return summary, err
	}
	defer log.Close()
	if summary, err = supervisor.Replay(setup, log, report); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return summary, err
}

func printer(out io.Writer, asJSON bool) func(fmt.Stringer) {
	if asJSON {
		encoder := json.NewEncoder(out)
		return func(line fmt.Stringer) { _ = encoder.Encode(line) }
	}
	return func(line fmt.Stringer) { fmt.Fprintln(out, line) }
}

type summaryLine struct {
	Kind string `json:"kind"`
	supervisor.Summary
	otherConfig, otherRelease bool
}

// departs is true of a record that its own setup does not reproduce. Another release need only choose the same actions.
func (s summaryLine) departs() bool {
	return s.DifferentAction != nil || s.Difference != nil && !s.otherConfig && !s.otherRelease
}

func (s summaryLine) String() string { return s.figures() + s.verdict() }

func (s summaryLine) figures() string {
	if s.Flights == 0 {
		return ""
	}
	text := fmt.Sprintf("%.0f s in the air", s.AirborneS)
	if s.Flights > 1 {
		text += fmt.Sprintf(" in %d flights", s.Flights)
	}
	if s.FarthestM != nil {
		text += fmt.Sprintf(", up to %.0f m from home and %.0f m above it", *s.FarthestM, *s.HighestM)
	}
	if gaps := s.Gaps(); gaps != "" {
		text += ". " + gaps
	}
	return text + ".\n"
}

func (s summaryLine) verdict() string {
	switch {
	case s.RecordedBy == "":
		return s.counts()
	case s.CutShort && s.Difference == nil:
		return fmt.Sprintf("%s\nThe record is cut short. It could be compared only up to %.1f s, with no difference; the rest, at least %.1f s, is missing.", s.counts(), s.DurationS, s.MissingS)
	case s.otherConfig && s.Difference == nil:
		return s.counts() + "\nThis config chooses the same actions as the flight."
	case s.otherConfig && s.Difference.Reason != "":
		return fmt.Sprintf("%s\nThis config could be compared only so far, with no difference: %s.", s.counts(), s.Difference)
	case s.otherConfig:
		return fmt.Sprintf("%s\nThis config departs from the flight: %s. The aircraft did not follow it from there.", s.counts(), s.Difference)
	case s.Difference == nil:
		return s.counts() + "\nEvery decision and every byte sent is as it was in flight."
	case s.otherRelease && s.DifferentAction == nil:
		return fmt.Sprintf("%s\nThis release chooses the same actions as the flight's, %q. Otherwise, %s.", s.counts(), s.RecordedBy, s.Difference)
	case s.otherRelease:
		s.Difference = s.DifferentAction
	}
	return fmt.Sprintf("%s\nThe replay departs from the flight, recorded by %q: %s.", s.counts(), s.RecordedBy, s.Difference)
}

func (s summaryLine) counts() string {
	text := fmt.Sprintf("%d frames over %.0f s", s.Frames, s.DurationS)
	if s.SkippedBytes > 0 {
		text += fmt.Sprintf(" (%d unreadable bytes skipped)", s.SkippedBytes)
	}
	if s.Autopilot == "" {
		return text + ", with no PX4 or ArduPilot autopilot to judge"
	}
	return fmt.Sprintf("%s from %s; actions: %d, alerts: %d", text, s.Autopilot, s.Actions, s.Alerts)
}
