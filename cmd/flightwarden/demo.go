package main

import (
	"github.com/spf13/cobra"

	"github.com/flightwarden/flightwarden/sim"
)

func demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Fly simulated incidents with and without the supervisor",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := sim.Demo(command.OutOrStdout()); err != nil {
				return failure{err}
			}
			return nil
		},
	}
}
