package daemon

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"log/slog"
	"net"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/status"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// pipes is a listener in memory. Nothing is buffered, so a client that does not read stalls the server at once.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (p pipes) Close() error { close(p); return nil }
func (pipes) Addr() net.Addr { return &net.TCPAddr{} }

func TestStalledBrowsersDelayNoTickAndAreDropped(t *testing.T) {
	const clients = 100
	var sent [2][]int
	for run, stalled := range []int{0, clients} {
		testDaemon(t, func(h *harness) {
			h.start()
			synctest.Wait()
			h.daemon.page = &livePage{started: time.Now()}
			h.pass(2 * time.Second)
			listener, stop := make(pipes, clients), make(chan struct{})
			var running sync.WaitGroup
			defer running.Wait()
			defer close(stop)
			running.Go(func() { web.Serve(listener, &h.daemon.page.Board, log.New(h, "", 0), stop) })
			for i := range stalled {
				client, server := net.Pipe()
				defer client.Close()
				listener <- server
				running.Go(func() {
					fmt.Fprintf(client, "GET /%s HTTP/1.1\r\nHost: localhost\r\n\r\n", []string{"api/state", "api/map", "metrics"}[i%3])
				})
			}
			synctest.Wait()
			require.Len(t, listener, max(stalled-32, 0), "the rest wait for a connection")

			h.armed, h.wantedMPS = true, 10
			for range 220 {
				frames := h.pass(puppetPeriod)
				sent[run] = append(sent[run], len(messages[*common.MessageHeartbeat](frames))+10*holds(frames))
			}
			require.Empty(t, listener, "each has timed out in its turn")
			require.Equal(t, "hold", h.daemon.current.view.Intent.Action.String())
		})
	}
	require.Equal(t, sent[0], sent[1])
}

// lines passes on each line of a log.
type lines chan string

func (l lines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func TestABusyPortCostsOnlyThePage(t *testing.T) {
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer busy.Close()
	cfg := config.Default()
	cfg.Link, cfg.StateDir, cfg.Web.Listen = "udpin://127.0.0.1:0", t.TempDir(), busy.Addr().String()
	given, err := setup.Load(cfg)
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	logged, done := make(lines, 100), make(chan error, 1)
	go func() { done <- Run(ctx, given, slog.New(slog.NewTextHandler(logged, nil)), Options{}) }()
	var all bytes.Buffer
	for !bytes.Contains(all.Bytes(), []byte("no status page")) {
		select {
		case line := <-logged:
			all.WriteString(line)
		case err := <-done:
			t.Fatalf("the daemon ended: %v\n%s", err, &all)
		}
	}
	cancel()
	require.NoError(t, <-done)
	require.Contains(t, all.String(), "address already in use")
}

func TestTheStateSaysWhatIsDoneAndWhatOnlyWouldBe(t *testing.T) {
	for authority, want := range map[config.Authority][2]string{
		config.Command: {"Flying the mission", "Not obeying: flying the mission"},
		config.Observe: {"Flying the mission", "Would hold position"},
	} {
		f := newShownFlight(t, authority)
		require.Equal(t, "Waiting for an autopilot", status.State(new(f.core.View())).Headline)
		f.fly(2 * time.Second)
		require.Equal(t, "On the ground", status.State(new(f.core.View())).Headline)
		f.armed, f.wantedMPS = true, 10
		f.fly(10 * time.Second)
		cruising := status.State(new(f.core.View()))
		require.Equal(t, want[0], cruising.Headline)
		require.InDelta(t, 200-f.northM, float64(cruising.Aircraft.FenceDistanceM), 1)
		require.Greater(t, cruising.Aircraft.Stop[1], cruising.Aircraft.Position[1])
		before, err := json.Marshal(cruising)
		require.NoError(t, err)

		f.fly(11 * time.Second)
		holding := status.State(new(f.core.View()))
		require.Equal(t, []string{want[1], "hold", "fence", web.Failed}, []string{holding.Headline, holding.Action, holding.Cause, holding.Guards[0].State})
		require.Negative(t, float64(holding.Guards[0].Margin))
		require.Equal(t, authority == config.Observe, holding.Withheld != "")
		after, _ := json.Marshal(cruising)
		require.Equal(t, before, after, "later ticks leave a snapshot alone")

		f.fallSilent(4 * time.Second)
		lost := status.State(new(f.core.View()))
		require.Equal(t, web.Blind, lost.Level)
		require.Error(t, lost.Health())
		for _, guard := range lost.Guards {
			require.Equal(t, web.Unknown, guard.State, guard.Name)
		}
	}
}

func BenchmarkSnapshot(b *testing.B) {
	f := newShownFlight(b, config.Command)
	f.armed, f.wantedMPS = true, 10
	f.fly(10 * time.Second)
	b.Run("snapshot", func(b *testing.B) {
		for b.Loop() {
			status.State(new(f.core.View()))
		}
	})
	b.Run("tick", func(b *testing.B) {
		for b.Loop() {
			f.now += puppetPeriod
			f.core.Step(core.Input{Now: f.now})
		}
	})
}
