package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/flightwarden/flightwarden/supervisor"
)

func replayCommand() *cobra.Command {
	var settings settings
	var asJSON bool
	command := &cobra.Command{
		Use:   "replay LOG.tlog|RECORD",
		Short: "Show what the supervisor decides on a recorded flight",
		Long: `Show what the supervisor decides on a recorded flight. It cannot transmit.

A record is a folder in state_dir/records. It is replayed with the config that it holds, and
compared with what was decided in flight. With --config or --set, it shows what that config
would have decided first.`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			out := bufio.NewWriter(command.OutOrStdout()) // keeps the first write error for Flush
			show := printer(out, asJSON)
			summary, err := replay(command, &settings, args[0], func(e supervisor.Event) { show(e) })
			if err != nil {
				return errors.Join(err, out.Flush())
			}
			show(summaryLine{"summary", summary, settings.given()})
			if err := out.Flush(); err != nil {
				return failure{err}
			}
			if summary.Difference != nil && !settings.given() {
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
	return command
}

func (s *settings) given() bool { return s.path != "" || len(s.assignments) > 0 }

func replay(command *cobra.Command, settings *settings, path string, report func(supervisor.Event)) (summary supervisor.Summary, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return summary, err
	}
	if info.IsDir() && !settings.given() {
		return supervisor.ReplayRecord(path, report)
	}
	setup, err := settings.load(command)
	if err != nil {
		return summary, err
	}
	if info.IsDir() {
		return supervisor.ReplayRecordWith(setup, path, report)
	}
	tlog, err := os.Open(path)
	if err != nil {
		return summary, err
	}
	defer tlog.Close()
	if summary, err = supervisor.Replay(setup, tlog, report); err != nil {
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
	otherConfig bool
}

func (s summaryLine) String() string {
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
