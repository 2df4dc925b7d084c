package logbook

import (
	"cmp"
	"crypto/sha256"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// markCopies points each source at an earlier one with the same bytes. Only files of equal size are read.
func markCopies(outcomes []outcome) {
	bySize := map[int64][]*outcome{}
	for i := range outcomes {
		if info, err := os.Stat(outcomes[i].logPath()); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
			bySize[info.Size()] = append(bySize[info.Size()], &outcomes[i])
		}
	}
	for _, alike := range bySize {
		if len(alike) == 1 {
			continue
		}
		slices.SortStableFunc(alike, func(a, b *outcome) int { return cmp.Compare(b.standing(), a.standing()) })
		originals := map[string]*outcome{}
		for _, out := range alike {
			// A file that cannot be read is left for its replay to name.
			if sum, err := digest(out.logPath()); err == nil {
				if out.original = originals[sum]; out.original == nil {
					originals[sum] = out
				}
			}
		}
	}
}

// standing prefers a record, which has its config, and then a file that is called a log.
func (s *source) standing() int {
	switch {
	case s.isRecord:
		return 2
	case s.isMeant:
		return 1
	}
	return 0
}

func (s *source) logPath() string {
	if s.isRecord {
		return filepath.Join(s.path, "flight.tlog")
	}
	return s.path
}

func digest(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return string(hash.Sum(nil)), err
}
