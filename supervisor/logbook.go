package supervisor

import "github.com/flightwarden/flightwarden/supervisor/internal/logbook"

// Logbook is a review of many flights. It writes itself as text, JSON Lines, CSV or HTML, and
// "flightwarden help json" gives the fields of those.
type Logbook = logbook.Book

// ReviewOptions are the choices that Review offers.
type ReviewOptions struct {
	// RecordsAsFlown replays each record with the setup stored in it, which may use Nodes.
	// RecordChanges are config keys to change in that setup.
	RecordsAsFlown bool
	RecordChanges  map[string]string
	Nodes          []Node
	// Compare is a second setup. The review lists the flights on which it acts otherwise.
	Compare *Setup
	// Progress is told how many files are done, from one goroutine at a time.
	Progress func(done, total int)
}

// Review replays logs, records and folders of them on all cores. A log that cannot be read does not stop the
// rest, and the Logbook's Err names it. Review itself fails only if there is nothing to review.
func Review(s Setup, paths []string, o ReviewOptions) (*Logbook, error) {
	options := logbook.Options{Setup: s.setup, RecordsAsFlown: o.RecordsAsFlown, RecordChanges: o.RecordChanges, Nodes: policyNodes(o.Nodes), Progress: o.Progress}
	if o.Compare != nil {
		options.Compare = &o.Compare.setup
	}
	return logbook.Review(paths, options)
}

// IsRecord reports whether a folder is one flight's record, rather than a folder of logs.
func IsRecord(dir string) bool { return logbook.IsRecord(dir) }
