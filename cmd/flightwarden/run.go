package main

import (
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/flightwarden/flightwarden/supervisor"
)

func runCommand() *cobra.Command {
	var settings settings
	command := &cobra.Command{
		Use:   "run",
		Short: "Supervise an aircraft",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			setup, err := settings.load(command, "link", "authority")
			if err != nil {
				return err
			}
			logger := slog.New(slog.NewTextHandler(command.ErrOrStderr(), nil))
			if err := supervisor.Run(command.Context(), setup, logger); err != nil {
				return failure{err}
			}
			return nil
		},
	}
	settings.addFlags(command)
	command.Flags().String("link", "", "the autopilot's `URL`, such as udpin://127.0.0.1:14540 or serial:///dev/ttyAMA0:921600")
	command.Flags().String("authority", "", "observe or command")
	return command
}
