package missions

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

const (
	fieldRing    = `[[8,47],[8.01,47],[8.01,47.01],[8,47.01],[8,47]]`
	fieldPolygon = `{"type":"Polygon","coordinates":[` + fieldRing + `]}`
	fieldPoint   = `{"type":"Point","coordinates":[8.005,47.005]}`
)

var fieldMiddle = orb.Point{8.005, 47.005}

func zoneFile(t testing.TB, text string) string { return saved(t, "field.geojson", text) }

func saved(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func featureOf(properties, geometry string) string {
	return `{"type":"Feature","properties":` + properties + `,"geometry":` + geometry + `}`
}

func collectionOf(features ...string) string {
	return `{"type":"FeatureCollection","features":[` + strings.Join(features, ",\n") + `]}`
}

func polygonOf(rings string) string { return `{"type":"Polygon","coordinates":[` + rings + `]}` }

func withCRS(name string) string {
	return `{"crs":{"type":"name","properties":{"name":"` + name + `"}},` + collectionOf(fieldPolygon)[1:]
}

func TestZonesAreReadInEveryForm(t *testing.T) {
	const squareM, unnamed = 380.28, "field.geojson feature 1"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(fieldPolygon)
	require.NoError(t, err)
	for name, c := range map[string]struct {
		text, name string
		middleM    float64
		warning    string
	}{
		"bare geometry":    {fieldPolygon, unnamed, squareM, ""},
		"byte order mark":  {"\ufeff" + fieldPolygon + "\r\n", unnamed, squareM, ""},
		"UTF-16":           {utf16, unnamed, squareM, ""},
		"unclosed":         {polygonOf(`[[8,47],[8.01,47],[8.01,47.01],[8,47.01]]`), unnamed, squareM, ""},
		"quoted numbers":   {polygonOf(`[["8","47"],["8.01",47],[8.01,47.01],[8,47.01]]`), unnamed, squareM, ""},
		"feature":          {featureOf(`{"NAME":" North\n\u001bfield "}`, fieldPolygon), "North field", squareM, ""},
		"collection":       {collectionOf(featureOf(`{"name":null,"id":7}`, fieldPolygon)), "7", squareM, ""},
		"translated name":  {featureOf(`{"name":[{"text":"Champ"}]}`, fieldPolygon), "Champ", squareM, ""},
		"multipolygon":     {`{"type":"MultiPolygon","coordinates":[[` + fieldRing + `]]}`, unnamed, squareM, ""},
		"WGS84 crs":        {withCRS("urn:ogc:def:crs:OGC:1.3:CRS84"), unnamed, squareM, ""},
		"ETRS89 crs":       {withCRS("EPSG:4258"), unnamed, squareM, "read as WGS84"},
		"circle":           {featureOf(`{"radius":50}`, fieldPoint), unnamed, 50, ""},
		"radius as text":   {featureOf(`{"Radius_M":"75.5"}`, fieldPoint), unnamed, 75.5, ""},
		"ED-318 circle":    {`{"extent":{"subType":"Circle","radius":35},` + fieldPoint[1:], unnamed, 35, ""},
		"closed line":      {`{"type":"LineString","coordinates":` + fieldRing + `}`, unnamed, squareM, "closed LineString"},
		"heights":          {polygonOf(`[[8,47,120],[8.01,47],[8.01,47.01],[8,47.01]]`), unnamed, squareM, "heights"},
		"beside a point":   {collectionOf(fieldPolygon, featureOf(`{"name":"Gate"}`, fieldPoint)), unnamed, squareM, `feature 2 ("Gate"): ignored`},
		"beside a line":    {collectionOf(fieldPolygon, `{"type":"LineString","coordinates":[[8,47],[9,47]]}`), unnamed, squareM, "does not close"},
		"beside nothing":   {collectionOf(fieldPolygon, featureOf(`[]`, `null`)), unnamed, squareM, "no geometry"},
		"beside no rings":  {collectionOf(fieldPolygon, polygonOf(``)), unnamed, squareM, "is empty"},
		"mixed geometries": {`{"type":"GeometryCollection","geometries":[` + fieldPolygon + `,` + fieldPoint + `]}`, unnamed + " part 1", squareM, "part 2: ignored"},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := keepIn(zoneFile(t, c.text))
			zones, warnings := got.KeepIn, got.Warnings()
			require.NoError(t, err)
			require.Len(t, zones, 1)
			require.Equal(t, c.name, zones[0].Name)
			require.InDelta(t, c.middleM, zones[0].Shape.DistanceM(fieldMiddle), 0.05)
			if c.warning == "" {
				require.Empty(t, warnings)
				return
			}
			require.Len(t, warnings, 1)
			require.Contains(t, warnings[0], "field.geojson: ")
			require.Contains(t, warnings[0], c.warning)
		})
	}
}

