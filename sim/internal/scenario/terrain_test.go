package scenario

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

func TestHillsComeBackFromTheirFiles(t *testing.T) {
	for _, lon := range []float64{8.5, 179.9995} {
		hilly := Scenario{
			Home: Home{Lat: -40, Lon: lon, HeightM: 700}, Mission: []Point{{East: 900, Up: 200}},
			Hills: []Hill{{East: 300, HeightM: 120, WidthM: 800, LengthM: 500, BearingDeg: 20}, {North: -400, HeightM: -50, WidthM: 400}},
		}
		r := runner{Result: Result{Scenario: hilly}, home: hilly.Spec().Home, dir: t.TempDir()}
		paths, err := r.writeHills()
		require.NoError(t, err)

		text := fmt.Sprintf("version: 1\ntitle: x\nhome: {lat: -40, lon: %v}\nmission: {east: 900, up: 200}\nterrain: [%s, %s]\n",
			lon, filepath.Base(paths[0]), filepath.Base(paths[len(paths)-1]))
		file, err := Parse(filepath.Join(r.dir, "x.yaml"), []byte(text))
		require.NoError(t, err)
		saved, err := Marshal(file.Cases[0])
		require.NoError(t, err)
		file, err = Parse("elsewhere.yaml", saved)
		require.NoError(t, err)

		surveyed := file.Cases[0]
		assert.InDelta(t, 700, float64(surveyed.Home.HeightM), 1)
		assert.Zero(t, hilly.Ground()(geo.Vec{}))
		for _, at := range []geo.Vec{{East: 300}, {East: 150, North: 90}, {North: -400}, {East: -900}} {
			assert.InDelta(t, hilly.Ground()(at), surveyed.Ground()(at), 2, "%v at longitude %v", at, lon)
		}
	}
}
