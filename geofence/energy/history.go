package energy

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
)

const (
	historyVersion = 1
	// A pack ages, so older flights than these say little of it.
	maxDischarges = 16
	// A curve has at most one point in each of this many equal parts of the stated capacity.
	curveParts = 25
)

// History is how the packs of an aircraft's latest flights discharged, oldest first. It is never changed in place.
type History []Discharge

// Discharge is a model of one pack, as one flight showed it.
type Discharge struct {
	Cells       int     `json:"cells"`
	CapacityMAh float64 `json:"capacity_mah"` // as stated
	LiIon       bool    `json:"li_ion,omitzero"`
	// Held is the share of the reported charge that the pack really held: at worst, and most likely.
	Held [2]float64 `json:"held"`
	// Ohms is a cell's resistance to the present current, and to that current as each polarisation follows it.
	Ohms  currents     `json:"ohms"`
	Curve []curvePoint `json:"curve"`
	Performance
}

// Performance is what a flight showed of the aircraft. What it did not show is zero.
type Performance struct {
	Power   Load    `json:"power,omitzero"`    // as Model.Curve gives it
	SlipMPS float64 `json:"slip_mps,omitzero"` // the airspeed at which drag is 1 m/s²
}

// PerformanceOf returns what has been learnt so far.
func PerformanceOf(power *Model, air *Air) Performance {
	shown := Performance{Power: power.Curve()}
	if air.isDragLearnt() {
		shown.SlipMPS = air.slipMPS
	}
	return shown
}

// currents has a value for each of the three sags.
type currents [3]float64

func (c currents) dot(other currents) float64 { return c[0]*other[0] + c[1]*other[1] + c[2]*other[2] }

// curvePoint is a cell's open-circuit voltage at a depth of discharge, which is a share of the stated capacity.
type curvePoint struct {
	Depth float64 `json:"depth"`
	CellV float64 `json:"cell_v"`
}

// cellV returns the voltage that this pack would show under a load, if the flight covered that depth.
func (d *Discharge) cellV(depth float64, amps currents) (volts float64, covered bool) {
	next := slices.IndexFunc(d.Curve, func(p curvePoint) bool { return p.Depth > depth })
	if next < 1 {
		return 0, false
	}
	from, to := d.Curve[next-1], d.Curve[next]
	return from.CellV + (to.CellV-from.CellV)*(depth-from.Depth)/(to.Depth-from.Depth) - d.Ohms.dot(amps), true
}

// drawn returns the share of the stated capacity that the flight drew.
func (d *Discharge) drawn() float64 {
	if len(d.Curve) == 0 {
		return 0
	}
	return d.Curve[len(d.Curve)-1].Depth - d.Curve[0].Depth
}

// Performance returns the mean over the latest few flights, so that one in gusts does not decide.
func (h History) Performance() (mean Performance) {
	const mostFlights = 3
	var curves, slips float64
	for _, d := range h[max(len(h)-mostFlights, 0):] {
		if d.Power != (Load{}) {
			curves++
			for i := range mean.Power {
				mean.Power[i] += (d.Power[i] - mean.Power[i]) / curves
			}
		}
		if d.SlipMPS > 0 {
			slips++
			mean.SlipMPS += (d.SlipMPS - mean.SlipMPS) / slips
		}
	}
	return mean
}

func (h History) with(latest Discharge) History {
	return append(slices.Clone(h[max(len(h)+1-maxDischarges, 0):]), latest)
}

type storedHistory struct {
	Version    int         `json:"version"`
	Discharges []Discharge `json:"discharges"`
}

// MarshalJSON adds the version of the format.
func (h History) MarshalJSON() ([]byte, error) { return json.Marshal(storedHistory{historyVersion, h}) }

// UnmarshalJSON refuses a history that no flights could have left.
func (h *History) UnmarshalJSON(data []byte) error {
	var stored storedHistory
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	if stored.Version != historyVersion {
		return fmt.Errorf("the history of packs is of version %d, not %d", stored.Version, historyVersion)
	}
	if len(stored.Discharges) > maxDischarges {
		return fmt.Errorf("%d discharges are more than the limit of %d", len(stored.Discharges), maxDischarges)
	}
	for i := range stored.Discharges {
		if err := stored.Discharges[i].validate(); err != nil {
			return fmt.Errorf("discharge %d: %w", i+1, err)
		}
	}
	*h = stored.Discharges
	return nil
}

func (d *Discharge) validate() error {
	const mostCellV, mostOhms, mostPower = 5, 10, 10
	if d.Cells < 1 || !(d.CapacityMAh > 0) {
		return errors.New("cells and capacity_mah must be over 0")
	}
	if !(d.Ohms.dot(d.Ohms) < mostOhms*mostOhms) {
		return fmt.Errorf("ohms must be under %d", mostOhms)
	}
	if !(0 <= d.Held[Worst] && d.Held[Worst] <= d.Held[Likely] && d.Held[Likely] <= 1) {
		return errors.New("held must be two shares from 0 to 1, the lower first")
	}
	if d.Power != (Load{}) && (d.Power[0] != 1 || !(d.Power.dot(&d.Power) < mostPower*mostPower)) {
		return fmt.Errorf("power must be 1, and then four shares of that under %d", mostPower)
	}
	if d.SlipMPS != 0 && !(leastSlipMPS <= d.SlipMPS && d.SlipMPS <= mostSlipMPS) {
		return fmt.Errorf("slip_mps must be from %g to %d", leastSlipMPS, mostSlipMPS)
	}
	if len(d.Curve) > curveParts+1 {
		return fmt.Errorf("its curve has over %d points", curveParts+1)
	}
	for i, p := range d.Curve {
		if !(math.Abs(p.Depth) < 2 && p.CellV > 0 && p.CellV < mostCellV) {
			return fmt.Errorf("point %d of its curve needs a depth under 2 and a cell_v from 0 to %d", i+1, mostCellV)
		}
		if i > 0 && !(p.Depth > d.Curve[i-1].Depth) {
			return fmt.Errorf("point %d of its curve is no deeper than the one before", i+1)
		}
	}
	return nil
}
