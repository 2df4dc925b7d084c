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

// spellings returns the ways to say a setting to ArduCopter, the newest first.
func (s setting) spellings() []setting {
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

// find returns a setting as this autopilot spells it, and the parameter as it stands.
func (p *params) find(ctx context.Context, wanted setting) (spelt setting, now *common.MessageParamValue, err error) {
	spellings := []setting{wanted}
	if p.station.look().firmware == aircraft.ArduPilot {
		spellings = wanted.spellings()
	}
	for _, spelt = range spellings {
		if now, err = p.read(ctx, spelt.name); !errors.Is(err, errNoParam) {
			break
		}
	}
	return spelt, now, err
}
