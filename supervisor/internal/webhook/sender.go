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

// Sender delivers messages in order, each at least once. Only Serve ever waits.
type Sender struct {
	post func(context.Context, config.Webhook, Message) error
	wake worker.Mailbox[struct{}]

	mu    sync.Mutex // never held across I/O
	to    config.Webhook
	queue []Message
}

// NewSender returns a Sender with no destination.
func NewSender() *Sender { return &Sender{post: post, wake: worker.NewMailbox[struct{}]()} }

// Aim sets the destination, also for queued messages. An empty URL drops them.
func (s *Sender) Aim(to config.Webhook) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.to = to; to.URL == "" {
		s.queue = nil
	}
}

// Send queues a message. A full queue drops its oldest update, or else drill, or else any message. Send reports
// whether it dropped more than an update.
func (s *Sender) Send(m Message) (lostNews bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.to.URL == "" {
		return false
	}
	if s.queue = append(s.queue, m); len(s.queue) > maxQueued {
		least := slices.MinFunc(s.queue, func(a, b Message) int { return a.worth() - b.worth() })
		s.remove(least)
		lostNews = least.Event != Updated
	}
	s.wake.Put(struct{}{})
	return lostNews
}

func (m Message) worth() int {
	switch {
	case m.Event == Updated:
		return 0
	case m.Drill:
		return 1
	}
	return 2
}

// Serve delivers until stop closes, and reports how each attempt went. No error holds any
// part of the URL or the token.
func (s *Sender) Serve(stop <-chan struct{}, report func(Message, error)) {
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

func (s *Sender) oldest() (to config.Webhook, m Message, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queue) == 0 {
		return to, m, false
	}
	return s.to, s.queue[0], true
}

func (s *Sender) remove(m Message) {
	s.queue = slices.DeleteFunc(s.queue, func(q Message) bool { return q.Incident == m.Incident && q.Sequence == m.Sequence })
}
