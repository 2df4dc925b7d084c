package supervisor

import (
	"context"
	"log/slog"
	"time"

	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/chart"
)

const (
	// An open link says nothing of whether anyone is on it, so we do.
	firstSilenceWarning = 5 * time.Second
	// Lines beyond this are dropped, rather than have a blocked log hold up the tick.
	logBacklog = 1024
)

// Run supervises the aircraft on the config's link until the context ends. It sends
// nothing on the way out: the aircraft carries on with its own failsafes.
func Run(ctx context.Context, setup Setup, logger *slog.Logger) error {
	core, err := NewCore(setup)
	if err != nil {
		return err
	}
	address, err := link.Parse(setup.cfg.Link)
	if err != nil {
		return err
	}
	conn, err := link.Open(address)
	if err != nil {
		return err
	}
	defer conn.Close()
	log := startLog(logger.Handler())
	defer log.stop()
	log.write(slog.LevelInfo, "supervising", "link", setup.cfg.Link, "authority", setup.cfg.Authority)

	start := time.Now() // time.Since reads the monotonic clock (A12)
	tick, silence := time.NewTimer(0), time.After(firstSilenceWarning)
	defer tick.Stop()
	var drawing chan *chart.Chart // nil unless a chart is being drawn
	for linkDown := false; ; tick.Reset(core.NextTick() - time.Since(start)) {
		var frames []wire.Frame
		select {
		case <-ctx.Done():
			log.write(slog.LevelInfo, "stopping")
			return nil
		case <-tick.C:
		case drawn := <-drawing:
			core.adoptChart(drawn)
			drawing = nil
		case <-silence:
			if core.vehicle.Firmware == "" && !linkDown {
				log.write(slog.LevelWarn, "no PX4 or ArduPilot heartbeat yet; check the address, the baud rate and system_id", "link", setup.cfg.Link)
			}
		case event := <-conn.Events():
			frames, linkDown = event.Frames, event.Down != nil
			if linkDown {
				log.write(slog.LevelError, "link down; retrying", "reason", event.Down)
			} else if event.Up {
				log.write(slog.LevelInfo, "link up")
			}
		}
		outgoing, events := core.step(time.Since(start), frames)
		if len(outgoing) > 0 {
			// A link that is down has said so, and a lost command shows in telemetry and is retried.
			_ = conn.Send(outgoing)
		}
		for _, event := range events {
			log.event(event)
		}
		if drawing == nil {
			drawing = inBackground(core.chartWork())
		}
	}
}

func inBackground(draw func() *chart.Chart) chan *chart.Chart {
	if draw == nil {
		return nil
	}
	drawn := make(chan *chart.Chart, 1)
	go func() { drawn <- draw() }()
	return drawn
}

// backgroundLog writes to a handler from its own goroutine.
type backgroundLog struct {
	records chan slog.Record
	done    chan struct{}
}

func startLog(handler slog.Handler) backgroundLog {
	l := backgroundLog{make(chan slog.Record, logBacklog), make(chan struct{})}
	go func() {
		defer close(l.done)
		for record := range l.records {
			_ = handler.Handle(context.Background(), record) // there is nowhere else to say so
		}
	}()
	return l
}

func (l backgroundLog) write(level slog.Level, message string, args ...any) {
	record := slog.NewRecord(time.Now(), level, message, 0)
	record.Add(args...)
	select {
	case l.records <- record:
	default:
	}
}

func (l backgroundLog) event(e Event) {
	level := slog.LevelInfo
	if e.Kind == kindAlert || e.Kind == kindAction {
		level = slog.LevelWarn
	}
	l.write(level, e.summary(), "kind", e.Kind, "t", e.T)
}

func (l backgroundLog) stop() {
	close(l.records)
	select {
	case <-l.done:
	case <-time.After(time.Second):
	}
}
