package supervisor

import (
	"cmp"
	"fmt"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/missions"
)

// Setup is a config together with the files that it names. Many cores may share one.
type Setup struct {
	cfg   config.Config
	files missions.Contents
	tree  *Tree
}

// Tree returns the behaviour tree in use.
func (s Setup) Tree() *Tree { return cmp.Or(s.tree, shippedTree()) }

// Load reads the files that a config names. The config's tree may use the given nodes.
func Load(cfg config.Config, nodes ...Node) (Setup, error) {
	tree, err := LoadTree(cfg.Tree, nodes...)
	if err != nil {
		return Setup{}, fmt.Errorf("tree: %w", err)
	}
	if cfg.Tree != "" {
		tree.verdict() // now, so that starting a core is quick
	}
	s := Setup{cfg: cfg, tree: tree}
	for _, list := range []struct {
		key   string
		paths []string
		load  func(string) (missions.Contents, error)
	}{
		{"fence.keep_in", cfg.Fence.KeepIn, missions.LoadKeepIn},
		{"fence.keep_out", cfg.Fence.KeepOut, missions.LoadKeepOut},
		{"landing_zone_files", cfg.LandingZoneFiles, missions.LoadSites},
	} {
		for _, path := range list.paths {
			file, err := list.load(path)
			if err != nil {
				return Setup{}, fmt.Errorf("%s: %w", list.key, err)
			}
			all := &s.files
			all.KeepIn, all.KeepOut = append(all.KeepIn, file.KeepIn...), append(all.KeepOut, file.KeepOut...)
			all.Sites, all.Warnings = append(all.Sites, file.Sites...), append(all.Warnings, file.Warnings...)
		}
	}
	return s, nil
}
