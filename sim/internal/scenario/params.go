package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// checkParams refuses a misspelt parameter, which would leave the flight testing the wrong setup.
func (s Scenario) checkParams() error {
	for _, firmware := range firmwares {
		if err := s.checkParamNames(s.Vehicle.Params[aircraft.Firmware(firmware)], firmware); err != nil {
			return fmt.Errorf("vehicle.params: %w", err)
		}
	}
	for i, step := range s.Steps {
		flownOn := firmwares
		if only := cmp.Or(step.Only, s.Firmware); only != "" {
			flownOn = []string{string(only)}
		}
		for _, act := range step.Do {
			if act.Kind != SetParams {
				continue
			}
			if err := s.checkParamNames(act.Values, flownOn...); err != nil {
				return fmt.Errorf("step %d: params: %w", i+1, err)
			}
		}
	}
	return nil
}

// checkParamNames requires each name to be a parameter of the vehicle on at least one of the firmwares.
func (s Scenario) checkParamNames(params map[string]float64, on ...string) error {
	if len(params) == 0 {
		return nil
	}
	s.Vehicle.Params = nil // otherwise the names being checked would count as known
	var known []string
	for _, firmware := range on {
		s.Firmware = aircraft.Firmware(firmware)
		known = append(known, aircraft.ParamNames(s.Spec())...)
	}
	for _, name := range sortedKeys(params) {
		if slices.Contains(known, name) {
			continue
		}
		group, _, _ := strings.Cut(strings.ToUpper(name), "_")
		hint := "correct it"
		if similar := slices.DeleteFunc(known, func(k string) bool { return !strings.HasPrefix(k, group+"_") }); len(similar) > 0 {
			hint = "choose from " + strings.Join(similar, ", ")
		}
		return fmt.Errorf("%.40q is not a simulated parameter of %s: %s, or give it under vehicle.extra_params", name, strings.Join(on, " or "), hint)
	}
	return nil
}
