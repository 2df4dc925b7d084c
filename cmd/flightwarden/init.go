package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/flightwarden/flightwarden/config"
)

const usualConfig = "flightwarden.yaml"

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [FILE]",
		Short: "Write a commented config, by default to flightwarden.yaml; - prints it",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			path := usualConfig
			if len(args) > 0 {
				path = args[0]
			}
			if path == "-" {
				_, err := command.OutOrStdout().Write(config.Example())
				return err
			}
			file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
			if errors.Is(err, fs.ErrExist) {
				return fmt.Errorf("%s exists and is left as it is; name another file", path)
			}
			if err != nil {
				return err
			}
			_, err = file.Write(config.Example())
			if err = errors.Join(err, file.Close()); err != nil {
				return failure{err}
			}
			fmt.Fprintf(command.OutOrStdout(), "Wrote %s. Edit it, then: flightwarden run --config %s\n", path, path)
			return nil
		},
	}
}
