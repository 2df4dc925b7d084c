package terrain

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	maxFiles   = 30_000 // Copernicus covers the world with fewer
	extensions = ".hgt, .hgt.zip, .tif or .tiff"
)

// IsFile says whether a path has the extension of an elevation file.
func IsFile(path string) bool { return hasExtension(path, ".hgt", ".hgt.zip", ".tif", ".tiff") }

func hasExtension(path string, extensions ...string) bool {
	return slices.ContainsFunc(extensions, func(extension string) bool { return strings.HasSuffix(strings.ToLower(path), extension) })
}

// Open reads the headers of elevation files, and of those directly in folders.
//
// It takes up to 30,000 files. A GeoTIFF may have 1,048,576 cells a side in 1,048,576 strips or
// tiles, each of up to 64 MiB once inflated. Damage inside compressed heights shows when they are read.
func Open(paths ...string) (*Files, error) {
	var names []string
	for _, path := range paths {
		found, err := filesAt(path)
		if err != nil {
			return nil, refusal(path, err)
		}
		if names = append(names, found...); len(names) > maxFiles {
			return nil, refusal(path, fmt.Errorf("that makes over %d files; give only those round the flight", maxFiles))
		}
	}
	f := &Files{blocks: newCache[blockKey, []byte](blockCacheBytes), patches: newCache[Key, *Patch](patchCacheBytes)}
	seen := map[string]bool{}
	for _, name := range names {
		if seen[name] {
			continue
		}
		seen[name] = true
		r, err := readHeader(name)
		if err != nil {
			return nil, refusal(name, err)
		}
		f.rasters = append(f.rasters, r)
	}
	slices.SortStableFunc(f.rasters, func(a, b *raster) int { return cmp.Compare(a.cellM(), b.cellM()) })
	return f, nil
}

func refusal(path string, cause error) error { return fmt.Errorf("terrain %s: %w", path, cause) }

func filesAt(path string) (names []string, err error) {
	stat, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !stat.IsDir() && !IsFile(path):
		return nil, errors.New("it is not named as an elevation file; give a " + extensions + " file, or a folder of them")
	case !stat.IsDir():
		return []string{filepath.Clean(path)}, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if !entry.IsDir() && IsFile(entry.Name()) && !hidden(entry.Name()) {
			names = append(names, filepath.Join(path, entry.Name()))
		}
	}
	if len(names) == 0 {
		return nil, errors.New("the folder has no elevation file; put a " + extensions + " file directly in it")
	}
	return names, nil
}

// hidden passes over the "._" twin that macOS leaves beside each file on a memory card or in a zip.
func hidden(name string) bool { return strings.HasPrefix(filepath.Base(name), ".") }

// openRegular looks before it opens, because opening a pipe would wait for ever.
func openRegular(path string) (*os.File, fs.FileInfo, error) {
	stat, err := os.Stat(path)
	if err != nil {
		return nil, nil, err
	}
	if !stat.Mode().IsRegular() {
		return nil, nil, errors.New("it is not a regular file; copy the heights into one")
	}
	file, err := os.Open(path)
	return file, stat, err
}

func readHeader(path string) (r *raster, err error) {
	file, stat, err := openRegular(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	switch {
	case hasExtension(path, ".hgt"):
		r, err = parseHGT(path, stat.Size())
	case hasExtension(path, ".zip"):
		r, err = parseZippedHGT(path, file, stat.Size())
	default:
		r, err = parseGeoTIFF(file, stat.Size())
	}
	if err != nil {
		return nil, err
	}
	r.path, r.stat = path, stat
	return r, r.measure()
}
