package terrain

import (
	"cmp"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"golang.org/x/image/tiff/lzw"
)

const (
	maxSideCells  = 1 << 20
	maxChunkBytes = 64 << 20

	fixRewrite  = "rewrite it with: gdal_translate -ot Float32 -co TILED=YES -co COMPRESS=DEFLATE in.tif out.tif"
	fixResample = "crop or coarsen it, as with: gdalwarp -t_srs EPSG:4326 -tr 0.00002 0.00002 -r max -co TILED=YES in.tif out.tif"
)

const (
	tagWidth, tagHeight                               = 256, 257
	tagBitsPerSample, tagSampleFormat, tagNoData      = 258, 339, 42113
	tagCompression, tagPredictor                      = 259, 317
	tagPhotometric, tagSamplesPerPixel                = 262, 277
	tagStripOffsets, tagRowsPerStrip, tagStripLengths = 273, 278, 279
	tagTileWidth, tagTileHeight                       = 322, 323
	tagTileOffsets, tagTileLengths                    = 324, 325
)

var compressionNames = map[int]string{6: "JPEG", 7: "JPEG", 32773: "PackBits", 34712: "JPEG 2000", 34887: "LERC", 34925: "LZMA", 50000: "Zstandard", 50001: "WebP"}

func parseGeoTIFF(file io.ReaderAt, sizeBytes int64) (*raster, error) {
	d, err := readDirectory(file, sizeBytes)
	if err != nil {
		return nil, err
	}
	r := &raster{}
	for _, read := range [...]func(*directory, *raster) error{readSamples, readCompression, readLayout, readGeoreference} {
		// An unreadable tag comes first, because it is the cause of whatever else seems wrong.
		if err := read(d, r); err != nil || d.err != nil {
			return nil, cmp.Or(d.err, err)
		}
	}
	return r, nil
}

func readSamples(d *directory, r *raster) error {
	const lastGrey = 1
	if bands := d.integer(tagSamplesPerPixel, 1); bands != 1 {
		return fmt.Errorf("it has %d bands, as a picture does; export the elevation model, or if band 1 is heights: gdal_translate -b 1 in.tif out.tif", bands)
	}
	if d.integer(tagPhotometric, lastGrey) > lastGrey {
		return errors.New("it holds colours, not heights; export the elevation model")
	}
	bits, kind := d.integer(tagBitsPerSample, 1), d.integer(tagSampleFormat, unsignedSamples)
	if !slices.Contains([]int{8, 16, 32, 64}, bits) || kind < unsignedSamples || kind > floatSamples || kind == floatSamples && bits < 32 {
		return fmt.Errorf("its samples (%d bits, format %d) are not ordinary integers or floats; %s", bits, kind, fixRewrite)
	}
	r.samples = samples{order: d.order, sampleBytes: bits / 8, kind: kind, noData: math.NaN()}
	if text := d.text(tagNoData); text != "" {
		var err error
		if r.noData, err = strconv.ParseFloat(text, 64); err != nil && !errors.Is(err, strconv.ErrRange) {
			return fmt.Errorf("its no-data value %.40q is not a number; set it with: gdal_translate -a_nodata <value> in.tif out.tif", text)
		}
		if kind == floatSamples && bits == 32 {
			r.noData = float64(float32(r.noData)) // as the writer rounded it to store it
		}
	}
	return nil
}

func readCompression(d *directory, r *raster) error {
	const none, lempelZiv, deflate, oldDeflate = 1, 5, 8, 32946
	switch method := d.integer(tagCompression, none); method {
	case none:
		return nil
	case lempelZiv:
		r.inflate = func(stored *io.SectionReader) (io.ReadCloser, error) { return lzw.NewReader(stored, lzw.MSB, 8), nil }
	case deflate, oldDeflate:
		r.inflate = func(stored *io.SectionReader) (io.ReadCloser, error) { return zlib.NewReader(stored) }
	default:
		return fmt.Errorf("it is compressed by %s, not LZW or Deflate; %s", cmp.Or(compressionNames[method], fmt.Sprint("method ", method)), fixRewrite)
	}
	if r.predictor = d.integer(tagPredictor, 1); r.predictor > floatPredictor {
		return fmt.Errorf("it uses predictor %d, not 1, 2 or 3; %s", r.predictor, fixRewrite)
	}
	return nil
}

func readLayout(d *directory, r *raster) error {
	r.columns, r.rows = d.integer(tagWidth, 0), d.integer(tagHeight, 0)
	r.chunkColumns, r.chunkRows = r.columns, min(d.integer(tagRowsPerStrip, r.rows), r.rows)
	var offsetsTag, lengthsTag uint16 = tagStripOffsets, tagStripLengths
	if _, tiled := d.fields[tagTileWidth]; tiled {
		r.chunkColumns, r.chunkRows = d.integer(tagTileWidth, 0), d.integer(tagTileHeight, 0)
		offsetsTag, lengthsTag = tagTileOffsets, tagTileLengths
	}
	if min(r.columns, r.rows, r.chunkColumns, r.chunkRows) < 1 {
		return damaged("it or its strips or tiles have no size")
	}
	if max(r.columns, r.rows, r.chunkColumns, r.chunkRows) > maxSideCells {
		return fmt.Errorf("it is over %d cells a side; %s", maxSideCells, fixResample)
	}
	rowBytes := int64(r.chunkColumns * r.sampleBytes)
	if r.inflate != nil && rowBytes*int64(r.chunkRows) > maxChunkBytes {
		return errors.New("a strip or tile of it inflates to over 64 MiB; " + fixRewrite)
	}
	count := int64(r.chunksAcross()) * int64((r.rows+r.chunkRows-1)/r.chunkRows)
	if count > maxValues {
		return fmt.Errorf("it has over %d strips or tiles; %s", maxValues, fixResample)
	}
	offsets, lengths := d.integers(offsetsTag), d.integers(lengthsTag)
	if int64(len(offsets)) != count || int64(len(lengths)) != count {
		return damaged("its list of strips or tiles does not match its size")
	}
	for i, length := range lengths {
		if size := uint64(d.sizeBytes); length > size || offsets[i] > size-length {
			return damaged("it is cut short")
		}
		if length > 0 && r.inflate == nil && int64(length) < rowBytes*int64(blockKey{raster: r, chunk: i}.rowsInChunk()) {
			return damaged("a strip or tile is too short")
		}
	}
	r.chunk = listedChunks(d.fields[offsetsTag], d.fields[lengthsTag])
	return nil
}

func listedChunks(offsets, lengths field) func(io.ReaderAt, int) (*io.SectionReader, error) {
	return func(file io.ReaderAt, index int) (*io.SectionReader, error) {
		offset, offsetErr := offsets.integer(file, index)
		length, lengthErr := lengths.integer(file, index)
		if err := cmp.Or(offsetErr, lengthErr); err != nil {
			return nil, damaged(err)
		}
		if offset == 0 || length == 0 {
			return nil, nil
		}
		return io.NewSectionReader(file, int64(offset), int64(length)), nil
	}
}
