package sitl

import (
	"context"
	"errors"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// The names that the parameters of ArduCopter's simulated receiver had before 4.7.
var oldGPSParams = map[string]string{
	"SIM_GPS1_ACC": "SIM_GPS_ACC", "SIM_GPS1_GLTCH_X": "SIM_GPS_GLITCH_X", "SIM_GPS1_GLTCH_Y": "SIM_GPS_GLITCH_Y",
}

// aliases returns a setting under each name that ArduCopter has used for it, newest first.
func (s setting) aliases() []setting {
	if s.name == "SIM_GPS1_ENABLE" {
		return []setting{s, {"SIM_GPS_DISABLE", 1 - s.value}}
	}
	if old, renamed := oldGPSParams[s.name]; renamed {
		return []setting{s, {old, s.value}}
	}
	for old, r := range aircraft.Copter47Names {
		switch s.name {
		case old:
			return []setting{{r.Name, s.value / r.Per}, s}
		case r.Name:
			return []setting{s, {old, s.value * r.Per}}
		}
	}
	return []setting{s}
}

// find returns a setting under this autopilot's name for it, and the parameter's current value.
func (p *params) find(ctx context.Context, wanted setting) (alias setting, now *common.MessageParamValue, err error) {
	aliases := []setting{wanted}
	if p.station.snapshot().firmware == aircraft.ArduPilot {
		aliases = wanted.aliases()
	}
	for _, alias = range aliases {
		if now, err = p.read(ctx, alias.name); !errors.Is(err, errNoParam) {
			break
		}
	}
	return alias, now, err
}
