package link

import (
	"context"
	"io"
	"sync"
	"time"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// A stream is a TCP connection or a serial port. Write fails if it stalls. Close
// interrupts Read and Write, and discards what the kernel has yet to send.
type stream = io.ReadWriteCloser

// keepConnected serves one stream after another until the link closes.
func (l *Link) keepConnected(open func(context.Context, Address) (stream, error)) {
	l.retry(func() {
		s, err := open(l.ctx, l.address)
		if err != nil {
			l.fail(err)
			return
		}
		l.serve(l.ctx, s, func(time.Time) {})
	})
}

// serve carries frames both ways until s fails or ctx ends, then closes s. It
// calls heard whenever frames arrive.
func (l *Link) serve(ctx context.Context, s stream, heard func(time.Time)) {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	box, cut := l.attach(nil), whole
	if l.address.scheme == "serial" {
		cut = wire.Cut // slow enough that a command should get in between two frames
	}

	var directions sync.WaitGroup
	directions.Go(func() { end(l.read(s, heard)) })
	directions.Go(func() {
		end(box.drain(ctx, cut, func(data []byte) error {
			_, err := s.Write(data)
			return err
		}))
	})
	<-ctx.Done()
	s.Close()
	directions.Wait()
	l.detach(box, context.Cause(ctx))
}

func (l *Link) read(s stream, heard func(time.Time)) error {
	var scanner wire.Scanner
	buffer := make([]byte, readSize)
	for {
		n, err := s.Read(buffer)
		if frames := scanner.Scan(nil, buffer[:n]); len(frames) > 0 {
			heard(time.Now())
			l.publish(Event{Frames: frames})
		}
		if err != nil {
			return err
		}
	}
}
