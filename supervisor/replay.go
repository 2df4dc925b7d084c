package supervisor

import (
	"io"

	"github.com/flightwarden/flightwarden/mavlink/flightlog"
	"github.com/flightwarden/flightwarden/supervisor/internal/replay"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
)

type (
	// Summary describes a replayed flight. "flightwarden help json" gives its fields.
	Summary = replay.Summary
	// Difference is the first point at which a replay departs from the flight.
	Difference = replay.Difference
)

// Replay reports what the supervisor decides on the flight in a log. It has no link, and
// runs in observe whatever the config says: a recording cannot obey.
func Replay(s Setup, log io.Reader, report func(Event)) (Summary, error) {
	frames, err := flightlog.Open(log)
	if err != nil {
		return Summary{}, err
	}
	return replay.Log(s.setup, frames, report)
}

// ReplayRecord takes a new core through the very steps in a record's folder, with the setup
// stored there, and compares each event and each byte with the flight's.
func ReplayRecord(dir string, report func(Event), nodes ...Node) (Summary, error) {
	return replay.Record(dir, report, policyNodes(nodes)...)
}

// LoadRecorded returns the setup stored in a record's folder, with some config keys changed.
func LoadRecorded(dir string, changes map[string]string, nodes ...Node) (Setup, error) {
	amended, err := setup.Amended(dir, changes, policyNodes(nodes))
	return Setup{amended}, err
}

// ReplayRecordWith shows what another setup would have decided, with the authority that the
// flight had. It stops at that setup's first action that is not the flight's, because the
// aircraft did not obey it.
func ReplayRecordWith(s Setup, dir string, report func(Event)) (Summary, error) {
	return replay.RecordWith(s.setup, dir, report)
}

// Report writes one HTML file on what a setup would have decided on the flight in a tlog,
// or in a record's folder.
func Report(out io.Writer, s Setup, path string) error { return replay.Report(out, s.setup, path) }

// ReportRecord writes one HTML file on the flight in a record's folder. Its decisions are
// those made in flight, and its curves are worked out again with the setup stored there.
func ReportRecord(out io.Writer, dir string, nodes ...Node) error {
	return replay.ReportRecord(out, dir, policyNodes(nodes)...)
}
