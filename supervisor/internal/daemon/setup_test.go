package daemon

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/policy"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
	"github.com/flightwarden/flightwarden/supervisor/internal/replay"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
)

func square(properties string, lon, lat, halfDeg float64) string {
	return fmt.Sprintf(`{"type":"Feature","properties":{%s},"geometry":{"type":"Polygon","coordinates":[[[%.6[2]f,%.6[3]f],[%.6[4]f,%.6[3]f],[%.6[4]f,%.6[5]f],[%.6[2]f,%.6[5]f]]]}}`,
		properties, lon-halfDeg, lat-halfDeg, lon+halfDeg, lat+halfDeg)
}

func savedZones(tb testing.TB, features ...string) string {
	path := filepath.Join(tb.TempDir(), "zones.geojson")
	require.NoError(tb, os.WriteFile(path, []byte(`{"type":"FeatureCollection","features":[`+strings.Join(features, ",")+`]}`), 0o600))
	return path
}

const guardless = `<root BTCPP_format="4"><BehaviorTree ID="Main"><ReactiveFallback><SubTree ID="Landings"/><SubTree ID="Mission"/></ReactiveFallback></BehaviorTree></root>`

func TestATreeMayCommandOnlyIfEachGuardThatItLacksIsGivenUp(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.cfg.Tree = h.write("guardless.xml", guardless)
		start := func(givenUp ...string) error {
			h.cfg.TreeGivesUp = givenUp
			given, err := h.load()
			if err == nil {
				_, err = core.New(given.CoreOptions())
			}
			return err
		}
		most := []string{"IsLocalizationValid", "IsEnergyForReturnAvailable", "IsCommunicationAlive", "IsWeatherFlyable", "IsReturnRequired"}
		require.ErrorContains(t, start(), "does without shipped guards")
		require.ErrorContains(t, start(most...), "tree_gives_up: [IsWithinGeofence]")
		require.ErrorContains(t, start("IsWithinFence"), `"IsWithinFence" is not one of`)
		require.NoError(t, start(append(most, "IsWithinGeofence")...))

		h.cfg.Authority, h.cfg.TreeGivesUp = config.Observe, nil
		h.restart()
		h.requireSet("FW_AUTHORITY", 1, 0, "Refused: FW_AUTHORITY needs")
	})
}

func TestARecordShowsEachExemptionAndReplaysItsChoiceOfZones(t *testing.T) {
	testDaemon(t, func(h *harness) {
		both := savedZones(t, square(`"name":"Field"`, 8, 47, 0.0018), square(`"name":"Mast"`, 8, 47.0005, 0.0001), square(`"name":"Barn"`, 8.001, 47, 0.0001))
		h.cfg.Fence.KeepIn = []config.ZoneFile{{Path: both, Only: []string{"Field"}}}
		h.cfg.Fence.KeepOut = []config.ZoneFile{{Path: both, Only: []string{"Mast", "Barn"}, Except: []string{"Mast"}}}
		h.restart()
		require.Positive(t, holds(h.flyAtFence()))
		require.NoError(t, h.stop())

		const exemption = `(\"Mast\"): exempt by except`
		require.Contains(t, string(jsonLines(h.requireExactReplay(h.records()[0]))), exemption)
		var page strings.Builder
		require.NoError(t, replay.ReportRecord(&page, h.records()[0]))
		require.Regexp(t, `"warnings":\[[^\]]*Mast`, page.String())
	})
}

func TestARecordOpensThoughItsConfigWouldNowBeRefused(t *testing.T) {
	testDaemon(t, func(h *harness) {
		h.cfg.Tree = h.write("guardless.xml", guardless)
		h.cfg.Fence.KeepIn = config.ZoneFiles(savedZones(t, square(`"altitude":50`, 8, 47, 0.001), square(``, 8, 47, 0.002)))
		given := setup.Setup{Config: h.cfg, Tree: policy.Shipped()}
		for _, path := range []string{h.cfg.Tree, h.cfg.Fence.KeepIn[0].Path} {
			data, err := os.ReadFile(path)
			require.NoError(t, err)
			given.Copies = append(given.Copies, recorder.NewFile(path, data))
		}
		h.startWith(given)
		h.flyAtFence()
		require.NoError(t, h.stop())

		record, err := recorder.Open(h.records()[0])
		require.NoError(t, err)
		defer record.Close()
		delete(record.Manifest.Config, "tree_gives_up") // as in a record from before the key
		flown, err := setup.Recorded(record, nil)
		require.NoError(t, err)
		require.Len(t, flown.Files.KeepIn, 2)
		_, err = core.New(flown.CoreOptions())
		require.NoError(t, err)
	})
}
