package missions

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

const fieldRows = "47.001 8.001\n47 8.01\n47.01 8.01\n47.01 8\n"

// sample returns a file of testdata with each old text replaced by the new one after it.
func sample(t testing.TB, name string, oldNew ...string) string {
	raw, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	for i := 0; i < len(oldNew); i += 2 {
		require.Contains(t, string(raw), oldNew[i])
	}
	return strings.NewReplacer(oldNew...).Replace(string(raw))
}

func zipped(t testing.TB, name, text string) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	entry, err := archive.Create(name)
	require.NoError(t, err)
	_, err = entry.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, archive.Close())
	return out.String()
}

func TestEveryFormatGivesTheSameField(t *testing.T) {
	for name, text := range map[string]string{
		"poly":              sample(t, "field.poly"),
		"fen":               sample(t, "field.fen"),
		"px4":               sample(t, "geofence.txt"),
		"wpl":               sample(t, "fence.waypoints"),
		"plan":              sample(t, "survey.plan"),
		"kml":               sample(t, "field.kml"),
		"kmz":               zipped(t, "files/doc.KML", sample(t, "field.kml")),
		"geojson":           sample(t, "field.geojson"),
		"old plan":          sample(t, "survey.plan", `"polygons": [{"inclusion": true, `, "", `[47.01, 8]]}]`, `[47.01, 8]]`),
		"old fence file":    `{"fileType":"GeoFence","version":1,"polygon":[[47,8],[47,8.01],[47.01,8.01],[47.01,8]]}`,
		"broken mission":    sample(t, "survey.plan", `"Items"`, `"Lost"`),
		"decimal commas":    sample(t, "field.poly", ".", ",", "\n", "\r\n"),
		"commas":            sample(t, "field.fen", "\t", ","),
		"commas and spaces": sample(t, "field.fen", "\t", ", ", "\n", "\r"),
		"spreadsheet":       "\ufeff" + sample(t, "fence.waypoints", "\t", ";", ".", ",", "110", "110;;;"),
		"typed kml":         sample(t, "field.kml", ",", ", "),
		"Latin-1 kml":       sample(t, "field.kml", "UTF-8", "ISO-8859-1", "Farm", "H\xf6fe"),
	} {
		t.Run(name, func(t *testing.T) {
			got, err := keepIn(saved(t, "nameless", text))
			require.NoError(t, err)
			require.Len(t, got.KeepIn, 1)
			require.InDelta(t, 380.28, got.KeepIn[0].Shape.DistanceM(fieldMiddle), 0.05)
		})
	}
}

func TestLabelsAreKept(t *testing.T) {
	for _, name := range []string{"survey.plan", "fence.waypoints", "field.fen", "geofence.txt"} {
		_, err := keepOut("testdata/" + name)
		require.ErrorContains(t, err, "list this file under fence.keep_in", name)
	}
	got, err := keepIn("testdata/survey.plan")
	require.NoError(t, err)
	require.Len(t, got.KeepOut, 1)
	require.Equal(t, "survey.plan exclusion circle 1", got.KeepOut[0].Name)

	got, err = keepIn("testdata/ed269.json")
	require.NoError(t, err)
	require.Empty(t, got.KeepIn)
	require.Contains(t, strings.Join(got.Warnings(), "\n"), "no outer fence")

	got, err = keepOut("testdata/field.kml")
	require.NoError(t, err)
	require.Negative(t, got.KeepOut[0].Shape.DistanceM(orb.Point{8.0005, 47.0005}), "the hole")

	got, err = keepIn("testdata/geofence.txt")
	require.NoError(t, err)
	require.Equal(t, geofence.Limit{Metres: 400, Datum: geofence.AboveSea}, got.KeepIn[0].Floor)
	require.Equal(t, geofence.Limit{Metres: 620, Datum: geofence.AboveSea}, got.KeepIn[0].Ceiling)
}

func TestSites(t *testing.T) {
	for _, name := range []string{"sites.ral", "survey.plan", "field.kml", "field.geojson"} {
		got, err := LoadSites("testdata/" + name)
		require.NoError(t, err)
		require.Len(t, got.Sites, 2)
		require.Equal(t, orb.Point{8.007, 47.008}, got.Sites[1].Point)
	}
	_, err := LoadSites("testdata/field.fen")
	require.ErrorContains(t, err, "no landing site")
}

