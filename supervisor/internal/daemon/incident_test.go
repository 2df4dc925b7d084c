package daemon

import (
	"context"
	"encoding/json"
	"io/fs"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/webhook"
)

// The daemon is stepped by hand, on a clock of the test's, against a real server that
// answers nothing until the flight is over. A tick that waited for it would never end.
func TestAHangingWebhookDelaysNoTickAndHearsEverythingLater(t *testing.T) {
	asked, hang := context.WithCancel(t.Context())
	defer hang()
	release, heard := make(chan struct{}), make(chan webhook.Message, 100)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		var m webhook.Message
		_ = json.NewDecoder(request.Body).Decode(&m)
		hang()
		select {
		case <-release:
			heard <- m
		case <-t.Context().Done():
		}
	}))
	t.Cleanup(server.Close)

	h := &harness{T: t, dir: t.TempDir(), cfg: config.Default()}
	h.cfg.StateDir, h.cfg.Web.Listen = t.TempDir(), "off"
	h.cfg.Webhook = config.Webhook{URL: server.URL + "/hush", TokenFile: h.write("token", "hush\n"), Timeout: time.Minute}
	given, err := h.load()
	require.NoError(t, err)
	d, now := newDaemon(slog.New(slog.NewTextHandler(h, nil)), Options{}), time.Now()
	d.send = func(data []byte) error {
		h.sent = new(wire.Scanner).Scan(h.sent, data)
		return nil
	}
	stop := d.start(given, now)
	gnssLost := false
	pass := func(steps int) {
		for range steps {
			now = now.Add(puppetPeriod)
			frames := h.step()
			for _, fix := range messages[*common.MessageGpsRawInt](frames) {
				if gnssLost {
					fix.FixType = common.GPS_FIX_TYPE_NO_FIX
				}
			}
			d.step(now, frames)
		}
	}
	pass(40)
	d.step(now, fromStation(paramSet("FW_DRILL", 1)))
	pass(10)
	<-asked.Done()
	pass(30)
	h.armed = true
	pass(30)
	gnssLost = true
	pass(300)
	h.armed = false
	pass(10)
	require.Equal(t, 1, timesSaid(h.sent, "DRILL MAYDAY test only 47.00000,8.00000"))
	require.Equal(t, 1, timesSaid(h.sent, "DRILL over"))
	require.GreaterOrEqual(t, len(messages[*common.MessageHeartbeat](h.sent)), 41)
	require.Empty(t, heard)

	close(release)
	drill, drillOver, opened, updated := <-heard, <-heard, <-heard, <-heard
	require.True(t, drill.Drill && drillOver.Drill)
	require.Equal(t, "drill_over", drillOver.Outcome)
	require.NotEqual(t, drill.Incident, opened.Incident)
	require.Equal(t, webhook.Distress{
		Call: "MAYDAY", SystemID: puppetSystem, Cause: "position_lost", Action: "land", Position: opened.Position, TimeToLandS: opened.TimeToLandS,
	}, opened.Distress, "it is observing, and cannot know where a blind descent ends")
	require.InDelta(t, 30, opened.Position.AboveHomeM, 0.1)
	require.False(t, opened.Position.Trusted)
	require.Equal(t, 5*time.Second, updated.Time.Sub(opened.Time))
	for sequence := 3; updated.Event != webhook.Closed; sequence++ {
		updated = <-heard
		require.Equal(t, sequence, updated.Sequence)
	}
	require.Equal(t, "on_ground", updated.Outcome)

	state, err := json.Marshal(d.state(now))
	require.NoError(t, err)
	stop()
	require.NotContains(t, h.logged()+string(state), "hush")
	require.NoError(t, filepath.WalkDir(h.cfg.StateDir, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		require.NotContains(t, string(data), "hush", path)
		return err
	}))
}
