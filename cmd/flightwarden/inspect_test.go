package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	inspectSamples = "../../missions/testdata/"
	headerlessRows = "47.001 8.001\n47 8.01\n47.01 8.01\n47.01 8\n"
)

func TestInspectPrintsJSON(t *testing.T) {
	status, stdout, stderr := run(t.Context(), "inspect", inspectSamples+"survey.plan", "--json", "--at", "47.0005, 8.0005", "--at", "47,8.01")
	require.Zero(t, status, stderr)
	require.JSONEq(t, `{"format":"qgc-plan","waypoints":2,"polygons":1,"circles":1,"closed_lines":0,"landing_sites":2,
		"open_lines":0,"areas":[{"name":"","place":"inclusion polygon 1"},{"name":"","place":"exclusion circle 1"}],"warnings":[],"distances_m":[-20,0]}`, stdout)
}

func TestInspectPrintsText(t *testing.T) {
	for want, args := range map[string][]string{
		"(qgc-plan): 2 waypoints, 1 polygon, 1 circle, 2 landing sites":                          {inspectSamples + "survey.plan"},
		"47.005000, 8.005000  inside  380.2 m from the edge of Field":                            {inspectSamples + "field.geojson", "--at", "47.005,8.005"},
		"NOT ALLOWED  300.0 m from the edge of A1 Heliport":                                      {inspectSamples + "ed318.json", "--at", "47.005,8.005"},
		"A1 Heliport  30 m above ground to 610 m above sea level, radius 300 m, from 2030-05-01": {inspectSamples + "ed269.json"},
		"(legacy-fence): 1 polygon":                                                              {write(t, "f.txt", headerlessRows), "--format", "fen"},
	} {
		status, stdout, stderr := run(t.Context(), append([]string{"inspect"}, args...)...)
		require.Zero(t, status, stderr)
		require.Contains(t, stdout, want)
	}
}

func TestInspectRefusesBadInput(t *testing.T) {
	for want, args := range map[string][]string{
		"say which with --format":      {write(t, "f.txt", headerlessRows)},
		"not one of plan, wpl":         {inspectSamples + "field.kml", "--format", "shp"},
		"a latitude, then a longitude": {inspectSamples + "field.kml", "--at", "149,-35"},
		"no boundary":                  {inspectSamples + "sites.ral", "--at", "47,8"},
	} {
		status, stdout, stderr := run(t.Context(), append([]string{"inspect"}, args...)...)
		require.Equal(t, exitBadInput, status)
		require.Empty(t, stdout)
		require.Contains(t, stderr, want)
	}
}
