package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor"
)

func statusCommand() *cobra.Command {
	var path string
	var asJSON bool
	command := &cobra.Command{
		Use:   "status [HOST:PORT]",
		Short: "Show what the running daemon is doing, and why",
		Long: `Show what the running daemon is doing, and why. It asks the daemon's web.listen, or HOST:PORT.
It exits with 1 if there is no answer, or if the daemon's ticks or telemetry have stopped.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			overrides := map[string]string{}
			if len(args) > 0 {
				overrides["web.listen"] = args[0]
			}
			cfg, err := config.Load(path, overrides)
			if err != nil {
				return err
			}
			if cfg.Web.IsOff() {
				return errors.New("web.listen is off, so the daemon has no state to give")
			}
			return asFailure(supervisor.WriteStatus(command.Context(), command.OutOrStdout(), cfg.Web.Listen, asJSON))
		},
	}
	command.Flags().StringVarP(&path, "config", "c", "", "the daemon's config `file`")
	command.Flags().BoolVar(&asJSON, "json", false, "print the state as JSON")
	return command
}
