package supervisor

import (
	"bytes"
	"encoding/json"
	"hash/crc32"
	"time"

	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/chart"
	"github.com/flightwarden/flightwarden/supervisor/internal/params"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// A watch is one core's turn of duty, and its record. The daemon and the replay of a record
// both go through begin and play, so that they cannot drift apart.
type watch struct {
	*Core
	draw func() *chart.Chart // nil unless a chart is due

	// The rest is the daemon's.
	setup   Setup
	changes params.Changes // a ground station's, which the core has on top of the setup
	listed  []web.Setting  // nil until asked for
	record  *recorder.Record
	origin  time.Time // of the core's clock; it carries the monotonic clock (A12)
	drawn   chan *chart.Chart
	pending recorder.Step // the one under way
	flown   bool
	armedAt time.Duration // when it was last seen armed
}

// begin gives a new core what it inherits.
func (w *watch) begin(manifest *recorder.Manifest) (err error) {
	w.announced = manifest.Announced
	if manifest.Component != 0 {
		w.vehicle.InheritComponent(manifest.Component)
	}
	if manifest.Memory != nil {
		err = w.Remember(manifest.Memory)
	}
	return err
}

// play takes one step, after adopting a chart if there is one.
func (w *watch) play(step *recorder.Step, drawn *chart.Chart) (outgoing []byte, events []Event) {
	w.now = step.At
	if step.Charted = drawn != nil; step.Charted {
		w.adoptChart(drawn)
		w.draw = nil
	}
	switch {
	case step.Paced:
		w.station.answers.Say(alert.Warning, cause.None, step.Alert)
	case step.Alert != "":
		w.announcer.Say(alert.Warning, cause.None, step.Alert)
	}
	if step.Clearance != nil {
		w.station.clearance = *step.Clearance
	}
	outgoing, events = w.step(step.At, step.Frames)
	step.Sum = crc32.ChecksumIEEE(outgoing)
	return outgoing, events
}

// chartDue reports whether a chart has become due, for draw to make. Call it after each step.
func (w *watch) chartDue() bool {
	if w.draw != nil {
		return false
	}
	w.draw = w.chartWork()
	return w.draw != nil
}

// isArmed goes by the last heartbeat, however old: silence is no landing.
func (w *watch) isArmed() bool { return w.vehicle.Status.Value.Armed }

func jsonLines(events []Event) []byte {
	if len(events) == 0 {
		return nil
	}
	var lines bytes.Buffer
	for _, event := range events {
		_ = json.NewEncoder(&lines).Encode(event) // its numbers are finite
	}
	return lines.Bytes()
}
