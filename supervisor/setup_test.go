package supervisor

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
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

func TestAKeepInThatWouldHaveNoEffectIsRefused(t *testing.T) {
	inner, outer := square(`"name":"Field"`, 8, 47, 0.001), square(`"name":"Buffer"`, 8, 47, 0.002)
	for name, c := range map[string]struct {
		files   []string
		refused bool
	}{
		"in one file":                {[]string{savedZones(t, inner, outer)}, true},
		"across files":               {[]string{savedZones(t, outer), savedZones(t, inner)}, true},
		"with a corner in common":    {[]string{savedZones(t, square(`"name":"Field"`, 8.001, 47.001, 0.001), outer)}, true},
		"a ceiling that is lost":     {[]string{savedZones(t, square(`"name":"Field","ceiling_agl_m":50`, 8, 47, 0.002), outer)}, true},
		"a circle":                   {[]string{savedZones(t, `{"type":"Feature","properties":{"name":"Field","radius":50},"geometry":{"type":"Point","coordinates":[8,47]}}`, outer)}, true},
		"a plain outline in a solid": {[]string{savedZones(t, inner, square(`"name":"Buffer","ceiling_agl_m":50`, 8, 47, 0.002))}, true},
		"one that reaches higher":    {[]string{savedZones(t, square(`"ceiling_agl_m":120`, 8, 47, 0.001), square(`"ceiling_agl_m":50`, 8, 47, 0.002))}, false},
		"one that reaches beyond":    {[]string{savedZones(t, square(``, 8.002, 47, 0.001), outer)}, false},
		"the same area listed twice": {[]string{savedZones(t, outer), savedZones(t, outer)}, false},
	} {
		t.Run(name, func(t *testing.T) {
			cfg := config.Default()
			cfg.Fence.KeepIn = config.ZoneFiles(c.files...)
			if _, err := Load(cfg); c.refused {
				require.ErrorContains(t, err, `"Field" lies within "Buffer"`)
				require.ErrorContains(t, err, `only: ["Field"]`)
			} else {
				require.NoError(t, err)
			}
			cfg.Fence.KeepInRule = config.InsideAll
			_, err := Load(cfg)
			require.NoError(t, err)
		})
	}
}

const guardless = `<root BTCPP_format="4"><BehaviorTree ID="Main"><ReactiveFallback><SubTree ID="Landings"/><SubTree ID="Mission"/></ReactiveFallback></BehaviorTree></root>`

func TestATreeMayCommandOnlyIfEachGuardThatItLacksIsGivenUp(t *testing.T) {
	testDaemon(t, func(r *rig) {
		r.cfg.Tree = r.write("guardless.xml", guardless)
		start := func(givenUp ...string) error {
			r.cfg.TreeGivesUp = givenUp
			setup, err := r.load()
			if err == nil {
				_, err = NewCore(setup)
			}
			return err
		}
		most := []string{"IsLocalizationValid", "IsEnergyForReturnAvailable", "IsCommunicationAlive", "IsWeatherFlyable", "IsReturnRequired"}
		require.ErrorContains(t, start(), "does without shipped guards")
		require.ErrorContains(t, start(most...), "tree_gives_up: [IsWithinGeofence]")
		require.ErrorContains(t, start("IsWithinFence"), `"IsWithinFence" is not one of`)
		require.NoError(t, start(append(most, "IsWithinGeofence")...))

		r.cfg.Authority, r.cfg.TreeGivesUp = config.Observe, nil
		r.restart()
		r.requireSet("FW_AUTHORITY", 1, 0, "Refused: FW_AUTHORITY needs")
	})
}

func TestARecordShowsEachExemptionAndReplaysItsChoiceOfZones(t *testing.T) {
	testDaemon(t, func(r *rig) {
		both := savedZones(t, square(`"name":"Field"`, 8, 47, 0.0018), square(`"name":"Mast"`, 8, 47.0005, 0.0001), square(`"name":"Barn"`, 8.001, 47, 0.0001))
		r.cfg.Fence.KeepIn = []config.ZoneFile{{Path: both, Only: []string{"Field"}}}
		r.cfg.Fence.KeepOut = []config.ZoneFile{{Path: both, Only: []string{"Mast", "Barn"}, Except: []string{"Mast"}}}
		r.restart()
		require.Positive(t, holds(r.flyAtFence()))
		require.NoError(t, r.stop())

		const exemption = `(\"Mast\"): exempt by except`
		require.Contains(t, string(jsonLines(r.requireExactReplay(r.records()[0]))), exemption)
		var page strings.Builder
		require.NoError(t, ReportRecord(&page, r.records()[0]))
		require.Regexp(t, `"warnings":\[[^\]]*Mast`, page.String())
	})
}

func TestARecordOpensThoughItsConfigWouldNowBeRefused(t *testing.T) {
	testDaemon(t, func(r *rig) {
		r.cfg.Tree = r.write("guardless.xml", guardless)
		r.cfg.Fence.KeepIn = config.ZoneFiles(savedZones(t, square(`"altitude":50`, 8, 47, 0.001), square(``, 8, 47, 0.002)))
		setup := Setup{cfg: r.cfg}
		for _, path := range []string{r.cfg.Tree, r.cfg.Fence.KeepIn[0].Path} {
			data, err := os.ReadFile(path)
			require.NoError(t, err)
			setup.sources = append(setup.sources, recorder.NewFile(path, data))
		}
		r.startWith(setup)
		r.flyAtFence()
		require.NoError(t, r.stop())

		record, err := recorder.Open(r.records()[0])
		require.NoError(t, err)
		defer record.Close()
		delete(record.Manifest.Config, "tree_gives_up") // as in a record from before the key
		flown, err := loadRecorded(record, nil)
		require.NoError(t, err)
		require.Len(t, flown.files.KeepIn, 2)
		_, err = NewCore(flown)
		require.NoError(t, err)
	})
}

// Keep-outs are the baseline: the same squares as keep-ins should cost at most twice as much.
func BenchmarkCheckWith50000Zones(b *testing.B) {
	plan, err := missions.LoadPlan("../missions/testdata/mission.waypoints")
	require.NoError(b, err)
	for _, layout := range []struct {
		name    string
		halfDeg float64
	}{{"apart", 0.004}, {"edge to edge", 0.005}} {
		features := make([]string, 50_000)
		for i := range features {
			features[i] = square("", 7.005+0.01*float64(i%250), 46.005+0.01*float64(i/250), layout.halfDeg)
		}
		files := config.ZoneFiles(savedZones(b, features...))
		for _, key := range []string{"keep_out", "keep_in"} {
			b.Run(layout.name+"/"+key, func(b *testing.B) {
				cfg := config.Default()
				if cfg.Battery.Endurance, cfg.Fence.KeepIn = time.Hour, files; key == "keep_out" {
					cfg.Fence.KeepIn, cfg.Fence.KeepOut = nil, files
				}
				b.ReportAllocs()
				for b.Loop() {
					setup, err := Load(cfg)
					require.NoError(b, err)
					_, err = Check(b.Context(), setup, Flight{Plan: &plan}, Offline)
					require.NoError(b, err)
				}
				var stats runtime.MemStats
				runtime.ReadMemStats(&stats)
				b.ReportMetric(float64(stats.HeapSys)/1e6, "peak-heap-MB")
			})
		}
	}
}
