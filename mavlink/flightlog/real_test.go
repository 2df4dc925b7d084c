package flightlog

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// measured is what pyulog or pymavlink read from a log.
type measured struct {
	AirborneS float64  `json:"airborne_s"`
	FarthestM *float64 `json:"farthest_m"`
	HighestM  *float64 `json:"highest_m"`
	Modes     [][]any  `json:"modes"` // the time, and the name
	Battery   struct {
		End struct{ V float64 }
	}
}

// The custom mode of each name that those tools print, by autopilot and kind.
var (
	px4ModeNumbers = map[string]uint32{
		"MANUAL": 1 << 16, "ALTCTL": 2 << 16, "POSCTL": 3 << 16, "STAB": 7 << 16,
		"AUTO_TAKEOFF": 0x0204 << 16, "AUTO_LOITER": 0x0304 << 16, "AUTO_MISSION": 0x0404 << 16, "AUTO_RTL": 0x0504 << 16, "AUTO_LAND": 0x0604 << 16,
	}
	copterModeNumbers = map[string]uint32{"STABILIZE": 0, "ALT_HOLD": 2, "AUTO": 3, "GUIDED": 4, "LOITER": 5, "RTL": 6, "LAND": 9}
	planeModeNumbers  = map[string]uint32{"MANUAL": 0, "FBWA": 5, "AUTO": 10}
)

type modeChange struct {
	atS  float64
	mode uint32
}

// flown is the same figures, as a Vehicle has them.
type flown struct {
	airborneS, farthestM, highestM float64
	modes                          []modeChange

	last  time.Duration
	first mavlink.Reading[geo.Place]
}

func (f *flown) watch(record wire.Record, v *mavlink.Vehicle) {
	beat, isBeat := record.Frame.Message.(*common.MessageHeartbeat)
	if isBeat && beat.Autopilot != common.MAV_AUTOPILOT_INVALID && beat.Type != common.MAV_TYPE_GCS && (f.modes == nil || f.modes[len(f.modes)-1].mode != beat.CustomMode) {
		f.modes = append(f.modes, modeChange{record.At.Seconds(), beat.CustomMode})
	}
	armed, motion := v.Status.Value.Armed, v.Motion.Value
	if armed && (v.Phase.Known && v.Phase.Value != mavlink.OnGround || !v.Phase.Known && motion.AboveHome > 1) {
		f.airborneS += (record.At - f.last).Seconds()
	}
	if f.last = record.At; armed && v.Motion.Known {
		f.first = cmp.Or(f.first, mavlink.Reading[geo.Place]{Value: motion.Place, Known: true})
		home := cmp.Or(v.Home, f.first).Value
		f.farthestM, f.highestM = max(f.farthestM, geo.DistanceM(home.Point, motion.Point)), max(f.highestM, float64(motion.AboveHome))
	}
}

func TestRealLogsAgreeWithOtherReaders(t *testing.T) {
	dir := filepath.Join(cmp.Or(os.Getenv("FLIGHTWARDEN_TESTDATA"), "../shared/data"), "logs")
	if !filepath.IsAbs(dir) {
		dir = filepath.Join("../..", dir)
	}
	index, err := os.ReadFile(filepath.Join(dir, "expected.json"))
	if err != nil {
		t.Skipf("no outside test data; set FLIGHTWARDEN_TESTDATA: %v", err)
	}
	var logs map[string]struct{ Expected measured }
	require.NoError(t, json.Unmarshal(index, &logs))
	for name, log := range logs {
		t.Run(name, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join(dir, name))
			require.NoError(t, err)
			var got flown
			v, want := follow(t, data, got.watch), log.Expected
			t.Logf("%.1f s in the air, %.1f m far, %.1f m high", got.airborneS, got.farthestM, got.highestM)

			assert.InDelta(t, want.AirborneS, got.airborneS, 15)
			if filepath.Ext(name) != ".tlog" { // whose figure is from a message that a Vehicle need not prefer
				assert.InEpsilon(t, want.Battery.End.V, v.Packs[0].Value.VoltageV, 0.05)
			}
			if assert.Equal(t, want.FarthestM != nil, v.Motion.Known) && v.Motion.Known {
				assert.InDelta(t, *want.FarthestM, got.farthestM, max(4, 0.05**want.FarthestM))
				assert.InDelta(t, *want.HighestM, got.highestM, max(4, 0.05**want.HighestM))
			}
			assertModes(t, v, want.Modes, got.modes)
		})
	}
}

func assertModes(t *testing.T, v *mavlink.Vehicle, want [][]any, got []modeChange) {
	numbers := copterModeNumbers
	if v.IsPX4() {
		numbers = px4ModeNumbers
	} else if !v.Multicopter {
		numbers = planeModeNumbers
	}
	want = slices.CompactFunc(want, func(a, b []any) bool { return a[1] == b[1] })
	require.Len(t, got, len(want))
	for i, change := range want {
		require.Contains(t, numbers, change[1])
		assert.Equal(t, numbers[change[1].(string)], got[i].mode, change)
		if i > 0 { // the first was chosen before the log began
			assert.InDelta(t, change[0], got[i].atS, 1, change)
		}
	}
}
