package recorder

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const maxManifestBytes = 4 << 20

// Reader reads a record, whole or cut short by a power cut.
type Reader struct {
	Manifest Manifest

	dir     string
	files   [streamCount]*os.File
	journal *bufio.Reader
	tlog    *wire.LogReader
	frames  []wire.Frame
	last    Step
	// reach is the latest time read from the journal. skew is the journal's clock minus the tlog's.
	reach, skew time.Duration
}

// Open opens the record in a folder.
func Open(dir string) (*Reader, error) {
	r := &Reader{dir: dir}
	err := r.readManifest()
	for i := 0; i < streamCount && err == nil; i++ {
		r.files[i], err = os.Open(filepath.Join(dir, streamNames[i]))
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	r.journal, r.tlog = bufio.NewReader(r.files[journal]), wire.NewLogReader(r.files[tlog])
	return r, nil
}

// OpenWithSetup opens the newest record in a folder of them that has this SetupID.
func OpenWithSetup(records, setupID string) (*Reader, error) {
	entries, err := os.ReadDir(records)
	if err != nil {
		return nil, err
	}
	for _, entry := range slices.Backward(entries) {
		if r, err := Open(filepath.Join(records, entry.Name())); err == nil {
			if r.Manifest.SetupID == setupID {
				return r, nil
			}
			r.Close()
		}
	}
	return nil, fmt.Errorf("%s has no record of the flight", records)
}

func (r *Reader) readManifest() error {
	path := filepath.Join(r.dir, manifestName)
	file, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("%s has no %s: a record is one of the numbered folders in state_dir/records", r.dir, manifestName)
	}
	if err != nil {
		return err
	}
	defer file.Close()
	err = json.NewDecoder(io.LimitReader(file, maxManifestBytes)).Decode(&r.Manifest)
	switch version := r.Manifest.Version; {
	case version > formatVersion:
		return fmt.Errorf("%s: format %d needs a newer flightwarden; this one reads format %d", path, version, formatVersion)
	case err != nil:
		return fmt.Errorf("%s: %w", path, err)
	case version != formatVersion:
		return fmt.Errorf("%s: not the manifest of a record", path)
	}
	for _, file := range r.Manifest.Files {
		if !filepath.IsLocal(file.Copy) {
			return fmt.Errorf("%s: the copy %q is outside the record", path, file.Copy)
		}
	}
	return nil
}

// CopyOf returns where the record keeps the file that was loaded from path.
func (r *Reader) CopyOf(path string) (string, error) {
	for _, file := range r.Manifest.Files {
		if filepath.Clean(file.Path) == filepath.Clean(path) {
			return filepath.Join(r.dir, file.Copy), nil
		}
	}
	return "", fmt.Errorf("%s has no copy of %q", r.dir, path)
}

// Open opens a file's copy by the path that it was loaded from, as an fs.FS would.
func (r *Reader) Open(path string) (fs.File, error) {
	stored, err := r.CopyOf(path)
	if err != nil {
		return nil, err
	}
	return os.Open(stored)
}

// Files reads the stored copies, so that a new record can include them.
func (r *Reader) Files() (files []File, err error) {
	for _, file := range r.Manifest.Files {
		if file.data, err = os.ReadFile(filepath.Join(r.dir, file.Copy)); err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// Decisions reads the JSON Lines from their start. The last line may be cut short.
func (r *Reader) Decisions() io.Reader {
	return io.NewSectionReader(r.files[decisions], 0, math.MaxInt64)
}

// Next returns the next step, whose frames are valid until the next call. After the last
// whole one it returns io.EOF.
func (r *Reader) Next() (Step, error) {
	e, err := readEntry(r.journal)
	if errors.Is(err, errNoEntry) || err == nil && e.At < r.last.At {
		err = io.EOF
	}
	if err != nil {
		return Step{}, err
	}
	r.frames, r.reach = r.frames[:0], e.At
	for range e.in + e.out {
		record, err := r.tlog.Next()
		if err != nil {
			return Step{}, fmt.Errorf("%s: %w", r.files[tlog].Name(), err)
		}
		r.frames, r.skew = append(r.frames, record.Frame), e.At-record.At
	}
	r.last = e.Step
	r.last.Frames = r.frames[:e.in]
	return r.last, nil
}

// Reach returns the latest time in the journal or the tlog. That is past the last step if one of them was cut short.
// Call it after Next has returned io.EOF.
func (r *Reader) Reach() time.Duration {
	for e, err := readEntry(r.journal); err == nil && e.At >= r.reach; e, err = readEntry(r.journal) {
		r.reach = e.At
	}
	for record, err := r.tlog.Next(); err == nil; record, err = r.tlog.Next() {
		r.reach = max(r.reach, record.At+r.skew)
	}
	return r.reach
}

// SkippedBytes counts the bytes of the tlog so far that were damaged.
func (r *Reader) SkippedBytes() int { return r.tlog.SkippedBytes() }

// Close closes the record's files.
func (r *Reader) Close() {
	for _, file := range r.files {
		_ = file.Close() // it was only read, or never opened
	}
}
