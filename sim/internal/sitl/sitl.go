// Package sitl flies scenarios on a running PX4 (SIH) or ArduCopter simulator. It is the
// ground station on one link, and runs the real daemon on another.
//
// This is the only code that can arm an autopilot, and Connect is the only way to it.
package sitl

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"

	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// SITL is a vehicle that has been shown to be simulated. It is a scenario.World, for one
// flight after another.
type SITL struct {
	// ctx cancels a flight, but never the clean-up after it.
	ctx     context.Context
	dialect *dialect
	version version

	station   *station
	companion *link.Link
	params    params
	lists     lists
	streams   []message.Message
	surveys   int    // how many flights have been given hills
	stateDir  string // the daemon's, until the flight is concluded

	*sortie // the flight under way
}

// Connect connects to a SITL as its GCS. An empty companionURL means the firmware's usual companion
// port. It refuses a vehicle that may be real, or is armed.
func Connect(ctx context.Context, stationURL, companionURL string) (*SITL, error) {
	conn, err := openNetwork(stationURL)
	if err != nil {
		return nil, err
	}
	s := &SITL{ctx: ctx, station: startStation(conn, stationSystem)}
	s.params.station = s.station
	s.lists = lists{s.station, map[common.MAV_MISSION_TYPE][]item{}}
	if err := s.handshake(companionURL); err != nil {
		return nil, errors.Join(err, s.Disconnect())
	}
	return s, nil
}

func (s *SITL) handshake(companionURL string) error {
	address := s.station.link.Address()
	if err := vet(s.ctx, s.station); err != nil {
		return fmt.Errorf("%s: %w", address, err)
	}
	s.dialect = dialects[s.Firmware()]
	s.streams = []message.Message{s.dialect.truth}
	if companionURL == "" {
		companionURL = s.dialect.companionURL(address)
	}
	var err error
	if s.companion, err = openNetwork(companionURL); err != nil {
		return err
	}
	probe := startStation(s.companion, probeSystem)
	err = vetCompanion(s.ctx, probe, s.station.snapshot())
	probe.stop()
	if err != nil {
		return fmt.Errorf("the companion link, %s: %w", companionURL, err)
	}

	s.station.setSilent(false)
	s.streams = append(s.streams, s.dialect.telemetry...)
	if err := s.requestStreams(); err != nil {
		return err
	}
	if s.isPX4() { // a 1 Hz heartbeat can miss a short failsafe; 1.14 has no CURRENT_MODE
		if s.station.requestStream(s.ctx, &common.MessageCurrentMode{}, truthPeriod) == nil {
			s.streams = append(s.streams, &common.MessageCurrentMode{})
		}
	}
	if s.version, err = s.station.readVersion(s.ctx); err != nil {
		return err
	}
	return checkPace(s.ctx, s.station)
}

// CheckURL says what is wrong with a URL as the address of a SITL.
func CheckURL(text string) error {
	_, err := parseNetwork(text)
	return err
}

func parseNetwork(text string) (link.Address, error) {
	address, err := link.Parse(text)
	if parts, _ := url.Parse(address.String()); err == nil && (parts == nil || parts.Scheme == "serial") {
		err = fmt.Errorf("link %q: a SITL is reached over UDP or TCP", text)
	}
	return address, err
}

func openNetwork(text string) (*link.Link, error) {
	address, err := parseNetwork(text)
	if err != nil {
		return nil, err
	}
	return link.Open(address)
}

// companionURL is upstream's companion port, on the same host as the ground station's.
func (d *dialect) companionURL(station link.Address) string {
	parts, _ := url.Parse(station.String()) // parseNetwork has read it
	host, listens := parts.Hostname(), parts.Scheme == "udpin" || parts.Scheme == "tcpin"
	scheme, port := d.companionScheme, d.companionPort
	switch ip, _ := netip.ParseAddr(host); {
	case scheme == "udpin" && !listens && !ip.IsLoopback() && host != "localhost":
		scheme, port = "udpout", 14580 // PX4 on another host sends only to one that speaks first
	case scheme == "tcpout" && ip.IsUnspecified():
		host = "127.0.0.1"
	}
	return scheme + "://" + net.JoinHostPort(host, strconv.Itoa(port))
}

// Firmware says which autopilot this is.
func (s *SITL) Firmware() aircraft.Firmware { return s.station.snapshot().firmware }

// Disconnect lands, puts back all that was changed, and closes both links.
func (s *SITL) Disconnect() error {
	afterFlight := s.putBack()
	var err error
	for _, kind := range s.streams {
		if err == nil && s.station.snapshot().alive() == nil {
			err = s.station.requestStream(context.WithoutCancel(s.ctx), kind, 0)
		}
	}
	s.station.stop()
	s.station.link.Close()
	if s.companion != nil {
		s.companion.Close()
	}
	return errors.Join(afterFlight, err)
}
