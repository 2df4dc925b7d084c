package webhook

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
)

func TestAnOutageCostsOnlyUpdatesAndKeepsTheOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const outage = 20 * time.Minute
		var heard []Message
		s, began, attempts := NewSender[Message](), time.Now(), 0
		s.Aim(config.Webhook{URL: "http://127.0.0.1"})
		s.post = func(_ context.Context, _ config.Webhook, m Message) error {
			if time.Since(began) < outage {
				attempts++
				return errors.New("down")
			}
			if heard = append(heard, m); m.Event == Escalated {
				return errRejected
			}
			return nil
		}
		stop, done := make(chan struct{}), make(chan struct{})
		go func() {
			defer close(done)
			s.Serve(stop, func(Message, error) {})
		}()
		var incident Incident
		for _, call := range []string{PanPan, Mayday} {
			for range 100 {
				require.False(t, s.Send(incident.Report(time.Now(), Distress{Call: call})))
				time.Sleep(updatePeriod)
			}
		}
		s.Send(incident.Close(time.Now(), "on_ground", nil))
		time.Sleep(outage)
		close(stop)
		<-done

		require.InDelta(t, int(outage/lastPause), attempts, 5)
		require.Len(t, heard, maxQueued)
		require.Equal(t, []string{Opened, Escalated, Closed}, []string{heard[0].Event, heard[1].Event, heard[maxQueued-1].Event})
		for i, m := range heard[2:] {
			require.Equal(t, 201-(maxQueued-3)+i, m.Sequence)
		}
	})
}

func TestDrillsNeverCrowdOutARealCall(t *testing.T) {
	s := NewSender[Message]()
	s.Send(Message{})
	require.Empty(t, s.queue, "there is no destination")
	s.Aim(config.Webhook{URL: "http://127.0.0.1"})
	for i := range 2 * maxQueued {
		require.Equal(t, i >= maxQueued, s.Send(Message{Event: Opened, Sequence: i, Distress: Distress{Drill: i > 0}}))
	}
	require.Len(t, s.queue, maxQueued)
	require.False(t, s.queue[0].Drill)
}

func TestPostFollowsNoRedirectAndItsErrorsKeepTheSecrets(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "Bearer hush", r.Header.Get("Authorization"))
		_, _ = io.Copy(io.Discard, r.Body)
		status, err := strconv.Atoi(r.URL.Query().Get("hush"))
		if err != nil {
			<-r.Context().Done()
			return
		}
		w.Header().Set("Location", "/?hush=200")
		w.WriteHeader(status)
	}))
	defer server.Close()
	dead := httptest.NewServer(nil)
	dead.Close()
	to := config.Webhook{URL: server.URL + "/?hush=204", TokenFile: filepath.Join(t.TempDir(), "token"), Timeout: time.Minute}
	require.NoError(t, os.WriteFile(to.TokenFile, []byte("\uFEFFhush\r\n"), 0o600))
	require.NoError(t, post(t.Context(), to, Message{}))

	for url, says := range map[string]string{
		server.URL + "/?hush=307": "HTTP 307, and redirects are not followed",
		server.URL + "/?hush=503": "HTTP 503",
		server.URL + "/?hush=400": "the server rejects the message with HTTP 400",
		dead.URL + "/hush":        "connection refused",
	} {
		to.URL = url
		require.EqualError(t, post(t.Context(), to, Message{}), says)
	}
	to.URL, to.Timeout = server.URL+"/?hush=hang", 50*time.Millisecond
	require.EqualError(t, post(t.Context(), to, Message{}), "no answer within webhook.timeout")

	require.NoError(t, os.WriteFile(to.TokenFile, []byte("Bearer hush"), 0o600))
	err := post(t.Context(), to, Message{})
	require.ErrorContains(t, err, "must hold the token alone")
	require.NotContains(t, err.Error(), "hush")
}

func TestRoutinePostsKeepTheNewestPositionAndActionsAndAreSentAtABoundedRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var run Run
		var heard []Routine
		s := NewSender[Routine]()
		s.Aim(config.Webhook{URL: "http://127.0.0.1"})
		s.post = func(_ context.Context, _ config.Webhook, m Routine) error {
			heard = append(heard, m)
			return nil
		}
		for range 10 {
			require.False(t, s.Send(run.Report(time.Now(), ActionChanged, Flight{})))
			require.False(t, s.Send(run.Report(time.Now(), PositionReport, Flight{})))
		}
		require.Len(t, s.queue, 11)
		require.Equal(t, 20, s.queue[10].Sequence)
		for i := range maxQueued {
			require.Equal(t, i >= maxQueued-10, s.Send(run.Report(time.Now(), ActionChanged, Flight{})))
		}

		stop := make(chan struct{})
		time.AfterFunc(1900*time.Millisecond, func() { close(stop) })
		began, paced := time.Now(), 0
		s.Serve(stop, func(Routine, error) {
			if time.Since(began) < time.Second {
				paced++
			}
		})
		require.Equal(t, 5, paced)
		require.Len(t, heard, maxQueued, "a stop sends the rest at once")
		require.Equal(t, 21, heard[0].Sequence)
	})
}
