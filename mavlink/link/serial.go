package link

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"go.bug.st/serial"
	"golang.org/x/sys/unix"
)

const (
	bitsPerByte     = 10 // with the start and stop bits
	drainPollPeriod = 2 * time.Millisecond
)

var errUnplugged = errors.New("the serial device has gone; check its cable and power")

// A serialPort does its I/O through os.File, because the serial package's Write has
// no deadline and its Close cannot interrupt one.
type serialPort struct {
	file     *os.File
	byteTime time.Duration
}

func openSerial(_ context.Context, address Address) (stream, error) {
	file, err := os.OpenFile(address.place, os.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK, 0)
	if err != nil {
		return nil, explainSerial(err)
	}
	if err := configure(file, address.number); err != nil {
		file.Close()
		return nil, explainSerial(err)
	}
	return serialPort{file, bitsPerByte * time.Second / time.Duration(address.number)}, nil
}

// configure claims the device and sets it to raw 8N1. The settings belong to the
// device, so they outlast the second handle that makes them.
func configure(file *os.File, baud int) error {
	if err := control(file, func(fd int) error { return unix.Flock(fd, unix.LOCK_EX|unix.LOCK_NB) }); err != nil {
		return err
	}
	port, err := serial.Open(file.Name(), &serial.Mode{BaudRate: baud})
	if err != nil {
		return fmt.Errorf("this is no serial port, or it cannot run at %d baud: %w", baud, err)
	}
	err = errors.Join(port.Close(), control(file, discardBuffers))
	if isPseudoTerminal(file.Name()) {
		return err // a pty stays exclusive after a crash, and would shut our next run out
	}
	return errors.Join(err, control(file, shutOthersOut))
}

func isPseudoTerminal(path string) bool {
	device, _ := filepath.EvalSymlinks(path)
	return filepath.Dir(device) == "/dev/pts"
}

// shutOthersOut sets TIOCEXCL against programs that ignore flock and would silently take half of the bytes.
// Call it after closing the second handle, because that clears the flag.
func shutOthersOut(fd int) error { return unix.IoctlSetInt(fd, unix.TIOCEXCL, 0) }

func letOthersIn(fd int) error { return unix.IoctlSetInt(fd, unix.TIOCNXCL, 0) }

func (p serialPort) Read(buffer []byte) (int, error) {
	n, err := p.file.Read(buffer)
	return n, explainSerial(err)
}

// Write returns when data has left the driver, whose buffer would otherwise keep
// seconds of commands through a stall and then send them.
func (p serialPort) Write(data []byte) (int, error) {
	deadline := time.Now().Add(stallTimeout + time.Duration(len(data))*p.byteTime)
	if err := p.file.SetWriteDeadline(deadline); err != nil {
		return 0, err
	}
	n, err := p.file.Write(data)
	if err == nil {
		err = awaitDrain(deadline, p.unsentBytes)
	}
	return n, explainSerial(err)
}

func (p serialPort) unsentBytes() (n int, err error) {
	err = control(p.file, func(fd int) (err error) {
		n, err = unix.IoctlGetInt(fd, unix.TIOCOUTQ)
		return err
	})
	return n, err
}

// awaitDrain polls, because tcdrain can be neither timed out nor interrupted.
func awaitDrain(deadline time.Time, unsentBytes func() (int, error)) error {
	for {
		if n, err := unsentBytes(); n == 0 || err != nil {
			return err
		}
		if time.Now().After(deadline) {
			return os.ErrDeadlineExceeded
		}
		time.Sleep(drainPollPeriod)
	}
}

// Close discards first: the kernel would wait half a minute for a stalled port.
func (p serialPort) Close() error {
	return errors.Join(control(p.file, discardBuffers), control(p.file, letOthersIn), p.file.Close())
}

func explainSerial(err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return reason{"there is no such device; check its name and its cable", err}
	case errors.Is(err, fs.ErrPermission):
		return reason{"permission denied; add this user to the device's group, usually dialout", err}
	case isAny(err, unix.EBUSY, unix.EWOULDBLOCK):
		return reason{"another program is using the device", err}
	case isAny(err, io.EOF, unix.EIO, unix.ENXIO, unix.ENODEV):
		return errUnplugged
	}
	return err
}
