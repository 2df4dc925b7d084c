package main

import (
	"bufio"
	"encoding/json"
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
		Use:   "replay LOG.tlog",
		Short: "Show what the supervisor decides on a recorded flight",
		Args:  cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			setup, err := settings.load(command)
			if err != nil {
				return err
			}
			tlog, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer tlog.Close()

			out := bufio.NewWriter(command.OutOrStdout()) // keeps the first write error for Flush
			show := printer(out, asJSON)
			summary, err := supervisor.Replay(setup, tlog, func(e supervisor.Event) { show(e) })
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			show(summaryLine{"summary", summary})
			if err := out.Flush(); err != nil {
				return failure{err}
			}
			return nil
		},
	}
	settings.addFlags(command)
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON Lines")
	return command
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
}

func (s summaryLine) String() string {
	text := fmt.Sprintf("%d frames over %.0f s", s.Frames, s.DurationS)
	if s.SkippedBytes > 0 {
		text += fmt.Sprintf(" (%d unreadable bytes skipped)", s.SkippedBytes)
	}
	if s.Autopilot == "" {
		return text + ", with no PX4 or ArduPilot autopilot to judge"
	}
	return fmt.Sprintf("%s from %s; actions: %d, alerts: %d", text, s.Autopilot, s.Actions, s.Alerts)
}
