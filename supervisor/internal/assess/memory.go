package assess

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/mavlink"
)

// Memory is what telemetry would not show again after a restart in the air.
type Memory struct {
	Packs              [mavlink.MaxPacks]energy.GaugeMemory `json:"packs"`
	Rivals             [mavlink.MaxPacks]energy.GaugeMemory `json:"rivals"`
	Left               Left                                 `json:"left"` // zero if unknown
	Air                energy.VaneMemory                    `json:"air"`
	Power              energy.ModelMemory                   `json:"power"`
	Stretch            Stretch                              `json:"stretch"`
	WasInside          bool                                 `json:"was_inside"`
	GroundStationHeard bool                                 `json:"ground_station_heard"`
}

// Left is what the packs had left, for as long as they give no figures after a restart.
type Left struct {
	WorstS   float64 `json:"worst_s"`
	LikelyS  float64 `json:"likely_s"`
	Fraction float64 `json:"fraction"`
	Counted  bool    `json:"counted"`
}

// Memory returns what a restart would lose.
func (a *Assessor) Memory() Memory {
	f := &a.flight
	m := Memory{Air: f.learner.vane.Memory(), Power: f.learner.power.Memory(), Stretch: f.stops.stretch, WasInside: f.fence.wasInside, GroundStationHeard: f.health.everHeard}
	if a.HoverLeftS > 0 && a.BatteryLeft > 0 && !math.IsInf(a.LikelyLeftS, 1) {
		// Rounded, so that it does not change with every sample.
		m.Left = Left{math.Floor(a.HoverLeftS), math.Floor(a.LikelyLeftS), math.Round(100*a.BatteryLeft) / 100, f.gauges.counted}
	}
	for i := range a.packs {
		m.Packs[i] = a.packs[i].Memory()
		if a.packs[i].inDoubt {
			m.Rivals[i] = a.packs[i].rival.Memory()
		}
	}
	return m
}

// Recall gives it back, in the same flight.
func (a *Assessor) Recall(now time.Duration, m Memory) {
	f := &a.flight
	f.learner.vane.Recall(m.Air)
	f.learner.power.Recall(m.Power)
	f.stops.stretch = m.Stretch
	f.gauges.recall(now, m.Left)
	f.fence.wasInside = f.fence.wasInside || m.WasInside
	f.health.everHeard, f.health.listeningSince = f.health.everHeard || m.GroundStationHeard, now
	for i := range a.packs {
		a.packs[i].Recall(m.Packs[i])
		a.packs[i].rival.Recall(m.Rivals[i])
		a.packs[i].inDoubt = m.Rivals[i].Cells > 0
	}
}
