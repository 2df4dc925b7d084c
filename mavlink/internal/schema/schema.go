// Package schema reads named fields from the packed little-endian rows of a self-describing log.
package schema

import (
	"bytes"
	"encoding/binary"
	"math"
)

// Type is how one element of a field is stored.
type Type uint8

// The types. A boolean is a Uint8.
const (
	Int8 Type = iota
	Uint8
	Int16
	Uint16
	Int32
	Uint32
	Int64
	Uint64
	Float16
	Float32
	Float64
	Char
)

// Size returns the bytes in one element.
func (t Type) Size() int { return int([...]uint8{1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8, 1}[t]) }

// Decode returns the element that data begins with.
func (t Type) Decode(data []byte) float64 {
	switch t {
	case Int8:
		return float64(int8(data[0]))
	case Int16:
		return float64(int16(binary.LittleEndian.Uint16(data)))
	case Uint16:
		return float64(binary.LittleEndian.Uint16(data))
	case Int32:
		return float64(int32(binary.LittleEndian.Uint32(data)))
	case Uint32:
		return float64(binary.LittleEndian.Uint32(data))
	case Int64:
		return float64(int64(binary.LittleEndian.Uint64(data)))
	case Uint64:
		return float64(binary.LittleEndian.Uint64(data))
	case Float16:
		return halfFloat(binary.LittleEndian.Uint16(data))
	case Float32:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
	case Float64:
		return math.Float64frombits(binary.LittleEndian.Uint64(data))
	}
	return float64(data[0])
}

// halfFloat decodes IEEE 754 binary16, with NaN for the infinities too.
func halfFloat(bits uint16) float64 {
	sign, exponent, fraction := 1-2*float64(bits>>15), int(bits>>10&0x1f), float64(bits&0x3ff)
	switch exponent {
	case 0:
		return sign * math.Ldexp(fraction, -24)
	case 0x1f:
		return math.NaN()
	}
	return sign * math.Ldexp(1024+fraction, exponent-25)
}

// Field is a run of elements in a row.
type Field struct {
	Type    Type
	Count   int
	Divisor float64 // of a fixed-point number; 0 for none
	Nested  *Schema // the elements are rows of this schema, and Type is unused

	offset int
}

func (f *Field) size() int {
	if f.Nested != nil {
		return f.Count * f.Nested.Size
	}
	return f.Count * f.Type.Size()
}

// Schema is the layout of one kind of row.
type Schema struct {
	Name string
	Size int // in bytes

	fields map[string]*Field
}

// New returns a schema with no fields.
func New(name string) *Schema { return &Schema{Name: name, fields: map[string]*Field{}} }

// Append adds a field after the last.
func (s *Schema) Append(name string, field Field) {
	field.offset = s.Size
	s.fields[name] = &field
	s.Size += field.size()
}

// Row is one record. Its methods that take several names use the first that the schema has, since
// firmware renames its fields. A number that the row lacks is NaN.
type Row struct {
	*Schema
	Data []byte
}

func (r Row) find(names ...string) *Field {
	if r.Schema == nil {
		return nil
	}
	for _, name := range names {
		if f := r.fields[name]; f != nil && f.offset+f.size() <= len(r.Data) {
			return f
		}
	}
	return nil
}

// Has reports whether the row has a field.
func (r Row) Has(names ...string) bool { return r.find(names...) != nil }

// Number returns a field's value.
func (r Row) Number(names ...string) float64 { return r.element(r.find(names...), 0) }

// Element returns one value of an array.
func (r Row) Element(name string, index int) float64 { return r.element(r.find(name), index) }

// Flag reports whether a field is present and above zero.
func (r Row) Flag(names ...string) bool { return r.Number(names...) > 0 }

// IsInteger reports whether a field is present and holds only whole numbers.
func (r Row) IsInteger(names ...string) bool {
	f := r.find(names...)
	return f != nil && f.Type < Float16 && f.Divisor == 0
}

func (r Row) element(f *Field, index int) float64 {
	if f == nil || f.Nested != nil || index >= f.Count {
		return math.NaN()
	}
	value := f.Type.Decode(r.Data[f.offset+index*f.Type.Size():])
	if f.Divisor != 0 {
		return value / f.Divisor
	}
	return value
}

// Bytes returns a field as it is stored, or nil.
func (r Row) Bytes(name string) []byte {
	if f := r.find(name); f != nil {
		return r.Data[f.offset : f.offset+f.size()]
	}
	return nil
}

// Text returns a field's bytes up to the first zero.
func (r Row) Text(name string) string { return CString(r.Bytes(name)) }

// Nested returns the row within a field, or one with no fields.
func (r Row) Nested(name string) Row {
	if f := r.find(name); f != nil {
		return Row{f.Nested, r.Data[f.offset : f.offset+f.size()]}
	}
	return Row{}
}

// CString returns the bytes up to the first zero.
func CString(data []byte) string {
	text, _, _ := bytes.Cut(data, []byte{0})
	return string(text)
}
