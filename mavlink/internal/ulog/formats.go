package ulog

import (
	"strconv"
	"strings"

	"github.com/flightwarden/flightwarden/mavlink/internal/schema"
)

const (
	maxFormatBytes = 1 << 20 // of all definitions; PX4 writes about a tenth of that
	maxFormats     = 4096
	maxNesting     = 8
)

var basicTypes = map[string]schema.Type{
	"int8_t": schema.Int8, "uint8_t": schema.Uint8, "int16_t": schema.Int16, "uint16_t": schema.Uint16,
	"int32_t": schema.Int32, "uint32_t": schema.Uint32, "int64_t": schema.Int64, "uint64_t": schema.Uint64,
	"float": schema.Float32, "double": schema.Float64, "bool": schema.Uint8, "char": schema.Char,
}

// formats holds a log's definitions. One may use another that comes later, so each is resolved when first needed.
type formats struct {
	fields   map[string]string // as written, by name
	resolved map[string]layout
	bytes    int
}

// A layout with no schema stands for a definition that cannot be resolved.
type layout struct {
	*schema.Schema
	unpaddedSize int // a row need not have the padding at its end
}

// define takes "name:type field;type[count] field;", and reports whether it is within the limits.
func (f *formats) define(definition string) bool {
	name, fields, _ := strings.Cut(definition, ":")
	if _, repeated := f.fields[name]; repeated {
		return true
	}
	f.bytes += len(definition)
	f.fields[name] = fields
	return f.bytes <= maxFormatBytes && len(f.fields) <= maxFormats
}

func (f *formats) resolve(name string, depth int) layout {
	fields, defined := f.fields[name]
	l, done := f.resolved[name]
	if done || !defined || depth > maxNesting {
		return l
	}
	f.resolved[name] = layout{} // which is the answer if it is faulty or contains itself
	l.Schema = schema.New(name)
	for declaration := range strings.SplitSeq(strings.TrimSuffix(fields, ";"), ";") {
		typeName, count, fieldName := parseDeclaration(declaration)
		basic, isBasic := basicTypes[typeName]
		field, elementSize := schema.Field{Type: basic, Count: count}, basic.Size()
		if !isBasic {
			if field.Nested = f.resolve(typeName, depth+1).Schema; field.Nested == nil {
				return layout{}
			}
			elementSize = field.Nested.Size
		}
		if count < 1 || count > (maxBodySize-l.Size)/elementSize {
			return layout{}
		}
		if l.Append(fieldName, field); !strings.HasPrefix(fieldName, "_padding") {
			l.unpaddedSize = l.Size
		}
	}
	f.resolved[name] = l
	return l
}

// parseDeclaration splits "type name" or "type[count] name". A count that is no number gives 0.
func parseDeclaration(declaration string) (typeName string, count int, name string) {
	typeName, name, _ = strings.Cut(declaration, " ")
	typeName, length, isArray := strings.Cut(typeName, "[")
	if !isArray {
		return typeName, 1, name
	}
	count, _ = strconv.Atoi(strings.TrimSuffix(length, "]"))
	return typeName, count, name
}
