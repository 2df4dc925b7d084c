package energy

import "github.com/flightwarden/flightwarden/geofence/geo"

// GaugeCheckpoint is what a gauge learnt before and during take-off, and could not learn again
// after a restart in the air.
type GaugeCheckpoint struct {
	Cells     float64 `json:"cells"`
	Shortfall float64 `json:"shortfall"`
	SagV      float64 `json:"sag_v"`
	SagAmps   float64 `json:"sag_amps"`
	LiIon     bool    `json:"li_ion"`
	Sagged    bool    `json:"sagged"`
}

// Checkpoint returns what the gauge would lose by a restart.
func (g *Gauge) Checkpoint() GaugeCheckpoint {
	if g.isMeasuringSag() { // half of it is a worse guess than a typical pack's
		return GaugeCheckpoint{Cells: g.cells, Shortfall: g.shortfall, LiIon: g.Chemistry == LiIon, Sagged: g.sagged}
	}
	return GaugeCheckpoint{g.cells, g.shortfall, g.sagV, g.sagAmps, g.Chemistry == LiIon, g.sagged}
}

// Restore gives it back.
func (g *Gauge) Restore(m GaugeCheckpoint) {
	if m.Cells > 0 {
		g.cells, g.shortfall, g.sagV, g.sagAmps, g.sagged = m.Cells, m.Shortfall, m.SagV, m.SagAmps, m.Sagged
	}
	if m.LiIon {
		g.Chemistry = LiIon
	}
}

// WindCheckpoint is what a vane has learnt of the aircraft's drag, and the leg that the next is to be compared with.
type WindCheckpoint struct {
	Pulls    float64 `json:"pulls"`
	Span     float64 `json:"span"`
	Velocity geo.Vec `json:"velocity"`
	Pull     geo.Vec `json:"pull"`
	LegS     float64 `json:"leg_s"`
}

// Checkpoint returns what the vane would lose by a restart.
func (v *WindEstimator) Checkpoint() WindCheckpoint {
	pulls, span := v.regression()
	return WindCheckpoint{pulls, span, v.end.velocity, v.end.pull, v.end.seconds}
}

// Restore gives it back.
func (v *WindEstimator) Restore(m WindCheckpoint) {
	*v = WindEstimator{pulls: m.Pulls, span: max(m.Span, 0), end: leg{m.Velocity, m.Pull, max(m.LegS, 0)}}
}

// ModelCheckpoint is a power model. One leg at one speed could not tell its terms apart again.
type ModelCheckpoint struct {
	Watts      Load        `json:"watts"`
	Covariance [terms]Load `json:"covariance"`
	LearntS    float64     `json:"learnt_s"`
}

// Checkpoint returns what the model would lose by a restart.
func (m *Model) Checkpoint() ModelCheckpoint {
	return ModelCheckpoint{m.watts, m.covariance, m.learntS}
}

// Restore gives it back.
func (m *Model) Restore(stored ModelCheckpoint) {
	if stored.LearntS > m.learntS && stored.Watts[0] > 0 {
		*m = Model{stored.Watts, stored.Covariance, stored.LearntS}
	}
}
