package assess

import (
	"time"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/mavlink"
)

// Memory is what telemetry would not show again after a restart in the air.
type Memory struct {
	Packs              [mavlink.MaxPacks]energy.GaugeMemory `json:"packs"`
	Drag               [2]float64                           `json:"drag"`
	WasInside          bool                                 `json:"was_inside"`
	GroundStationHeard bool                                 `json:"ground_station_heard"`
}

// Memory returns what a restart would lose.
func (a *Assessor) Memory() Memory {
	f := &a.flight
	m := Memory{Drag: f.learner.vane.Memory(), WasInside: f.fence.wasInside, GroundStationHeard: f.health.everHeard}
	for i := range a.packs {
		m.Packs[i] = a.packs[i].Memory()
	}
	return m
}

// Recall gives it back, in the same flight.
func (a *Assessor) Recall(now time.Duration, m Memory) {
	f := &a.flight
	f.learner.vane.Recall(m.Drag)
	f.fence.wasInside = f.fence.wasInside || m.WasInside
	f.health.everHeard, f.health.listeningSince = f.health.everHeard || m.GroundStationHeard, now
	for i := range a.packs {
		a.packs[i].Recall(m.Packs[i])
	}
}
