package supervisor

import "github.com/flightwarden/flightwarden/supervisor/internal/preflight"

type (
	// Flight is a plan to be checked, with its wind, starting charge and date.
	Flight = preflight.Flight
	// Checklist is go or no-go, the findings behind it, and the plan's figures.
	Checklist = preflight.Report
)

// Check judges a setup and, if it has a plan, a flight. An error means that the plan
// cannot be judged; a no-go is not an error.
func Check(setup Setup, flight Flight) (Checklist, error) {
	return preflight.Check(&setup.cfg, &setup.files, flight)
}
