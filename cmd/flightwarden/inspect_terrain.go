package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"

	"github.com/flightwarden/flightwarden/geofence/terrain"
)

func inspectTerrain(out io.Writer, path string, at []string, asJSON bool) error {
	files, err := terrain.Open(path)
	if err != nil {
		return err
	}
	info := files.Describe()[0]
	box := info.Bound
	text := fmt.Sprintf("%s (%s): %d by %d heights, %.1f m by %.1f m apart\nfrom %.5f,%.5f to %.5f,%.5f\n",
		path, info.Format, info.Columns, info.Rows, info.CellEastM, info.CellNorthM, box.Min.Lat(), box.Min.Lon(), box.Max.Lat(), box.Max.Lon())
	elevationsM := make([]*float64, len(at))
	for i, given := range at {
		point, err := parsePoint(given)
		if err != nil {
			return fmt.Errorf("--at %q: %w", given, err)
		}
		height, known, err := files.HeightAt(point)
		if err != nil {
			return err
		}
		words := "unknown"
		if known {
			elevationsM[i], words = new(math.Round(float64(height)*100)/100), fmt.Sprintf("%.1f m above sea level", height)
		}
		text += fmt.Sprintf("  %.6f, %.6f  %s\n", point.Lat(), point.Lon(), words)
	}
	if !asJSON {
		_, err = io.WriteString(out, text)
		return asFailure(err)
	}
	return asFailure(json.NewEncoder(out).Encode(struct {
		Format      string     `json:"format"`
		Warnings    []string   `json:"warnings"`
		ElevationsM []*float64 `json:"elevations_m,omitempty"`
	}{info.Format, []string{}, elevationsM}))
}
