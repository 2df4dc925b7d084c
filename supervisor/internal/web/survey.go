package web

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
)

const (
	// The document is between two runs of one program, and is no part of the API.
	snapshotPath     = "internal/survey"
	maxSnapshotBytes = 8 << 20
)

// surveyPost carries the daemon's survey of the aircraft to the check command. Any goroutine may use it.
type surveyPost struct {
	served atomic.Bool
	survey atomic.Pointer[[]byte]
}

// IsServed reports whether a listener answers for the board.
func (p *surveyPost) IsServed() bool { return p.served.Load() }

// PostSnapshot replaces what FetchSnapshot gets.
func (p *surveyPost) PostSnapshot(data []byte) { p.survey.Store(&data) }

func (p *surveyPost) serveSnapshot(w http.ResponseWriter, _ *http.Request) {
	data := p.survey.Load()
	if data == nil {
		http.Error(w, "there is no survey yet", http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	_, _ = w.Write(*data) // fails only if the client has gone
}

// FetchSnapshot returns what the daemon that listens on an address last posted.
func FetchSnapshot(ctx context.Context, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, URL(address)+snapshotPath, nil)
	if err != nil {
		return nil, err
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request) // no proxy, no redirect
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s has no survey: HTTP status %d", address, response.StatusCode)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxSnapshotBytes))
}
