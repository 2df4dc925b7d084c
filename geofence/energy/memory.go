package energy

// GaugeMemory is what a gauge learnt before and during take-off, and could not learn again
// after a restart in the air.
type GaugeMemory struct {
	Cells     float64 `json:"cells"`
	Shortfall float64 `json:"shortfall"`
	SagV      float64 `json:"sag_v"`
	SagAmps   float64 `json:"sag_amps"`
	Sagged    bool    `json:"sagged"`
}

// Memory returns what the gauge would lose by a restart.
func (g *Gauge) Memory() GaugeMemory {
	return GaugeMemory{g.cells, g.shortfall, g.sagV, g.sagAmps, g.sagged}
}

// Recall gives it back.
func (g *Gauge) Recall(m GaugeMemory) {
	if m.Cells > 0 {
		g.cells, g.shortfall, g.sagV, g.sagAmps, g.sagged = m.Cells, m.Shortfall, m.SagV, m.SagAmps, m.Sagged
	}
}

// Memory returns what the vane has learnt of the aircraft's drag.
func (v *Vane) Memory() [2]float64 {
	pulls, span := v.regression()
	return [2]float64{pulls, span}
}

// Recall gives it back.
func (v *Vane) Recall(m [2]float64) { v.pulls, v.span = m[0], max(m[1], 0) }
