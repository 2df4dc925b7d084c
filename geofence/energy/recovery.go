package energy

import "time"

const (
	// RecoveryTime is how long a pack's voltage is followed after a flight.
	RecoveryTime = 40 * time.Second
	// Short hops would push the flights that showed something out of the History.
	leastRememberedShare = 0.15
)

// trace gathers this flight's observations, for the flights to come.
type trace struct {
	rest  observation
	parts [curveParts]struct {
		sum   observation
		count float64
	}
}

func (t *trace) add(o observation) {
	part := &t.parts[min(max(int(o.depth*curveParts), 0), curveParts-1)]
	part.sum.depth, part.sum.cellV, part.count = part.sum.depth+o.depth, part.sum.cellV+o.cellV, part.count+1
	for i, amps := range o.amps {
		part.sum.amps[i] += amps
	}
}

// Recovery follows a pack after its flight. As the sag fades, the voltage shows what is left better than it could
// in the air.
type Recovery struct {
	flown Gauge
	drawn float64
	at    time.Duration // of the last sample
	over  bool
}

// Recovery takes over from a gauge whose flight has ended, and which must not be used again. It returns nil if the
// flight showed too little to remember.
func (g *Gauge) Recovery() *Recovery {
	_, drawn, counting := g.count()
	if !counting || drawn < leastRememberedShare || g.last.CapacityMAh == 0 || g.restingV == 0 || g.capacity.takeoffAmps == 0 {
		return nil
	}
	r := &Recovery{flown: *g, drawn: drawn, at: g.last.At}
	r.flown.capacity.sum, r.flown.capacity.samples = reading{}, 0
	return r
}

// Observe takes a sample on the ground, and reports whether that has shown more.
func (r *Recovery) Observe(s Sample) (changed bool) {
	g, c := &r.flown, &r.flown.capacity
	if r.over = r.over || s.At-g.last.At > RecoveryTime || !(s.VoltageV > 0); r.over {
		return false
	}
	amps := 0.0
	if s.CurrentA > 0 {
		amps = s.CurrentA
	}
	c.polarise(amps, s.At-r.at)
	r.at = s.At
	rested, isDue := c.addToReading(s.At, s.VoltageV/g.cells, amps, r.drawn)
	if !isDue {
		return false
	}
	b := &c.beliefs[g.Chemistry]
	b.observe(&rested)
	r.over = b.surprised // the pack has been changed, or is on charge
	return !r.over
}

// AddTo returns a history with what has been shown of the pack so far.
func (r *Recovery) AddTo(history History) History {
	g := &r.flown
	b := &g.capacity.beliefs[g.Chemistry]
	if b.guesses == nil {
		return history
	}
	d := Discharge{Cells: int(g.cells), CapacityMAh: g.last.CapacityMAh, LiIon: g.isKnownLiIon(), Performance: g.Performance, Curve: []curvePoint{{g.trace.rest.depth, g.trace.rest.cellV}}}
	for outlook, held := range b.held {
		d.Held[outlook] = min((held+b.before)/b.start, 1)
	}
	errors := b.best().errors
	for i, sagV := range errors[resistance:] {
		d.Ohms[i] = sagV / g.capacity.takeoffAmps
	}
	for _, part := range g.trace.parts {
		if sum := &part.sum; part.count > 0 && sum.depth/part.count > d.Curve[len(d.Curve)-1].Depth {
			d.Curve = append(d.Curve, curvePoint{sum.depth / part.count, (sum.cellV + d.Ohms.dot(sum.amps)) / part.count})
		}
	}
	if d.validate() != nil {
		return history
	}
	return history.with(d)
}
