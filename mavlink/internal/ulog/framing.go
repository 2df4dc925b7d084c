package ulog

import (
	"bytes"
	"encoding/binary"
)

const (
	headerSize  = 3 // the body's size, and the type
	maxBodySize = 1<<16 - 1
	idSize      = 2
	flagsSize   = 40

	// A logged string has a level, perhaps a tag, and a timestamp before its text.
	textAt, taggedTextAt = 9, 11
)

// The types of message.
const (
	typeFlags        = 'B'
	typeFormat       = 'F'
	typeInfo         = 'I'
	typeMultiInfo    = 'M'
	typeParameter    = 'P'
	typeDefault      = 'Q'
	typeSubscription = 'A'
	typeData         = 'D'
	typeText         = 'L'
	typeTaggedText   = 'C'
	typeSync         = 'S'
	typeDropout      = 'O'
	typeRemoval      = 'R'
)

var syncMagic = []byte{0x2F, 0x73, 0x13, 0x20, 0x25, 0x0C, 0xBB, 0x12}

// split cuts off the message that data begins with, if all of it is there.
func split(data []byte) (kind byte, body, rest []byte, whole bool) {
	if len(data) < headerSize {
		return 0, nil, nil, false
	}
	end := headerSize + int(binary.LittleEndian.Uint16(data))
	if end > len(data) {
		return 0, nil, nil, false
	}
	return data[2], data[headerSize:end], data[end:], true
}

// frame returns the message that data begins with, if it is sound. ULog has no checksum, so a message is
// judged by its form and by what follows it.
func (r *Reader) frame(data []byte) (kind byte, body []byte, sound bool) {
	kind, body, rest, whole := split(data)
	switch {
	case !whole || !isType(kind):
		return 0, nil, false
	case r.isWellFormed(kind, body):
		// Noise passes for a row far more rarely than for a message of any other type.
		if !r.lost || kind == typeData {
			return kind, body, len(rest) < headerSize || isType(rest[2]) || isBlank(rest[:headerSize])
		}
	case r.lost || bytes.IndexByte([]byte("BFIMPQADLCSOR"), kind) >= 0:
		return 0, nil, false
	}
	// The format allows new types, which a reader must pass over.
	nextKind, nextBody, _, whole := split(rest)
	return kind, body, whole && r.isWellFormed(nextKind, nextBody)
}

func isType(kind byte) bool { return kind >= 'A' && kind <= 'Z' }

// isBlank recognizes the part of a file that was allocated but never written.
func isBlank(header []byte) bool { return header[0]|header[1]|header[2] == 0 }

func (r *Reader) isWellFormed(kind byte, body []byte) bool {
	switch kind {
	case typeData:
		if len(body) < idSize {
			return false
		}
		topic, size := r.topic(body), len(body)-idSize
		return topic.Schema != nil && size >= topic.unpaddedSize && size <= topic.Size
	case typeFlags:
		return len(body) >= flagsSize && r.in.Offset() == fileHeaderSize
	case typeFormat:
		return len(body) > 0 && body[len(body)-1] == ';' && isPrintable(body) && bytes.IndexByte(body, ':') > 0
	case typeInfo, typeParameter:
		return hasKey(body)
	case typeMultiInfo, typeDefault:
		return len(body) > 0 && hasKey(body[1:])
	case typeSubscription:
		return len(body) > 1+idSize && isPrintable(body[1+idSize:])
	case typeText:
		return len(body) >= textAt && isLevel(body[0])
	case typeTaggedText:
		return len(body) >= taggedTextAt && isLevel(body[0])
	case typeSync:
		return bytes.Equal(body, syncMagic)
	case typeDropout, typeRemoval:
		return len(body) == 2
	}
	return false
}

func isLevel(level byte) bool { return level >= '0' && level <= '7' }

// hasKey checks for a length, and then "type name" of that length.
func hasKey(body []byte) bool {
	if len(body) == 0 || int(body[0]) >= len(body) {
		return false
	}
	key := body[1 : 1+int(body[0])]
	return isPrintable(key) && bytes.IndexByte(key, ' ') > 0
}

func isPrintable(text []byte) bool {
	for _, c := range text {
		if c < ' ' || c > '~' {
			return false
		}
	}
	return true
}
