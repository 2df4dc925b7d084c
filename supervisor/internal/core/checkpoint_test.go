package core

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
	"github.com/flightwarden/flightwarden/supervisor/internal/statedir"
)

func TestTheCheckpointOfALongSurveyIsStoredWithItsFence(t *testing.T) {
	const itemBytes = 31
	c := newCore(t)
	hover{packMV: 16000}.feed(c, 5*time.Second)
	var saved, stored checkpoint
	require.NoError(t, json.Unmarshal(c.Checkpoint(), &saved))
	lists, err := json.Marshal([]map[string][]byte{{"items": make([]byte, 170*itemBytes)}, {"items": make([]byte, 10*itemBytes)}})
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(lists, &saved.Plan))
	saved.Learnt.Track = slices.Repeat(planner.TrackCheckpoint{{-171.23457, -24.961128, 1933}}, 256)

	data := saved.encode()
	require.NoError(t, statedir.Store(filepath.Join(t.TempDir(), "flight.bin"), data))
	require.NoError(t, json.Unmarshal(data, &stored))
	require.Equal(t, saved.Learnt.Track, stored.Learnt.Track)
	require.NotNil(t, stored.Plan[common.MAV_MISSION_TYPE_FENCE])
}
