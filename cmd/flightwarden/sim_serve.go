package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/flightwarden/flightwarden/sim"
)

func simServeCommand() *cobra.Command {
	var options sim.ServeOptions
	command := &cobra.Command{
		Use:   "serve [SCENARIO]",
		Short: "Offer a simulated aircraft, in real time, to the daemon and a ground station",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			if len(paths) > 0 {
				options.Path = paths[0]
			}
			ctx, stop := untilStopped(command)
			defer stop()
			err := sim.Serve(ctx, options, command.OutOrStdout())
			if errors.Is(err, sim.ErrCannotServe) {
				return failure{err}
			}
			return err
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.Firmware, "firmware", "", "px4 or ardupilot, in place of the scenario's")
	flags.StringArrayVar(&options.Links, "link", nil, "a `URL` to serve on; may be repeated (default udpout://127.0.0.1:14540 and :14550)")
	return command
}
