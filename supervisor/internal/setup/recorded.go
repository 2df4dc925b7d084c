package setup

import (
	"fmt"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/policy"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
)

// Recorded rebuilds a flight's setup from its record alone. It skips checks that would refuse the same config today,
// since the flight has already been flown.
func Recorded(record *recorder.Reader, nodes []policy.Node) (Setup, error) {
	return amend(record, nil, nodes)
}

// Amended is the setup of the record in a folder, with some keys changed. The files that those keys name are read from the disk.
func Amended(dir string, changes map[string]string, nodes []policy.Node) (Setup, error) {
	record, err := recorder.Open(dir)
	if err != nil {
		return Setup{}, err
	}
	defer record.Close()
	return amend(record, changes, nodes)
}

func amend(record *recorder.Reader, changes map[string]string, nodes []policy.Node) (s Setup, err error) {
	recorded := record.Manifest.Config.With(changes)
	if s.Config, err = recorded.Load(); err != nil {
		return s, err
	}
	if _, isChanged := changes["tree"]; isChanged || s.Config.Tree == "" {
		s.Tree, err = policy.LoadTree(s.Config.Tree, nodes...)
	} else {
		s.Tree, err = policy.ReadTree(bt.Loader{FS: record, Library: missions.Trees()}, s.Config.Tree, nodes)
	}
	if err != nil {
		return s, fmt.Errorf("tree: %w", err)
	}
	// Records older than these keys assumed flat terrain, and allowed a tree to omit any guard.
	s.Config.Terrain.Flat = s.Config.Terrain.Flat || recorded["terrain.flat"] == nil && changes["terrain.files"] == ""
	if recorded["tree_gives_up"] == nil && !s.Tree.IsShipped() {
		s.Config.TreeGivesUp = s.Tree.Verdict().GivesUp
	}
	if _, isChanged := changes["terrain.files"]; isChanged {
		if err := s.OpenTerrain(); err != nil {
			return s, err
		}
	} else if len(s.Config.Terrain.Files) > 0 {
		s.Files.Terrain = record.Terrain()
	}
	s.Envelope = record.Manifest.Envelope
	err = s.loadPlaces(true, func(p placeRequest) (file placeFile, err error) {
		stored := p.path
		if _, isChanged := changes[p.key]; !isChanged {
			if stored, err = record.CopyOf(p.path); err != nil {
				return file, err
			}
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
