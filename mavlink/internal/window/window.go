// Package window lets a parser look ahead in a stream of any length, in constant memory.
package window

import "io"

// Window holds the next bytes of a stream.
type Window struct {
	source io.Reader
	err    error // why source will give no more
	buffer []byte
	unread []byte
	reach  int
	offset int64
}

// New returns a window that sees at least reach bytes ahead.
func New(source io.Reader, reach int) *Window {
	const leastRead = 64 << 10
	return &Window{source: source, reach: reach, buffer: make([]byte, reach+max(reach, leastRead))}
}

// Ahead returns the bytes that come next, which are fewer than the reach only at the end of the stream.
// They are valid until the next call.
func (w *Window) Ahead() []byte {
	if len(w.unread) < w.reach && w.err == nil {
		w.fill()
	}
	return w.unread
}

func (w *Window) fill() {
	filled := copy(w.buffer, w.unread)
	for filled < len(w.buffer) && w.err == nil {
		var n int
		n, w.err = w.source.Read(w.buffer[filled:])
		filled += n
	}
	w.unread = w.buffer[:filled]
}

// Advance passes over n of the bytes that Ahead returned.
func (w *Window) Advance(n int) { w.unread, w.offset = w.unread[n:], w.offset+int64(n) }

// Offset returns the place in the stream of the next byte.
func (w *Window) Offset() int64 { return w.offset }

// Err returns the stream's error, or io.EOF, once Ahead has nothing left.
func (w *Window) Err() error { return w.err }
