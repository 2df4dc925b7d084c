package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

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

// refuseEmpty refuses an empty flag, as from an unset shell variable. The run would otherwise pass
// without testing what the user meant.
func refuseEmpty(command *cobra.Command, names ...string) error {
	for _, name := range names {
		if flag := command.Flags().Lookup(name); flag.Changed && flag.Value.String() == "" {
			return fmt.Errorf("--%s is empty: give it a value, or leave it out", name)
		}
	}
	return nil
}
