package energy

import "github.com/flightwarden/flightwarden/geofence/geo"

// GaugeCheckpoint is what a gauge measured before and during take-off, and could not measure again after a
// restart in the air.
type GaugeCheckpoint struct {
	Cells     float64 `json:"cells"`
	Shortfall float64 `json:"shortfall"`
	SagV      float64 `json:"sag_v"`
	SagAmps   float64 `json:"sag_amps"`
	LiIon     bool    `json:"li_ion"`
	Sagged    bool    `json:"sagged"`
	// EmptyAt is the share of the stated capacity that the count will have reached when the pack is empty: at
	// worst, and most likely. It is zero without a count.
	EmptyAt [2]float64 `json:"empty_at,omitzero"`
	// Vouched is the share of the reported charge that earlier flights vouched for.
	Vouched float64 `json:"vouched,omitzero"`
}

// Checkpoint returns what the gauge would lose by a restart.
func (g *Gauge) Checkpoint() GaugeCheckpoint {
	saved := GaugeCheckpoint{Cells: g.cells, Shortfall: g.shortfall, LiIon: g.isKnownLiIon(), Sagged: g.sagged, EmptyAt: g.capacity.earlier, Vouched: g.Vouched()}
	if !g.isMeasuringSag() { // a half-finished measurement is worse than the typical sag
		saved.SagV, saved.SagAmps = g.sagV, g.sagAmps
	}
	if b := &g.capacity.beliefs[g.Chemistry]; b.guesses != nil {
		saved.EmptyAt = emptyAt{b.before + b.held[Worst], b.before + b.held[Likely]}
	}
	return saved
}

// Restore loads a checkpoint.
func (g *Gauge) Restore(saved GaugeCheckpoint) {
	if saved.Cells > 0 {
		g.cells, g.shortfall, g.sagV, g.sagAmps, g.sagged = saved.Cells, saved.Shortfall, saved.SagV, saved.SagAmps, saved.Sagged
		g.capacity, g.likeness = capacity{earlier: saved.EmptyAt}, likeness{restored: saved.Vouched}
	}
	if saved.LiIon {
		g.Chemistry = LiIon
	}
}

// WindCheckpoint holds the drag regression, and the last leg, which the next will be compared with.
type WindCheckpoint struct {
	Pulls    float64 `json:"pulls"`
	Span     float64 `json:"span"`
	Velocity geo.Vec `json:"velocity"`
	Pull     geo.Vec `json:"pull"`
	LegS     float64 `json:"leg_s"`
}

// Checkpoint returns what the estimator would lose in a restart.
func (w *WindEstimator) Checkpoint() WindCheckpoint {
	pulls, span := w.regression()
	return WindCheckpoint{pulls, span, w.end.velocity, w.end.pull, w.end.seconds}
}

// Restore loads a checkpoint.
func (w *WindEstimator) Restore(saved WindCheckpoint) {
	*w = WindEstimator{pulls: saved.Pulls, span: max(saved.Span, 0), end: leg{saved.Velocity, saved.Pull, max(saved.LegS, 0)}}
	// With no recent flight the wind is unknown, and every way back would seem dear. The first new samples outweigh this.
	w.recent = leg{saved.Velocity, saved.Pull, min(w.end.seconds, 1)}
}

// ModelCheckpoint holds the power model, whose terms could not be identified again from one leg at one speed.
type ModelCheckpoint struct {
	Watts      Load        `json:"watts"`
	Covariance [terms]Load `json:"covariance"`
	LearntS    float64     `json:"learnt_s"`
}

// Checkpoint returns what the model would lose by a restart.
func (m *Model) Checkpoint() ModelCheckpoint {
	return ModelCheckpoint{m.watts, m.covariance, m.learntS}
}

// Restore loads a checkpoint.
func (m *Model) Restore(stored ModelCheckpoint) {
	if stored.LearntS > m.learntS && stored.Watts[0] > 0 {
		m.watts, m.covariance, m.learntS = stored.Watts, stored.Covariance, stored.LearntS
	}
}
