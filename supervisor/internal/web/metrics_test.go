package web

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestTheNameAndTheVersionReachTheMetricsAndTheTextAsWritten(t *testing.T) {
	var board Board
	state := State{Name: `Kite "2" \ 매`, ProgramVersion: "v1.2.3", Action: "hold"}
	board.Post(time.Now(), state, nil)
	metrics := ask(newHandler(&board, true), "GET", "localhost", "/metrics").Body.String()
	require.Contains(t, metrics, `flightwarden_build_info{aircraft="Kite \"2\" \\ 매",version="v1.2.3"} 1`)
	require.Equal(t, strings.Count(metrics, "\nflightwarden_"), strings.Count(metrics, `aircraft="Kite`))

	var text strings.Builder
	require.NoError(t, state.WriteText(&text))
	require.Contains(t, text.String(), state.Name)
	require.Regexp(t, `Version +v1\.2\.3`, text.String())
}
