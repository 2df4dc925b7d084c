package sim

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

//go:embed scenarios/*.yaml
var suite embed.FS

// shipped returns the embedded scenarios whose names match a pattern.
func shipped(pattern string) (files []scenario.File, err error) {
	paths, err := fs.Glob(suite, "scenarios/"+pattern+".yaml")
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		text, err := suite.ReadFile(path)
		if err != nil {
			return nil, err
		}
		file, err := scenario.Parse(path, text)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// loadScenarios reads files and folders or, if there are none, the shipped suite.
func loadScenarios(paths []string) (files []scenario.File, err error) {
	if len(paths) == 0 {
		return shipped("*")
	}
	for _, path := range paths {
		names, err := scenariosAt(path)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			file, err := scenario.Load(name)
			if err != nil {
				return nil, err
			}
			files = append(files, file)
		}
	}
	return files, nil
}

func scenariosAt(path string) (names []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if isYAML(entry.Name()) && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, filepath.Join(path, entry.Name()))
		}
	}
	if names == nil {
		return nil, fmt.Errorf("%s: the folder has no .yaml files", path)
	}
	return names, nil
}

func isYAML(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".yaml" || extension == ".yml"
}
