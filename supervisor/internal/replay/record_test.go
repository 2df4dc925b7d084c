package replay

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/supervisor/internal/core"
)

// Every release must open this record. It need not decide alike.
func TestARecordOfFormat1Opens(t *testing.T) {
	summary, err := Record("../../testdata/record-v1", func(core.Event) {})
	require.NoError(t, err)
	require.Equal(t, "ArduPilot", summary.Autopilot)
	require.Zero(t, summary.SkippedBytes)
	require.Positive(t, summary.Actions)
}
