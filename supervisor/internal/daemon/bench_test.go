package daemon

import (
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
)

// BenchmarkADay steps the daemon, with its workers and a real disk, through 24 simulated hours.
// In each the aircraft flies for half an hour, runs at the fence, and stands idle.
func BenchmarkADay(b *testing.B) {
	cfg := config.Default()
	cfg.Authority, cfg.StateDir, cfg.Recorder.MaxSizeMB = config.Command, b.TempDir(), 20
	cfg.Fence.KeepIn = config.ZoneFiles(filepath.Join(cfg.StateDir, "field.geojson"))
	require.NoError(b, os.WriteFile(cfg.Fence.KeepIn[0].Path, []byte(field), 0o600))
	given, err := setup.Load(cfg)
	require.NoError(b, err)

	var aircraft puppet
	d, now := newDaemon(slog.New(slog.DiscardHandler), Options{}), time.Now()
	d.send = func(data []byte) error {
		for _, frame := range new(wire.Scanner).Scan(nil, data) {
			aircraft.hear(frame)
		}
		return nil
	}
	defer d.start(given, now)()
	for hour := 1; hour <= 24; hour++ {
		for at := time.Duration(0); at < time.Hour; at += cfg.TickPeriod {
			switch at {
			case 0:
				aircraft.armed = true
			case 30 * time.Minute:
				aircraft.wantedMPS = 10
			case 30*time.Minute + 22*time.Second:
				aircraft.armed, aircraft.northM, aircraft.wantedMPS = false, 0, 0
			}
			var frames []wire.Frame
			if at%puppetPeriod == 0 {
				frames = aircraft.step()
			}
			now = now.Add(cfg.TickPeriod)
			d.step(now, frames)
		}
		if name := map[int]string{2: "at-2h", 24: "at-24h"}[hour]; name != "" {
			time.Sleep(2 * time.Second) // for the workers to catch up
			var checkpoint runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&checkpoint)
			b.ReportMetric(float64(checkpoint.HeapAlloc)/1e6, "heap-MB-"+name)
			b.ReportMetric(float64(runtime.NumGoroutine()), "goroutines-"+name)
		}
	}
	require.NoError(b, d.takeFault())
}
