package terrain

import (
	"cmp"
	"encoding/json"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const secondDeg = 1.0 / 3600

var unknown = math.NaN()

// seconds is a point east and south of 8 E 48 N.
func seconds(east, south float64) orb.Point {
	return orb.Point{8 + east*secondDeg, 48 - south*secondDeg}
}

// expect checks the file's own grid and the patch alike.
func expect(t *testing.T, f *Files, p orb.Point, wantM float64) {
	t.Helper()
	height, known, err := f.HeightAt(p)
	require.NoError(t, err)
	g, err := Load(f, []Key{KeyAt(p)})
	require.NoError(t, err)
	patched, patchKnown := g.HeightAt(p)
	require.Equal(t, [2]bool{!math.IsNaN(wantM), !math.IsNaN(wantM)}, [2]bool{known, patchKnown}, "at %v", p)
	if known {
		assert.InDeltaSlice(t, []float64{wantM, wantM}, []float64{float64(height), float64(patched)}, 0.01, "at %v", p)
	}
}

func TestRealHeights(t *testing.T) {
	folder := filepath.Join(cmp.Or(os.Getenv("FLIGHTWARDEN_TESTDATA"), "../../../shared/data"), "terrain")
	data, err := os.ReadFile(filepath.Join(folder, "heights.jsonl"))
	if err != nil {
		t.Skip("no real terrain to read: ", err)
	}
	for line := range strings.Lines(string(data)) {
		var want struct {
			File   string
			Points []struct {
				Lat, Lon float64
				AMSL     *float64 `json:"amsl_m"`
			}
		}
		require.NoError(t, json.Unmarshal([]byte(line), &want))
		f, worstM := open(t, filepath.Join(folder, want.File)), 0.0
		for _, point := range want.Points {
			p := orb.Point{point.Lon, point.Lat}
			height, known, err := f.HeightAt(p)
			require.NoError(t, err)
			require.Equal(t, point.AMSL != nil, known, "%s at %v", want.File, p)
			wantM := unknown
			if known {
				wantM, worstM = *point.AMSL, max(worstM, math.Abs(float64(height)-*point.AMSL))
			}
			if strings.Contains(want.File, ".hgt") {
				expect(t, f, p, wantM)
			}
		}
		t.Logf("%s: %d points, worst %.3f m", want.File, len(want.Points), worstM)
		assert.Less(t, worstM, 0.5)
	}
	assert.Len(t, open(t, folder).Describe(), 5)
}

func TestGeoTIFFEncodings(t *testing.T) {
	for _, sample := range [][2]int{{8, 1}, {16, 1}, {16, 2}, {32, 2}, {64, 2}, {32, 3}, {64, 3}} {
		for _, coding := range [][2]int{{1, 1}, {5, 1}, {5, 2}, {8, 2}, {8, 3}} {
			for variant := range 8 {
				p := picture{bits: sample[0], kind: sample[1], compression: coding[0], predictor: coding[1],
					bigEndian: variant&1 != 0, bigTIFF: variant&2 != 0, tileCells: variant & 4 * 8, overview: variant%3 == 0}
				f := openPictures(t, p)
				expect(t, f, seconds(10.25, 31.5), 78.75)
				expect(t, f, seconds(69, 69), 100)
				expect(t, f, seconds(69.1, 69), unknown)
			}
		}
	}
}

func TestPlacementAndUnits(t *testing.T) {
	for name, c := range map[string]struct {
		tags  tags
		wantM float64
	}{
		"area":        {tags{tagGeoKeys: degreeKeys(keyRasterType, 1), tagTiepoint: []float64{0.5, 0.5, 0, 8, 48, 0}}, 110},
		"matrix":      {tags{tagTiepoint: nil, tagTransformation: []float64{0: secondDeg, 3: 8, 5: -secondDeg, 7: 48, 15: 1}}, 110},
		"feet":        {tags{tagGeoKeys: degreeKeys(keyVerticalUnit, unitFoot)}, 33.528},
		"NAVD88 feet": {tags{tagGeoKeys: degreeKeys(keyVertical, 6360)}, 33.528},
		"scaled":      {tags{tagGDALMetadata: `<GDALMetadata><Item role="scale">0.1</Item><Item role="offset">5</Item></GDALMetadata>`}, 16},
		"sparse":      {tags{tagStripLengths: make([]uint32, 8)}, unknown},
	} {
		t.Run(name, func(t *testing.T) { expect(t, openPictures(t, picture{tags: c.tags}), seconds(20, 10), c.wantM) })
	}
	across := openPictures(t, picture{tags: tags{tagTiepoint: []float64{30, 0, 0, 180, 48, 0}}})
	expect(t, across, orb.Point{-180 + 5*secondDeg, 48}, 135)
	expect(t, across, orb.Point{180 - 5*secondDeg, 48}, 125)
}

func TestUTM(t *testing.T) {
	// The meridian arc to 45 degrees is 4,984,944.378 m, and the grid's scale there is 0.9996.
	assert.InDelta(t, 0.9996*4984944.378, zone(32).project(orb.Point{9, 45}).Y(), 0.002)
	p := orb.Point{149.9, -35.4}
	back := zone(-55).unproject(zone(-55).project(p))
	assert.InDeltaSlice(t, p[:], back[:], 1e-7)

	tile := func(westM float64) picture {
		return picture{value: func(column, _ int) float64 { return westM - 499000 + 10*float64(column) }, tags: tags{
			tagGeoKeys:    keysTag(keyModel, modelProjected, keyRasterType, pixelIsPoint, keyProjected, 25832),
			tagPixelScale: []float64{10, 10, 0}, tagTiepoint: []float64{0, 0, 0, westM, 4983300, 0},
		}}
	}
	f := openPictures(t, tile(499305), tile(500005))
	expect(t, f, orb.Point{9, 45}, 1000) // in the seam
	patch, err := f.Patch(KeyAt(orb.Point{9, 45}))
	require.NoError(t, err)
	assert.Equal(t, fineCells, patch.cells)
	assert.Equal(t, "GeoTIFF, UTM zone 32 north", f.Describe()[0].Format)
}

func holed(void float64) func(column, row int) float64 {
	return func(column, row int) float64 {
		if column%2 == 1 && row%2 == 1 {
			return void
		}
		return 7
	}
}

func TestVoidsHideNoNode(t *testing.T) {
	for _, void := range []float64{unknown, -32768, -501, 9001, math.Inf(1), -99.9} {
		f := openPictures(t, picture{side: 71, bits: 32, kind: floatSamples, value: holed(void), tags: tags{tagNoData: "-99.9"}})
		for i := 0.0; i <= 70; i += 2 {
			expect(t, f, seconds(i, 70-i), 7)
			expect(t, f, seconds(i+0.5, i+0.5), unknown)
		}
	}
}

func TestFinestWinsAndCoarserFills(t *testing.T) {
	coarse := write(t, "N47E008.hgt", hgtBytes(1201, func(int, int) float64 { return -20 }))
	f := open(t, coarse, write(t, "fine.TIFF", picture{value: holed(srtmVoid)}.bytes()))
	expect(t, f, seconds(2, 2), 7)
	expect(t, f, seconds(3, 3), -20)
	expect(t, f, orb.Point{9, 47}, -20)
	expect(t, f, orb.Point{9.0001, 47}, unknown)
	expect(t, f, orb.Point{unknown, 47}, unknown)
	assert.InDelta(t, 92.7, f.Describe()[1].CellNorthM, 0.1)
}

func TestSeamsAreKnown(t *testing.T) {
	var tiles []picture
	for _, corner := range [][2]int{{0, 0}, {60, 0}, {0, 60}, {60, 60}} {
		at := seconds(float64(corner[0]), float64(corner[1]))
		tiles = append(tiles, picture{side: 60, tags: tags{tagTiepoint: []float64{0, 0, 0, at[0], at[1], 0}},
			value: func(column, row int) float64 { return slope(column+corner[0], row+corner[1]) }})
	}
	f := openPictures(t, tiles...)
	var group sync.WaitGroup
	for i := range 4 {
		group.Go(func() {
			_, err := f.Patch(KeyAt(seconds(float64(30*i), 30)))
			assert.NoError(t, err)
		})
	}
	group.Wait()
	for east := 58.0; east < 61; east += 0.25 {
		for south := 58.0; south < 61; south += 0.25 {
			expect(t, f, seconds(east, south), 100+east-south)
		}
	}
}

func TestRefusals(t *testing.T) {
	with := func(tag uint16, values any) []byte { return picture{tags: tags{tag: values}}.bytes() }
	for _, c := range []struct {
		name, want string
		data       []byte
	}{
		{"a.txt", "not named as", nil},
		{"a.tif", "not a TIFF", []byte("<html>")},
		{"a.tif", "damaged", picture{}.bytes()[:500]},
		{"a.tif", "3 bands", with(tagSamplesPerPixel, []uint16{3})},
		{"a.tif", "JPEG", with(tagCompression, []uint16{7})},
		{"a.tif", "cells a side", with(tagWidth, []uint32{1 << 31})},
		{"a.tif", "gdalwarp", with(tagGeoKeys, keysTag(keyModel, modelProjected, keyProjected, 3857))},
		{"a.tif", "EPSG:4267", with(tagGeoKeys, degreeKeys(keyGeographic, 4267))},
		{"a.tif", "ellipsoid", with(tagGeoKeys, degreeKeys(keyVertical, 4979))},
		{"a.tif", "no coordinate system", with(tagGeoKeys, nil)},
		{"a.tif", "impossible", with(tagTiepoint, []float64{0, 0, 0, 5e5, 5e6, 0})},
		{"a.tif", "rotated", picture{tags: tags{tagTiepoint: nil, tagTransformation: []float64{1: 1, 15: 1}}}.bytes()},
		{"a.hgt", "south-west corner", nil},
		{"N47E008.hgt", "has 3 bytes", []byte("abc")},
		{"N47E008.hgt.zip", "damaged", []byte("<html>")},
		{"N47E008.hgt.zip", "no .hgt", zipped(nil, "readme")},
		{"N47E008.hgt.zip", "several", zipped(nil, "a.hgt", "b.hgt")},
		{"N47E008.hgt.zip", "elsewhere", zipped(nil, "N01E001.hgt")},
	} {
		path := write(t, c.name, c.data)
		_, err := Open(path)
		assert.ErrorContains(t, err, c.want)
		assert.ErrorContains(t, err, path)
	}
	_, err := Open(filepath.Dir(write(t, "notes.txt", nil)))
	assert.ErrorContains(t, err, "no elevation file")
}

func TestDamageFoundOnReading(t *testing.T) {
	data := picture{compression: 8}.bytes()
	data[40] ^= 1
	path := write(t, "a.tif", data)
	f := open(t, path)
	patch, err := f.Patch(KeyAt(seconds(1, 1)))
	assert.ErrorContains(t, err, "damaged")
	assert.Nil(t, patch)
	require.NoError(t, os.Truncate(path, 100))
	_, _, err = f.HeightAt(seconds(1, 1))
	assert.ErrorContains(t, err, "has changed")
}

func oneSecondTile() []byte {
	return hgtBytes(3601, func(column, row int) float64 { return float64(column/2 + row) })
}

// blockKeys names ten by ten patches, from the given arc-minutes into the tile N47E008.
func blockKeys(minutes int) (keys []Key) {
	for i := range 100 {
		keys = append(keys, Key{8*60 + minutes + i%10, 47*60 + minutes + i/10})
	}
	return keys
}

func loadBlock(t testing.TB, f *Files, minutes int) *Ground {
	g, err := Load(f, blockKeys(minutes))
	require.NoError(t, err)
	return g
}

func heapBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func TestZippedTileIsInflatedSeldom(t *testing.T) {
	path := write(t, "n47e008.SRTMGL1.HGT.zip", zipped(oneSecondTile(), "N47E008.hgt"))
	before, f, inflations := heapBytes(), open(t, path), 0
	inflate := f.rasters[0].chunk
	f.rasters[0].chunk = func(file io.ReaderAt, index int) (*io.SectionReader, error) {
		inflations++
		return inflate(file, index)
	}
	g := loadBlock(t, f, 25)
	t.Log("inflations:", inflations)
	assert.LessOrEqual(t, inflations, 2)
	assert.Less(t, heapBytes()-before, 10e6)
	runtime.KeepAlive(g)
	expect(t, f, seconds(1800, 1801), 2701)
	expect(t, f, seconds(3600, 3600), 5400)
}
