package daemon

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor/internal/webhook"
)

// The server answers no routine post until it has heard the whole incident, so a call that waited for one would never arrive.
func TestADistressCallOvertakesRoutinePostsThatHang(t *testing.T) {
	release, calls, routine := make(chan struct{}), make(chan webhook.Routine, 100), make(chan webhook.Routine, 100)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		var m webhook.Routine
		if _ = json.NewDecoder(request.Body).Decode(&m); m.Run == "" {
			calls <- m
			return
		}
		select {
		case <-release:
			routine <- m
		case <-t.Context().Done():
		}
	}))
	t.Cleanup(server.Close)

	h := &harness{T: t, dir: t.TempDir(), cfg: config.Default()}
	h.cfg.Name, h.cfg.StateDir, h.cfg.Web.Listen = `Kite "2"`, t.TempDir(), "off"
	h.cfg.Webhook = config.Webhook{URL: server.URL, Timeout: time.Minute, Actions: true, PositionPeriod: 2 * time.Second}
	given, err := h.load()
	require.NoError(t, err)
	d, now := newDaemon(slog.New(slog.NewTextHandler(h, nil)), Options{}), time.Now()
	d.send = func([]byte) error { return nil }
	defer d.start(given, now)()
	pass := func(steps int, fix common.GPS_FIX_TYPE) {
		for range steps {
			now = now.Add(puppetPeriod)
			frames := h.step()
			for _, m := range messages[*common.MessageGpsRawInt](frames) {
				m.FixType = fix
			}
			d.step(now, frames)
		}
	}
	pass(40, common.GPS_FIX_TYPE_3D_FIX)
	h.armed = true
	pass(30, common.GPS_FIX_TYPE_3D_FIX)
	pass(300, common.GPS_FIX_TYPE_NO_FIX)
	h.armed = false
	pass(100, common.GPS_FIX_TYPE_NO_FIX)
	for m := (webhook.Routine{}); m.Event != webhook.Closed; {
		m = <-calls
		require.Equal(t, h.cfg.Name, m.Name)
	}

	close(release)
	var actions []string
	var last webhook.Routine
	for last.Event != webhook.PositionReport || last.Armed {
		m := <-routine
		require.Greater(t, m.Sequence, last.Sequence)
		require.Equal(t, h.cfg.Name, m.Name)
		if last = m; m.Event == webhook.ActionChanged {
			actions = append(actions, m.Action+"/"+m.Cause)
		}
	}
	require.Equal(t, []string{"hold/position", "land/position_lost", "continue/none"}, actions)
	require.InDelta(t, 47, last.Position.Lat, 0.01)
	require.InDelta(t, len(actions)+33/2+1, last.Sequence, 1, "a position every 2 s while armed, and one at disarming")
}
