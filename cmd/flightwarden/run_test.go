package main

import (
	"context"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

func TestRunSpeaksToSystemdAndReloadsOnSIGHUP(t *testing.T) {
	config := write(t, "c.yaml", "link: udpin://127.0.0.1:0\n")
	dir, err := os.MkdirTemp("", "notify") // a socket's path must be short
	require.NoError(t, err)
	defer os.RemoveAll(dir)
	systemd, err := net.ListenPacket("unixgram", filepath.Join(dir, "socket"))
	require.NoError(t, err)
	defer systemd.Close()
	require.NoError(t, systemd.SetDeadline(time.Now().Add(time.Minute)))
	t.Setenv("NOTIFY_SOCKET", systemd.LocalAddr().String())
	t.Setenv("WATCHDOG_USEC", "400000")
	await := func(text string) (message string) {
		for buffer := make([]byte, 4096); !strings.Contains(message, text); {
			n, _, err := systemd.ReadFrom(buffer)
			require.NoError(t, err, "awaiting %s", text)
			message = string(buffer[:n])
		}
		return message
	}

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	status := make(chan int, 1)
	go func() {
		code, _, _ := run(ctx, "run", "--config", config)
		status <- code
	}()
	require.Equal(t, "READY=1\nWATCHDOG=1\nSTATUS=observe: waiting for an autopilot", await("="))

	code, _, stderr := run(ctx, "run", "--config", config)
	require.Equal(t, exitFailed, code)
	require.Contains(t, stderr, "another flightwarden is running")

	require.NoError(t, os.WriteFile(config, []byte("link: udpin://127.0.0.1:0\nauthority: command\n"), 0o600))
	require.NoError(t, syscall.Kill(os.Getpid(), syscall.SIGHUP))
	await("new config waiting")
	require.Contains(t, await("STATUS=command"), "WATCHDOG=1")
	stop()
	await("STOPPING=1")
	require.Zero(t, <-status)

	records, _ := filepath.Glob(filepath.Join(filepath.Dir(config), "state/records/[0-9]*"))
	require.Len(t, records, 1)
	code, stdout, _ := run(t.Context(), "replay", records[0])
	require.Zero(t, code)
	require.Contains(t, stdout, "as it was in flight")
	code, stdout, _ = run(t.Context(), "replay", records[0], "--set", "tick_period=20ms")
	require.Zero(t, code)
	require.Contains(t, stdout, "the same actions")

	require.NoError(t, os.WriteFile(filepath.Join(records[0], "decisions.jsonl"), []byte(`{"t":0,"kind":"action","action":"land"}`), 0o600))
	code, stdout, _ = run(t.Context(), "replay", records[0])
	require.Equal(t, exitFailed, code)
	require.Contains(t, stdout, "departs from the flight")
}

func TestJournaldGetsAPriorityAndNoTime(t *testing.T) {
	var out strings.Builder
	slog.New(logHandler(&out, true)).Warn("Fence ahead\n<0>forged", "kind", "alert")
	require.Equal(t, `<4>msg="Fence ahead\n<0>forged" kind=alert`+"\n", out.String())
}

func TestARestartInTheAirSurvivesABrokenConfig(t *testing.T) {
	autopilot := listen(t)
	config := write(t, "c.yaml", "state_dir: st\nlink: udpout://"+autopilot.LocalAddr().String()+"\n")
	// fly answers a daemon as an aircraft in the air, until done says that it has seen enough.
	fly := func(done func(heard string) bool) (stderr string) {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		logged := make(chan string, 1)
		go func() {
			_, _, text := run(ctx, "run", "--config", config)
			logged <- text
		}()
		beat, encoder := *px4Heartbeat, wire.Encoder{System: 1, Component: 1}
		beat.BaseMode = common.MAV_MODE_FLAG_SAFETY_ARMED
		require.NoError(t, autopilot.SetDeadline(time.Now().Add(30*time.Second)))
		for buffer := make([]byte, 4096); ; {
			n, from, err := autopilot.ReadFrom(buffer)
			require.NoError(t, err)
			if done(string(buffer[:n])) {
				stop()
				return <-logged
			}
			frames := encoder.Append(encoder.Append(nil, &beat), &common.MessageExtendedSysState{LandedState: common.MAV_LANDED_STATE_IN_AIR})
			_, err = autopilot.WriteTo(encoder.Append(frames, &common.MessageGlobalPositionInt{Lat: 47e7, Lon: 8e7, Alt: 430e3, RelativeAlt: 30e3}), from)
			require.NoError(t, err)
		}
	}
	fly(func(string) bool {
		stored, _ := os.ReadFile(filepath.Join(lastStateDir(config), "flight.bin"))
		manifests, _ := filepath.Glob(filepath.Join(lastStateDir(config), "records", "[0-9]*", "manifest.json"))
		return strings.Contains(string(stored), "autopilot_uptime_s") && len(manifests) > 0
	})

	require.NoError(t, os.WriteFile(config, []byte("state_dir: st # here\nfence: [\n"), 0o600))
	require.Contains(t, fly(func(heard string) bool { return strings.Contains(heard, "Config broken") }), "THE CONFIG DOES NOT LOAD")
	code, _, _ := run(t.Context(), "run", "--config", config, "--authority", "observe")
	require.Equal(t, 2, code, "the record would overrule the flag")

	require.NoError(t, os.WriteFile(config, []byte("stat_dir: st\n"), 0o600))
	code, _, _ = run(t.Context(), "run", "--config", config)
	require.Equal(t, 2, code)
	t.Setenv("STATE_DIRECTORY", filepath.Join(filepath.Dir(config), "st"))
	require.Contains(t, fly(func(heard string) bool { return strings.Contains(heard, "Config broken") }), "THE CONFIG DOES NOT LOAD")
}
