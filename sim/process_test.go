package sim

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// polder is open country, 9 km from the nearest Dutch no-fly zone.
var polder = geo.Place{Point: orb.Point{5.65, 52.55}}

func buildBinary(t testing.TB) string { return buildProgram(t, "../cmd/flightwarden") }

func buildProgram(t testing.TB, dir string) string {
	path := filepath.Join(t.TempDir(), filepath.Base(dir))
	build := exec.Command("go", "build", "-buildvcs=false", "-o", path, dir)
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	out, err := build.CombinedOutput()
	require.NoError(t, err, "%s", out)
	return path
}

// process is the real daemon, and the autopilot's end of its link.
type process struct {
	t           testing.TB
	binary, dir string
	settings    map[string]any
	socket      net.PacketConn
	command     *exec.Cmd
	log         bytes.Buffer

	mu    sync.Mutex
	peer  net.Addr
	heard []arrival
}

type arrival struct {
	wire.Frame
	at time.Time
}

// newProcess prepares a daemon that keeps the aircraft within a square about the polder.
func newProcess(t testing.TB, binary string, halfSideM float64) *process {
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	require.NoError(t, err)
	p := &process{t: t, binary: binary, dir: t.TempDir(), socket: socket}
	var ring orb.Ring
	for _, corner := range []geo.Vec{{East: 1, North: 1}, {East: -1, North: 1}, {East: -1, North: -1}, {East: 1, North: -1}, {East: 1, North: 1}} {
		ring = append(ring, geo.Move(polder.Point, corner.Scale(halfSideM)))
	}
	p.settings = map[string]any{
		"link": "udpout://" + socket.LocalAddr().String(), "authority": "command",
		"fence": map[string]any{"keep_in": p.save("field.geojson", map[string]any{"type": "Polygon", "coordinates": orb.Polygon{ring}})},
	}
	go p.listen()
	t.Cleanup(func() {
		p.kill()
		socket.Close()
		if t.Failed() {
			t.Log(p.log.String())
		}
	})
	return p
}

func (p *process) save(name string, value any) (path string) {
	text, err := json.Marshal(value)
	require.NoError(p.t, err)
	path = filepath.Join(p.dir, name)
	require.NoError(p.t, os.WriteFile(path, text, 0o600))
	return path
}

func (p *process) start() { p.startWith("run", "--config", p.save("config.yaml", p.settings)) }

func (p *process) startWith(args ...string) {
	p.command = exec.Command(p.binary, args...)
	p.command.Stderr = &p.log
	require.NoError(p.t, p.command.Start())
}

func (p *process) kill() {
	if p.command != nil {
		_ = p.command.Process.Kill()
		_ = p.command.Wait()
		fmt.Fprintln(&p.log, p.command.ProcessState)
		p.command = nil
	}
}

func (p *process) listen() {
	for buffer := make([]byte, 1<<16); ; {
		n, from, err := p.socket.ReadFrom(buffer)
		if err != nil {
			return
		}
		at := time.Now()
		p.mu.Lock()
		p.peer = from
		for _, frame := range new(wire.Scanner).Scan(nil, buffer[:n]) {
			p.heard = append(p.heard, arrival{frame, at})
		}
		p.mu.Unlock()
	}
}

func (p *process) take() (heard []arrival) {
	p.mu.Lock()
	defer p.mu.Unlock()
	heard, p.heard = p.heard, nil
	return heard
}

// address is nil until the daemon has sent something.
func (p *process) address() net.Addr {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.peer
}

func (p *process) send(datagram []byte) {
	if peer := p.address(); peer != nil && len(datagram) > 0 {
		_, _ = p.socket.WriteTo(datagram, peer) // it may be dead
	}
}

func (p *process) records() []string {
	paths, err := filepath.Glob(filepath.Join(p.dir, "state/records/[0-9]*"))
	require.NoError(p.t, err)
	return paths
}

// changesTheFlight is true of every command but a request for telemetry.
func changesTheFlight(frame wire.Frame) bool {
	switch m := frame.Message.(type) {
	case *common.MessageCommandLong:
		return !slices.Contains([]common.MAV_CMD{common.MAV_CMD_REQUEST_MESSAGE, common.MAV_CMD_SET_MESSAGE_INTERVAL}, m.Command)
	case *common.MessageCommandInt, *common.MessageSetMode, *common.MessageSetPositionTargetGlobalInt:
		return true
	}
	return false
}

func TestCtrlCStopsAReplayAndAReport(t *testing.T) {
	binary, endless := buildBinary(t), filepath.Join(t.TempDir(), "endless.tlog")
	require.NoError(t, syscall.Mkfifo(endless, 0o600))
	for _, args := range [][]string{{"replay", endless}, {"report", endless, "-o", "-"}} {
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
		defer cancel()
		command := exec.CommandContext(ctx, binary, args...)
		require.NoError(t, command.Start())
		log, err := os.OpenFile(endless, os.O_WRONLY, 0) // returns once the program is reading
		require.NoError(t, err)
		require.NoError(t, command.Process.Signal(os.Interrupt))
		require.ErrorContains(t, command.Wait(), "interrupt")
		require.NoError(t, log.Close())
	}
}
