package main

import (
	_ "embed"

	"github.com/spf13/cobra"
)

var (
	//go:embed help/json.txt
	jsonHelp string
	//go:embed help/scenarios.txt
	scenariosHelp string
)

// helpTopics are the references that "flightwarden help TOPIC" prints.
func helpTopics() []*cobra.Command {
	return []*cobra.Command{
		{Use: "json", Short: "The fields that each command prints with --json", Long: jsonHelp},
		{Use: "scenarios", Short: "The keys of a scenario file", Long: scenariosHelp},
	}
}
