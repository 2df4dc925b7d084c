package recorder

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/terrain"
	"github.com/flightwarden/flightwarden/supervisor/internal/statedir"
)

// patchPath names the file of one square arc-minute by its south-west corner, in arc-minutes. The file holds
// little-endian float32 heights, in rows from that corner.
func patchPath(dir string, key terrain.Key) string {
	return filepath.Join(dir, "terrain", fmt.Sprintf("%d_%d.f32", key.Lon, key.Lat))
}

// AddTerrain keeps the patches that the record does not have yet. Call it before the step that uses them.
func (r *Record) AddTerrain(ground *terrain.Ground) {
	r.change(func() {
		for patch := range ground.Patches {
			if !slices.ContainsFunc(r.patches, func(p *terrain.Patch) bool { return p.Key == patch.Key }) {
				r.patches = append(r.patches, patch)
			}
		}
	})
}

// saveTerrain goes before the steps that use the patches. One that fails is tried again.
func (w *writer) saveTerrain() error {
	var patches []*terrain.Patch
	w.record.change(func() { patches = w.record.patches[w.savedPatches:] })
	for _, patch := range patches {
		path, data := patchPath(w.folder.path, patch.Key), patch.Bytes()
		if err := errors.Join(w.store.makeRoom(int64(len(data)), w.record.limitBytes), os.MkdirAll(filepath.Dir(path), 0o750)); err != nil {
			return err
		}
		if err := statedir.Replace(path, data); err != nil {
			return err
		}
		w.folder.size, w.savedPatches = w.folder.size+int64(len(data)), w.savedPatches+1
	}
	return nil
}

// Terrain returns the ground that the flight used.
func (r *Reader) Terrain() terrain.Source { return recordedTerrain(r.dir) }

type recordedTerrain string

func (dir recordedTerrain) Patch(key terrain.Key) (*terrain.Patch, error) {
	data, err := os.ReadFile(patchPath(string(dir), key))
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return terrain.ParsePatch(key, data)
}
