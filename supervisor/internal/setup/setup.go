// Package setup loads the files that a config names, from the disk or from a flight record.
package setup

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/terrain"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/params"
	"github.com/flightwarden/flightwarden/supervisor/internal/policy"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
)

// Setup is a config together with the files that it names. Many cores may share one.
type Setup struct {
	Config config.Config
	Files  missions.Contents
	Tree   *policy.Tree
	// Envelope limits a ground station's changes. It comes from the operator's config, before any of them.
	Envelope config.Envelope
	// Copies are the files as they were read, for the recorder.
	Copies []recorder.File
	// Sources say where each of the config's values came from, if that is known.
	Sources config.Sources

	read     map[string]placeFile // zone and site files already loaded, by placeRequest
	warnings []string             // the files' findings, as the log has them
}

// Load reads the files that a config names. The config's tree may use the given nodes.
func Load(cfg config.Config, nodes ...policy.Node) (Setup, error) { return Setup{}.With(cfg, nodes...) }

// With is Load, but reuses the files that this setup has already read.
func (s Setup) With(cfg config.Config, nodes ...policy.Node) (_ Setup, err error) {
	tree := s.Tree
	if tree == nil || cfg.Tree != s.Config.Tree || len(nodes) > 0 {
		if tree, err = policy.LoadTree(cfg.Tree, nodes...); err != nil {
			return Setup{}, fmt.Errorf("tree: %w", err)
		}
	}
	if err := policy.CheckGuardNames(cfg.TreeGivesUp); err != nil {
		return Setup{}, fmt.Errorf("tree_gives_up: %w", err)
	}
	next := Setup{Config: cfg, Tree: tree, Envelope: config.EnvelopeOf(&cfg, nil)}
	if cfg.Tree != "" {
		tree.Verdict() // prove the tree now, so that starting a core is quick
	}
	for _, file := range tree.Files {
		next.Copies = append(next.Copies, recorder.NewFile(file.Path, file.Data))
	}
	if next.Files.Terrain = s.Files.Terrain; !slices.Equal(cfg.Terrain.Files, s.Config.Terrain.Files) {
		if err := next.OpenTerrain(); err != nil {
			return Setup{}, err
		}
	}
	err = next.loadPlaces(false, func(p placeRequest) (file placeFile, err error) {
		if file, known := s.read[p.String()]; known {
			return file, nil
		}
		if file.Contents, err = p.load(p.path, p.choice); err != nil {
			return file, err
		}
		data, err := os.ReadFile(p.path)
		file.source, file.warnings = recorder.NewFile(p.path, data), file.Warnings()
		return file, err
	})
	if err != nil {
		return Setup{}, err
	}
	return next, nil
}

// WithSources records where each value came from. Every explicit value then limits a ground station.
func (s Setup) WithSources(sources config.Sources) Setup {
	s.Sources, s.Envelope = sources, config.EnvelopeOf(&s.Config, sources)
	return s
}

// CoreOptions returns what a core with this setup is built from.
func (s Setup) CoreOptions() core.Options {
	return core.Options{Config: s.Config, Files: &s.Files, Tree: s.Tree, Limits: s.limits(), Warnings: s.warnings}
}

// Base returns the config to which a ground station's changes are applied.
func (s Setup) Base() *params.Base {
	return &params.Base{Config: s.Config, Sources: s.Sources, Limits: s.limits()}
}

func (s Setup) limits() params.Limits {
	return params.Limits{Envelope: s.Envelope, MayCommand: s.Tree.MayCommand(s.Config.TreeGivesUp) == nil}
}

// ID is the same for setups that have the same settings and files.
func (s Setup) ID() string {
	text, _ := json.Marshal([]any{recorder.SettingsOf(s.Config), s.Copies}) // a config's numbers are finite
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:16])
}

// FileNames names each file by its contents.
func (s Setup) FileNames() (names []string) {
	for _, file := range s.Copies {
		names = append(names, file.Copy)
	}
	return names
}

// OpenTerrain takes the ground from the config's files. They are read as the flight needs them.
func (s *Setup) OpenTerrain() error {
	if len(s.Config.Terrain.Files) == 0 {
		s.Files.Terrain = nil
		return nil
	}
	files, err := terrain.Open(s.Config.Terrain.Files...)
	if err != nil {
		return fmt.Errorf("terrain.files: %w", err)
	}
	s.Files.Terrain = files
	return nil
}
