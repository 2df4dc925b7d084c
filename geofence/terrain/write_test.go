package terrain

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

type tags = map[uint16]any

// picture is a GeoTIFF to generate. Its zero value is 70 by 70 int16 at 1 arc-second, from 8 E 48 N.
type picture struct {
	bigEndian, bigTIFF, overview                        bool
	side, bits, kind, compression, predictor, tileCells int
	value                                               func(column, row int) float64
	tags                                                tags // nil removes one
}

func slope(column, row int) float64 { return float64(100 + column - row) }

func keysTag(pairs ...uint16) []uint16 {
	list := []uint16{1, 1, 0, uint16(len(pairs) / 2)}
	for pair := range slices.Chunk(pairs, 2) {
		list = append(list, pair[0], 0, 1, pair[1])
	}
	return list
}

func degreeKeys(more ...uint16) []uint16 {
	return keysTag(append([]uint16{keyModel, modelGeographic, keyRasterType, pixelIsPoint, keyGeographic, 4326}, more...)...)
}

func (p picture) number(value uint64, size int) []byte {
	data := binary.LittleEndian.AppendUint64(nil, value)[:size]
	if p.bigEndian {
		slices.Reverse(data)
	}
	return data
}

func (p picture) row(left, y, columns int) []byte {
	size := p.bits / 8
	row := make([]byte, columns*size)
	var before uint64
	for x := range columns {
		value := p.value(left+x, y)
		bits := uint64(int64(value))
		if p.kind == floatSamples {
			if bits = math.Float64bits(value); size == 4 {
				bits = uint64(math.Float32bits(float32(value)))
			}
		}
		if p.predictor == integerPredictor {
			bits, before = bits-before, bits
		}
		if p.predictor != floatPredictor {
			copy(row[x*size:], p.number(bits, size))
			continue
		}
		for i := range size {
			row[i*columns+x] = byte(bits >> (8 * (size - 1 - i)))
		}
	}
	for i := len(row) - 1; i > 0 && p.predictor == floatPredictor; i-- {
		row[i] -= row[i-1]
	}
	return row
}

func (p picture) compress(data []byte) []byte {
	var out bytes.Buffer
	switch p.compression {
	case 8:
		w := zlib.NewWriter(&out)
		_, _ = w.Write(data)
		w.Close()
	case 5: // literals only, with the table cleared before codes outgrow nine bits
		var pending, count uint
		emit := func(code uint) {
			for pending, count = pending<<9|code, count+9; count >= 8; count -= 8 {
				out.WriteByte(byte(pending >> (count - 8)))
			}
		}
		for i, literal := range data {
			if i%200 == 0 {
				emit(256)
			}
			emit(uint(literal))
		}
		emit(257)
		emit(0)
	default:
		return data
	}
	return out.Bytes()
}

func (p picture) bytes() []byte {
	p.side, p.bits, p.kind = cmp.Or(p.side, 70), cmp.Or(p.bits, 16), cmp.Or(p.kind, signedSamples)
	if p.value == nil {
		p.value = slope
	}
	order, mark := binary.ByteOrder(binary.LittleEndian), "II"
	if p.bigEndian {
		order, mark = binary.BigEndian, "MM"
	}
	file, word, countBytes := slices.Concat([]byte(mark), p.number(42, 2), make([]byte, 4)), 4, 2
	if p.bigTIFF {
		file, word, countBytes = slices.Concat([]byte(mark), p.number(43, 2), p.number(8, 2), make([]byte, 10)), 8, 8
	}
	var offsets, lengths []uint32
	columns, rows := cmp.Or(p.tileCells, p.side), cmp.Or(p.tileCells, 9)
	for top := 0; top < p.side; top += rows {
		for left := 0; left < p.side; left += columns {
			var chunk []byte
			for y := top; y < top+rows && (y < p.side || p.tileCells > 0); y++ {
				chunk = append(chunk, p.row(left, y, columns)...)
			}
			chunk = p.compress(chunk)
			offsets, lengths, file = append(offsets, uint32(len(file))), append(lengths, uint32(len(chunk))), append(file, chunk...)
		}
	}
	short := func(value int) []uint16 { return []uint16{uint16(value)} }
	all := tags{
		tagWidth: short(p.side), tagHeight: short(p.side), tagBitsPerSample: short(p.bits), tagSampleFormat: short(p.kind),
		tagCompression: short(max(p.compression, 1)), tagPredictor: short(max(p.predictor, 1)), tagGeoKeys: degreeKeys(),
		tagPixelScale: []float64{secondDeg, secondDeg, 0}, tagTiepoint: []float64{0, 0, 0, 8, 48, 0},
	}
	if p.tileCells > 0 {
		maps.Copy(all, tags{tagTileWidth: short(columns), tagTileHeight: short(rows), tagTileOffsets: offsets, tagTileLengths: lengths})
	} else {
		maps.Copy(all, tags{tagRowsPerStrip: short(rows), tagStripOffsets: offsets, tagStripLengths: lengths})
	}
	maps.Copy(all, p.tags)
	maps.DeleteFunc(all, func(_ uint16, values any) bool { return values == nil })
	images, link := []tags{all}, word
	if p.overview {
		images = []tags{{tagSubfileType: short(1)}, all}
	}
	for _, image := range images {
		entries := p.number(uint64(len(image)), countBytes)
		for _, tag := range slices.Sorted(maps.Keys(image)) {
			values, kind := image[tag], uint16(3)
			switch typed := values.(type) {
			case string:
				values, kind = []byte(typed+"\x00"), typeASCII
			case []uint32:
				kind = 4
			case []float64:
				kind = typeDouble
			}
			data, _ := binary.Append(nil, order, values)
			inline := append(slices.Clone(data), make([]byte, word)...)[:word]
			if len(data) > word {
				inline, file = p.number(uint64(len(file)), word), append(file, data...)
			}
			entries = slices.Concat(entries, p.number(uint64(tag), 2), p.number(uint64(kind), 2), p.number(uint64(len(data))/uint64(typeBytes[kind]), word), inline)
		}
		copy(file[link:], p.number(uint64(len(file)), word))
		link, file = len(file)+len(entries), slices.Concat(file, entries, make([]byte, word))
	}
	return file
}

func hgtBytes(side int, value func(column, row int) float64) []byte {
	data := make([]byte, 2*side*side)
	for i := range side * side {
		binary.BigEndian.PutUint16(data[2*i:], uint16(int16(value(i%side, i/side))))
	}
	return data
}

func zipped(data []byte, names ...string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range names {
		member, _ := archive.Create(name)
		_, _ = member.Write(data)
	}
	archive.Close()
	return out.Bytes()
}

func write(t testing.TB, name string, data []byte) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, data, 0o600))
	return path
}

func open(t testing.TB, paths ...string) *Files {
	f, err := Open(paths...)
	require.NoError(t, err)
	return f
}

func openPictures(t testing.TB, pictures ...picture) *Files {
	var paths []string
	for _, p := range pictures {
		paths = append(paths, write(t, "dem.tif", p.bytes()))
	}
	return open(t, paths...)
}