func TestPlans(t *testing.T) {
	const frame = common.MAV_FRAME_GLOBAL_RELATIVE_ALT
	for name, firmware := range map[string]string{"survey.plan": "PX4", "mission.waypoints": ""} {
		plan, err := LoadPlan("testdata/" + name)
		require.NoError(t, err)
		require.Empty(t, plan.Warnings())
		require.Equal(t, firmware, plan.Firmware)
		require.Equal(t, map[string]float64{"PX4": 6}[firmware], plan.SpeedMPS)
		require.Equal(t, geo.Place{Point: fieldMiddle, Height: 500.5}, plan.Home)
		require.Equal(t, []mavlink.Item{
			{Command: common.MAV_CMD_NAV_TAKEOFF, Frame: frame, HeightM: 20},
			{Command: common.MAV_CMD_NAV_WAYPOINT, Frame: frame, Point: orb.Point{8.005, 47.006}, HeightM: 30.5},
			{Command: common.MAV_CMD_NAV_WAYPOINT, Frame: frame, Point: orb.Point{8.007, 47.006}, HeightM: 30.5},
			{Command: common.MAV_CMD_DO_JUMP, Frame: frame, Params: [4]float64{1, 3}},
			{Command: common.MAV_CMD_NAV_RETURN_TO_LAUNCH, Frame: frame},
		}, plan.Mission)
	}
	plan, err := LoadPlan(saved(t, "old.mission", `{"version":"1.0","plannedHomePosition":{"coordinate":[47.005,8.005,9]},
		"items":[{"id":1,"command":19,"frame":3,"param1":5,"coordinate":[47.006,8.005,30]}]}`))
	require.NoError(t, err)
	require.Equal(t, fieldMiddle, plan.Home.Point)
	require.Equal(t, []mavlink.Item{{Command: 19, Frame: frame, Params: [4]float64{5}, Point: orb.Point{8.005, 47.006}, HeightM: 30}}, plan.Mission)
}

func TestBadFilesNameTheCause(t *testing.T) {
	for want, text := range map[string]string{
		"no mission in the file":           sample(t, "fence.waypoints"),
		`"Items" are missing`:              sample(t, "survey.plan", `"Items"`, `"Lost"`),
		"settings but not its waypoints":   sample(t, "survey.plan", "TransectStyleComplexItem", "Structure"),
		"item 3: DO_JUMP goes to item 70":  sample(t, "survey.plan", "[7, 3", "[70, 3"),
		"plan version 2 is newer":          sample(t, "survey.plan", `"version": 1`, `"version": 2`),
		`"inclusion" must be`:              sample(t, "survey.plan", `"inclusion": false,`, ""),
		"polygon 1: cannot be a keep-in":   sample(t, "survey.plan", "[47, 8], [47, 8.01]", "[47, 8.01], [47, 8]"),
		"line 4: frame 1 does not give":    sample(t, "mission.waypoints", "2\t0\t3\t16", "2\t0\t1\t16"),
		"line 5: longitude 8.007, latitud": sample(t, "mission.waypoints", "47.006\t8.007", "147.006\t8.007"),
		"expected 12 numbers":              sample(t, "mission.waypoints", "\t500.5", ""),
		"polygon of 4 vertices, but 3":     sample(t, "fence.waypoints", "3\t0\t0\t5001", "#"),
		"a minus sign on all three":        sample(t, "geofence.txt", "8 0 36", "-8 0 36"),
		"holds one fence":                  sample(t, "geofence.txt") + "0 1200\n",
		"decimals or thousands":            sample(t, "geofence.txt", "620", "1,200"),
		`line 2 ("RALLY\t47.0o8`:           sample(t, "sites.ral", "47.008", "47.0o8"),
		"end its name with .poly, .fen or": fieldRows,
		"XML syntax error on line 11":      sample(t, "field.kml", "</Polygon>", ""),
		"nested more than 64 deep":         strings.Repeat("<Folder>", 100),
		`starts with "gpx"`:                "<gpx/>",
		"no KML in it":                     zipped(t, "zones.json", "{}"),
		"64 MiB when unzipped":             zipped(t, "doc.kml", strings.Repeat(" ", drawing.MaxBytes+1)),
		"more than 1000000 vertices":       "<kml><Point><coordinates>" + strings.Repeat("1,1 ", drawing.MaxVertices+1) + "</coordinates>",
		`starts with "Dear pilot"`:         "Dear pilot\n",
	} {
		_, err := LoadPlan(saved(t, "f.txt", text))
		require.ErrorContains(t, err, want)
	}
}

func TestTheNameSettlesHeaderlessRows(t *testing.T) {
	for name, want := range map[string]string{"a.POLY": "mission-planner-poly", "a.fen": "legacy-fence", "my-geofence.txt": "px4-geofence-txt"} {
		got, err := Inspect(saved(t, name, fieldRows), "")
		require.NoError(t, err)
		require.Equal(t, want, got.Format)
	}
	_, err := Inspect(saved(t, "a.txt", "-"+fieldRows), "")
	require.ErrorIs(t, err, ErrAmbiguous, "a mistyped vertex is not a pair of altitudes")
}

