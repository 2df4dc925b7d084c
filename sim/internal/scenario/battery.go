package scenario

import (
	"cmp"

	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// The kinds of Act that concern the battery.
const (
	LoseCharge     Kind = "lose_charge"     // Value, a fraction of the full pack
	DrainTo        Kind = "drain_to"        // Value, the fraction left
	PackResistance Kind = "pack_resistance" // Value, a multiple of a healthy pack's
	SecondPackLost Kind = "second_pack_lost"
)

func (a *Act) batteryArguments() map[Kind]any {
	return map[Kind]any{LoseCharge: &a.Value, DrainTo: &a.Value, PackResistance: &a.Value, SecondPackLost: nil}
}

// batteryLimits are by key.
var batteryLimits = map[string]Range{
	"capacity_mah": Between(100, 1e6), "stated_mah": Between(100, 1e6), "cells": Between(1, 14),
	"charge": Between(0.01, 1), "resistance": Between(0.1, 100), "voltmeter_gain": Between(0.5, 2), "battery_at": Between(0.01, 0.95),
	"lose_charge": fraction, "drain_to": fraction, "pack_resistance": Between(0.1, 100),
}

// batteryChoices are by key.
var batteryChoices = map[string][]string{"sensors": {"voltage", "none"}, "battery_fields": {"zero", "unknown"}}

var sensors = map[string]aircraft.Sensors{"": aircraft.VoltageAndCurrent, "voltage": aircraft.VoltageOnly, "none": aircraft.NoSensors}

// Battery is an aircraft.Battery, and has its defaults.
type Battery struct {
	CapacityMAh   float64 `yaml:"capacity_mah,omitempty"`
	StatedMAh     float64 `yaml:"stated_mah,omitempty"`
	Charge        float64 `yaml:"charge,omitempty"`
	AssumedFull   bool    `yaml:"assumed_full,omitempty"`
	Cells         int     `yaml:"cells,omitempty"`
	Sensors       string  `yaml:"sensors,omitempty"` // "voltage" or "none"; by default voltage and current
	Resistance    float64 `yaml:"resistance,omitempty"`
	VoltmeterGain float64 `yaml:"voltmeter_gain,omitempty"`
	Twin          bool    `yaml:"twin,omitempty"` // reported as two equal packs in parallel
}

// Stated returns the capacity that the autopilot is told, in mAh.
func (b Battery) Stated() float64 { return cmp.Or(b.StatedMAh, b.CapacityMAh, 5000) }

// validate applies the rules that span a battery's keys.
func (b Battery) validate() error {
	return need(!b.Twin || b.Sensors != "none", "twin packs need sensors")
}

func (b Battery) spec() aircraft.Battery {
	return aircraft.Battery{
		CapacityMAh: b.CapacityMAh, StatedMAh: b.StatedMAh, Charge: b.Charge, AssumedFull: b.AssumedFull,
		Cells: b.Cells, Sensors: sensors[b.Sensors], Resistance: b.Resistance, VoltmeterGain: b.VoltmeterGain,
	}
}

// batteryParams puts the packs and their failsafe in the firmware's words.
func (s Scenario) batteryParams() map[string]float64 {
	response, battery := s.Vehicle.Failsafes.Battery, s.Vehicle.Battery
	low := cmp.Or(s.Vehicle.Failsafes.BatteryAt, 0.15)
	params, firstCapacity, secondCapacity := map[string]float64{}, "BATT_CAPACITY", "BATT2_CAPACITY"
	if s.Firmware == aircraft.PX4 {
		firstCapacity, secondCapacity = "BAT1_CAPACITY", "BAT2_CAPACITY"
		params["COM_LOW_BAT_ACT"] = codes{Return: 3, Land: 2}[response]
		if response != "" {
			params["BAT_CRIT_THR"], params["BAT_LOW_THR"] = low, low+0.05
		}
	} else if response != "" {
		params["BATT_FS_LOW_ACT"], params["BATT_LOW_MAH"] = codes{Return: 2, Land: 1}[response], low*battery.Stated()
	}
	if battery.Twin {
		params[firstCapacity], params[secondCapacity] = battery.Stated()/2, battery.Stated()/2
	}
	return params
}
