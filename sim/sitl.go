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

// sitlStage connects to the SITL, which must run one of the given firmwares.
func (o RunOptions) sitlStage(ctx context.Context, wanted []aircraft.Firmware) (stage, error) {
	if o.SITL == "" {
		return stage{}, errors.New("--companion needs --sitl")
	}
	for _, url := range []string{o.SITL, o.Companion} {
		if err := sitl.CheckURL(url); url != "" && err != nil {
			return stage{}, err
		}
	}
	vehicle, err := sitl.Connect(ctx, o.SITL, o.Companion)
	if err != nil {
		return stage{}, fmt.Errorf("%w: %w", ErrNoSITL, err)
	}
	firmware := vehicle.Firmware()
	if !slices.Contains(wanted, firmware) {
		return stage{}, errors.Join(fmt.Errorf("the SITL runs %s, not %s", firmware, o.Firmware), vehicle.Disconnect())
	}
	return stage{firmwares: []aircraft.Firmware{firmware}, newWorld: func() scenario.World { return vehicle }, conclude: vehicle.Conclude, close: vehicle.Disconnect}, nil
}
