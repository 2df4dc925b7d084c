package energy

import (
	"cmp"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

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
	// EmptyAtIfLiIon is the same for a pack that is only assumed to be a LiPo, in case it is not.
	EmptyAtIfLiIon [2]float64 `json:"empty_at_if_li_ion,omitzero"`
	// Drain is the fit of the discharge rate, which takes minutes to learn.
	Drain drain `json:"drain,omitzero"`
	// Vouched is the share of the reported charge that earlier flights vouched for.
	Vouched float64 `json:"vouched,omitzero"`
	// Flown and BandsMAh let the measurements of the sag and of the chemistry go on.
	Flown    progress             `json:"flown,omitzero"`
	BandsMAh [len(bandsV)]float64 `json:"bands_mah,omitzero"`
}

// progress is how far a flight has come from a pack at rest.
type progress struct {
	RestingV    float64       `json:"resting_v"` // of a cell; 0 if that was not seen
	Time        time.Duration `json:"time_ns"`
	DrawnMAh    float64       `json:"drawn_mah"`
	ConsumedMAh float64       `json:"consumed_mah"` // the monitor's own count, or 0
}

// sinceTakeOff includes the part of the flight before a restart.
func (g *Gauge) sinceTakeOff() progress {
	before := &g.beforeRestart
	since := progress{RestingV: cmp.Or(g.restingV, before.RestingV), Time: before.Time + g.last.At - g.first.At, DrawnMAh: before.DrawnMAh + g.countedMAh}
	if missedMAh := g.first.ConsumedMAh - before.ConsumedMAh; before.ConsumedMAh > 0 && missedMAh > 0 {
		since.DrawnMAh += missedMAh
	}
	if g.last.ConsumedMAh > 0 {
		since.ConsumedMAh = g.last.ConsumedMAh
	}
	return since
}

// Checkpoint returns what the gauge would lose by a restart.
func (g *Gauge) Checkpoint() GaugeCheckpoint {
	return GaugeCheckpoint{
		Cells: g.cells, Shortfall: g.shortfall, SagV: g.sagV, SagAmps: g.sagAmps, LiIon: g.isKnownLiIon(), Sagged: g.sagged,
		EmptyAt: g.capacity.emptyAt(g.Chemistry), EmptyAtIfLiIon: g.capacity.emptyAt(LiIon), Vouched: g.Vouched(),
		Drain: g.dischargeRate.drain, Flown: g.sinceTakeOff(), BandsMAh: g.shape.usedMAh,
	}
}

// After returns the checkpoint as it stands once the aircraft has flown on unwatched for a time.
func (c GaugeCheckpoint) After(away time.Duration) GaugeCheckpoint {
	c.Flown.Time += away
	return c
}

// Restore loads a checkpoint.
func (g *Gauge) Restore(saved GaugeCheckpoint) {
	if saved.Cells > 0 {
		g.cellV *= g.cells / saved.Cells // a count guessed under load can be too low, and its correction is no drop in voltage
		g.cells, g.shortfall, g.sagV, g.sagAmps, g.sagged = saved.Cells, saved.Shortfall, saved.SagV, saved.SagAmps, saved.Sagged
		g.beforeRestart, g.shape, g.likeness = saved.Flown, shape{saved.BandsMAh}, likeness{restored: saved.Vouched}
		g.capacity = capacity{earlier: [...]emptyAt{LiPo: saved.EmptyAt, LiIon: cmp.Or(saved.EmptyAtIfLiIon, saved.EmptyAt)}}
		g.dischargeRate = dischargeRate{drain: saved.Drain}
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
