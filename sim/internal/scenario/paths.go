package scenario

import (
	"encoding/json"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The settings that name files which describe a scenario's ground, and so lie beside it.
const (
	terrainFilesKey = "terrain.files"
	noLandKey       = "no_land"
)

// anchorPaths makes the paths of those files absolute, so that a saved copy of the scenario finds them too.
func (s *Scenario) anchorPaths(dir string) {
	for i, path := range s.Terrain {
		s.Terrain[i] = anchored(path, dir)
	}
	for _, key := range []string{terrainFilesKey, noLandKey} {
		if text := s.Config[key]; text != "" {
			s.Config[key] = anchoredSetting(text, dir)
		}
	}
}

// anchoredSetting takes one path, or a list as it is written in a flag. It leaves a malformed list for config to refuse.
func anchoredSetting(text, dir string) string {
	if !strings.HasPrefix(text, "[") {
		return anchored(text, dir)
	}
	var entries []any
	if yaml.Unmarshal([]byte(text), &entries) != nil {
		return text
	}
	for i, entry := range entries {
		switch entry := entry.(type) {
		case string:
			entries[i] = anchored(entry, dir)
		case object:
			if path, ok := entry["file"].(string); ok {
				entry["file"] = anchored(path, dir)
			}
		}
	}
	list, err := json.Marshal(entries)
	if err != nil {
		return text
	}
	return string(list)
}

func anchored(path, dir string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}
