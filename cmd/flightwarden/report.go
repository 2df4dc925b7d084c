package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/flightwarden/flightwarden/supervisor"
)

func reportCommand() *cobra.Command {
	var settings settings
	var review reviewFlags
	var output string
	command := &cobra.Command{
		Use:   "report LOG|RECORD|FOLDER...",
		Short: "Write a report on a flight or a whole logbook, as one HTML file",
		Long: `Write a report on a flight or a whole logbook, as one HTML file that needs no network.

A log is a .tlog, a PX4 .ulg or an ArduPilot .bin, told apart by content. One log gives its map,
curves and decisions. Several, a folder of them, or --compare give a review of every flight, with
the closest calls first. A log that cannot be read is named, the rest are reviewed, and the exit
status is 1.

A record is a folder in state_dir/records, and its report has the decisions made in flight.
For a log, or with --config or --set, it has those that the config would have made.`,
		Example: `  flightwarden report state/records/000001 -o flight.html
  flightwarden report logs/ --config field.yaml`,
		Args: someLogs,
		RunE: func(command *cobra.Command, args []string) error {
			path, err := filepath.Abs(args[0]) // so that "." gives the folder's name
			if err != nil {
				return err
			}
			isReview := review.isWanted(args)
			if isReview {
				output = cmp.Or(output, "logbook.html")
			}
			output = cmp.Or(output, logExtension.ReplaceAllString(filepath.Base(path), "")+".html")
			if err := checkPageTarget(output); err != nil && output != "-" {
				return err
			}
			var page bytes.Buffer
			if !isReview {
				if err := report(command, &settings, &page, args[0], path); err != nil {
					return err
				}
				return save(command, &page, output)
			}
			book, err := review.run(command, &settings, args)
			if err != nil {
				return err
			}
			if err := book.WriteHTML(&page); err != nil {
				return failure{err}
			}
			if output != "-" {
				fmt.Fprintln(command.OutOrStdout(), book.Headline()+".")
			}
			return cmp.Or(save(command, &page, output), asFailure(book.Err()))
		},
	}
	settings.addFlags(command)
	review.addFlags(command)
	command.Flags().StringVarP(&output, "output", "o", "", "the `file` to write, or - for standard output; by default the log's name with .html, or logbook.html, in this folder")
	return command
}

var logExtension = regexp.MustCompile(`(?i)\.(tlog|ulg|bin)$`)

func save(command *cobra.Command, page *bytes.Buffer, output string) error {
	if output == "-" {
		_, err := page.WriteTo(command.OutOrStdout())
		return asFailure(err)
	}
	return asFailure(writePage(command.OutOrStdout(), output, page.Bytes()))
}

func report(command *cobra.Command, settings *settings, out io.Writer, given, path string) error {
	log, err := os.Stat(given)
	if err != nil {
		return err
	}
	if log.IsDir() && !settings.given() {
		return supervisor.ReportRecord(out, path)
	}
	setup, err := settings.loadFor(command, given)
	if err != nil {
		return err
	}
	return supervisor.Report(out, setup, path)
}
