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
