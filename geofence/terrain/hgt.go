package terrain

import (
	"archive/zip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/paulmach/orb"
)

const (
	maxZipBytes       = 64 << 20 // over twice a tile that is not compressed at all
	maxZipHeaderBytes = 256 << 10
)

var tileNamePattern = regexp.MustCompile(`^([NS])(\d\d)([EW])(\d\d\d)\D`)

// parseHGT needs no content: the name gives the place, and the size gives the spacing.
func parseHGT(path string, sizeBytes int64) (*raster, error) {
	corner, named := tileCorner(path)
	if !named {
		return nil, errors.New("its name does not say where it lies; name it after its south-west corner, as in N47E008.hgt")
	}
	for _, seconds := range [...]int{1, 3} {
		side, stepDeg := 3600/seconds+1, float64(seconds)/3600
		if sizeBytes == int64(2*side*side) {
			return &raster{
				format:       fmt.Sprintf("SRTM %d arc-second", seconds),
				grid:         grid{columns: side, rows: side, first: orb.Point{corner.Lon(), corner.Lat() + 1}, step: orb.Point{stepDeg, -stepDeg}},
				samples:      samples{order: binary.BigEndian, sampleBytes: 2, kind: signedSamples, noData: math.NaN(), scaleM: 1},
				chunkColumns: side, chunkRows: side,
				chunk: wholeFile(sizeBytes),
			}, nil
		}
	}
	return nil, fmt.Errorf("it has %d bytes of heights, but an SRTM tile has 2884802 (3 arc-second) or 25934402 (1 arc-second); download it again", sizeBytes)
}

func wholeFile(sizeBytes int64) func(io.ReaderAt, int) (*io.SectionReader, error) {
	return func(file io.ReaderAt, _ int) (*io.SectionReader, error) {
		return io.NewSectionReader(file, 0, sizeBytes), nil
	}
}

func tileCorner(path string) (corner orb.Point, named bool) {
	parts := tileNamePattern.FindStringSubmatch(strings.ToUpper(filepath.Base(path)))
	if parts == nil {
		return corner, false
	}
	lat, _ := strconv.Atoi(parts[2]) // the pattern lets only digits through
	lon, _ := strconv.Atoi(parts[4])
	if parts[1] == "S" {
		lat = -lat
	}
	if parts[3] == "W" {
		lon = -lon
	}
	return orb.Point{float64(lon), float64(lat)}, lat >= -90 && lat < 90 && lon >= -180 && lon < 180
}

func parseZippedHGT(path string, file io.ReaderAt, sizeBytes int64) (*raster, error) {
	if sizeBytes > maxZipBytes {
		return nil, errors.New("it is over 64 MiB, too large for one tile; unzip it and give the .hgt files")
	}
	tile, err := tileInZip(&rationed{file, maxZipHeaderBytes}, sizeBytes)
	if err != nil {
		return nil, err
	}
	inner, innerNamed := tileCorner(tile.Name)
	if outer, named := tileCorner(path); named && innerNamed && outer != inner {
		return nil, fmt.Errorf("it holds %q, which lies elsewhere; download it again, or unzip it", tile.Name)
	}
	if innerNamed {
		path = tile.Name
	}
	r, err := parseHGT(path, int64(tile.UncompressedSize64))
	if err != nil {
		return nil, err
	}
	r.format += ", zipped"
	r.chunk = wholeFile(sizeBytes)
	r.inflate = func(stored *io.SectionReader) (io.ReadCloser, error) {
		tile, err := tileInZip(stored, stored.Size())
		if err != nil {
			return nil, err
		}
		return tile.Open()
	}
	return r, nil
}

func tileInZip(file io.ReaderAt, sizeBytes int64) (tile *zip.File, err error) {
	archive, err := zip.NewReader(file, sizeBytes)
	if err != nil {
		return nil, damaged(err)
	}
	for _, member := range archive.File {
		if hasExtension(member.Name, ".hgt") && !hidden(member.Name) {
			if tile != nil {
				return nil, errors.New("it holds several tiles; unzip it and give the folder")
			}
			tile = member
		}
	}
	if tile == nil {
		return nil, errors.New("it holds no .hgt file; download the elevation tile itself")
	}
	const encrypted = 1
	if tile.Flags&encrypted != 0 || tile.Method != zip.Store && tile.Method != zip.Deflate {
		return nil, errors.New("it is encrypted, or compressed other than by Deflate; unzip it and give the .hgt file")
	}
	if _, err := tile.DataOffset(); err != nil {
		return nil, damaged(err)
	}
	return tile, nil
}

// rationed stops archive/zip from loading an endless list of members.
type rationed struct {
	file      io.ReaderAt
	leftBytes int
}

func (r *rationed) ReadAt(into []byte, offset int64) (int, error) {
	if r.leftBytes -= len(into); r.leftBytes < 0 {
		return 0, errors.New("far too many members for one tile")
	}
	return r.file.ReadAt(into, offset)
}
