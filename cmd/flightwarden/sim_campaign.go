package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/flightwarden/flightwarden/sim"
)

func simCampaignCommand() *cobra.Command {
	var (
		options sim.CampaignOptions
		shard   string
		asJSON  bool
	)
	command := &cobra.Command{
		Use:     "campaign",
		Short:   "Fly random flights with and without the supervisor, and judge each",
		Example: "  flightwarden sim campaign --flights 1000 --seed 1 --config flightwarden.yaml --plan survey.plan",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if _, err := fmt.Sscanf(shard+"\n", "%d/%d\n", &options.Shard, &options.Shards); err != nil || options.Shard == 0 {
				return fmt.Errorf("--shard %q: write it as i/n, from 1/4 to 4/4 for four", shard)
			}
			if err := refuseEmpty(command, "config", "plan"); err != nil {
				return err
			}
			campaign, err := sim.NewCampaign(options)
			if err != nil {
				return err
			}
			ctx, stop := untilStopped(command)
			defer stop()
			return asFailure(campaign.Run(ctx, command.OutOrStdout(), command.ErrOrStderr(), asJSON))
		},
	}
	flags := command.Flags()
	flags.IntVar(&options.Flights, "flights", 200, "how many flights, over all shards")
	flags.Uint64Var(&options.Seed, "seed", 1, "the same seed gives the same flights and results")
	flags.StringVar(&shard, "shard", "1/1", "fly only share `i/n` of the flights")
	flags.StringVarP(&options.ConfigFile, "config", "c", "", "the config `file`; its fences and landing zones apply only with --plan")
	flags.StringVar(&options.PlanFile, "plan", "", "a mission `file` to fly in place of random ones")
	flags.StringVar(&options.FailuresDir, "failures", "failures", "the `folder` for a scenario of each failed flight; \"\" writes none")
	flags.BoolVar(&asJSON, "json", false, "print one JSON object")
	return command
}
