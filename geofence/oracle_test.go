package geofence

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"
)

// The cases are signed distances from GeographicLib, one fence to a line.
func TestDistanceMatchesGeographicLib(t *testing.T) {
	dir := os.Getenv("FLIGHTWARDEN_TESTDATA")
	if dir == "" {
		dir = "../../shared/data"
	}
	file, err := os.Open(filepath.Join(dir, "geometry", "signed-distance.jsonl"))
	if err != nil {
		t.Skipf("set FLIGHTWARDEN_TESTDATA to run this: %v", err)
	}
	defer file.Close()

	points, worstM := 0, 0.0
	for lines := json.NewDecoder(file); lines.More(); {
		var c struct {
			ID     string
			Fence  oracleFence
			Points []struct {
				Lon, Lat   float64
				DistanceM  float64 `json:"distance_m"`
				OnBoundary bool    `json:"on_boundary"`
			}
		}
		require.NoError(t, lines.Decode(&c))
		zones := c.Fence.zones(t)
		keepIn, keepOut := flat([][]Zone{zones}, nil), flat(nil, zones)
		for _, want := range c.Points {
			p := orb.Point{want.Lon, want.Lat}
			if p == (orb.Point{}) {
				continue
			}
			for _, gotM := range []float64{keepIn.At(p).Metres, -keepOut.At(p).Metres} {
				require.InDelta(t, want.DistanceM, gotM, 0.002+1e-6*math.Abs(want.DistanceM), "%s at %v", c.ID, p)
				require.True(t, want.OnBoundary || (gotM > 0) == (want.DistanceM > 0), "sign of %s at %v", c.ID, p)
				worstM = max(worstM, math.Abs(gotM-want.DistanceM))
			}
			points++
		}
	}
	require.Positive(t, points)
	t.Logf("%d points, worst error %.2f mm", points, worstM*1000)
}

type oracleFence struct {
	Type        string
	Coordinates json.RawMessage
	Center      orb.Point
	RadiusM     float64 `json:"radius_m"`
}

func (f oracleFence) zones(t *testing.T) (zones []Zone) {
	parts := make(orb.MultiPolygon, 1)
	switch f.Type {
	case "Circle":
		s, err := Circle(f.Center, f.RadiusM)
		require.NoError(t, err)
		return []Zone{{Shape: s}}
	case "Polygon":
		require.NoError(t, json.Unmarshal(f.Coordinates, &parts[0]))
	default:
		require.NoError(t, json.Unmarshal(f.Coordinates, &parts))
	}
	for _, part := range parts {
		s, err := Polygon(part)
		require.NoError(t, err)
		require.NoError(t, s.Fault())
		zones = append(zones, Zone{Shape: s})
	}
	return zones
}
