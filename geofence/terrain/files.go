package terrain

import (
	"os"
	"slices"
	"sync"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	patchCacheBytes = 2 << 20
	fineBelowM      = 15
)

// Files is a set of elevation files. Where they overlap the finest wins, and coarser ones fill its voids.
// It is safe for concurrent use, holds about 7 MB at most, and keeps no file open between calls.
type Files struct {
	rasters []*raster // the finest first

	// The locks are separate so that a cached patch does not wait for another to be inflated.
	reading sync.Mutex
	blocks  *cache[blockKey, []byte]
	caching sync.Mutex
	patches *cache[Key, *Patch]
}

// Info describes one file.
type Info struct {
	Path, Format          string
	Columns, Rows         int
	CellEastM, CellNorthM float64
	// Bound runs through the outermost heights. It passes 180 degrees if the file does.
	Bound orb.Bound
}

// Describe lists the files, the finest first.
func (f *Files) Describe() []Info {
	infos := make([]Info, len(f.rasters))
	for i, r := range f.rasters {
		infos[i] = Info{r.path, r.format, r.columns, r.rows, r.cellEastM, r.cellNorthM, r.bound}
	}
	return infos
}

// HeightAt interpolates bilinearly in the grid of the finest file that knows the place.
func (f *Files) HeightAt(p orb.Point) (height geo.AMSL, known bool, err error) {
	f.reading.Lock()
	defer f.reading.Unlock()
	m := f.mosaic(p.Bound())
	defer m.close()
	metres, known := m.heightAt(p)
	if !known {
		return 0, false, m.err
	}
	return geo.AMSL(metres), true, nil
}

// Patch returns nil where nothing is known.
func (f *Files) Patch(key Key) (*Patch, error) {
	key = key.wrapped()
	f.caching.Lock()
	patch, found := f.patches.get(key)
	f.caching.Unlock()
	if found {
		return patch, nil
	}
	patch, err := f.readPatch(key)
	if err != nil {
		return nil, err
	}
	bytes := 0
	if patch != nil {
		bytes = 4 * len(patch.heights)
	}
	f.caching.Lock()
	defer f.caching.Unlock()
	f.patches.put(key, patch, bytes)
	return patch, nil
}

func (f *Files) readPatch(key Key) (*Patch, error) {
	f.reading.Lock()
	defer f.reading.Unlock()
	m := f.mosaic(key.Bound())
	defer m.close()
	if len(m.rasters) == 0 {
		return nil, nil
	}
	fine := slices.ContainsFunc(m.rasters, func(r *raster) bool { return r.cellM() < fineBelowM && overlaps(key.Bound(), r.reach) })
	patch := NewPatch(key, fine, m.heightAt)
	return patch, m.err
}

func (f *Files) mosaic(box orb.Bound) *mosaic {
	m := &mosaic{reader: reader{blocks: f.blocks, open: map[*raster]*os.File{}}}
	for _, r := range f.rasters {
		if overlaps(box, r.reach) {
			m.rasters = append(m.rasters, r)
		}
	}
	return m
}
