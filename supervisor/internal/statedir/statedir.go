// Package statedir is the daemon's own folder: its lock, and files that survive a power cut.
package statedir

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"github.com/google/renameio/v2"
)

// Lock makes the folder if need be, and keeps other daemons out of it until the result is
// closed or the process ends. It writes nothing, so it works on a full or read-only disk.
func Lock(path string) (*os.File, error) {
	if err := os.MkdirAll(path, 0o750); err != nil {
		return nil, fmt.Errorf("state_dir: %w", err)
	}
	dir, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("state_dir: %w", err)
	}
	if err = syscall.Flock(int(dir.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
		return dir, nil
	}
	dir.Close()
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return nil, fmt.Errorf("state_dir: another flightwarden is running on %s", path)
	}
	return nil, fmt.Errorf("state_dir: cannot lock %s: %w", path, err)
}

// IsLocked reports whether a daemon is running on the folder, without creating it.
func IsLocked(path string) bool {
	dir, err := os.Open(path)
	if err != nil {
		return false
	}
	defer dir.Close()
	return errors.Is(syscall.Flock(int(dir.Fd()), syscall.LOCK_SH|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}

// Read returns a file's contents, unless they are longer than any that we write there.
func Read(path string, maxBytes int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if int64(len(data)) > maxBytes {
		return nil, fmt.Errorf("it is over %d bytes long", maxBytes)
	}
	return bytes.TrimPrefix(data, []byte("\uFEFF")), err // an editor may have added a byte order mark
}

// Replace gives a file new contents, or removes it if they are nil. After a power cut the
// file is whole, old or new.
func Replace(path string, data []byte) error {
	if data == nil {
		if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
		return Sync(filepath.Dir(path))
	}
	if err := renameio.WriteFile(path, data, 0o640, renameio.WithTempDir(filepath.Dir(path))); err != nil {
		return err
	}
	return Sync(filepath.Dir(path))
}

// Write is os.WriteFile that waits for the disk.
func Write(path string, data []byte) error {
	if err := os.WriteFile(path, data, 0o640); err != nil {
		return err
	}
	return Sync(path)
}

// Sync waits until a file's contents, or a folder's names, are on the disk.
func Sync(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return file.Sync()
}
