package assess

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
)

// Checkpoint is what telemetry would not show again after a restart in the air.
type Checkpoint struct {
	Packs              [mavlink.MaxPacks]energy.GaugeCheckpoint `json:"packs"`
	Rivals             [mavlink.MaxPacks]energy.GaugeCheckpoint `json:"rivals"`
	Left               Left                                     `json:"left"` // zero if unknown
	Air                energy.WindCheckpoint                    `json:"air"`
	Power              energy.ModelCheckpoint                   `json:"power"`
	Stretch            airframe.Stretch                         `json:"stretch"`
	WasInside          bool                                     `json:"was_inside"`
	GroundStationHeard bool                                     `json:"ground_station_heard"`
}

// Left is what the packs had left, for as long as they give no figures after a restart.
type Left struct {
	WorstS   float64 `json:"worst_s"`
	LikelyS  float64 `json:"likely_s"`
	Fraction float64 `json:"fraction"`
	Counted  bool    `json:"counted"`
}

// Checkpoint returns what a restart would lose.
func (a *Assessor) Checkpoint() Checkpoint {
	f := &a.flight
	m := Checkpoint{Air: f.learner.windEstimator.Checkpoint(), Power: f.learner.power.Checkpoint(), Stretch: f.stops.stretch, WasInside: f.fence.wasInside, GroundStationHeard: f.health.everHeard}
	if a.HoverLeftS > 0 && a.BatteryLeft > 0 && !math.IsInf(a.LikelyLeftS, 1) {
		// Rounded, so that it does not change with every sample.
		m.Left = Left{math.Floor(a.HoverLeftS), math.Floor(a.LikelyLeftS), math.Round(100*a.BatteryLeft) / 100, f.gauges.counted}
	}
	for i := range a.packs {
		m.Packs[i] = a.packs[i].Checkpoint()
		if a.packs[i].inDoubt {
			m.Rivals[i] = a.packs[i].rival.Checkpoint()
		}
	}
	return m
}

// Restore gives it back, in the same flight.
func (a *Assessor) Restore(now time.Duration, m Checkpoint) {
	f := &a.flight
	f.learner.windEstimator.Restore(m.Air)
	f.learner.power.Restore(m.Power)
	f.stops.stretch = m.Stretch
	f.gauges.restore(now, m.Left)
	f.fence.wasInside = f.fence.wasInside || m.WasInside
	f.health.everHeard, f.health.listeningSince = f.health.everHeard || m.GroundStationHeard, now
	for i := range a.packs {
		a.packs[i].Restore(m.Packs[i])
		a.packs[i].rival.Restore(m.Rivals[i])
		a.packs[i].inDoubt = m.Rivals[i].Cells > 0
	}
}
