package daemon

import (
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// timerFile is a timerfd, which wakes one thread once; a Go timer wakes three, some twice. Its system calls never
// block, and are raw so that they do not wake the runtime's monitor thread either.
type timerFile struct {
	file *os.File
	fd   uintptr
}

func kernelTimer(fire func()) timer {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	if err != nil {
		return runtimeTimer(fire)
	}
	t := timerFile{os.NewFile(uintptr(fd), "timer"), uintptr(fd)}
	raw, _ := t.file.SyscallConn() // only a nil file has none
	go func() {
		var expiries uint64
		expired := func(fd uintptr) bool {
			_, _, errno := unix.RawSyscall(unix.SYS_READ, fd, uintptr(unsafe.Pointer(&expiries)), unsafe.Sizeof(expiries))
			return errno == 0
		}
		for raw.Read(expired) == nil {
			fire()
		}
	}()
	return t
}

func (t timerFile) Reset(after time.Duration) bool {
	spec := unix.ItimerSpec{Value: unix.NsecToTimespec(max(after.Nanoseconds(), 1))} // zero would disarm it
	_, _, errno := unix.RawSyscall6(unix.SYS_TIMERFD_SETTIME, t.fd, 0, uintptr(unsafe.Pointer(&spec)), 0, 0, 0)
	return errno == 0
}

func (t timerFile) Stop() bool { return t.file.Close() == nil }
