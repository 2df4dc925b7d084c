package sitl

import (
	"context"
	"fmt"
	"strings"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// version is a firmware's major and minor number, a byte each.
type version uint16

const px4v117, copter47 version = 1<<8 | 17, 4<<8 | 7

func (v version) String() string { return fmt.Sprintf("%d.%d", v>>8, v&0xff) }

func (s *station) readVersion(ctx context.Context) (version, error) {
	m, err := ask(ctx, s, &common.MessageCommandLong{
		TargetSystem: s.snapshot().system, TargetComponent: autopilotComponent,
		Command: common.MAV_CMD_REQUEST_MESSAGE, Param1: float32((*common.MessageAutopilotVersion)(nil).GetID()),
	}, func(*common.MessageAutopilotVersion) bool { return true })
	if err != nil {
		return 0, fmt.Errorf("asking for the firmware's version: %w", err)
	}
	return version(m.FlightSwVersion >> 16), nil
}

// suits reports whether a scenario can be flown on this version. One that names none is flown on any.
func (v version) suits(flight scenario.Scenario) bool {
	switch wanted := flight.Vehicle; {
	case wanted.Version != "":
		return strings.HasPrefix(wanted.Version+".", v.String()+".")
	case flight.Firmware == aircraft.PX4:
		return !wanted.PX4v117 || v >= px4v117
	default:
		return !wanted.Copter47 || v >= copter47
	}
}
