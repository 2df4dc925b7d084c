package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"syscall"

	"github.com/coreos/go-systemd/v22/journal"
	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v3"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor"
)

func runCommand() *cobra.Command {
	var settings settings
	command := &cobra.Command{
		Use:   "run",
		Short: "Supervise an aircraft",
		Long:  "Supervise an aircraft. SIGHUP reloads the config, once the aircraft is disarmed. SIGTERM stops, and sends nothing.",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			ctx, stop := untilStopped(command)
			defer stop()
			hangups := make(chan os.Signal, 1)
			signal.Notify(hangups, syscall.SIGHUP)
			defer signal.Stop(hangups)
			signal.Ignore(syscall.SIGPIPE) // keep supervising if the process reading the log exits
			if os.Getenv("GOGC") == "" {
				debug.SetGCPercent(15) // saves the companion's RAM, and is cheap as we allocate little
			}

			service := supervisor.Service{Version: command.Root().Version, Reload: hangups, Load: func() (supervisor.Setup, error) {
				defer debug.FreeOSMemory() // reading zones takes more than keeping them
				setup, err := settings.load(command, "link", "authority")
				if err != nil {
					err = badConfig{err}
				}
				return setup, err
			}}
			if settings.path != "" && command.Flags().NFlag() == 1 { // a config restored from a record would ignore other flags
				service.LastStateDir = lastStateDir(settings.path)
			}
			toJournal, _ := journal.StderrIsJournalStream() // on an error, assume it is not
			err := supervisor.Serve(ctx, service, slog.New(logHandler(command.ErrOrStderr(), toJournal)))
			if _, isInput := errors.AsType[badConfig](err); err != nil && !isInput {
				return failure{err}
			}
			return err
		},
	}
	settings.addFlags(command)
	command.Flags().String("link", "", "the autopilot's `URL`, such as udpin://127.0.0.1:14540 or serial:///dev/ttyAMA0:921600")
	command.Flags().String("authority", "", "observe or command")
	return command
}

var stateDirLine = regexp.MustCompile(`(?m)^\x{FEFF}?state_dir *:(.*)`)

// badConfig marks a config error, which exits with exitBadInput. Other daemon errors are failures.
type badConfig struct{ error }

// lastStateDir finds the state folder even in a config that no longer parses.
func lastStateDir(configPath string) string {
	var named string
	if text, err := os.ReadFile(configPath); err == nil {
		named = config.Default().StateDir
		if line := stateDirLine.FindSubmatch(text); line != nil {
			_ = yaml.Unmarshal(line[1], &named) // this line may be the broken one
		}
		if !filepath.IsAbs(named) {
			named = filepath.Join(filepath.Dir(configPath), named)
		}
	}
	return cmp.Or(os.Getenv("FLIGHTWARDEN_STATE_DIR"), named, os.Getenv("STATE_DIRECTORY"))
}

func logHandler(out io.Writer, toJournal bool) slog.Handler {
	if !toJournal {
		return slog.NewTextHandler(out, nil)
	}
	return journalHandler{out, slog.NewTextHandler(out, &slog.HandlerOptions{ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey || a.Key == slog.LevelKey {
			return slog.Attr{}
		}
		return a
	}})}
}

// journalHandler starts each line with its priority, as journald reads it, and leaves the
// time to journald. The daemon logs from one goroutine.
type journalHandler struct {
	out io.Writer
	slog.Handler
}

func (h journalHandler) Handle(ctx context.Context, line slog.Record) error {
	priority := journal.PriInfo
	switch line.Level {
	case slog.LevelWarn:
		priority = journal.PriWarning
	case slog.LevelError:
		priority = journal.PriErr
	}
	fmt.Fprintf(h.out, "<%d>", priority)
	return h.Handler.Handle(ctx, line)
}
