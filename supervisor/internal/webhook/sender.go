package webhook

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

const (
	maxQueued             = 64
	firstPause, lastPause = time.Second, 15 * time.Second
	// At shutdown, queued messages have this long to be sent.
	lastChance = 500 * time.Millisecond
)

// expendable is the worth of a message that the next one makes up for.
const expendable = 0

// Post is a Message or a Routine.
type Post[M any] interface {
	comparable
	body() any
	worth() int
	replaces(older M) bool
	pauseAfter() time.Duration
}

// Sender delivers messages in order, each at least once. Only Serve ever waits.
type Sender[M Post[M]] struct {
	post func(context.Context, config.Webhook, M) error
	wake worker.Mailbox[struct{}]

	mu    sync.Mutex // never held across I/O
	to    config.Webhook
	queue []M
}

// NewSender returns a Sender with no destination.
func NewSender[M Post[M]]() *Sender[M] {
	return &Sender[M]{post: post[M], wake: worker.NewMailbox[struct{}]()}
}

// Aim sets the destination, also for queued messages. An empty URL drops them.
func (s *Sender[M]) Aim(to config.Webhook) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.to = to; to.URL == "" {
		s.queue = nil
	}
}

// Send queues a message. A full queue drops the oldest of those that are worth least. Send reports
// whether that one was more than expendable.
func (s *Sender[M]) Send(m M) (lostNews bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.to.URL == "" {
		return false
	}
	if s.queue = append(slices.DeleteFunc(s.queue, m.replaces), m); len(s.queue) > maxQueued {
		least := slices.MinFunc(s.queue, func(a, b M) int { return a.worth() - b.worth() })
		s.remove(least)
		lostNews = least.worth() > expendable
	}
	s.wake.Put(struct{}{})
	return lostNews
}

// Serve delivers until stop closes, and reports how each attempt went. No error holds any
// part of the URL or the token.
func (s *Sender[M]) Serve(stop <-chan struct{}, report func(M, error)) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		<-stop
		time.AfterFunc(lastChance, cancel)
	}()
	for pause, stopping := firstPause, false; ; {
		wake, retry := s.wake, (<-chan time.Time)(nil)
		if to, m, found := s.oldest(); found {
			err := s.post(ctx, to, m)
			report(m, err)
			if err == nil || errors.Is(err, errRejected) {
				s.mu.Lock()
				s.remove(m)
				s.mu.Unlock()
				pause = firstPause
				select {
				case <-time.After(m.pauseAfter()):
				case <-stop:
				}
				continue
			}
			wake, retry, pause = nil, time.After(pause), min(2*pause, lastPause)
		}
		if stopping {
			return
		}
		select {
		case <-wake:
		case <-retry:
		case <-stop:
			stopping = true
		}
	}
}

func (s *Sender[M]) oldest() (to config.Webhook, m M, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queue) == 0 {
		return to, m, false
	}
	return s.to, s.queue[0], true
}

func (s *Sender[M]) remove(m M) {
	s.queue = slices.DeleteFunc(s.queue, func(q M) bool { return q == m })
}
