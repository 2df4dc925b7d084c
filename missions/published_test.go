package missions

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

func outsideData(t testing.TB, name string) string {
	path := filepath.Join(cmp.Or(os.Getenv("FLIGHTWARDEN_TESTDATA"), "../../shared/data"), name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("set FLIGHTWARDEN_TESTDATA to run this: %v", err)
	}
	return path
}

type wantPolygon struct {
	Vertices [][2]float64 `json:"vertices_lat_lon"`
}

type wantPoint struct {
	Lat, Lon, Alt        float64
	RadiusM              float64 `json:"radius_m"`
	Item, Command, Frame int
}

type wantMission struct {
	Home          [3]float64 `json:"home_lat_lon_alt"`
	Items         int        `json:"item_count"`
	RouteComplete *bool      `json:"route_complete"`
	Waypoints     []wantPoint
	Jumps         []struct{ Item, Target, Repeat int }
}

type wantFence struct {
	InPolygons  []wantPolygon               `json:"inclusion_polygons"`
	OutPolygons []wantPolygon               `json:"exclusion_polygons"`
	InCircles   []wantPoint                 `json:"inclusion_circles"`
	OutCircles  []wantPoint                 `json:"exclusion_circles"`
	Altitudes   *struct{ Min, Max float64 } `json:"altitude_limits_m"`
}

type wantZone struct {
	Restriction string
	Shapes      []struct {
		Rings  []int      `json:"ring_vertex_counts"`
		First  [2]float64 `json:"first_lat_lon"`
		Centre [2]float64 `json:"circle_lat_lon"`
		Radius float64
		Limits struct{ Lower, Upper float64 }
	}
}

func TestOperatorFilesGiveWhatIsExpected(t *testing.T) {
	raw, err := os.ReadFile(outsideData(t, "expected.json"))
	require.NoError(t, err)
	var all struct {
		Files map[string]struct {
			Format   string
			Verdict  string `json:"verdict_model_labelled"`
			Expected struct {
				Mission wantMission
				Fence   wantFence
				Polygon *wantPolygon
				Rally   []wantPoint `json:"rally_points"`
				Zones   []wantZone
				Totals  *struct{ Polygons, Circles, Points int }
			}
		} `json:"operator-files"`
	}
	require.NoError(t, json.Unmarshal(raw, &all))
	require.NotEmpty(t, all.Files)
	for name, c := range all.Files {
		t.Run(name, func(t *testing.T) {
			path, want := outsideData(t, "operator-files/"+name), c.Expected
			got, err := Inspect(path, "")
			if strings.HasPrefix(c.Verdict, "reject") {
				require.Error(t, err)
				return
			}
			require.NoError(t, err)
			require.Equal(t, c.Format, got.Format)
			require.True(t, c.Verdict == "accept" || len(got.Warnings()) > 0, "no warning")
			requireMission(t, path, want.Mission, got)
			if want.Totals != nil {
				require.Equal(t, []int{want.Totals.Polygons, want.Totals.Circles, want.Totals.Points}, []int{got.Polygons, got.Circles, len(got.Sites)})
				requireZones(t, path, want.Zones)
				return
			}
			if want.Polygon != nil {
				want.Fence.InPolygons = []wantPolygon{*want.Polygon}
			}
			requireShapes(t, want.Fence.InPolygons, want.Fence.InCircles, got.KeepIn)
			requireShapes(t, want.Fence.OutPolygons, want.Fence.OutCircles, got.KeepOut)
			if limits := want.Fence.Altitudes; limits != nil {
				require.Equal(t, []float64{limits.Min, limits.Max}, []float64{got.KeepIn[0].Floor.Metres, got.KeepIn[0].Ceiling.Metres})
			}
			require.Len(t, got.Sites, len(want.Rally))
			for i, p := range want.Rally {
				require.Equal(t, orb.Point{p.Lon, p.Lat}, got.Sites[i].Point)
			}
		})
	}
}

func requireMission(t *testing.T, path string, want wantMission, got Inspection) {
	require.Len(t, got.Mission, want.Items)
	require.Equal(t, len(want.Waypoints), got.Waypoints)
	require.Equal(t, want.Home, [3]float64{got.Home.Point.Lat(), got.Home.Point.Lon(), float64(got.Home.Height)})
	for _, w := range want.Waypoints {
		item := got.Mission[w.Item-1]
		require.Equal(t, w, wantPoint{Item: w.Item, Command: int(item.Command), Frame: int(item.Frame), Lat: item.Point.Lat(), Lon: item.Point.Lon(), Alt: item.HeightM})
	}
	for _, jump := range want.Jumps {
		require.Equal(t, [4]float64{float64(jump.Target - 1), float64(jump.Repeat)}, got.Mission[jump.Item-1].Params)
	}
	if want.Items > 0 {
		plan, _ := LoadPlan(path)
		complete := want.RouteComplete == nil || *want.RouteComplete
		require.Equal(t, map[bool][]mavlink.Item{true: got.Mission}[complete], plan.Mission)
	}
}

