package main

import (
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/sim"
)

func demoCommand() *cobra.Command {
	var onPage bool
	var listen string
	command := &cobra.Command{
		Use:   "demo",
		Short: "Fly simulated incidents with and without the supervisor",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if onPage || command.Flags().Changed("listen") {
				return asFailure(demoOnPage(command, listen))
			}
			return asFailure(sim.Demo(command.OutOrStdout()))
		},
	}
	command.Flags().BoolVar(&onPage, "web", false, "show the supervised flights on the status page, until interrupted")
	command.Flags().StringVar(&listen, "listen", config.Default().Web.Listen, "the `HOST:PORT` of that page")
	return command
}

func demoOnPage(command *cobra.Command, address string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	fmt.Fprintf(command.OutOrStdout(), "Open http://%s/ in a browser. Ctrl-C ends the demo.\n", listener.Addr())
	ctx, stop := untilStopped(command)
	defer stop()
	return sim.DemoOnPage(ctx, listener, command.OutOrStdout())
}
