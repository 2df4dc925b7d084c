package energy

import "github.com/flightwarden/flightwarden/geofence/geo"

// GaugeMemory is what a gauge learnt before and during take-off, and could not learn again
// after a restart in the air.
type GaugeMemory struct {
	Cells     float64 `json:"cells"`
	Shortfall float64 `json:"shortfall"`
	SagV      float64 `json:"sag_v"`
	SagAmps   float64 `json:"sag_amps"`
	LiIon     bool    `json:"li_ion"`
	Sagged    bool    `json:"sagged"`
}

// Memory returns what the gauge would lose by a restart.
func (g *Gauge) Memory() GaugeMemory {
	if g.isMeasuringSag() { // half of it is a worse guess than a typical pack's
		return GaugeMemory{Cells: g.cells, Shortfall: g.shortfall, LiIon: g.Chemistry == LiIon, Sagged: g.sagged}
	}
	return GaugeMemory{g.cells, g.shortfall, g.sagV, g.sagAmps, g.Chemistry == LiIon, g.sagged}
}

// Recall gives it back.
func (g *Gauge) Recall(m GaugeMemory) {
	if m.Cells > 0 {
		g.cells, g.shortfall, g.sagV, g.sagAmps, g.sagged = m.Cells, m.Shortfall, m.SagV, m.SagAmps, m.Sagged
	}
	if m.LiIon {
		g.Chemistry = LiIon
	}
}

// VaneMemory is what a vane has learnt of the aircraft's drag, and the leg that the next is to be compared with.
type VaneMemory struct {
	Pulls    float64 `json:"pulls"`
	Span     float64 `json:"span"`
	Velocity geo.Vec `json:"velocity"`
	Pull     geo.Vec `json:"pull"`
	LegS     float64 `json:"leg_s"`
}

// Memory returns what the vane would lose by a restart.
func (v *Vane) Memory() VaneMemory {
	pulls, span := v.regression()
	return VaneMemory{pulls, span, v.end.velocity, v.end.pull, v.end.seconds}
}

// Recall gives it back.
func (v *Vane) Recall(m VaneMemory) {
	*v = Vane{pulls: m.Pulls, span: max(m.Span, 0), end: leg{m.Velocity, m.Pull, max(m.LegS, 0)}}
}

// ModelMemory is a power model. One leg at one speed could not tell its terms apart again.
type ModelMemory struct {
	Watts      Load        `json:"watts"`
	Covariance [terms]Load `json:"covariance"`
	LearntS    float64     `json:"learnt_s"`
}

// Memory returns what the model would lose by a restart.
func (m *Model) Memory() ModelMemory { return ModelMemory{m.watts, m.covariance, m.learntS} }

// Recall gives it back.
func (m *Model) Recall(stored ModelMemory) {
	if stored.LearntS > m.learntS && stored.Watts[0] > 0 {
		*m = Model{stored.Watts, stored.Covariance, stored.LearntS}
	}
}
