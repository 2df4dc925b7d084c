package dataflash

import (
	"strings"

	"github.com/flightwarden/flightwarden/mavlink/internal/schema"
)

// A FMT record defines another type of record. Its own layout is fixed.
const (
	typeFMT = 0x80

	fmtNameAt, fmtTypesAt, fmtLabelsAt, fmtSize = 2, 6, 22, 86
)

var fieldTypes = map[rune]schema.Field{
	'b': {Type: schema.Int8, Count: 1},
	'B': {Type: schema.Uint8, Count: 1},
	'M': {Type: schema.Uint8, Count: 1}, // a flight mode
	'h': {Type: schema.Int16, Count: 1},
	'H': {Type: schema.Uint16, Count: 1},
	'i': {Type: schema.Int32, Count: 1},
	'I': {Type: schema.Uint32, Count: 1},
	'q': {Type: schema.Int64, Count: 1},
	'Q': {Type: schema.Uint64, Count: 1},
	'g': {Type: schema.Float16, Count: 1},
	'f': {Type: schema.Float32, Count: 1},
	'd': {Type: schema.Float64, Count: 1},
	'c': {Type: schema.Int16, Count: 1, Divisor: 100},
	'C': {Type: schema.Uint16, Count: 1, Divisor: 100},
	'e': {Type: schema.Int32, Count: 1, Divisor: 100},
	'E': {Type: schema.Uint32, Count: 1, Divisor: 100},
	'L': {Type: schema.Int32, Count: 1, Divisor: 1e7}, // a latitude or longitude
	'a': {Type: schema.Int16, Count: 32},
	'n': {Type: schema.Char, Count: 4},
	'N': {Type: schema.Char, Count: 16},
	'Z': {Type: schema.Char, Count: 64},
}

// parseFormat reads the body of a FMT record. It returns nil if that is damaged.
func parseFormat(body []byte) (id uint8, s *schema.Schema) {
	id, size := body[0], int(body[1])-headerSize
	name := schema.CString(body[fmtNameAt:fmtTypesAt])
	if size < 0 || name == "" || strings.ContainsFunc(name, func(c rune) bool { return c < ' ' || c > '~' }) {
		return id, nil
	}
	s = schema.New(name)
	labels := schema.CString(body[fmtLabelsAt:])
	for _, letter := range schema.CString(body[fmtTypesAt:fmtLabelsAt]) {
		field, known := fieldTypes[letter]
		if !known {
			break
		}
		var label string
		label, labels, _ = strings.Cut(labels, ",")
		s.Append(strings.TrimSpace(label), field)
	}
	// Some firmware lists fields that do not add up to the length. The length is what it wrote.
	s.Size = size
	return id, s
}
