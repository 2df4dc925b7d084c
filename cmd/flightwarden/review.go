package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/flightwarden/flightwarden/supervisor"
)

// reviewFlags are what replay and report share when they go over many logs.
type reviewFlags struct{ compare settings }

func (r *reviewFlags) addFlags(command *cobra.Command) {
	command.Flags().StringVar(&r.compare.path, "compare", "", "a second config `file`; shows the flights on which it would have acted otherwise")
}

func someLogs(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("%s takes logs, records or folders of them, such as flight.ulg or state/records", command.Name())
	}
	return nil
}

// isWanted is false for one log or record alone, which is shown in full.
func (r *reviewFlags) isWanted(paths []string) bool {
	info, err := os.Stat(paths[0])
	return len(paths) > 1 || r.compare.given() || err == nil && info.IsDir() && !supervisor.IsRecord(paths[0])
}

func (r *reviewFlags) run(command *cobra.Command, settings *settings, paths []string) (*supervisor.Logbook, error) {
	setup, err := settings.load(command)
	if err != nil {
		return nil, err
	}
	options := supervisor.ReviewOptions{RecordsAsFlown: settings.path == ""}
	if options.RecordChanges, err = settings.overrides(); err != nil {
		return nil, err
	}
	if r.compare.given() {
		other, err := r.compare.load(command)
		if err != nil {
			return nil, fmt.Errorf("--compare: %w", err)
		}
		options.Compare = &other
	}
	if stderr := command.ErrOrStderr(); isTerminal(stderr) {
		const clearLine = "\r\x1b[K"
		options.Progress = func(done, total int) { fmt.Fprintf(stderr, "%sReviewing: %d of %d files", clearLine, done, total) }
		defer fmt.Fprint(stderr, clearLine)
	}
	return supervisor.Review(setup, paths, options)
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	if !isFile {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
