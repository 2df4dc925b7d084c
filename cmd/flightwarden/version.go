package main

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is the output of git describe; the Makefile sets it.
var version string

// addVersion gives root a version command and a --version flag.
func addVersion(root *cobra.Command) {
	root.Version = version
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		root.Version = info.Main.Version
	}
	root.AddCommand(&cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(command.OutOrStdout(), root.Name(), "version", root.Version)
			return err
		},
	})
}
