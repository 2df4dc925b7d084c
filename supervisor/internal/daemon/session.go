package daemon

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"time"

	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/params"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
	"github.com/flightwarden/flightwarden/supervisor/internal/worker"
)

// A session is one core's time in service, with its record.
type session struct {
	core *core.Core
	view core.View // after its last step
	out  core.Output

	setup   setup.Setup    // as the operator gave it
	changes params.Changes // a ground station's, applied on top of setup
	listed  []web.Setting  // nil until asked for
	record  *recorder.Record
	origin  time.Time // time zero of the core's clock; monotonic (A12)
	built   worker.Mailbox[*airspace.Map]
	pending recorder.Step // the step in progress
	flown   bool
	armedAt time.Duration // when it was last seen armed
}

// newSession panics unless core.New has already accepted the setup.
func newSession(given setup.Setup, changes params.Changes) *session {
	options := given.CoreOptions()
	options.Config, changes, _ = changes.Apply(given.Base())
	c, err := core.New(options)
	if err != nil {
		panic(err)
	}
	return &session{core: c, view: c.View(), setup: given, changes: changes}
}

// open starts a session's clock and its record.
func (d *daemon) open(s *session, now time.Time, from core.Inheritance) {
	s.origin, s.built = now, worker.NewMailbox[*airspace.Map]()
	if err := s.core.Inherit(from); err != nil {
		d.log.Write(slog.LevelWarn, "starting afresh", "reason", err)
		from.Checkpoint = nil
	}
	s.view = s.core.View()
	cfg := &s.view.Config
	manifest := recorder.Manifest{
		Program: d.program(), Started: now.UTC(), Config: recorder.SettingsOf(*cfg), Files: s.setup.Copies, Envelope: s.setup.Envelope,
		Checkpoint: from.Checkpoint, Packs: from.Packs, Announced: from.GroundLines, Component: from.Component, RestLeft: from.RestLeft,
		SetupID: s.setup.ID(), Sources: s.setup.Sources,
	}
	if len(s.changes) > 0 {
		manifest.Given = recorder.SettingsOf(s.setup.Config)
	}
	if cfg.Recorder.Enabled && d.recorder != nil {
		s.record = d.recorder.Begin(manifest, int64(cfg.Recorder.MaxSizeMB)*1e6)
	}
}

// drive steps one core, sends what it returns, and only then records and logs.
func (d *daemon) drive(s *session, now time.Time, frames []wire.Frame) {
	built, _ := s.built.Take()
	s.pending = recorder.Step{At: now.Sub(s.origin).Truncate(time.Microsecond), Frames: frames}
	if s == d.transmitter() {
		s.pending.Alert, s.pending.Paced = d.nextLine(s)
	}
	if clearance := d.checks.clearance(now); clearance != s.view.Clearance {
		s.pending.Clearance = new(clearance)
	}
	if built != nil {
		s.record.AddTerrain(built.Loaded)
	}
	s.out = s.pending.Play(s.core, built)
	s.view = s.core.View()
	if s == d.current {
		d.takeChanges(now)
	}
	if s.view.IsArmed() {
		if !s.flown {
			s.record.Keep()
		}
		s.flown, s.armedAt = true, s.view.Now
		if s == d.current {
			d.standby.dismiss()
		}
	}

	var sent []byte
	if s == d.transmitter() {
		if len(s.out.Bytes) > 0 {
			sent = d.signer.Sign(s.out.Bytes)
			// A dead link is reported elsewhere, and a lost command is noticed in telemetry and retried.
			_ = d.send(sent)
		}
		d.logEvents(s)
	}
	err := s.record.Add(s.pending, sent, jsonLines(s.out.Events))
	d.watchDisk(now, &d.health.recording, "the flight is not being recorded", err)
	s.pending = recorder.Step{}
	if build := s.out.BuildMap; build != nil {
		d.workers.GoEssential("map builder", func(<-chan struct{}) { s.built <- build() })
	}
}

func (d *daemon) logEvents(s *session) {
	for _, e := range s.out.Events {
		// Without a reload, the standby's notices only repeat what is already in the log.
		if s != d.current && d.standby.reloaded == nil && e.Kind == core.KindNotice {
			continue
		}
		level := slog.LevelInfo
		if e.Kind == core.KindAlert || e.Kind == core.KindAction {
			level = slog.LevelWarn
		}
		d.log.Write(level, e.Summary(), "kind", e.Kind, "t", e.T)
		for _, observe := range d.Observers {
			observe(e)
		}
	}
}

func jsonLines(events []core.Event) []byte {
	if len(events) == 0 {
		return nil
	}
	var lines bytes.Buffer
	for _, event := range events {
		_ = json.NewEncoder(&lines).Encode(event) // its numbers are finite
	}
	return lines.Bytes()
}
