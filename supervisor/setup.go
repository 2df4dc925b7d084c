package supervisor

import (
	"cmp"
	"fmt"
	"os"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
)

// Setup is a config together with the files that it names. Many cores may share one.
type Setup struct {
	cfg   config.Config
	files missions.Contents
	tree  *Tree
	// envelope is of the config as the operator gave it, before a ground station's changes.
	envelope config.Envelope
	// sources are the files as they were read, for the recorder.
	sources []recorder.File
	// origins say where each of the config's values came from, if that is known.
	origins config.Sources
	// read has each of the places' files, by what was asked of it.
	read map[string]placeFile
	// warnings are the files' findings, as the log has them.
	warnings []string
}

// StateDir returns the folder in which a daemon with this setup keeps its state.
func (s Setup) StateDir() string { return s.cfg.StateDir }

// Zones returns the keep-ins and keep-outs of the config's files, which must not be changed.
func (s Setup) Zones() (keepIn, keepOut []geofence.Zone) { return s.files.KeepIn, s.files.KeepOut }

func (s Setup) treeInUse() *Tree { return cmp.Or(s.tree, shippedTree()) }

// Load reads the files that a config names. The config's tree may use the given nodes.
func Load(cfg config.Config, nodes ...Node) (Setup, error) { return Setup{}.With(cfg, nodes...) }

// With is Load for a config much like the setup's own. A file that both name is not read again.
func (s Setup) With(cfg config.Config, nodes ...Node) (_ Setup, err error) {
	tree := s.tree
	if tree == nil || cfg.Tree != s.cfg.Tree || len(nodes) > 0 {
		if tree, err = LoadTree(cfg.Tree, nodes...); err != nil {
			return Setup{}, fmt.Errorf("tree: %w", err)
		}
	}
	if err := checkGuardNames(cfg.TreeGivesUp); err != nil {
		return Setup{}, fmt.Errorf("tree_gives_up: %w", err)
	}
	next := Setup{cfg: cfg, tree: tree, envelope: config.EnvelopeOf(&cfg, nil)}
	if cfg.Tree != "" {
		tree.verdict() // now, so that starting a core is quick
	}
	for _, file := range tree.files {
		next.sources = append(next.sources, recorder.NewFile(file.Path, file.Data))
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

// loadRecorded returns the setup that was in force during a record, from the record alone.
// What was flown is not refused now, though a config like it might be.
func loadRecorded(record *recorder.Reader, nodes []Node) (s Setup, err error) {
	recorded := record.Manifest.Config
	if s.cfg, err = recorded.Load(); err != nil {
		return s, err
	}
	if s.cfg.Tree != "" {
		if s.tree, err = readTree(bt.Loader{FS: record, Library: missions.Trees()}, s.cfg.Tree, nodes); err != nil {
			return s, fmt.Errorf("tree: %w", err)
		}
	}
	// A record from before these keys was flown on level ground, with whatever its tree left out.
	s.cfg.Terrain.Flat = s.cfg.Terrain.Flat || recorded["terrain.flat"] == nil
	if recorded["tree_gives_up"] == nil {
		s.cfg.TreeGivesUp = s.treeInUse().unnamedGaps(nil)
	}
	s.envelope = record.Manifest.Envelope
	err = s.loadPlaces(true, func(p placeRequest) (file placeFile, err error) {
		stored, err := record.CopyOf(p.path)
		if err != nil {
			return file, err
		}
		file.Contents, err = p.load(stored, p.choice)
		for i := range file.Findings {
			file.Findings[i].File = p.path
		}
		file.warnings = file.Warnings()
		return file, err
	})
	return s, err
}
