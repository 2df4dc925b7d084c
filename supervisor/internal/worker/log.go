package worker

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"
)

const (
	logBacklog = 1024
	// Each window allows maxRepeats of one message, and maxMessages different ones.
	logWindow   = time.Minute
	maxRepeats  = 10
	maxMessages = 500
)

// Log writes to a handler that may block. It counts, rather than writes, the lines that
// repeat too often or that the handler has no time for.
type Log struct {
	handler slog.Handler
	lines   chan *slog.Record
	dropped atomic.Int64
	seen    map[string]int // in this window
}

// NewLog returns a log that keeps its lines until Serve runs.
func NewLog(handler slog.Handler) *Log {
	return &Log{handler: handler, lines: make(chan *slog.Record, logBacklog), seen: map[string]int{}}
}

// Write never waits. Any goroutine may call it.
func (l *Log) Write(level slog.Level, message string, args ...any) {
	select {
	case l.lines <- line(level, message, args...):
	default:
		l.dropped.Add(1)
	}
}

// Serve is the log's worker.
func (l *Log) Serve(stop <-chan struct{}) {
	window := time.NewTicker(logWindow)
	defer window.Stop()
	for {
		select {
		case line := <-l.lines:
			l.limit(line)
		case <-window.C:
			l.endWindow()
		case <-stop:
			Serve(l.lines, stop, l.limit)
			l.endWindow()
			return
		}
	}
}

func (l *Log) limit(line *slog.Record) {
	if l.seen[line.Message] == 0 && len(l.seen) >= maxMessages && line.Level < slog.LevelError {
		l.dropped.Add(1)
	} else if l.seen[line.Message]++; l.seen[line.Message] <= maxRepeats {
		l.handle(line)
	}
}

func (l *Log) endWindow() {
	for message, times := range l.seen {
		if times > maxRepeats {
			l.handle(line(slog.LevelInfo, "repeats not shown", "of", message, "count", times-maxRepeats))
		}
	}
	clear(l.seen)
	if count := l.dropped.Swap(0); count > 0 {
		l.handle(line(slog.LevelWarn, "too many lines to log", "dropped", count))
	}
}

func (l *Log) handle(line *slog.Record) {
	if ctx := context.Background(); l.handler.Enabled(ctx, line.Level) {
		_ = l.handler.Handle(ctx, *line) // there is nowhere else to say so
	}
}

func line(level slog.Level, message string, args ...any) *slog.Record {
	record := slog.NewRecord(time.Now(), level, message, 0)
	record.Add(args...)
	return &record
}
