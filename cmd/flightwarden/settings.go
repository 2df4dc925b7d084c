package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor"
)

// settings are the flags that choose and override a config.
type settings struct {
	path        string
	assignments []string
}

func (s *settings) addFlags(command *cobra.Command) {
	command.Flags().StringVarP(&s.path, "config", "c", "", "the config `file`; without one, every key has its default")
	command.Flags().StringArrayVar(&s.assignments, "set", nil, "override a config key, as `key=value`: fence.buffer_m=15")
}

func (s *settings) given() bool { return s.path != "" || len(s.assignments) > 0 }

func (s *settings) overrides() (map[string]string, error) {
	overrides := map[string]string{}
	for _, assignment := range s.assignments {
		key, value, found := strings.Cut(assignment, "=")
		if !found {
			return nil, fmt.Errorf("--set %s: write it as key=value", assignment)
		}
		overrides[key] = value
	}
	return overrides, nil
}

// loadFor is load for a log or a record. With no config file, a record's own config is the one to override.
func (s *settings) loadFor(command *cobra.Command, path string) (supervisor.Setup, error) {
	if s.path != "" || !supervisor.IsRecord(path) {
		return s.load(command)
	}
	overrides, err := s.overrides()
	if err != nil {
		return supervisor.Setup{}, err
	}
	return supervisor.LoadRecorded(path, overrides)
}

// load reads the config and its files. Flags named after a key override it.
func (s *settings) load(command *cobra.Command, keyFlags ...string) (supervisor.Setup, error) {
	overrides, err := s.overrides()
	if err != nil {
		return supervisor.Setup{}, err
	}
	for _, key := range keyFlags {
		if flag := command.Flags().Lookup(key); flag.Changed {
			overrides[key] = flag.Value.String()
		}
	}
	cfg, sources, err := config.LoadWithSources(s.path, overrides)
	if err != nil {
		return supervisor.Setup{}, err
	}
	setup, err := supervisor.Load(cfg)
	return setup.WithSources(sources), err
}
