package wire

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
)

const (
	timestampSize = 6
	digestSize    = 6
)

// Key is the shared secret of MAVLink 2 signing.
type Key [32]byte

// Signature places a signed frame in its sender's stream.
type Signature struct {
	Link      uint8
	Timestamp uint64 // in units of 10 µs since 2015
}

// AppendSigned appends frame to dst, signed, and returns the result. MAVLink 1
// becomes MAVLink 2. What is not a frame is appended as it is.
func (k *Key) AppendSigned(dst, frame []byte, signature Signature) []byte {
	at, verdict := measure(frame)
	if verdict != wholeFrame {
		return append(dst, frame...)
	}
	start := len(dst)
	dst = append(dst, magicV2, frame[1], flagSigned)
	if frame[0] == magicV1 {
		dst = append(dst, 0, frame[2], frame[3], frame[4], frame[5], 0, 0)
	} else {
		dst = append(dst, frame[3:headerV2Size]...)
	}
	dst = append(dst, frame[at.payloadAt:at.checksumAt]...)
	dst = binary.LittleEndian.AppendUint16(dst, at.codec.checksum(dst[start:]))
	dst = append(dst, signature.Link)
	dst = binary.LittleEndian.AppendUint32(dst, uint32(signature.Timestamp))
	dst = binary.LittleEndian.AppendUint16(dst, uint16(signature.Timestamp>>32))
	digest := k.digest(dst[start:])
	return append(dst, digest[:digestSize]...)
}

// Verify reports whether a frame was signed with this key. Whether it is a replay
// is for the caller to judge.
func (k *Key) Verify(frame Frame) (Signature, bool) {
	raw := frame.Raw
	if len(raw) < headerV2Size+checksumSize+signatureSize || raw[0] != magicV2 || raw[2] != flagSigned {
		return Signature{}, false
	}
	digestAt := len(raw) - digestSize
	if digest := k.digest(raw[:digestAt]); subtle.ConstantTimeCompare(digest[:digestSize], raw[digestAt:]) != 1 {
		return Signature{}, false
	}
	var timestamp [8]byte
	copy(timestamp[:], raw[digestAt-timestampSize:digestAt])
	return Signature{Link: raw[len(raw)-signatureSize], Timestamp: binary.LittleEndian.Uint64(timestamp[:])}, true
}

func (k *Key) digest(signed []byte) [sha256.Size]byte {
	var buffer [len(k) + maxFrameSize]byte
	return sha256.Sum256(append(append(buffer[:0], k[:]...), signed...))
}
