// Package logbook replays many logs at once, and says what they show together: for each flight, for each
// aircraft and overall.
package logbook

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/flightwarden/flightwarden/mavlink/flightlog"
	"github.com/flightwarden/flightwarden/supervisor/internal/debrief"
	"github.com/flightwarden/flightwarden/supervisor/internal/policy"
	"github.com/flightwarden/flightwarden/supervisor/internal/replay"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// Options are those of supervisor.Review.
type Options struct {
	Setup          setup.Setup
	RecordsAsFlown bool
	RecordChanges  map[string]string
	Nodes          []policy.Node
	Compare        *setup.Setup
	Progress       func(done, total int)
}

// outcome is what became of a source.
type outcome struct {
	source
	format   string
	summary  replay.Summary
	log      debrief.Log
	other    debrief.Log // under the second config
	original *outcome    // of which this is a copy
}

// Review implements supervisor.Review.
func Review(paths []string, o Options) (*Book, error) {
	sources, err := find(paths)
	if err != nil {
		return nil, err
	}
	book := newBook(o.replayAll(sources), &o)
	switch {
	case book.Summary.Logs > 0:
		return book, nil
	case book.Summary.Unreadable > 0:
		return nil, book.Err()
	}
	return nil, fmt.Errorf("%s: there is no .tlog, .ulg or .bin log in it, and no flight record", web.Printable(strings.Join(paths, ", ")))
}

// replayAll keeps one log open for each core. The largest go first, so that none is left to run alone at the end.
func (o *Options) replayAll(sources []source) []outcome {
	outcomes, queue := make([]outcome, len(sources)), make([]*outcome, len(sources))
	for i := range sources {
		outcomes[i].source, queue[i] = sources[i], &outcomes[i]
	}
	markCopies(outcomes)
	slices.SortStableFunc(queue, func(a, b *outcome) int { return cmp.Compare(b.bytes, a.bytes) })
	waiting, done := make(chan *outcome, len(queue)), make(chan struct{})
	for _, next := range queue {
		waiting <- next
	}
	close(waiting)
	var workers sync.WaitGroup
	defer workers.Wait()
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for next := range waiting {
				if next.err == nil && next.original == nil {
					next.err = o.replay(next)
				}
				done <- struct{}{}
			}
		})
	}
	for finished := range queue {
		if o.Progress != nil {
			o.Progress(finished, len(queue))
		}
		<-done
	}
	return outcomes
}

func (o *Options) replay(out *outcome) (err error) {
	defer func() {
		if fault := recover(); fault != nil { // one log must not cost the review of the rest
			out.isMeant, err = true, fmt.Errorf("flightwarden failed on it: %v", fault)
		}
	}()
	s, path := o.Setup, out.path
	if out.isRecord {
		defer func() { out.format = "record" }()
		if o.RecordsAsFlown && o.Compare == nil && len(o.RecordChanges) == 0 {
			out.log, out.summary, err = replay.DebriefRecord(path, o.Nodes...)
			return err
		}
		// Both configs of a comparison only observe, so that they differ in nothing else.
		if o.RecordsAsFlown {
			if s, err = setup.Amended(path, o.RecordChanges, o.Nodes); err != nil {
				return err
			}
		}
		path = out.logPath()
	}
	if out.log, err = out.debrief(s, path); err == nil && o.Compare != nil {
		out.other, err = (&outcome{source: out.source}).debrief(*o.Compare, path)
	}
	return err
}

func (out *outcome) debrief(s setup.Setup, path string) (log debrief.Log, err error) {
	file, err := os.Open(path)
	if err != nil {
		return log, err
	}
	defer file.Close()
	frames, err := flightlog.Open(file)
	if err != nil {
		return log, err
	}
	out.format = string(frames.Format())
	log, out.summary, err = replay.Debrief(s, frames)
	// A tlog has no signature, and a photograph may hold a valid frame by chance.
	out.isMeant = out.isMeant || out.summary.Autopilot != "" || frames.Format() != flightlog.Tlog
	if err == nil && (out.summary.Frames == 0 || !out.isMeant) {
		err = errors.New("there is no telemetry in it")
	}
	return log, err
}

// trouble words the error without the path, which is shown beside it.
func (out *outcome) trouble() string {
	if failed, is := errors.AsType[*fs.PathError](out.err); is && (failed.Path == out.path || out.original != nil) {
		return failed.Err.Error()
	}
	return strings.TrimPrefix(out.err.Error(), out.path+": ")
}
