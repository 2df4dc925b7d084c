package daemon

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
)

func (d *daemon) program() string {
	return fmt.Sprintf("flightwarden %s (%s)", d.version(), runtime.GOARCH)
}

func (d *daemon) startRecorder(stateDir string) {
	records := recorder.New(filepath.Join(stateDir, recordsName))
	d.recorder = records
	d.workers.Go(recorderWorker, func(stop <-chan struct{}) {
		if d.Service != nil {
			if err := d.keepCrashes(records, filepath.Join(stateDir, crashName)); err != nil {
				d.log.Write(slog.LevelWarn, "a crash would not be recorded", "reason", err)
			}
		}
		records.Serve(stop)
	})
}

// keepCrashes captures fatal errors, such as a panic in one of the link's goroutines. The runtime writes the trace to
// a file, and the next run moves it into the flight record.
func (d *daemon) keepCrashes(records *recorder.Recorder, path string) error {
	if trace, _ := os.ReadFile(path); len(trace) > 0 {
		reason, _, _ := strings.Cut(string(trace), "\n")
		d.log.Write(slog.LevelError, "the last run crashed", "reason", reason)
		if err := records.FileCrash(trace); err != nil {
			d.log.Write(slog.LevelError, "the crash is in no record", "reason", err, "stack", string(trace))
		}
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return debug.SetCrashOutput(file, debug.CrashOptions{})
}
