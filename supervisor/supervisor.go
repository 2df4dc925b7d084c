// Package supervisor decides what a drone should do about its fence, its energy and its health, and
// sees that it does.
//
// Load reads a config's files into a Setup. Run and Serve supervise an aircraft with it, Check judges a
// flight before take-off, and Replay and Report go over one afterwards. A Core makes the same decisions
// for a program that has its own link and clock. A Node adds a condition or an action to the tree.
package supervisor

import (
	"context"
	"io"
	"log/slog"
	"os"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/daemon"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/status"
)

// Setup is a config together with the files that it names. Make one with Load. Many cores may share it.
type Setup struct{ setup setup.Setup }

// Load reads the files that a config names. The config's tree may use the given nodes.
func Load(cfg config.Config, nodes ...Node) (Setup, error) { return Setup{}.With(cfg, nodes...) }

// With is Load for a config much like the setup's own. A file that both name is not read again.
func (s Setup) With(cfg config.Config, nodes ...Node) (Setup, error) {
	loaded, err := s.setup.With(cfg, policyNodes(nodes)...)
	return Setup{loaded}, err
}

// WithSources returns the setup with the source of each of its values, for the status page to show.
// A ground station is then held to every value that was given, even if it is the default.
func (s Setup) WithSources(sources config.Sources) Setup { return Setup{s.setup.WithSources(sources)} }

// Zones returns the keep-ins and keep-outs of the config's files, which must not be changed.
func (s Setup) Zones() (keepIn, keepOut []geofence.Zone) {
	return s.setup.Files.KeepIn, s.setup.Files.KeepOut
}

// Event is one thing that the supervisor decided, said, sent or learnt. "flightwarden help json" gives its fields.
type Event = core.Event

// Run supervises the aircraft on the config's link until the context ends. It sends nothing on the way
// out: the aircraft carries on with its own failsafes. A panic in the tick is recorded and returned as
// an error. Observers are told each event within the tick, and so must not block.
func Run(ctx context.Context, s Setup, logger *slog.Logger, observers ...func(Event)) error {
	return daemon.Run(ctx, s.setup, logger, daemon.Options{Observers: observers})
}

// Service describes a daemon that has its process to itself.
type Service struct {
	// Load is called at the start, and after each signal on Reload. A reloaded setup takes over once
	// the aircraft is disarmed; after an error the old one stays.
	Load   func() (Setup, error)
	Reload <-chan os.Signal
	// Version goes in the log, the status, the metrics and each flight record.
	Version string
	// Nodes are those that Load uses, for reading back the setup of an interrupted flight.
	Nodes []Node
	// LastStateDir is where to look for an interrupted flight if Load fails at the start. If it is
	// empty, or there is no such flight, Serve returns Load's error.
	LastStateDir string
}

// Serve is Run for a service. It reports to systemd, keeps the trace of a crash, and after a restart
// in the air finishes the flight with the setup that it took off with.
func Serve(ctx context.Context, service Service, logger *slog.Logger) error {
	load := func() (setup.Setup, error) {
		loaded, err := service.Load()
		return loaded.setup, err
	}
	return daemon.Serve(ctx, &daemon.Service{
		Load: load, Reload: service.Reload, Version: service.Version, Nodes: policyNodes(service.Nodes), LastStateDir: service.LastStateDir,
	}, logger)
}

// WriteStatus prints the state of the daemon whose web.listen is address. After printing,
// it returns an error if the daemon's ticks or telemetry have stopped.
func WriteStatus(ctx context.Context, out io.Writer, address string, asJSON bool) error {
	return status.Write(ctx, out, address, asJSON)
}