func TestPublishedZonesErrOnTheSafeSide(t *testing.T) {
	floor, ceiling := geofence.Limit{Metres: 30.48, Datum: geofence.AboveGround}, geofence.Limit{Metres: 609.6, Datum: geofence.AboveSea}
	may := []geofence.Period{{From: time.Date(2030, 5, 1, 0, 0, 0, 0, time.UTC), Until: time.Date(2030, 6, 1, 0, 0, 0, 0, time.UTC)}}
	var none geofence.Limit
	for _, c := range []struct {
		change         []string
		floor, ceiling geofence.Limit
		periods        []geofence.Period
		warning        string
	}{
		{nil, floor, ceiling, may, "counts as all day"},
		{[]string{": 100,", `: "0",`}, none, ceiling, may, ""},
		{[]string{": 2000,", ": null,"}, floor, none, may, ""},
		{[]string{": 2000,", `: "high",`}, floor, none, may, "not a number"},
		{[]string{"AMSL", "QFE"}, floor, none, may, `unknown datum "QFE"`},
		{[]string{"AMSL", "STD"}, floor, geofence.Limit{Metres: 1009.6, Datum: geofence.AboveSea}, may, "flight levels"},
		{[]string{"AMSL", "WGS84"}, floor, geofence.Limit{Metres: 719.6, Datum: geofence.AboveSea}, may, "ellipsoid"},
		{[]string{"AGL", "WGS84", ": 100,", ": 1000,"}, geofence.Limit{Metres: 194.8, Datum: geofence.AboveSea}, ceiling, may, "ellipsoid"},
		{[]string{"AMSL", "AGL", ": 2000,", ": 50,"}, none, none, may, "not above its lower"},
		{[]string{"2030-06-01T00:00:00Z", "01/06/2030"}, floor, ceiling, nil, "always applies"},
		{[]string{"2030-06-01T00:00:00Z", "2030-06-01 02:00:00+0200"}, floor, ceiling, may, ""},
		{[]string{"2030-06", "2029-06"}, floor, ceiling, nil, "always applies"},
		{[]string{"PROHIBITED", "FORBIDDEN"}, floor, ceiling, may, "so it is a keep-out"},
	} {
		for _, name := range []string{"ed269.json", "ed318.json"} {
			t.Run(fmt.Sprint(name, c.change), func(t *testing.T) {
				got, err := keepOut(saved(t, name, sample(t, name, c.change...)))
				require.NoError(t, err)
				require.Len(t, got.KeepOut, 1)
				z := got.KeepOut[0]
				require.Equal(t, "A1 Heliport", z.Name)
				require.InDelta(t, 300, z.Shape.DistanceM(fieldMiddle), 0.01)
				require.Equal(t, fmt.Sprintf("%.6v", []geofence.Limit{c.floor, c.ceiling}), fmt.Sprintf("%.6v", []geofence.Limit{z.Floor, z.Ceiling}))
				require.Equal(t, c.periods, z.Periods)
				require.Contains(t, strings.Join(got.Warnings(), "\n"), c.warning)
			})
		}
	}
}

func TestAKeepInIsNeverWidened(t *testing.T) {
	_, err := keepIn(zoneFile(t, `{"layer":{"upper":120,"upperReference":"QNH"},`+fieldPolygon[1:]))
	require.ErrorContains(t, err, "cannot be a keep-in")
}

func TestOneBadZoneDoesNotSpoilASet(t *testing.T) {
	circle := func(id, projection string) string {
		return fmt.Sprintf(`{"identifier":%q,"restriction":"PROHIBITED","geometry":[{"horizontalProjection":{"type":"Circle",%s}}]}`, id, projection)
	}
	zones := []string{circle("swapped", `"center":[47.5,8.5],"radius":99`), circle("no radius", `"center":[8,47]`), "7"}
	for i := range 20 {
		zones = append(zones, circle("sound", fmt.Sprintf(`"center":[8.%02d,47],"radius":99`, i)))
	}
	got, err := keepOut(saved(t, "set.json", "["+strings.Join(zones, ",")+"]"))
	require.NoError(t, err)
	require.Len(t, got.KeepOut, 22)
	require.InDelta(t, -99, Inspection{Plan: Plan{Contents: got}}.At(orb.Point{8.5, 47.5}).Metres, 0.01)
	for _, want := range []string{`"swapped"\): .*both places`, `"no radius"\): .*NOT ENFORCED`, "zone 3: .*NOT ENFORCED"} {
		require.Regexp(t, want, strings.Join(got.Warnings(), "\n"))
	}
}

func TestInspectionMeasuresToTheUnionOfAllKeepIns(t *testing.T) {
	var squares []string
	for i := range 48 { // a grid of overlapping squares, less one corner
		w, s := 8+float64(i%7)/100, 47+float64(i/7)/100
		squares = append(squares, polygonOf(fmt.Sprintf("[[%f,%f],[%f,%[2]f],[%[3]f,%f],[%[1]f,%[4]f]]", w, s, w+0.011, s+0.011)))
	}
	got, err := Inspect(zoneFile(t, collectionOf(squares...)), "")
	require.NoError(t, err)
	whole := geofence.NewAirspace([][]geofence.Zone{got.KeepIn}, nil, 0, time.Time{}).Between(0, 0)
	for _, p := range []orb.Point{{8.035, 47.035}, fieldMiddle, {8.055, 47.055}, {8.067, 47.067}, {9, 48}} {
		require.InDelta(t, whole.At(p).Metres, got.At(p).Metres, 0.02, p)
	}
}
