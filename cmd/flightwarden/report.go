package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/flightwarden/flightwarden/supervisor"
)

func reportCommand() *cobra.Command {
	var settings settings
	var output string
	command := &cobra.Command{
		Use:   "report LOG.tlog|RECORD",
		Short: "Write a flight's report, as one HTML file",
		Long: `Write a flight's report, as one HTML file that needs no network.

A record is a folder in state_dir/records, and its report has the decisions made in flight.
For a tlog, or with --config or --set, it has those that the config would have made.`,
		Args: onePath("tlog or record, such as state/records/000001"),
		RunE: func(command *cobra.Command, args []string) error {
			path, err := filepath.Abs(args[0]) // so that "." gives the folder's name
			if err != nil {
				return err
			}
			log, err := os.Stat(args[0])
			if err != nil {
				return err
			}
			if output == "" {
				output = strings.TrimSuffix(filepath.Base(path), ".tlog") + ".html"
			}
			if old, err := os.Stat(output); err == nil && os.SameFile(old, log) {
				return fmt.Errorf("-o %s: that is the log itself", output)
			}
			if record := recordHolding(output); record != "" && output != "-" {
				return fmt.Errorf("-o %s: that is part of the flight record %s", output, record)
			}
			var page bytes.Buffer // rendered first, so that an error leaves an existing file intact
			if err := report(command, &settings, &page, path, log.IsDir()); err != nil {
				return err
			}
			if output == "-" {
				_, err = page.WriteTo(command.OutOrStdout())
			} else if err = os.WriteFile(output, page.Bytes(), 0o666); err == nil {
				fmt.Fprintf(command.OutOrStdout(), "Wrote %s; open it in a browser.\n", output)
			}
			return asFailure(err)
		},
	}
	settings.addFlags(command)
	command.Flags().StringVarP(&output, "output", "o", "", "the `file` to write, or - for standard output; by default the log's name with .html, in this folder")
	return command
}

func report(command *cobra.Command, settings *settings, out io.Writer, path string, isRecord bool) error {
	if isRecord && !settings.given() {
		return supervisor.ReportRecord(out, path)
	}
	setup, err := settings.load(command)
	if err != nil {
		return err
	}
	return supervisor.Report(out, setup, path)
}

// recordHolding returns the flight record that contains an existing file, or "". An HTML report saved in
// a record's folder does not count as part of it.
func recordHolding(file string) string {
	path, err := filepath.Abs(file)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil || filepath.Ext(path) == ".html" {
		return ""
	}
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "steps.bin")); err == nil {
			return dir
		}
	}
	return ""
}
