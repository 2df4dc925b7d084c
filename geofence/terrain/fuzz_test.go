package terrain

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"
)

func fuzzFile(f *testing.F, name string) {
	path := filepath.Join(f.TempDir(), name)
	f.Fuzz(func(t *testing.T, data []byte) {
		require.NoError(t, os.WriteFile(path, data, 0o600))
		files, err := Open(path)
		if err != nil {
			require.ErrorContains(t, err, path)
			return
		}
		box := files.Describe()[0].Bound
		for _, p := range []orb.Point{box.Min, box.Center(), box.Max} {
			if height, known, _ := files.HeightAt(p); known {
				require.True(t, height > lowestM-1 && height < highestM+1)
			}
		}
		_, _ = files.Patch(KeyAt(box.Center()))
	})
}

func FuzzGeoTIFF(f *testing.F) {
	f.Add(picture{side: 4, overview: true, tags: tags{tagNoData: "0", tagGDALMetadata: `<a><Item role="scale">2</Item></a>`}}.bytes())
	f.Add(picture{side: 4, bigTIFF: true, bigEndian: true, compression: 5, predictor: 2}.bytes())
	f.Add(picture{side: 4, bits: 32, kind: floatSamples, compression: 8, predictor: 3, tileCells: 16}.bytes())
	fuzzFile(f, "a.tif")
}

func FuzzZippedHGT(f *testing.F) {
	f.Add(zipped(make([]byte, 2*1201*1201), "N47E008.hgt"))
	f.Add(zipped(nil, "a.hgt"))
	fuzzFile(f, "N47E008.hgt.zip")
}

func FuzzHGT(f *testing.F) {
	f.Add("S36W148.hgt", int64(2*1201*1201))
	f.Fuzz(func(t *testing.T, name string, sizeBytes int64) {
		if r, err := parseHGT(name, sizeBytes); err == nil {
			require.NoError(t, r.measure())
		}
	})
}

func FuzzParsePatch(f *testing.F) {
	f.Add([]byte{0, 0, 0x80, 0x7f}, 4*61*61, 0.0, 0.0)
	f.Fuzz(func(t *testing.T, start []byte, size int, lon, lat float64) {
		data := make([]byte, uint16(size))
		copy(data, start)
		if patch, err := ParsePatch(Key{}, data); err == nil {
			g := &Ground{columns: 1, rows: 1, patches: []*Patch{patch}}
			height, _ := g.HeightAt(orb.Point{lon, lat})
			require.Less(t, float64(height), 1e39)
			g.Within(orb.Bound{Max: orb.Point{lon, lat}})
		}
	})
}
