package wire

// Scanner finds the frames in one sender's stream of bytes, however that is cut
// into reads. Damage costs only the frames that it touches. The zero value is
// ready to use, and never holds more than one frame's worth of bytes.
type Scanner struct {
	held     [maxFrameSize]byte // what may be the start of a frame
	heldSize int
}

// Scan appends the frames that data completes to frames and returns the result.
// It neither changes nor keeps data.
func (s *Scanner) Scan(frames []Frame, data []byte) []Frame {
	var rest []byte
	if s.heldSize > 0 {
		// One more maximum-size frame is enough to decide on anything that starts in the held bytes.
		var buffer [2 * maxFrameSize]byte
		joined := append(buffer[:0], s.held[:s.heldSize]...)
		borrowed := min(len(data), maxFrameSize)
		frames, rest = scan(frames, append(joined, data[:borrowed]...))
		if borrowed == len(data) {
			s.heldSize = copy(s.held[:], rest)
			return frames
		}
		data = data[borrowed-len(rest):]
	}
	frames, rest = scan(frames, data)
	s.heldSize = copy(s.held[:], rest)
	return frames
}

// scan appends the frames in data, and returns the tail that may yet become one.
func scan(frames []Frame, data []byte) (_ []Frame, rest []byte) {
	for len(data) > 0 {
		if data[0] != magicV1 && data[0] != magicV2 {
			data = data[1:]
			continue
		}
		at, verdict := measure(data)
		switch {
		case verdict == wholeFrame:
			frames = append(frames, at.decode(data))
			// Go on from the checksum, not from the end: a frame that lost its last
			// bytes can pass by borrowing the first bytes of the next.
			data = data[at.checksumAt:]
		case verdict == partFrame && worthAwaiting(at, data):
			return frames, data
		default:
			data = data[1:]
		}
	}
	return frames, nil
}

// worthAwaiting reports whether the incomplete frame in data may be real. A complete frame inside it means it
// is not, unless the message carries raw bytes, as FTP and TUNNEL do: frames in a log being downloaded must
// not be taken for live telemetry.
func worthAwaiting(at layout, data []byte) bool {
	if at.codec == nil || at.codec.carriesBytes {
		return true
	}
	_, _, enclosesFrame := find(data[1:])
	return !enclosesFrame
}
