package logbook

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// maxFiles keeps a review of the wrong folder, such as a whole disk, from running for hours.
const maxFiles = 100_000

// A file with such a name is meant to be a log, so it is named if it cannot be read. That includes a compressed one, and any archive.
var logName = regexp.MustCompile(`(?i)\.((tlog|ulg|bin|tar)(\.(gz|xz|zst|bz2))?|zip|7z|rar|tgz)$`)

// source is a file or a record to review.
type source struct {
	path     string
	bytes    int64
	isRecord bool
	isMeant  bool // to be a log: the operator named it, or its name says so
	err      error
}

// IsRecord reports whether a folder is one flight's record, whole or not.
func IsRecord(dir string) bool {
	return exists(filepath.Join(dir, "steps.bin")) || exists(filepath.Join(dir, "decisions.jsonl")) && exists(filepath.Join(dir, "flight.tlog"))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

type finder struct {
	sources []source
	seen    map[string]bool // by real path, so that no link counts a flight twice or leads in a circle
}

// find lists the files and records under the paths, in the order of their names.
func find(paths []string) ([]source, error) {
	f := finder{seen: map[string]bool{}}
	for _, path := range paths {
		if f.add(filepath.Clean(path), true); len(f.sources) > maxFiles {
			return nil, fmt.Errorf("%s: a review takes at most %d files; name a smaller folder", path, maxFiles)
		}
	}
	return f.sources, nil
}

func (f *finder) add(path string, named bool) {
	s := source{path: path, isMeant: named || logName.MatchString(path) && !isCheckpoint(path)}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		s.err = err
	case !f.isNew(path), !named && !info.IsDir() && !info.Mode().IsRegular():
		return
	case !info.IsDir():
		s.bytes = info.Size()
	case IsRecord(path):
		s.isRecord, s.isMeant = true, true
	default:
		var entries []fs.DirEntry
		entries, s.err = os.ReadDir(path)
		for _, entry := range entries {
			if !strings.HasPrefix(entry.Name(), ".") && len(f.sources) <= maxFiles {
				f.add(filepath.Join(path, entry.Name()), false)
			}
		}
		if s.isMeant = true; s.err == nil {
			return
		}
	}
	f.sources = append(f.sources, s)
}

func (f *finder) isNew(path string) bool {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	isNew := !f.seen[path]
	f.seen[path] = true
	return isNew
}

// isCheckpoint recognises the daemon's own flight.bin, which lies beside its records.
func isCheckpoint(path string) bool {
	return filepath.Base(path) == "flight.bin" && exists(filepath.Join(filepath.Dir(path), "records"))
}
