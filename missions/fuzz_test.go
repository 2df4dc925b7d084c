package missions

import (
	"math"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

func FuzzGeoJSON(f *testing.F) {
	fuzzReader(f, "geojson", sample(f, "field.geojson"), sample(f, "ed318.json"), withCRS("EPSG:4326"),
		polygonOf(`[[180,89],[-179,90],[1,89.5],[1,89]]`),
		collectionOf(featureOf(`{"name":"a","radius":"5"}`, fieldPoint), polygonOf(fieldRing+`,[[8,47],[8.1,47.1],[8,47.2]]`)))
}
func FuzzED269(f *testing.F)   { fuzzReader(f, "ed269", sample(f, "ed269.json")) }
func FuzzPlan(f *testing.F)    { fuzzReader(f, "plan", sample(f, "survey.plan")) }
func FuzzKML(f *testing.F)     { fuzzReader(f, "kml", sample(f, "field.kml")) }
func FuzzKMZ(f *testing.F)     { fuzzReader(f, "kmz", zipped(f, "doc.kml", sample(f, "field.kml"))) }
func FuzzFen(f *testing.F)     { fuzzReader(f, "fen", sample(f, "field.fen")) }
func FuzzPoly(f *testing.F)    { fuzzReader(f, "poly", sample(f, "field.poly")) }
func FuzzPX4(f *testing.F)     { fuzzReader(f, "px4", sample(f, "geofence.txt")) }
func FuzzRally(f *testing.F)   { fuzzReader(f, "ral", sample(f, "sites.ral")) }
func FuzzOpenAir(f *testing.F) { fuzzReader(f, "openair", sample(f, "airspace.openair")) }
func FuzzSolids(f *testing.F) {
	fuzzReader(f, "kml", solidKML(roofFace, wallFaces), solidKML(wallFaces))
}
func FuzzProperties(f *testing.F) {
	fuzzReader(f, "geojson", featureOf(`{"radius":"3 NM","upperLimit":{"value":400,"unit":"ft","ref":"AGL"},"floor_amsl_m":50}`, fieldPoint),
		featureOf(`{"width_m":80}`, bentLine), featureOf(`{"CEILING":100,"APT1_FAAID":"X"}`, fieldPolygon))
}
func FuzzWPL(f *testing.F) {
	fuzzReader(f, "wpl", sample(f, "mission.waypoints"), sample(f, "fence.waypoints"))
}

func FuzzRecognise(f *testing.F) {
	fuzzReader(f, "", fieldRows, sample(f, "field.fen"), sample(f, "geofence.txt"), sample(f, "ed269.json"))
}

// fuzzReader holds that whatever is accepted is usable, and that the keep-outs
// cover every vertex that was drawn unless a warning says otherwise.
func fuzzReader(f *testing.F, format string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := parse("f", format, []byte(text))
		if err != nil || d.Vertices > 5000 {
			return
		}
		for _, p := range d.Points {
			require.True(t, geo.Valid(p.At))
		}
		for _, item := range d.Route.Items {
			if item.Command == common.MAV_CMD_DO_JUMP && d.Route.Damage == nil {
				require.True(t, item.Params[0] >= 0 && int(item.Params[0]) < len(d.Route.Items))
			}
		}
		f := newFile(d, "f", Choice{})
		f.outlineLines(drawing.KeepOut)
		keepIn, keepOut, err := f.zones(drawing.KeepOut)
		found := Contents{Findings: f.allFindings()}
		warnings := strings.Join(found.Warnings(), " ")
		require.False(t, strings.ContainsFunc(warnings, unicode.IsControl), warnings)
		if err != nil || slices.ContainsFunc(found.Findings, func(f Finding) bool { return f.Kind == NotEnforced }) {
			return
		}
		for _, a := range d.Areas {
			if len(a.Polygon) == 0 || a.Role == drawing.Unrestricted {
				continue
			}
			for _, vertex := range a.Polygon[0] {
				deepestM := math.Inf(-1)
				for _, zone := range append(keepIn, keepOut...) {
					deepestM = max(deepestM, zone.Shape.DistanceM(vertex))
				}
				require.True(t, vertex == orb.Point{} || deepestM > -0.002, vertex)
			}
		}
	})
}
