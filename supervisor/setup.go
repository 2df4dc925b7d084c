package supervisor

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
)

// Setup is a config together with the files that it names. Many cores may share one.
type Setup struct {
	cfg   config.Config
	files missions.Contents
	tree  *Tree
	// sources are the files as they were read, for the recorder.
	sources []recorder.File
	// origins say where each of the config's values came from, if that is known.
	origins config.Sources
}

// StateDir returns the folder in which a daemon with this setup keeps its state.
func (s Setup) StateDir() string { return s.cfg.StateDir }

func (s Setup) treeInUse() *Tree { return cmp.Or(s.tree, shippedTree()) }

// Load reads the files that a config names. The config's tree may use the given nodes.
func Load(cfg config.Config, nodes ...Node) (Setup, error) {
	tree, err := LoadTree(cfg.Tree, nodes...)
	if err != nil {
		return Setup{}, fmt.Errorf("tree: %w", err)
	}
	s := Setup{cfg: cfg, tree: tree}
	if cfg.Tree != "" {
		tree.verdict() // now, so that starting a core is quick
	}
	for _, file := range tree.files {
		s.sources = append(s.sources, recorder.NewFile(file.Path, file.Data))
	}
	err = s.loadPlaces(func(path string, load placeLoader) (missions.Contents, error) {
		contents, err := load(path)
		if err != nil {
			return contents, err
		}
		data, err := os.ReadFile(path)
		s.sources = append(s.sources, recorder.NewFile(path, data))
		return contents, err
	})
	if err != nil {
		return Setup{}, err
	}
	return s, nil
}

// loadRecorded returns the setup that was in force during a record, from the record alone.
func loadRecorded(record *recorder.Reader, nodes []Node) (s Setup, err error) {
	if s.cfg, err = record.Manifest.Config.Load(); err != nil {
		return s, err
	}
	if s.cfg.Tree != "" {
		if s.tree, err = readTree(bt.Loader{FS: record, Library: missions.Trees()}, s.cfg.Tree, nodes); err != nil {
			return s, fmt.Errorf("tree: %w", err)
		}
	}
	err = s.loadPlaces(func(path string, load placeLoader) (missions.Contents, error) {
		stored, err := record.CopyOf(path)
		if err != nil {
			return missions.Contents{}, err
		}
		contents, err := load(stored)
		for i, warning := range contents.Warnings {
			contents.Warnings[i] = strings.Replace(warning, stored, path, 1)
		}
		return contents, err
	})
	return s, err
}

type placeLoader func(path string) (missions.Contents, error)

// loadPlaces gathers the zones and sites of each file that the config names.
func (s *Setup) loadPlaces(read func(path string, load placeLoader) (missions.Contents, error)) error {
	for _, list := range []struct {
		key   string
		paths []string
		load  placeLoader
	}{
		{"fence.keep_in", s.cfg.Fence.KeepIn, missions.LoadKeepIn},
		{"fence.keep_out", s.cfg.Fence.KeepOut, missions.LoadKeepOut},
		{"landing_zone_files", s.cfg.LandingZoneFiles, missions.LoadSites},
	} {
		for _, path := range list.paths {
			file, err := read(path, list.load)
			if err != nil {
				return fmt.Errorf("%s: %w", list.key, err)
			}
			all := &s.files
			all.KeepIn, all.KeepOut = append(all.KeepIn, file.KeepIn...), append(all.KeepOut, file.KeepOut...)
			all.Sites, all.Warnings = append(all.Sites, file.Sites...), append(all.Warnings, file.Warnings...)
		}
	}
	return nil
}
