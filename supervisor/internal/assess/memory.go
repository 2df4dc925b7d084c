package assess

import (
	"time"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/mavlink"
)

// Memory is what telemetry would not show again after a restart in the air.
type Memory struct {
	Packs              [mavlink.MaxPacks]energy.GaugeMemory `json:"packs"`
	Rivals             [mavlink.MaxPacks]energy.GaugeMemory `json:"rivals"`
	Air                energy.VaneMemory                    `json:"air"`
	Power              energy.ModelMemory                   `json:"power"`
	Stretch            Stretch                              `json:"stretch"`
	WasInside          bool                                 `json:"was_inside"`
	GroundStationHeard bool                                 `json:"ground_station_heard"`
}

// Memory returns what a restart would lose.
func (a *Assessor) Memory() Memory {
	f := &a.flight
	m := Memory{Air: f.learner.vane.Memory(), Power: f.learner.power.Memory(), Stretch: f.stops.stretch, WasInside: f.fence.wasInside, GroundStationHeard: f.health.everHeard}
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
	f.fence.wasInside = f.fence.wasInside || m.WasInside
	f.health.everHeard, f.health.listeningSince = f.health.everHeard || m.GroundStationHeard, now
	for i := range a.packs {
		a.packs[i].Recall(m.Packs[i])
		a.packs[i].rival.Recall(m.Rivals[i])
		a.packs[i].inDoubt = m.Rivals[i].Cells > 0
	}
}
