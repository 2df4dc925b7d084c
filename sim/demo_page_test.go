package sim

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/sim/internal/scenario"
	"github.com/flightwarden/flightwarden/supervisor"
)

func listenForPage(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	return listener
}

func TestTheDemoShowsOnThePageUntilInterrupted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	listener, done := listenForPage(t), make(chan error, 1)
	go func() { done <- DemoOnPage(ctx, listener, io.Discard) }()
	require.Eventually(t, func() bool {
		var out strings.Builder
		return supervisor.WriteStatus(ctx, &out, listener.Addr().String(), true) == nil && strings.Contains(out.String(), `"autopilot":"PX4"`)
	}, time.Minute, 50*time.Millisecond)
	interrupt()
	require.NoError(t, <-done)
}

var errPaused = errors.New("paused")

// untilDiverting ends its flight once the supervisor has chosen to divert.
type untilDiverting struct{ shownWorld }

func (w *untilDiverting) Advance() (scenario.Sample, error) {
	if slices.ContainsFunc(w.record.Events, func(e supervisor.Event) bool { return e.Action == "divert" }) {
		return scenario.Sample{}, errPaused
	}
	return w.World.Advance()
}

func TestADiversionShowsItsSiteAndThatHomeIsOutOfReach(t *testing.T) {
	files, err := shipped("demo-3-*")
	require.NoError(t, err)
	world := new(untilDiverting)
	result := scenario.Fly(world, files[0].Cases[0], scenario.Options{})
	require.ErrorIs(t, result.Err, errPaused)

	var page supervisor.Page
	page.Show(world.Core(), nil, result.Events)
	listener := listenForPage(t)
	go page.Serve(t.Context(), listener)
	var out strings.Builder
	require.NoError(t, supervisor.WriteStatus(t.Context(), &out, listener.Addr().String(), false))
	require.Contains(t, out.String(), "DIVERTING TO MEADOW\nHome is out of reach.")
	require.Regexp(t, `\nenergy +failed +-\d+ s`, out.String())
	require.Regexp(t, `\nhome +(too far|marginal) +\d+ s +home\nmeadow +(reachable|marginal) +\d+ s +alternate, in use`, out.String())
}
