package link

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// plugIn makes a pseudo-terminal appear at path, and returns its other end.
func plugIn(t *testing.T, path string) *os.File {
	far, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	t.Cleanup(func() { far.Close() })
	require.NoError(t, control(far, func(fd int) error {
		require.NoError(t, unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
		number, err := unix.IoctlGetUint32(fd, unix.TIOCGPTN)
		require.NoError(t, err)
		return os.Symlink(fmt.Sprintf("/dev/pts/%d", number), path)
	}))
	return far
}

func openPlugged(t *testing.T) (*Link, *os.File) {
	path := filepath.Join(t.TempDir(), "tty")
	far := plugIn(t, path)
	l := open(t, "serial://"+path+":921600")
	expectUp(t, l)
	return l, far
}

func TestSerialDeviceComesGoesAndReturns(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "tty")
	l := open(t, "serial://"+path+":57600")
	expectDown(t, l, "no such device")
	expectQuietRetries(t, l)

	for range 2 {
		require.ErrorContains(t, l.Send(beat(9)), "the link is down")
		far := plugIn(t, path)
		expectUp(t, l)
		exchange(t, l, far)
		require.NoError(t, os.Remove(path))
		far.Close()
		expectDown(t, l, "has gone")
		expectDown(t, l, "no such device")
	}
}

// Root may open an exclusive port, so the test reads the flag.
func TestSerialPortIsNeverLeftClosedToOthers(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tty")
	plugIn(t, path)
	earlier, err := os.OpenFile(path, os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	defer earlier.Close()
	isExclusive := func() bool {
		flag, err := unix.IoctlGetInt(int(earlier.Fd()), unix.TIOCGEXCL)
		require.NoError(t, err)
		return flag != 0
	}
	port, err := openSerial(t.Context(), Address{place: path, number: 57600})
	require.NoError(t, err)
	assert.False(t, isExclusive(), "on a pty the flag would outlive a crash")
	require.NoError(t, control(port.(serialPort).file, shutOthersOut)) // as on a real port
	assert.True(t, isExclusive())
	require.NoError(t, port.Close())
	assert.False(t, isExclusive())
}

// A rebooted autopilot on USB can come back as ttyACM1, behind the same name in /dev/serial/by-id.
func TestSerialDeviceReturnsUnderAnotherNameBehindItsSymlink(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	stable := filepath.Join(dir, "by-id")
	first, second := plugIn(t, filepath.Join(dir, "ttyACM0")), plugIn(t, filepath.Join(dir, "ttyACM1"))
	require.NoError(t, os.Symlink("ttyACM0", stable))
	l := open(t, "serial://"+stable+":115200")
	expectUp(t, l)
	exchange(t, l, first)

	require.NoError(t, os.Remove(stable))
	require.NoError(t, os.Symlink("ttyACM1", stable))
	first.Close()
	expectDown(t, l, "has gone")
	expectUp(t, l)
	exchange(t, l, second)
}

// On a UART the port stays open while the autopilot reboots.
func TestSerialLinkOutlivesARebootInMidFrame(t *testing.T) {
	l, far := openPlugged(t)
	write(t, far, slices.Concat(beat(1)[:12], []byte("\x00\xfd\xfe\xffNuttShell (NSH)\r\n")))
	exchange(t, l, far)
}

func TestCommandOvertakesChatterOnASerialPort(t *testing.T) {
	l, far := openPlugged(t)
	suspend(t, l, unix.TCOOFF)
	for range 50 {
		require.NoError(t, l.Send(bytes.Repeat(beat(1), 10)))
	}
	land := command(common.MAV_CMD_NAV_LAND)
	require.NoError(t, l.Send(land))
	suspend(t, l, unix.TCOON)

	head := make([]byte, len(beat(1))+len(land))
	require.NoError(t, far.SetReadDeadline(time.Now().Add(patience)))
	_, err := io.ReadFull(far, head)
	require.NoError(t, err)
	assert.True(t, bytes.Contains(head, land), "only the frame under way may come first")
}

func TestSerialPortIsRawAndAtItsBaudRate(t *testing.T) {
	l, far := openPlugged(t)
	controls := beat(0x0D0A1303) // CR, LF, XOFF and Ctrl-C
	write(t, far, controls)
	expectFrame(t, l, controls)
	require.NoError(t, l.Send(controls))
	expectBytes(t, far, controls)

	require.NoError(t, control(far, func(fd int) error {
		settings, err := unix.IoctlGetTermios(fd, unix.TCGETS)
		assert.EqualValues(t, unix.B921600, settings.Cflag&unix.CBAUD)
		return err
	}))
}

func TestSerialFaultsAreNamed(t *testing.T) {
	first, far := openPlugged(t)
	expectDown(t, open(t, first.Address().String()), "another program is using the device")
	exchange(t, first, far)

	path := filepath.Join(t.TempDir(), "notes.txt")
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	expectDown(t, open(t, "serial://"+path+":57600"), "no serial port")

	assert.ErrorContains(t, explainSerial(&fs.PathError{Err: unix.EACCES}), "dialout")
}

// suspend stops or restarts a port's output, as flow control does.
func suspend(t *testing.T, l *Link, action int) {
	port, err := os.OpenFile(l.address.place, os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	t.Cleanup(func() { port.Close() })
	require.NoError(t, control(port, func(fd int) error { return unix.IoctlSetInt(fd, unix.TCXONC, action) }))
}

func TestCommandsSentToAStalledSerialPortAreNeverDelivered(t *testing.T) {
	t.Parallel()
	l, far := openPlugged(t)
	suspend(t, l, unix.TCOOFF)
	require.NoError(t, l.Send(beat(8)))
	require.NoError(t, l.Send(beat(9)))
	expectDown(t, l, "not responding")
	suspend(t, l, unix.TCOON)
	expectUp(t, l)
	exchange(t, l, far)
}

func TestCloseInterruptsAStalledSerialWrite(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tty")
	far := plugIn(t, path)
	l := open(t, "serial://"+path+":1200") // so slow that the write would not time out for minutes
	expectUp(t, l)
	stall(t, l)
	expectBytes(t, far, []byte{0}) // the write has begun
	closed := make(chan error, 1)
	go func() { closed <- l.Close() }()
	select {
	case err := <-closed:
		require.NoError(t, err)
	case <-time.After(patience):
		require.FailNow(t, "the link is still open")
	}
}

// A pseudo-terminal has no transmit buffer to watch, unlike a real port.
func TestBytesStuckInTheDriverAreAStall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		unsent := 5
		assert.NoError(t, awaitDrain(time.Now().Add(time.Second), func() (int, error) { unsent--; return unsent, nil }))
		assert.ErrorIs(t, awaitDrain(time.Now().Add(time.Second), func() (int, error) { return 5, nil }), os.ErrDeadlineExceeded)
	})
}
