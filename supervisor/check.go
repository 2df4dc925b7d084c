package supervisor

import (
	"context"
	"io"
	"time"

	"github.com/flightwarden/flightwarden/supervisor/internal/web"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/supervisor/internal/preflight"
	"github.com/flightwarden/flightwarden/supervisor/internal/signer"
	"github.com/flightwarden/flightwarden/supervisor/internal/statedir"
)

const (
	heartbeatPatience = 4 * time.Second
	// A long mission over a radio takes this long to read.
	surveyPatience = 2 * time.Minute
)

type (
	// Flight is a plan to be checked, with its wind, starting charge and date.
	Flight = preflight.Flight
	// Checklist is go or no-go, the findings behind it, and the plan's figures.
	Checklist = preflight.Report
)

// Search says how Check looks for the aircraft.
type Search uint8

// All but Offline ask the daemon that runs on the setup's state_dir, and with none open the link.
const (
	Offline      Search = iota
	IfConnected         // finding neither a daemon nor an aircraft only warns
	MustConnect         // finding no aircraft is a no-go
	OnlyThisLink        // the same, and a daemon on another link is not asked
)

// Check judges a setup, the aircraft and a flight. It sends no flight command. An error
// means that they cannot be judged; a no-go is not an error.
func Check(ctx context.Context, setup Setup, flight Flight, search Search) (Checklist, error) {
	subject := setup.subject(flight)
	if search == Offline {
		subject.Trouble, subject.Optional = "none was looked for", true
		return preflight.Check(subject)
	}
	address, err := link.Parse(setup.cfg.Link)
	if err != nil {
		return Checklist{}, err
	}
	if !statedir.IsLocked(setup.cfg.StateDir) || !setup.askDaemon(ctx, &subject, search == OnlyThisLink) {
		signatures, err := signer.Open(&setup.cfg)
		if err != nil {
			return Checklist{}, err
		}
		defer signatures.Close()
		subject.Optional = search == IfConnected
		if subject.Survey, err = setup.surveyLink(ctx, address, signatures); err != nil {
			subject.Trouble = err.Error()
		}
	}
	if err := ctx.Err(); err != nil {
		return Checklist{}, err
	}
	return preflight.Check(subject)
}

// subject has its own copy of the config.
func (s Setup) subject(flight Flight) preflight.Subject {
	subject := preflight.Subject{Flight: flight, Config: &s.cfg, Files: &s.files}
	if tree := s.treeInUse(); len(tree.files) > 0 {
		subject.Tree = new(tree.verdict())
	}
	return subject
}

// surveyLink uses a Vehicle with no core, so nothing here can command or alert.
func (s Setup) surveyLink(ctx context.Context, address link.Address, signatures *signer.Signer) (*mavlink.Survey, error) {
	conn, err := link.Open(address)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	vehicle, start := mavlink.NewVehicle(mavlink.Options{System: uint8(s.cfg.SystemID), Component: uint8(s.cfg.ComponentID)}), time.Now()
	tick := time.NewTicker(s.cfg.TickPeriod)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case event := <-conn.Events():
			if event.Down != nil {
				return nil, event.Down
			}
			for _, frame := range signatures.Admit(event.Frames) {
				vehicle.Receive(time.Since(start), frame)
			}
		case <-tick.C:
			now := time.Since(start)
			vehicle.Poll(now)
			if survey := vehicle.Survey(now); isFinal(survey, now) {
				return survey, nil
			}
		}
		if outgoing := vehicle.Outgoing(nil); len(outgoing) > 0 {
			_ = conn.Send(signatures.Sign(outgoing)) // what is lost is asked again
		}
	}
}

// isFinal reports whether waiting longer would tell no more.
func isFinal(s *mavlink.Survey, waited time.Duration) bool {
	return s.Settled || waited > surveyPatience || waited > heartbeatPatience && !preflight.IsHeard(s)
}

// WriteCheckPage writes one HTML file that draws a checked flight, for which Flight.Traced was set.
func WriteCheckPage(out io.Writer, name string, list *Checklist) error {
	return web.WritePlan(out, name, list)
}
