// Package logtest writes small ULog and DataFlash files for tests. It shares no code with their parsers.
package logtest

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// appendAs appends a number in the type of a letter of Python's struct module.
func appendAs(dst []byte, letter byte, value any) []byte {
	number, err := strconv.ParseFloat(fmt.Sprint(value), 64)
	if err != nil {
		panic(err)
	}
	switch letter {
	case 'f':
		return binary.LittleEndian.AppendUint32(dst, math.Float32bits(float32(number)))
	case 'd':
		return binary.LittleEndian.AppendUint64(dst, math.Float64bits(number))
	}
	size := map[byte]int{'b': 1, 'h': 2, 'i': 4, 'q': 8}[letter|0x20]
	return append(dst, binary.LittleEndian.AppendUint64(nil, uint64(int64(math.Round(number))))[:size]...)
}

// ULog is a file being written.
type ULog struct {
	Bytes []byte

	letters map[string][]byte // of each format's numbers
	ids     map[string]uint16
}

// NewULog begins a file at a time since boot.
func NewULog(startS float64) *ULog {
	return &ULog{Bytes: appendAs([]byte("ULog\x01\x12\x35\x01"), 'Q', startS*1e6), letters: map[string][]byte{}, ids: map[string]uint16{}}
}

// Message appends a message of any type.
func (u *ULog) Message(kind byte, body []byte) {
	u.Bytes = append(append(appendAs(u.Bytes, 'H', len(body)), kind), body...)
}

var ulogLetters = map[string]byte{"bool": 'B', "uint8_t": 'B', "uint16_t": 'H', "int32_t": 'i', "uint32_t": 'I', "uint64_t": 'Q', "float": 'f', "double": 'd'}

// Format defines a topic with a timestamp and then fields such as "float[3] xyz;bool valid".
func (u *ULog) Format(name, fields string) {
	fields = "uint64_t timestamp;" + fields
	u.Message('F', []byte(name+":"+fields+";"))
	u.letters[name] = nil
	for field := range strings.SplitSeq(fields, ";") {
		typeName, _, _ := strings.Cut(field, " ")
		typeName, length, _ := strings.Cut(typeName, "[")
		count, _ := strconv.Atoi(strings.TrimSuffix(length, "]"))
		letters, nested := u.letters[typeName]
		if !nested {
			letters = []byte{ulogLetters[typeName]}
		}
		for range max(count, 1) {
			u.letters[name] = append(u.letters[name], letters...)
		}
	}
}

// Row appends a row of a topic's instance, subscribing to it first if need be.
func (u *ULog) Row(name string, instance uint8, atS float64, values ...any) {
	key := fmt.Sprint(name, instance)
	if _, subscribed := u.ids[key]; !subscribed {
		u.ids[key] = uint16(len(u.ids))
		u.Message('A', append(appendAs([]byte{instance}, 'H', u.ids[key]), name...))
	}
	body := appendAs(nil, 'H', u.ids[key])
	for i, value := range append([]any{atS * 1e6}, values...) {
		body = appendAs(body, u.letters[name][i], value)
	}
	u.Message('D', body)
}

// Keyed appends a parameter ('P') or an item of information ('I'), with a key such as "float MPC_ACC_HOR".
func (u *ULog) Keyed(kind byte, key string, value any) {
	typeName, _, _ := strings.Cut(key, " ")
	u.Message(kind, appendAs(append([]byte{byte(len(key))}, key...), ulogLetters[typeName], value))
}

// Text appends a logged string with a level from '0' to '7'.
func (u *ULog) Text(level byte, atS float64, text string) {
	u.Message('L', append(appendAs([]byte{level}, 'Q', atS*1e6), text...))
}

// DataFlash is a file being written.
type DataFlash struct {
	Bytes []byte

	names, types []string // by id
}

var (
	textSizes  = map[byte]int{'n': 4, 'N': 16, 'Z': 64}
	fixedPoint = map[byte]struct {
		letter byte
		scale  float64
	}{'c': {'h', 100}, 'C': {'H', 100}, 'e': {'i', 100}, 'E': {'I', 100}, 'L': {'i', 1e7}, 'M': {'B', 1}}
)

func appendFields(dst []byte, types string, values []any) []byte {
	for i, letter := range []byte(types) {
		var value any = 0
		if i < len(values) {
			value = values[i]
		}
		if size, isText := textSizes[letter]; isText {
			dst = append(dst, make([]byte, size)...)
			copy(dst[len(dst)-size:], fmt.Sprint(value))
		} else if fixed, isFixed := fixedPoint[letter]; isFixed {
			number, _ := strconv.ParseFloat(fmt.Sprint(value), 64)
			dst = appendAs(dst, fixed.letter, number*fixed.scale)
		} else {
			dst = appendAs(dst, letter, value)
		}
	}
	return dst
}

// Format defines a record, such as "EV", "QB", "TimeUS,Id".
func (d *DataFlash) Format(name, types, labels string) {
	size := 3 + len(appendFields(nil, types, nil))
	d.Bytes = appendFields(append(d.Bytes, 0xA3, 0x95, 0x80), "BBnNZ", []any{len(d.names), size, name, types, labels})
	d.names, d.types = append(d.names, name), append(d.types, types)
}

// Row appends a record. Fields after the last value are 0.
func (d *DataFlash) Row(name string, values ...any) {
	for id := len(d.names) - 1; id >= 0; id-- {
		if d.names[id] == name {
			d.Bytes = appendFields(append(d.Bytes, 0xA3, 0x95, byte(id)), d.types[id], values)
			return
		}
	}
	panic("no format for " + name)
}