func requireShapes(t *testing.T, polygons []wantPolygon, circles []wantPoint, got []geofence.Zone) {
	require.Len(t, got, len(polygons)+len(circles))
	for i, polygon := range polygons {
		for _, v := range polygon.Vertices {
			require.InDelta(t, 0, got[i].Shape.DistanceM(orb.Point{v[1], v[0]}), 0.1)
		}
	}
	for i, c := range circles {
		require.InDelta(t, c.RadiusM, got[len(polygons)+i].Shape.DistanceM(orb.Point{c.Lon, c.Lat}), 0.001)
	}
}

func requireZones(t *testing.T, path string, zones []wantZone) {
	d, err := read(path, "")
	require.NoError(t, err)
	got, err := keepOut(path)
	require.NoError(t, err)
	require.NotContains(t, strings.Join(got.Warnings(), "\n"), "NOT ENFORCED")
	restricted := slices.DeleteFunc(d.Areas, func(a drawing.Area) bool { return a.Role == drawing.Unrestricted })
	require.GreaterOrEqual(t, len(got.KeepOut), len(restricted))
	var i int
	for _, zone := range zones {
		for _, shape := range zone.Shapes {
			if zone.Restriction == "NO_RESTRICTION" || shape.Rings == nil && shape.Radius == 0 {
				continue
			}
			a, z := restricted[i], got.KeepOut[i]
			i++
			require.Equal(t, []float64{shape.Limits.Lower, shape.Limits.Upper}, []float64{z.Floor.Metres, z.Ceiling.Metres}, z.Name)
			if shape.Radius > 0 {
				require.InDelta(t, shape.Radius, z.Shape.DistanceM(orb.Point{shape.Centre[1], shape.Centre[0]}), 0.001, z.Name)
				continue
			}
			require.Equal(t, orb.Point{shape.First[1], shape.First[0]}, a.Polygon[0][0], z.Name)
			require.Len(t, a.Polygon, len(shape.Rings), z.Name)
			for r, ring := range a.Polygon {
				require.InDelta(t, shape.Rings[r], len(ring), 1, "but for the closing vertex")
			}
			for _, vertex := range a.Polygon[0] {
				require.Greater(t, z.Shape.DistanceM(vertex), -0.001, z.Name)
			}
		}
	}
}

func BenchmarkLoadNationalSet(b *testing.B) {
	for _, name := range []string{"bulgaria-ed269.json", "netherlands-no-fly.kmz", "norway-restrictions.geojson"} {
		b.Run(name, func(b *testing.B) { benchmarkLoad(b, outsideData(b, "operator-files/"+name)) })
	}
}

// Each size is the baseline for the next: ten times the vertices should cost
// no more than fifteen times the time and memory.
func BenchmarkLoadByVertices(b *testing.B) {
	for _, f := range []struct{ name, whole, vertex, gap string }{
		{"geojson", polygonOf("[%s]"), "[%.8f,%.8f]", ","},
		{"kml", "<kml><Placemark><LinearRing><coordinates>%s</coordinates></LinearRing></Placemark></kml>", "%.8f,%.8f", " "},
		{"poly", "%s", "%.8[2]f %.8[1]f", "\n"},
	} {
		for _, n := range []int{5_000, 50_000, 500_000} {
			b.Run(fmt.Sprintf("%s/%d", f.name, n), func(b *testing.B) {
				vertices := make([]string, n)
				for i := range vertices {
					angle := 2 * math.Pi * float64(i) / float64(n)
					radius := 0.2 + 0.02*math.Sin(50*angle)
					vertices[i] = fmt.Sprintf(f.vertex, 8+radius*math.Cos(angle), 47+radius*math.Sin(angle))
				}
				benchmarkLoad(b, saved(b, "ring."+f.name, fmt.Sprintf(f.whole, strings.Join(vertices, f.gap))))
			})
		}
	}
}

func benchmarkLoad(b *testing.B, path string) {
	liveMB := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1e6
	}
	b.ReportAllocs()
	var got Contents
	var err error
	beforeMB := liveMB()
	for b.Loop() {
		got, err = keepOut(path)
		require.NoError(b, err)
	}
	b.ReportMetric(liveMB()-beforeMB, "kept-MB")
	runtime.KeepAlive(got)
}

func TestMoreFilesGiveWhatIsExpected(t *testing.T) {
	raw, err := os.ReadFile(outsideData(t, "more-files/expected.json"))
	require.NoError(t, err)
	var files map[string]struct{ Expected map[string]int }
	require.NoError(t, json.Unmarshal(raw, &files))
	require.NotEmpty(t, files)
	for name, c := range files {
		got, err := Inspect(outsideData(t, "more-files/"+name), "")
		require.NoError(t, err)
		require.Equal(t, c.Expected, map[string]int{"waypoints": got.Waypoints, "polygons": got.Polygons, "circles": got.Circles, "landing_sites": len(got.Sites)}, name)
	}
}
