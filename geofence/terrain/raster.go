package terrain

import (
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"math"
)

const (
	lowestM, highestM = -500, 9000
	srtmVoid          = -32768
)

// raster is what the header of one file says, whatever its format.
type raster struct {
	grid
	samples
	path, format string
	stat         fs.FileInfo

	// A chunk is a strip, a tile or a whole .hgt: rows that are stored one after another.
	chunkColumns, chunkRows int
	// chunk finds the stored bytes, and returns nil if the writer left them out as void.
	chunk func(file io.ReaderAt, index int) (*io.SectionReader, error)
	// inflate is nil if the rows are stored plainly, and so can be read in any order.
	inflate func(*io.SectionReader) (io.ReadCloser, error)
}

func (r *raster) chunksAcross() int { return (r.columns + r.chunkColumns - 1) / r.chunkColumns }

// The values are those of TIFF's SampleFormat and Predictor.
const (
	unsignedSamples, signedSamples, floatSamples = 1, 2, 3
	integerPredictor, floatPredictor             = 2, 3
)

// samples says how bytes become heights.
type samples struct {
	order                        binary.ByteOrder
	sampleBytes, kind, predictor int
	noData                       float64 // NaN if there is none
	scaleM, offsetM              float64
}

func unsigned(order binary.ByteOrder, data []byte) uint64 {
	switch len(data) {
	case 1:
		return uint64(data[0])
	case 2:
		return uint64(order.Uint16(data))
	case 4:
		return uint64(order.Uint32(data))
	}
	return order.Uint64(data)
}

// heightM returns NaN for a void.
func (s *samples) heightM(data []byte) float64 {
	bits := unsigned(s.order, data[:s.sampleBytes])
	var value float64
	switch spare := 64 - 8*s.sampleBytes; {
	case s.kind == unsignedSamples:
		value = float64(bits)
	case s.kind == signedSamples:
		value = float64(int64(bits<<spare) >> spare)
	case s.sampleBytes == 4:
		value = float64(math.Float32frombits(uint32(bits)))
	default:
		value = math.Float64frombits(bits)
	}
	metres := value*s.scaleM + s.offsetM
	if value == s.noData || value == srtmVoid || metres < lowestM || metres > highestM {
		return math.NaN()
	}
	return metres
}

// unpredict restores a row in place. The scratch is as long as the row.
func (s *samples) unpredict(row, scratch []byte) {
	size := s.sampleBytes
	// place is where a sample keeps its byte of each significance, from the least.
	var place [8]int
	for i := range size {
		if place[i] = i; s.order == binary.BigEndian {
			place[i] = size - 1 - i
		}
	}
	switch s.predictor {
	case integerPredictor:
		var sum uint64
		for at := 0; at < len(row); at += size {
			sum += unsigned(s.order, row[at:at+size])
			for i := range size {
				row[at+place[i]] = byte(sum >> (8 * i))
			}
		}
	case floatPredictor:
		// The row is differences of bytes, with all the most significant first in either byte order.
		var sum byte
		for at, difference := range row {
			sum += difference
			scratch[at] = sum
		}
		count := len(row) / size
		for i := range size {
			for column, value := range scratch[(size-1-i)*count:][:count] {
				row[column*size+place[i]] = value
			}
		}
	}
}

func damaged(cause any) error {
	return fmt.Errorf("it is damaged (%v); download or export it again", cause)
}
