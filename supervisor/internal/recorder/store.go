package recorder

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"

	"github.com/flightwarden/flightwarden/supervisor/internal/statedir"
)

// Records are created and deleted under this name, so that a numbered folder is always complete.
const draftName = ".draft"

var errOverLimit = errors.New("this record alone has reached recorder.max_size_mb")

// store is the folder of records. It ignores anything that is not named by a number.
type store struct {
	dir     string
	folders []*folder // oldest first
	last    int       // the highest number used
	known   bool
	// freedInVain is the size of the flights deleted for a full disk, less what has since been written in their place.
	freedInVain int64
}

type folder struct {
	path       string
	number     int
	size       int64 // a file that records share counts in each
	idle, open bool
}

func (s *store) read() error {
	// The folder is made each time, as it may have been deleted since.
	if err := os.MkdirAll(s.dir, 0o750); err != nil || s.known {
		return err
	}
	entries, err := os.ReadDir(s.dir)
	if err != nil {
		return err
	}
	for _, e := range entries {
		if number, err := strconv.Atoi(e.Name()); err == nil && e.Name() == nameOf(number) {
			s.list(number)
		}
	}
	slices.SortFunc(s.folders, func(a, b *folder) int { return cmp.Compare(a.number, b.number) })
	s.known = true
	return nil
}

func nameOf(number int) string { return fmt.Sprintf("%06d", number) }

func (s *store) list(number int) *folder {
	f := &folder{path: filepath.Join(s.dir, nameOf(number)), number: number}
	_ = filepath.Walk(f.path, func(path string, info fs.FileInfo, _ error) error {
		if info != nil && !info.IsDir() {
			f.size += info.Size()
			f.idle = f.idle || path == filepath.Join(f.path, idleName)
		}
		return nil
	})
	s.folders, s.last = append(s.folders, f), max(s.last, number)
	return f
}

// add makes the folder of a new record.
func (s *store) add(manifest *Manifest) (*folder, error) {
	if err := s.read(); err != nil {
		return nil, err
	}
	draft := filepath.Join(s.dir, draftName)
	if err := s.fill(draft, manifest); err != nil {
		return nil, err
	}
	if err := os.Rename(draft, filepath.Join(s.dir, nameOf(s.last+1))); err != nil {
		return nil, err
	}
	f := s.list(s.last + 1)
	f.open = true
	return f, statedir.Sync(s.dir)
}

func (s *store) fill(draft string, manifest *Manifest) error {
	text, err := json.MarshalIndent(manifest, "", "  ")
	if err = errors.Join(err, os.RemoveAll(draft), os.Mkdir(draft, 0o750)); err != nil {
		return err
	}
	for _, file := range manifest.Files {
		if err := s.copyIn(draft, file); err != nil {
			return err
		}
	}
	for _, name := range append(streamNames[:], idleName) {
		if err := os.WriteFile(filepath.Join(draft, name), nil, 0o640); err != nil {
			return err
		}
	}
	return errors.Join(statedir.Write(filepath.Join(draft, manifestName), append(text, '\n')), statedir.Sync(draft))
}

// copyIn shares the last record's copy of a file, if it has one and the disk has hard links.
func (s *store) copyIn(draft string, file File) error {
	path := filepath.Join(draft, file.Copy)
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	if n := len(s.folders); n > 0 && os.Link(filepath.Join(s.folders[n-1].path, file.Copy), path) == nil {
		return nil
	}
	return statedir.Write(path, file.data)
}

// nextToGo returns the closed record that is worth least: one with no flight, or else the oldest. It is -1 if all
// are open.
func (s *store) nextToGo() int {
	if i := slices.IndexFunc(s.folders, (*folder).isSpare); i >= 0 {
		return i
	}
	return slices.IndexFunc(s.folders, func(f *folder) bool { return !f.open })
}

// insist tries a write again for as long as the disk is full and a record can be deleted. The last flight is given
// up only for a write of another flight. No more flights are deleted once that has freed mostBytes to no effect, as
// when the space goes to another program or to the blocks reserved for root.
func (s *store) insist(ofFlight bool, mostBytes int64, write func() error) error {
	for {
		err := write()
		i := s.nextToGo()
		if isFull := errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT); !isFull || i < 0 {
			return err
		}
		if f := s.folders[i]; !f.idle {
			isLastFlight := !slices.ContainsFunc(s.folders[i+1:], func(later *folder) bool { return !later.idle })
			if isLastFlight && !ofFlight || s.freedInVain > mostBytes {
				return err
			}
			s.freedInVain += f.size
		}
		if removeErr := s.remove(i); removeErr != nil {
			return errors.Join(err, removeErr)
		}
	}
}

// noteWritten counts bytes that were added to a record.
func (s *store) noteWritten(f *folder, bytes int) {
	f.size += int64(bytes)
	s.freedInVain = max(s.freedInVain-int64(bytes), 0)
}

// makeRoom deletes closed records until more bytes fit under the limit.
func (s *store) makeRoom(more, limit int64) error {
	for _, f := range s.folders {
		more += f.size
	}
	for more > limit {
		i := s.nextToGo()
		if i < 0 {
			return errOverLimit
		}
		more -= s.folders[i].size
		if err := s.remove(i); err != nil {
			return err
		}
	}
	return nil
}

// dropIdle deletes the closed records that hold no flight.
func (s *store) dropIdle() {
	for i := len(s.folders) - 1; i >= 0; i-- {
		if s.folders[i].isSpare() {
			_ = s.remove(i) // makeRoom reports it, if it comes to matter
		}
	}
}

func (s *store) remove(i int) error {
	draft := filepath.Join(s.dir, draftName)
	if err := os.RemoveAll(draft); err != nil {
		return err
	}
	// The operator may have moved it away.
	if err := os.Rename(s.folders[i].path, draft); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	s.folders = slices.Delete(s.folders, i, i+1)
	return os.RemoveAll(draft)
}

func (f *folder) isSpare() bool { return f.idle && !f.open }

func (f *folder) keep() error {
	if !f.idle {
		return nil
	}
	err := statedir.Replace(filepath.Join(f.path, idleName), nil)
	f.idle = err != nil
	return err
}

func (f *folder) addPanic(report []byte) error {
	if len(report) == 0 {
		return nil
	}
	path := filepath.Join(f.path, panicName)
	earlier, _ := os.ReadFile(path) // usually there is none
	err := statedir.Replace(path, append(earlier, report...))
	if err == nil {
		f.size += int64(len(report))
	}
	return err
}
