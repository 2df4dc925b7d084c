package assess

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

const (
	fullThrottlePct = 95
	sinkingM        = 2 // lost while at full throttle
	// Above any charged cell, so that a full pack is never counted as a larger, flat one.
	maxCellV = 4.4
)

// failingCellV is the voltage under load below which a cell is about to collapse.
var failingCellV = map[string]float64{"lipo": 3.3, "li-ion": 2.8}

// healthWatch judges the ground station's link, the wind, the pack's voltage and the thrust.
type healthWatch struct {
	listeningSince time.Duration
	wind           bt.Persistence
	collapse       bt.Persistence
	thrust         bt.Persistence
	poweredHeight  geo.AboveHome // the highest since the throttle was last below full
}

func newHealthWatch() healthWatch {
	return healthWatch{
		wind:     bt.Persistence{Fail: 5 * time.Second, Recover: 10 * time.Second},
		collapse: bt.Persistence{Fail: 4 * time.Second, Recover: 10 * time.Second},
		thrust:   bt.Persistence{Fail: 1500 * time.Millisecond},
	}
}

// watchGroundStation counts silence only while the autopilot is heard: its link
// carries the ground station's heartbeats too.
func (w *healthWatch) watchGroundStation(a *Assessor, now time.Duration) {
	v := a.vehicle
	if !a.StatusFresh {
		w.listeningSince = now
		return
	}
	silent := v.LastHeard.At-max(v.GroundStation.At, w.listeningSince, a.flight.armedAt) > a.cfg.GroundStation.Timeout
	everHeard := v.GroundStation.Since(a.flight.armedAt)
	a.Causes.Put(cause.GroundStation, silent && everHeard)
	a.Causes.Put(cause.NoGroundStation, silent && !everHeard)
}

func (w *healthWatch) update(a *Assessor, now time.Duration) {
	v := a.vehicle
	wind, estimated := v.Wind.Fresh(now, readingMaxAge)
	a.Causes.Put(cause.Wind, w.wind.Failed(v.Wind.At, estimated && wind.Len() > a.cfg.Weather.MaxWindMPS))

	battery, measured := v.Battery.Fresh(now, readingMaxAge)
	failing := measured && (battery.Fault || battery.VoltageV < a.pack.failingV)
	a.Causes.Put(cause.BatteryFault, w.collapse.Failed(v.Battery.At, failing) && !a.Landing)

	// Judged by height, because old firmware reports its climb rate with the wrong sign.
	throttlePct, reported := v.ThrottlePct.Fresh(now, positionMaxAge)
	flatOut, height := reported && a.PositionFresh && throttlePct >= fullThrottlePct, v.Motion.Value.AboveHome
	if !flatOut || height > w.poweredHeight {
		w.poweredHeight = height
	}
	a.Causes.Put(cause.ThrustLost, w.thrust.Failed(v.ThrottlePct.At, height < w.poweredHeight-sinkingM))
}

// pack is what is learnt of the battery on the ground, where it may be changed.
type pack struct {
	restingV float64
	failingV float64
}

func (p *pack) countCells(a *Assessor) {
	voltageV := a.vehicle.Battery.Value.VoltageV
	if voltageV > 0 && (!a.Armed || p.restingV == 0) && voltageV != p.restingV {
		p.restingV = voltageV
		cells := math.Ceil(voltageV / maxCellV)
		if a.cfg.Battery.Cells > 0 {
			cells = float64(a.cfg.Battery.Cells)
		}
		p.failingV = cells * failingCellV[a.cfg.Battery.Chemistry]
	}
}
