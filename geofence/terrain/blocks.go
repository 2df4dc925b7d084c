package terrain

import (
	"errors"
	"io"
	"math"
	"os"
)

const (
	blockRows = 64
	// A compressed chunk can only be read from its start, so this much round the wanted node is kept.
	// It is 11 arc-minutes each way in a 1 arc-second tile.
	windowBytes     = 3600 << 10
	blockCacheBytes = 5 << 20
	// maxWorkBytes bounds what one call inflates, and so its time.
	maxWorkBytes = 1 << 30
	patchSideM   = metresPerDeg / 60
)

// blockKey names a small rectangle of one chunk. Caching those keeps memory the same for any size of chunk.
type blockKey struct {
	raster           *raster
	chunk, left, top int // left and top count cells within the chunk
}

// blockColumns is wider for thin strips, whose blocks would otherwise be mostly overhead.
func (r *raster) blockColumns() int {
	if r.chunkRows < 16 {
		return 512
	}
	return 64
}

// blockSize is clipped to the chunk and to the last row of the file.
func (k blockKey) blockSize() (columns, rows int) {
	return min(k.raster.blockColumns(), k.raster.chunkColumns-k.left), min(blockRows, k.rowsInChunk()-k.top)
}

func (k blockKey) rowsInChunk() int {
	r := k.raster
	return min(r.chunkRows, r.rows-k.chunk/r.chunksAcross()*r.chunkRows)
}

// reader reads nodes for one call. After its first error every node is unknown.
type reader struct {
	blocks    *cache[blockKey, []byte]
	open      map[*raster]*os.File
	workBytes int64
	err       error

	lastKey blockKey // most nodes are in the block of the one before
	last    []byte
}

func (rd *reader) close() {
	for _, file := range rd.open {
		file.Close()
	}
}

func (rd *reader) nodeM(r *raster, column, row int) float64 {
	if rd.err != nil {
		return math.NaN()
	}
	x, y := column%r.chunkColumns, row%r.chunkRows
	key := blockKey{r, row/r.chunkRows*r.chunksAcross() + column/r.chunkColumns, x - x%r.blockColumns(), y - y%blockRows}
	if key != rd.lastKey {
		block, found := rd.blocks.get(key)
		if !found {
			var err error
			if block, err = rd.read(key); err != nil {
				rd.err = refusal(r.path, err)
				return math.NaN()
			}
			rd.blocks.put(key, block, cap(block))
		}
		rd.lastKey, rd.last = key, block
	}
	if rd.last == nil {
		return math.NaN()
	}
	columns := min(r.blockColumns(), r.chunkColumns-key.left)
	return r.heightM(rd.last[((y-key.top)*columns+x-key.left)*r.sampleBytes:])
}

func (rd *reader) file(r *raster) (*os.File, error) {
	if file := rd.open[r]; file != nil {
		return file, nil
	}
	file, stat, err := openRegular(r.path)
	if err != nil {
		return nil, err
	}
	rd.open[r] = file
	if stat.Size() != r.stat.Size() || !stat.ModTime().Equal(r.stat.ModTime()) {
		return nil, errors.New("it has changed since its header was read; start again to use the new one")
	}
	return file, nil
}

func (rd *reader) read(key blockKey) ([]byte, error) {
	r := key.raster
	file, err := rd.file(r)
	if err != nil {
		return nil, err
	}
	stored, err := r.chunk(file, key.chunk)
	if err != nil || stored == nil {
		return nil, err
	}
	var block []byte
	if r.inflate == nil {
		block, err = readPlain(stored, key)
	} else {
		rd.workBytes += max(stored.Size(), int64(r.chunkColumns*key.rowsInChunk()*r.sampleBytes))
		if rd.workBytes > maxWorkBytes {
			return nil, errors.New("one square arc-minute of it takes over 1 GiB of inflating; " + fixResample)
		}
		block, err = rd.readCompressed(stored, key)
	}
	if err != nil {
		return nil, damaged(err)
	}
	return block, nil
}

func readPlain(stored io.ReaderAt, key blockKey) ([]byte, error) {
	r := key.raster
	columns, rows := key.blockSize()
	rowBytes := columns * r.sampleBytes
	block := make([]byte, rows*rowBytes)
	for row := range rows {
		cell := int64(key.top+row)*int64(r.chunkColumns) + int64(key.left)
		if _, err := stored.ReadAt(block[row*rowBytes:][:rowBytes], cell*int64(r.sampleBytes)); err != nil {
			return nil, err
		}
	}
	return block, nil
}

// window returns the corners of the first and last blocks to keep. It spans a patch from side to
// side where it can, because a patch is sampled row by row.
func (k blockKey) window() (left, top, right, bottom int) {
	r := k.raster
	cells, width := windowBytes/r.sampleBytes, r.blockColumns()
	columns := int(min(max(math.Sqrt(float64(cells)), 2*patchSideM/r.cellEastM), float64(cells/min(blockRows, r.chunkRows))))
	across, down := columns/2/width*width, cells/min(columns, r.columns)/2/blockRows*blockRows
	return max(k.left-across, 0), max(k.top-down, 0), min(k.left+across, r.chunkColumns-1), min(k.top+down, k.rowsInChunk()-1)
}

// readCompressed reads on to the end of the chunk, so that no height is used before its checksum has passed.
func (rd *reader) readCompressed(stored *io.SectionReader, key blockKey) ([]byte, error) {
	r := key.raster
	stream, err := r.inflate(stored)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	left, top, right, bottom := key.window()
	row, scratch := make([]byte, r.chunkColumns*r.sampleBytes), make([]byte, r.chunkColumns*r.sampleBytes)
	kept := map[blockKey][]byte{}
	for y := range key.rowsInChunk() {
		if _, err := io.ReadFull(stream, row); err != nil {
			return nil, err
		}
		at := blockKey{r, key.chunk, left, y - y%blockRows}
		if at.top < top || at.top > bottom {
			continue
		}
		r.unpredict(row, scratch)
		for ; at.left <= right; at.left += r.blockColumns() {
			columns, rows := at.blockSize()
			if y == at.top {
				kept[at] = make([]byte, 0, columns*rows*r.sampleBytes)
			}
			kept[at] = append(kept[at], row[at.left*r.sampleBytes:][:columns*r.sampleBytes]...)
		}
	}
	paddingBytes := int64(r.chunkRows-key.rowsInChunk()) * int64(len(row))
	rd.workBytes += paddingBytes
	if _, err := io.CopyN(io.Discard, stream, paddingBytes+1); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	for at, block := range kept {
		rd.blocks.put(at, block, cap(block))
	}
	return kept[key], nil
}
