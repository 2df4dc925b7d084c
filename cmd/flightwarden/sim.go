package main

import "github.com/spf13/cobra"

func simCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "sim",
		Short: "Fly the supervisor on simulated aircraft",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(simCampaignCommand())
	command.AddCommand(simRunCommand())
	command.AddCommand(simServeCommand())
	return command
}
