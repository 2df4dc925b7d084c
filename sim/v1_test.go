package sim

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

func TestAV1ScenarioOpens(t *testing.T) {
	file, err := scenario.Load("../supervisor/testdata/v1/scenario.yaml")
	require.NoError(t, err)
	require.Len(t, file.Cases, 1)
	s := file.Cases[0]
	require.EqualValues(t, 2500, s.Home.HeightM)
	require.Equal(t, []scenario.Point{{North: 800, Up: 15}}, s.Mission)
	require.Len(t, s.Fence, 2)
	require.True(t, s.Fence[1].KeepOut)
	require.EqualValues(t, 2*time.Minute, s.Steps[0].After)
	require.EqualValues(t, "forget_streams", s.Steps[0].Do[1].Kind)
	require.Contains(t, s.Expect.Measures, "closest_m")
}
