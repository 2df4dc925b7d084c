package assess

import (
	"math"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airframe"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
	"github.com/flightwarden/flightwarden/supervisor/internal/planner"
)

// Checkpoint is what telemetry would not show again after a restart in the air.
type Checkpoint struct {
	Packs              [mavlink.MaxPacks]energy.GaugeCheckpoint `json:"packs"`
	Rivals             [mavlink.MaxPacks]energy.GaugeCheckpoint `json:"rivals"`
	PackIDs            []int                                    `json:"pack_ids,omitempty"` // of Packs and Rivals, if there are several
	Left               Left                                     `json:"left"`               // zero if unknown
	Air                energy.WindCheckpoint                    `json:"air"`
	Power              energy.ModelCheckpoint                   `json:"power"`
	Stretch            airframe.Stretch                         `json:"stretch"`
	Flown              airspace.Flown                           `json:"flown,omitzero"`
	Track              planner.TrackCheckpoint                  `json:"track,omitempty"`
	WasInside          bool                                     `json:"was_inside"`
	MetCeiling         bool                                     `json:"met_ceiling,omitempty"`
	ClearedFloor       bool                                     `json:"cleared_floor,omitempty"`
	HadFix             bool                                     `json:"had_fix,omitempty"`
	ToleratedErrorM    float64                                  `json:"tolerated_error_m,omitempty"` // the limit of a poor position that is being flown on
	AtGround           bool                                     `json:"at_ground,omitempty"`
	GroundStationHeard bool                                     `json:"ground_station_heard"`
}

// Left is the remaining energy, used after a restart until the packs give figures again.
type Left struct {
	WorstS   float64 `json:"worst_s"`
	LikelyS  float64 `json:"likely_s"`
	Fraction float64 `json:"fraction"`
	Counted  bool    `json:"counted"`
}

// Checkpoint returns what a restart would lose.
func (a *Assessor) Checkpoint() Checkpoint {
	f := &a.flight
	saved := Checkpoint{
		Air: f.learner.windEstimator.Checkpoint(), Power: f.learner.power.Checkpoint(), Stretch: f.stops.stretch, Flown: f.ground.flown, Track: f.ways.track.Checkpoint(),
		WasInside: f.fence.wasInside, MetCeiling: f.fence.metCeiling, ClearedFloor: f.fence.clearedFloor, HadFix: f.position.hadFix, GroundStationHeard: f.health.everHeard,
		AtGround: f.liftOff.isAtGround(a),
	}
	if f.position.tolerated {
		saved.ToleratedErrorM = f.position.tolerableM
	}
	if a.HoverLeftS > 0 && a.BatteryLeft > 0 && !math.IsInf(a.LikelyLeftS, 1) {
		// Rounded, so that it does not change with every sample.
		saved.Left = Left{math.Floor(a.HoverLeftS), math.Floor(a.LikelyLeftS), math.Round(100*a.BatteryLeft) / 100, f.gauges.counted}
	}
	for i := range a.packs {
		if heard := &a.vehicle.Packs; heard[1].Known && heard[i].Known {
			saved.PackIDs = append(saved.PackIDs, heard[i].Value.ID())
		}
		saved.Packs[i] = a.packs[i].Checkpoint()
		if a.packs[i].mayBeRival() {
			saved.Rivals[i] = a.packs[i].rival.Checkpoint()
		}
	}
	return saved
}

// Restore loads a checkpoint of the same flight, which has gone on unwatched for the time away.
func (a *Assessor) Restore(now, away time.Duration, saved Checkpoint) {
	f := &a.flight
	for i := range saved.Packs {
		saved.Packs[i], saved.Rivals[i] = saved.Packs[i].After(away), saved.Rivals[i].After(away)
	}
	f.learner.windEstimator.Restore(saved.Air)
	f.learner.air = f.learner.windEstimator.Air()
	f.learner.power.Restore(saved.Power)
	f.stops.stretch = saved.Stretch
	if geo.Valid(saved.Flown.Centre) {
		f.ground.flown = saved.Flown
	}
	f.ways.track.Restore(saved.Track)
	f.gauges.restore(now, away, saved.Left)
	f.liftOff.restore(a, now, saved.AtGround)
	f.fence.wasInside = f.fence.wasInside || saved.WasInside
	f.fence.metCeiling = f.fence.metCeiling || saved.MetCeiling
	f.fence.clearedFloor = f.fence.clearedFloor || saved.ClearedFloor
	f.position.restore(a, now, &saved)
	f.health.everHeard, f.health.listeningSince = f.health.everHeard || saved.GroundStationHeard, now
	if len(saved.PackIDs) > 0 {
		f.restored = &saved
	}
	for i := range a.packs {
		switch heard := &a.vehicle.Packs[i]; {
		case f.restored == nil:
			a.packs[i].restore(&saved, i)
		case heard.Known:
			a.packs[i].recognise(&saved, heard.Value.ID())
		}
	}
}

// recognise restores one of several packs once it is heard, since they need not be heard in the same order as before.
func (p *pack) recognise(saved *Checkpoint, id int) {
	if p.restoredID.Known && p.restoredID.Value == id {
		return
	}
	if p.restoredID.Known { // the autopilot's summary was standing in for another pack
		*p = pack{}
	}
	p.restoredID = mavlink.Reading[int]{Value: id, Known: true}
	if i := slices.Index(saved.PackIDs, id); i >= 0 && i < len(saved.Packs) {
		p.restore(saved, i)
	}
}

func (p *pack) restore(saved *Checkpoint, i int) {
	p.Restore(saved.Packs[i])
	p.rival.Restore(saved.Rivals[i])
	p.cellsAmbiguous = saved.Rivals[i].Cells > 0
}

// RestLeft returns how long the packs' voltages will still be low from the last flight.
func (a *Assessor) RestLeft(now time.Duration) (left time.Duration) {
	for i := range a.packs {
		left = max(left, a.packs[i].restedAt-now)
	}
	return left
}

// RestoreRest gives a new Assessor the RestLeft of the one that it replaces.
func (a *Assessor) RestoreRest(left time.Duration) {
	for i := range a.packs {
		a.packs[i].restedAt = left
	}
}
