// Package check obtains a snapshot of the aircraft, from a running daemon or from the link, and has preflight judge it.
package check

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/supervisor/internal/preflight"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/signer"
	"github.com/flightwarden/flightwarden/supervisor/internal/statedir"
)

const (
	heartbeatPatience = 4 * time.Second
	// A long mission over a radio takes this long to read.
	snapshotPatience = 2 * time.Minute
)

// Search says how Check looks for the aircraft.
type Search uint8

// The values are documented in package supervisor.
const (
	Offline Search = iota
	IfConnected
	MustConnect
	OnlyThisLink
)

// Run implements supervisor.Check.
func Run(ctx context.Context, s setup.Setup, flight preflight.Flight, search Search) (preflight.Report, error) {
	subject := Subject(s, flight)
	switch packs, err := ReadPacks(s.Config.StateDir); {
	case err == nil:
		subject.Packs = packs
	case !errors.Is(err, os.ErrNotExist):
		subject.PacksErr = fmt.Errorf("%s: %w", filepath.Join(s.Config.StateDir, PacksName), err)
	}
	if search == Offline {
		subject.Trouble, subject.Optional = "none was looked for", true
		return preflight.Check(subject)
	}
	address, err := link.Parse(s.Config.Link)
	if err != nil {
		return preflight.Report{}, err
	}
	if !statedir.IsLocked(s.Config.StateDir) || !askDaemon(ctx, s, &subject, search == OnlyThisLink) {
		signatures, err := signer.Open(&s.Config)
		if err != nil {
			return preflight.Report{}, err
		}
		defer signatures.Close()
		subject.Optional = search == IfConnected
		if subject.Vehicle, err = listen(ctx, s, address, signatures); err != nil {
			subject.Trouble = err.Error()
		}
	}
	if err := ctx.Err(); err != nil {
		return preflight.Report{}, err
	}
	return preflight.Check(subject)
}

// Subject returns what preflight judges, with no aircraft yet. It has its own copy of the config.
func Subject(s setup.Setup, flight preflight.Flight) preflight.Subject {
	subject := preflight.Subject{Flight: flight, Config: &s.Config, Files: &s.Files}
	if !s.Tree.IsShipped() {
		subject.Tree = new(s.Tree.Verdict())
	}
	return subject
}

// listen uses a Vehicle with no core, so nothing here can command or alert.
func listen(ctx context.Context, s setup.Setup, address link.Address, signatures *signer.Signer) (*mavlink.VehicleSnapshot, error) {
	conn, err := link.Open(address)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	vehicle, start := mavlink.NewVehicle(mavlink.Options{System: uint8(s.Config.SystemID), Component: uint8(s.Config.ComponentID)}), time.Now()
	tick := time.NewTicker(s.Config.TickPeriod)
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
			if snapshot := vehicle.Snapshot(now); isFinal(snapshot, now) {
				return snapshot, nil
			}
		}
		if outgoing := vehicle.Outgoing(nil); len(outgoing) > 0 {
			_ = conn.Send(signatures.Sign(outgoing)) // what is lost is asked again
		}
	}
}

// isFinal reports whether waiting longer would tell no more.
func isFinal(s *mavlink.VehicleSnapshot, waited time.Duration) bool {
	return s.Settled || waited > snapshotPatience || waited > heartbeatPatience && !preflight.IsHeard(s)
}
