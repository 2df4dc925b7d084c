package sitl

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

func TestChecksInFlightSeeBothDirectionsAndLateArrivals(t *testing.T) {
	var tapped tap
	var seen scenario.Record
	tapped.record.Down = []scenario.Passage{{}, {SentAt: time.Minute, Lost: true}}
	tapped.copyTo(&seen)

	tapped.record.Down[1].Lost = false
	tapped.record.Up = []scenario.Passage{{SentAt: time.Minute}}
	tapped.copyTo(&seen)
	require.Equal(t, tapped.record, seen)
}
