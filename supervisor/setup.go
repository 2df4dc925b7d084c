package supervisor

import (
	"fmt"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/chart"
)

// Setup is a config together with the files that it names. Many cores may share one.
type Setup struct {
	cfg      config.Config
	zones    chart.Zones
	warnings []string
}

// Load reads the files that a config names.
func Load(cfg config.Config) (Setup, error) {
	s := Setup{cfg: cfg}
	var err error
	if s.zones.KeepIn, err = s.read(cfg.Fence.KeepIn, missions.LoadKeepIn); err != nil {
		return Setup{}, fmt.Errorf("fence.keep_in: %w", err)
	}
	if s.zones.KeepOut, err = s.read(cfg.Fence.KeepOut, missions.LoadKeepOut); err != nil {
		return Setup{}, fmt.Errorf("fence.keep_out: %w", err)
	}
	return s, nil
}

func (s *Setup) read(paths []string, load func(string) ([]geofence.Zone, []string, error)) ([]geofence.Zone, error) {
	var all []geofence.Zone
	for _, path := range paths {
		zones, warnings, err := load(path)
		if err != nil {
			return nil, err
		}
		all, s.warnings = append(all, zones...), append(s.warnings, warnings...)
	}
	return all, nil
}
