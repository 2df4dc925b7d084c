package main

import (
	"context"
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor"
)

func run(ctx context.Context, args ...string) (status int, stdout, stderr string) {
	var out, errOut strings.Builder
	status = execute(ctx, args, &out, &errOut)
	return status, out.String(), errOut.String()
}

func write(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func listen(t *testing.T) net.PacketConn {
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { socket.Close() })
	return socket
}

var px4Heartbeat = &common.MessageHeartbeat{Autopilot: common.MAV_AUTOPILOT_PX4, Type: common.MAV_TYPE_QUADROTOR}

func TestEachMistakeGivesOneClearLine(t *testing.T) {
	for name, c := range map[string]struct {
		args   []string
		status int
		says   string
	}{
		"busy port":        {[]string{"run", "--set", "state_dir=" + t.TempDir(), "--link", "udpin://" + listen(t).LocalAddr().String()}, 1, "in use"},
		"bad link":         {[]string{"run", "--link", "udp:14540"}, 2, "udpin://"},
		"unknown key":      {[]string{"run", "-c", write(t, "c.yaml", "fence:\n  bufer_m: 3\n")}, 2, "c.yaml:2: fence.bufer_m"},
		"missing zones":    {[]string{"run", "--set", "fence.keep_in=nowhere.geojson"}, 2, "nowhere.geojson"},
		"half a --set":     {[]string{"run", "--set", "authority"}, 2, "key=value"},
		"no tlog":          {[]string{"replay", write(t, "notes.tlog", "hello\n")}, 2, "notes.tlog"},
		"missing log":      {[]string{"replay", "absent.tlog"}, 2, "absent.tlog"},
		"empty --sitl":     {[]string{"sim", "run", "--sitl", "", "absent.yaml"}, 2, "--sitl is empty"},
		"init over a file": {[]string{"init", write(t, "mine.yaml", "")}, 2, "exists"},
	} {
		t.Run(name, func(t *testing.T) {
			status, _, stderr := run(t.Context(), c.args...)
			require.Equal(t, c.status, status)
			require.Contains(t, stderr, c.says)
			require.Equal(t, 1, strings.Count(stderr, "\n"), stderr)
		})
	}
}

func TestAMissingDeviceIsSaidOnceAndWaitedFor(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 1500*time.Millisecond)
	defer cancel()
	device := filepath.Join(t.TempDir(), "ttyACM0")
	status, _, stderr := run(ctx, "run", "--set", "state_dir="+t.TempDir(), "--link", "serial://"+device+":57600")
	require.Zero(t, status)
	require.Equal(t, 1, strings.Count(stderr, "link down"), stderr)
}

func TestRunFindsAnAutopilotAndAsksForItsStreams(t *testing.T) {
	autopilot := listen(t)
	ctx, stop := context.WithCancel(t.Context())
	status := make(chan int)
	go func() {
		code, _, _ := run(ctx, "run", "--set", "state_dir="+t.TempDir(), "--link", "udpout://"+autopilot.LocalAddr().String())
		status <- code
	}()

	require.NoError(t, autopilot.SetDeadline(time.Now().Add(20*time.Second)))
	encoder, buffer := wire.Encoder{System: 9, Component: 1}, make([]byte, 4096)
	for asked := false; !asked; {
		n, companion, err := autopilot.ReadFrom(buffer)
		require.NoError(t, err)
		for _, frame := range new(wire.Scanner).Scan(nil, buffer[:n]) {
			m, isCommand := frame.Message.(*common.MessageCommandLong)
			asked = asked || (isCommand && m.Command == common.MAV_CMD_SET_MESSAGE_INTERVAL && m.TargetSystem == 9 && frame.System == 9)
		}
		_, err = autopilot.WriteTo(encoder.Append(nil, px4Heartbeat), companion)
		require.NoError(t, err)
	}
	stop()
	require.Zero(t, <-status)
}

func TestReplayReadsInitsConfigAndEndsWithASummary(t *testing.T) {
	config := filepath.Join(t.TempDir(), "flightwarden.yaml")
	status, _, _ := run(t.Context(), "init", config)
	require.Zero(t, status)

	var tlog []byte
	encoder := wire.Encoder{System: 1, Component: 1}
	for i := range 10 {
		tlog = wire.AppendRecord(tlog, time.Unix(1.7e9+int64(i), 0), encoder.Append(nil, px4Heartbeat))
	}
	status, stdout, _ := run(t.Context(), "replay", write(t, "a.tlog", string(tlog)), "--config", config, "--json")
	require.Zero(t, status)
	var last map[string]any
	for line := range strings.Lines(stdout) {
		require.NoError(t, json.Unmarshal([]byte(line), &last))
	}
	require.Subset(t, last, map[string]any{"kind": "summary", "frames": 10.0, "autopilot": "PX4"})
}

func TestAGapInTheRecordIsNotBlamedOnAnotherConfig(t *testing.T) {
	gap := &supervisor.Difference{T: 4, Reason: "the record has a gap"}
	text := summaryLine{Summary: supervisor.Summary{RecordedBy: "flightwarden", Difference: gap}, otherConfig: true}.String()
	require.Contains(t, text, "at 4.00 s the record has a gap")
	require.NotContains(t, text, "departs")
}
