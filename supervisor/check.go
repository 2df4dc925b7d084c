package supervisor

import (
	"context"
	"io"

	"github.com/flightwarden/flightwarden/supervisor/internal/check"
	"github.com/flightwarden/flightwarden/supervisor/internal/preflight"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

type (
	// Flight is a plan to be checked, with its wind, starting charge and date.
	Flight = preflight.Flight
	// Checklist is go or no-go, the findings behind it, and the plan's figures.
	Checklist = preflight.Report
	// Search says how Check looks for the aircraft.
	Search = check.Search
)

// All but Offline ask the daemon that runs on the setup's state_dir, and with none open the link.
const (
	Offline      = check.Offline
	IfConnected  = check.IfConnected  // finding neither a daemon nor an aircraft only warns
	MustConnect  = check.MustConnect  // finding no aircraft is a no-go
	OnlyThisLink = check.OnlyThisLink // the same, and a daemon on another link is not asked
)

// Check judges a setup, the aircraft and a flight. It sends no flight command. An error
// means that they cannot be judged; a no-go is not an error.
func Check(ctx context.Context, s Setup, flight Flight, search Search) (Checklist, error) {
	return check.Run(ctx, s.setup, flight, search)
}

// WriteCheckPage writes one HTML file that draws a checked flight, for which Flight.Traced was set.
func WriteCheckPage(out io.Writer, name string, list *Checklist) error {
	return web.WritePlan(out, name, list)
}
