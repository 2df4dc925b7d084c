package terrain

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
)

const (
	maxTags   = 4096
	maxValues = 1 << 20 // in one tag, and so the most strips or tiles
	maxImages = 64

	typeASCII, typeDouble = 2, 12
	tagSubfileType        = 254
)

// typeBytes has the sizes of the types of tag that matter here: text, doubles and unsigned integers.
var typeBytes = map[uint16]int64{1: 1, typeASCII: 1, 3: 2, 4: 4, typeDouble: 8, 16: 8}

// field says where the values of a tag are.
type field struct {
	order         binary.ByteOrder
	kind          uint16
	offset, count int64
}

// integer reads one value, so that the long lists of strips need not stay in memory.
func (f field) integer(file io.ReaderAt, index int) (uint64, error) {
	data := make([]byte, typeBytes[f.kind])
	_, err := file.ReadAt(data, f.offset+int64(index*len(data)))
	return unsigned(f.order, data), err
}

// directory is the tags of one image in a TIFF file. It keeps its first error, and reads nothing after it.
type directory struct {
	file      io.ReaderAt
	sizeBytes int64
	order     binary.ByteOrder
	fields    map[uint16]field
	err       error
}

// readDirectory finds the first image that is neither an overview nor a mask.
func readDirectory(file io.ReaderAt, sizeBytes int64) (*directory, error) {
	d := &directory{file: file, sizeBytes: sizeBytes, order: binary.LittleEndian}
	var wordBytes int64
	switch magic := string(d.bytes(0, 4)); magic {
	case "II*\x00", "MM\x00*", "II+\x00", "MM\x00+":
		if magic[0] == 'M' {
			d.order = binary.BigEndian
		}
		if wordBytes = 4; strings.Contains(magic, "+") {
			wordBytes = 8
		}
	default:
		return nil, errors.New("it is not a TIFF file; download it again, or convert it with: gdal_translate -of GTiff in out.tif")
	}
	link := wordBytes
	for range maxImages {
		offset := d.number(link, wordBytes)
		if offset == 0 {
			break
		}
		link = d.readFields(offset, wordBytes)
		const overviewOrMask = 1 | 4
		if d.integer(tagSubfileType, 0)&overviewOrMask == 0 && d.err == nil {
			return d, nil
		}
	}
	if d.err != nil {
		return nil, d.err
	}
	return nil, damaged("it has no full-size image")
}

// readFields returns where the link to the next image is.
func (d *directory) readFields(offset, wordBytes int64) int64 {
	countBytes, entryBytes := int64(2), 4+2*wordBytes
	if wordBytes == 8 {
		countBytes = 8
	}
	count := d.number(offset, countBytes)
	if count < 0 || count > maxTags {
		d.fail("too many tags")
	}
	d.fields, offset = map[uint16]field{}, offset+countBytes
	for entries := d.bytes(offset, count*entryBytes); len(entries) > 0; entries, offset = entries[entryBytes:], offset+entryBytes {
		f := field{d.order, d.order.Uint16(entries[2:]), offset + 4 + wordBytes, int64(unsigned(d.order, entries[4:4+wordBytes]))}
		if f.count*typeBytes[f.kind] > wordBytes {
			f.offset = int64(unsigned(d.order, entries[4+wordBytes:entryBytes]))
		}
		d.fields[d.order.Uint16(entries)] = f
	}
	return offset
}

func (d *directory) fail(cause any) {
	if d.err == nil {
		d.err = damaged(cause)
	}
}

func (d *directory) bytes(offset, count int64) []byte {
	if offset < 0 || count < 0 || count > d.sizeBytes || offset > d.sizeBytes-count {
		d.fail("its header points beyond its end")
	}
	if d.err != nil || count == 0 {
		return nil
	}
	data := make([]byte, count)
	if _, err := d.file.ReadAt(data, offset); err != nil {
		d.fail(err)
		return nil
	}
	return data
}

func (d *directory) number(offset, sizeBytes int64) int64 {
	if data := d.bytes(offset, sizeBytes); data != nil {
		return int64(unsigned(d.order, data))
	}
	return 0
}

// values returns nil for an absent tag.
func (d *directory) values(tag uint16, rightType bool) []byte {
	f, found := d.fields[tag]
	if !found {
		return nil
	}
	if !rightType || f.count < 0 || f.count > maxValues {
		d.fail(fmt.Sprintf("tag %d has the wrong type or length", tag))
	}
	return d.bytes(f.offset, f.count*typeBytes[f.kind])
}

func (d *directory) integers(tag uint16) []uint64 {
	kind := d.fields[tag].kind
	size := int(typeBytes[kind])
	data := d.values(tag, size > 0 && kind != typeASCII && kind != typeDouble)
	values := make([]uint64, len(data)/max(size, 1))
	for i := range values {
		values[i] = unsigned(d.order, data[i*size:][:size])
	}
	return values
}

// integer caps a value at what fits an int on a 32-bit computer.
func (d *directory) integer(tag uint16, absent int) int {
	if values := d.integers(tag); len(values) > 0 {
		return int(min(values[0], math.MaxInt32))
	}
	return absent
}

func (d *directory) doubles(tag uint16) []float64 {
	data := d.values(tag, d.fields[tag].kind == typeDouble)
	values := make([]float64, len(data)/8)
	for i := range values {
		values[i] = math.Float64frombits(d.order.Uint64(data[8*i:]))
	}
	return values
}

func (d *directory) text(tag uint16) string {
	return strings.Trim(string(d.values(tag, d.fields[tag].kind == typeASCII)), "\x00 \t\r\n")
}
