package statedir

import (
	"errors"
	"os"
	"syscall"
)

// IsLocked reports whether a daemon is running on the folder. It makes nothing.
func IsLocked(path string) bool {
	dir, err := os.Open(path)
	if err != nil {
		return false
	}
	defer dir.Close()
	return errors.Is(syscall.Flock(int(dir.Fd()), syscall.LOCK_SH|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
