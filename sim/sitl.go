package sim

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
	"github.com/flightwarden/flightwarden/sim/internal/sitl"
)

// ErrNoSITL is Run's error when the SITL could not be reached, or was refused.
var ErrNoSITL = errors.New("nothing was flown")

// sitlBackend connects to the SITL, which must run one of the given firmwares.
func (o RunOptions) sitlBackend(ctx context.Context, wanted []aircraft.Firmware) (backend, error) {
	if o.SITL == "" {
		return backend{}, errors.New("--companion needs --sitl")
	}
	for _, url := range []string{o.SITL, o.Companion} {
		if err := sitl.CheckURL(url); url != "" && err != nil {
			return backend{}, err
		}
	}
	vehicle, err := sitl.Connect(ctx, o.SITL, o.Companion)
	if err != nil {
		return backend{}, fmt.Errorf("%w: %w", ErrNoSITL, err)
	}
	firmware := vehicle.Firmware()
	if !slices.Contains(wanted, firmware) {
		return backend{}, errors.Join(fmt.Errorf("the SITL runs %s, not %s", firmware, o.Firmware), vehicle.Disconnect())
	}
	return backend{firmwares: []aircraft.Firmware{firmware}, newWorld: func() scenario.World { return vehicle }, conclude: vehicle.Conclude, close: vehicle.Disconnect}, nil
}