func TestBadZoneFilesNameTheCause(t *testing.T) {
	longEdges := polygonOf(`[` + strings.Repeat(`[0,1],[9,1],[9,9],`, 400) + `[0,1]]`)
	for want, text := range map[string]string{
		"the file is empty":                         " \n",
		"line 3: not valid JSON":                    "{\n\"type\":\"Polygon\",\n}",
		"line 2: not valid JSON":                    fieldPolygon + "\n" + fieldPolygon,
		`line 2: unexpected number for "features"`:  "{\n\"features\":3}",
		`has no "type"`:                             `{"name":"x"}`,
		"no area in the file":                       collectionOf(),
		"no area in the file: feature 1: ignored":   fieldPoint,
		`line 2: "geometry" is given twice`:         featureOf(`{"name":"\"{["}`, fieldPolygon+",\n\"geometry\":null"),
		"feature 2 is null":                         collectionOf(fieldPolygon, "null"),
		`"Polgon" is not a GeoJSON geometry type`:   `{"type":"Polgon"}`,
		`has no "coordinates"`:                      `{"type":"Polygon"}`,
		"nested as a Polygon's":                     `{"type":"Polygon","coordinates":` + fieldRing + `}`,
		"each a plain number":                       polygonOf(`[["8 E","47 N"]]`),
		"ring 1: vertex 2: a position needs":        polygonOf(`[[8,47],[8.01],[8,47.01]]`),
		"vertex 3: a position needs":                polygonOf(`[[8,47],[8.01,47],[null,47.01]]`),
		"latitude 999 is out of range":              polygonOf(`[[8,47],[8.01,999],[8,47.01]]`),
		"look swapped":                              polygonOf(`[[-35,149],[-35.1,149],[-35,149.1]]`),
		"look like projected":                       polygonOf(`[[465000,5247000],[465100,5247000],[465000,5247100]]`),
		`crs "EPSG:3857" is projected`:              withCRS("EPSG:3857"),
		`feature 1 ("Mast"): radius -5 m must be`:   featureOf(`{"name":"Mast","radius":-5}`, fieldPoint),
		`"radius" is "NaN"`:                         featureOf(`{"radius":"NaN"}`, fieldPoint),
		"vertex 2 is over 2000 km":                  polygonOf(`[[8,47],[80,47],[8,47.01]]`),
		"nested more than 32 deep":                  strings.Repeat(`{"type":"GeometryCollection","geometries":[`, 100),
		"more than 500000 objects":                  collectionOf(strings.Repeat(`{},`, 500_000) + `{}`),
		"more than 5000000 values":                  polygonOf(strings.Repeat(`0,`, 5_000_001) + `0`),
		"feature 1: the file has more than 1000000": longEdges,
	} {
		t.Run(want, func(t *testing.T) {
			path := zoneFile(t, text)
			got, err := keepOut(path)
			require.Error(t, err)
			require.Empty(t, got)
			cause, named := strings.CutPrefix(err.Error(), path+": ")
			require.True(t, named, err)
			require.Contains(t, cause, want)
		})
	}
}

func TestUnreadableZoneFiles(t *testing.T) {
	path := zoneFile(t, fieldPolygon)
	require.NoError(t, os.Truncate(path, drawing.MaxBytes+1))
	_, err := keepIn(path)
	require.ErrorContains(t, err, "larger than 64 MiB")

	_, err = keepIn(path + ".missing")
	require.ErrorIs(t, err, os.ErrNotExist)
}

func TestFaultyAreaIsRefusedAsKeepInAndCoveredAsKeepOut(t *testing.T) {
	for fault, c := range map[string]struct {
		rings   string
		covered []orb.Point
	}{
		"outer ring crosses or touches itself":           {`[[8,47],[8.01,47.01],[8.01,47],[8,47.01]]`, []orb.Point{{8.001, 47.005}, {8.009, 47.005}}},
		"hole 1 lies outside":                            {fieldRing + `,[[8.02,47],[8.03,47],[8.03,47.01]]`, []orb.Point{fieldMiddle, {8.029, 47.002}}},
		"hole 1: fewer than three":                       {fieldRing + `,[[8.004,47.005],[8.006,47.005]]`, []orb.Point{fieldMiddle}},
		"ring 1: vertex 2: longitude 8.01, latitude 999": {`[[8,47],[8.01,999],[8.01,47.01],[8,47.01]]`, []orb.Point{fieldMiddle, {8.01, 47.01}}},
		"ring 1: vertex 2: a position needs":             {`[[8,47],["N/A",47],[8.01,47.01],[8,47.01]]`, []orb.Point{fieldMiddle}},
		"outer ring: fewer than three":                   {`[[8,47],[8.01,47.01],[8,47]]`, []orb.Point{{8, 47}, fieldMiddle, {8.01, 47.01}}},
	} {
		t.Run(fault, func(t *testing.T) {
			path := zoneFile(t, collectionOf(
				featureOf(`{"name":"Bad"}`, polygonOf(c.rings)),
				featureOf(`{"radius":50}`, `{"type":"Point","coordinates":[9,48]}`)))
			_, err := keepIn(path)
			require.ErrorContains(t, err, `feature 1 ("Bad"): cannot be a keep-in: `+fault)

			got, err := keepOut(path)
			warnings := got.Warnings()
			require.NoError(t, err)
			require.Len(t, warnings, 1)
			require.Contains(t, warnings[0], `feature 1 ("Bad"): `+fault)
			airspace := Inspection{Plan: Plan{Contents: got}, drawn: got}
			for _, p := range c.covered {
				require.Negative(t, airspace.At(p).Metres, p)
			}
			require.Positive(t, airspace.At(orb.Point{8.1, 47.1}).Metres)
			require.InDelta(t, -50, airspace.At(orb.Point{9, 48}).Metres, 0.001)
		})
	}
}

func keepIn(path string) (Contents, error)  { return LoadKeepIn(path, Choice{}) }
func keepOut(path string) (Contents, error) { return LoadKeepOut(path, Choice{GroundKnown: true}) }
