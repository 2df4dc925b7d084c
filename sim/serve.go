package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

const (
	servePeriod = 25 * time.Millisecond
	// The time on the ground before a flight, once someone is listening, and after it.
	groundTime = 5 * time.Second
)

// ServeOptions say which aircraft Serve offers, and where.
type ServeOptions struct {
	Path     string   // a scenario file; by default the demo's fence approach
	Firmware string   // by default the scenario's, or else PX4
	Links    []string // by default the daemon's and a ground station's ports on this computer
}

// ErrCannotServe is Serve's error when a link could not be opened.
var ErrCannotServe = errors.New("cannot serve")

// Serve flies a scenario's mission in real time, again and again, until the context ends.
// It takes none of the scenario's steps: the rest is up to whoever connects.
func Serve(ctx context.Context, options ServeOptions, out io.Writer) error {
	flight, err := options.scenario()
	if err != nil {
		return err
	}
	if len(options.Links) == 0 {
		options.Links = []string{"udpout://127.0.0.1:14540", "udpout://127.0.0.1:14550"}
	}
	s := server{out: out, spec: flight.Spec()}
	for _, url := range options.Links {
		address, err := link.Parse(url)
		if err != nil {
			return err
		}
		conn, err := link.Open(address)
		if err != nil {
			return fmt.Errorf("%w: %w", ErrCannotServe, err)
		}
		defer conn.Close()
		s.links = append(s.links, conn)
		fmt.Fprintf(out, "Serving a simulated %s on %s\n", firmwareNames[flight.Firmware], conn.Address())
	}
	fmt.Fprintf(out, "%s: it takes off %v after the daemon or a ground station is heard.\n", flight.Title, groundTime)
	if len(flight.Steps) > 0 {
		fmt.Fprintln(out, "The scenario's steps are not taken here; sim run takes them.")
	}

	ticker := time.NewTicker(servePeriod)
	defer ticker.Stop()
	s.aircraft = aircraft.New(s.spec)
	for start := time.Now(); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
			s.advance(time.Since(start))
		}
	}
}

func (o ServeOptions) scenario() (scenario.Scenario, error) {
	firmware := aircraft.Firmware(o.Firmware)
	if firmware != "" && !slices.Contains(firmwares, firmware) {
		return scenario.Scenario{}, fmt.Errorf("firmware %q is not px4 or ardupilot", o.Firmware)
	}
	files, err := shipped("demo-1-*")
	if o.Path != "" {
		files = make([]scenario.File, 1)
		files[0], err = scenario.Load(o.Path)
	}
	if err != nil {
		return scenario.Scenario{}, err
	}
	flight := files[0].Cases[0]
	flight.Firmware = cmp.Or(firmware, flight.Firmware, aircraft.PX4)
	return flight, nil
}

// server is an aircraft, and a router between its links.
type server struct {
	out      io.Writer
	links    []*link.Link
	spec     aircraft.Spec
	aircraft *aircraft.Aircraft

	now      time.Duration
	last     aircraft.Truth
	launchAt time.Duration // zero until someone is heard
	flown    bool
}

func (s *server) advance(now time.Duration) {
	for _, conn := range s.links {
		s.hear(conn)
	}
	s.aircraft.Step(min(now-s.now, time.Second)) // a computer that has slept does not catch up
	s.now = now
	s.broadcast(s.aircraft.Transmit(nil), nil)
	for _, text := range s.aircraft.GroundStationTexts() {
		s.say("component %d says %q", text.Component, text.Text)
	}

	truth := s.aircraft.Truth()
	switch {
	case truth.Armed:
		s.flown, s.launchAt = true, now+groundTime
	case s.launchAt == 0 || now < s.launchAt:
	case s.flown:
		s.say("starting again, at home with a full pack")
		s.aircraft, s.flown, s.launchAt = aircraft.New(s.spec), false, 0
	default:
		s.aircraft.StartMission()
	}
	if truth.Airborne && (truth.Mode != s.last.Mode || !s.last.Airborne) {
		s.say("flying in %s, %.0f m from home", truth.Mode, truth.Position.Len())
	} else if !truth.Airborne && s.last.Airborne {
		s.say("on the ground, %.0f m from home", truth.Position.Len())
	}
	s.last = truth
}

func (s *server) hear(from *link.Link) {
	for {
		select {
		case event := <-from.Events():
			for _, frame := range event.Frames {
				s.launchAt = cmp.Or(s.launchAt, s.now+groundTime)
				s.aircraft.Receive(frame.Raw)
				s.broadcast(frame.Raw, from)
			}
		default:
			return
		}
	}
}

func (s *server) broadcast(data []byte, except *link.Link) {
	for _, conn := range s.links {
		if conn != except && len(data) > 0 {
			_ = conn.Send(data) // fails only while nobody is there
		}
	}
}

func (s *server) say(format string, args ...any) {
	fmt.Fprintf(s.out, "%7.1f s  %s\n", s.now.Seconds(), fmt.Sprintf(format, args...))
}
