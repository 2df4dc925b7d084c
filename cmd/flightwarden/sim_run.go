package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/flightwarden/flightwarden/sim"
)

func simRunCommand() *cobra.Command {
	var options sim.RunOptions
	command := &cobra.Command{
		Use:   "run [FILE|FOLDER]...",
		Short: "Fly scenarios, or the shipped suite, and say which miss their expectations",
		RunE: func(command *cobra.Command, paths []string) error {
			if err := refuseEmpty(command, "sitl", "config"); err != nil {
				return err
			}
			options.Paths = paths
			ctx, stop := untilStopped(command)
			defer stop()
			err := sim.Run(ctx, options, command.OutOrStdout())
			if errors.Is(err, sim.ErrMissed) || errors.Is(err, sim.ErrNoSITL) {
				return failure{err}
			}
			return err
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.Firmware, "firmware", "", "fly only px4 or ardupilot")
	flags.StringVarP(&options.ConfigFile, "config", "c", "", "fly with the settings in this config `file`")
	flags.StringVar(&options.JUnitFile, "junit", "", "also write the results to this `file`, as JUnit XML")
	flags.StringVar(&options.SITL, "sitl", "", "fly on the running SITL at this `URL`, not the built-in simulator")
	flags.StringVar(&options.Companion, "companion", "", "the daemon's `URL` to that SITL; by default the firmware's usual one")
	flags.BoolVarP(&options.Quiet, "quiet", "q", false, "print the timelines of failed flights only")
	return command
}
