package energy

import (
	"math"
	"time"
)

// sensing is what a battery monitor has shown that it measures. It only moves down this list.
type sensing uint8

const (
	// percentOnly has seen no current, so the monitor's percentage is all that there is to go by.
	percentOnly sensing = iota
	// voltageOnly has seen the voltage sag, but no current. The percentage is then read from that
	// voltage with the sag left in, so the gauge drops it and reads the voltage itself.
	voltageOnly
	// coulombCounting has a working current sensor.
	coulombCounting
	// percentSags has a current sensor, but no capacity to count against: its percentage fell with the voltage at
	// take-off, as PX4's does. The gauge drops the percentage, and uses the current to take the sag out.
	percentSags
	// currentStuck has a current sensor that reads far too low. Everything derived from it is discarded.
	currentStuck
)

func (state sensing) measuresCurrent() bool { return state == coulombCounting || state == percentSags }

// trusted blanks the figures that mean nothing in this state.
func (state sensing) trusted(s Sample) Sample {
	switch state {
	case voltageOnly, percentSags:
		s.Remaining = math.NaN()
	case currentStuck:
		s.CurrentA, s.ConsumedMAh, s.Remaining = math.NaN(), math.NaN(), math.NaN()
	}
	return s
}

// followSensing makes the transitions that the samples so far call for.
func (g *Gauge) followSensing() {
	const longestFlight = 5 * time.Hour // no multicopter's pack lasts longer
	const sagShare = 0.08               // more than any pack is drained of in its first seconds
	flown := g.last.At - g.first.At
	// A full pack stays at 100% through the sag, so its percentage does not give itself away.
	followsVoltage := g.last.RemainingIsVoltage || g.first.Remaining-g.last.Remaining > sagShare
	switch {
	case g.sensing == percentOnly && g.sagged:
		g.sensing, g.first.Remaining = voltageOnly, math.NaN()
	case g.sensing == coulombCounting && g.sagged && flown < settleTime && g.last.CapacityMAh == 0 && followsVoltage:
		g.sensing, g.first.Remaining, g.dischargeRate = percentSags, math.NaN(), dischargeRate{drain: g.dischargeRate.drain} // there is one only after a restart
	case g.sensing == coulombCounting && flown > settleTime && g.countedMAh < g.last.CapacityMAh*flown.Hours()/longestFlight.Hours():
		g.sensing, g.countedMAh, g.first.Remaining, g.dischargeRate = currentStuck, 0, math.NaN(), dischargeRate{}
		g.amps, g.peakAmps, g.sagV, g.sagAmps = 1, 1, 0, 0 // from now on the current is the modelled load, in hovers
	}
}

// countCharge integrates the current. The first positive sample starts coulomb counting.
func (g *Gauge) countCharge(currentA float64, step time.Duration) {
	if currentA > 0 && step > 0 {
		g.sensing, g.countedMAh = max(g.sensing, coulombCounting), g.countedMAh+currentA*step.Seconds()/3.6
	}
}
