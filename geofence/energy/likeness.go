package energy

// Telemetry does not say which pack is fitted, and early in a flight a worn pack differs from a sound one by no more
// than two makes do. But an earlier flight may have gone deep enough to show what its pack held. A pack that
// gives the same voltage as that one did, at the same count and current, is taken to hold as much.

const (
	// A pack is another, or has changed, once its voltage has been this far under or over an earlier one's.
	weakerV, strongerV = 0.025, 0.04
	// A warm pack sags less, which would hide its wear. But its voltage then loses ground, by this much.
	slippingV = 0.018
	// A flight that begins deeper than this is soon in the flat middle of the curve, where wear shows late. Earlier
	// flights then remove only half of the doubt. The voltage at rest cannot remove the rest, as an operator or a smart
	// battery may have set the count from it.
	deepestStart = 0.25
	// With this share of its charge left, a pack is still on the flat of its curve.
	wellAboveKnee = 0.25
)

// observation is a cell's voltage at a depth of discharge and a load.
type observation struct {
	depth, cellV float64
	amps         currents
}

// likeness follows how like each pack in the History this one has been.
type likeness struct {
	to [maxDischarges]comparison
	// restored is what had been vouched for before a restart in the air, which has lost the comparisons.
	restored   float64
	hasReading bool
	lapsed     bool // until the next sample
	// matchesNow says that a like pack gave the latest reading too, and was then still well above its knee.
	matchesNow bool
	lendsLiIon bool // nothing but a like pack says that this one is Li-ion
}

// comparison is of this pack's voltage with that of an earlier one.
type comparison struct {
	gapV, leastGapV, greatestGapV float64 // smoothed, so that one bad reading does not decide
	compared                      bool
	unlike                        bool // for the rest of the flight
}

func (c *comparison) follow(gapV float64) {
	const weight = 0.3
	if !c.compared {
		c.gapV, c.leastGapV, c.greatestGapV, c.compared = gapV, gapV, gapV, true
	}
	c.gapV += weight * (gapV - c.gapV)
	c.leastGapV, c.greatestGapV = min(c.leastGapV, c.gapV), max(c.greatestGapV, c.gapV)
	c.unlike = c.unlike || c.gapV < -weakerV || c.gapV > strongerV || c.greatestGapV-c.gapV > slippingV
}

// keepsPace reports whether the voltage has fallen as the earlier pack's did, from whatever level. A full pack's
// falls three times as fast as that of a used one with more cells.
func (c *comparison) keepsPace() bool { return c.greatestGapV-c.leastGapV < strongerV }

// compare takes this flight's next observation.
func (g *Gauge) compare(o observation) {
	l := &g.likeness
	l.hasReading, l.matchesNow = true, false
	for i := range g.History {
		earlier := &g.History[i]
		cellV, covered := earlier.cellV(o.depth, o.amps)
		if covered && float64(earlier.Cells) == g.cells && earlier.CapacityMAh == g.last.CapacityMAh {
			l.to[i].follow(o.cellV - cellV)
			l.matchesNow = l.matchesNow || !l.to[i].unlike && earlier.Held[Worst] > o.depth+wellAboveKnee
		}
	}
}

// isKnownLiIon is what may be stored, since a stored guess could not be withdrawn.
func (g *Gauge) isKnownLiIon() bool { return g.Chemistry == LiIon && !g.likeness.lendsLiIon }

func (g *Gauge) isLikeLiIon() bool {
	for i := range g.History {
		if to := &g.likeness.to[i]; g.History[i].LiIon && to.compared && !to.unlike {
			return true
		}
	}
	return false
}

// Lapse tells the gauge that its monitor has stopped. Earlier flights then vouch for nothing, because
// the voltage could no longer show them to be wrong.
func (g *Gauge) Lapse() {
	g.likeness.lapsed = true
	if g.likeness.lendsLiIon {
		g.Chemistry, g.likeness.lendsLiIon = LiPo, false
	}
}

// Vouched returns the share of the reported charge that earlier flights vouch for, or 0. It is the most that any
// like pack was shown to hold, but no more than the poorest of them probably held, as this may be that one.
func (g *Gauge) Vouched() float64 {
	l := &g.likeness
	if l.lapsed {
		return 0
	}
	if !l.hasReading {
		return l.restored
	}
	shown, poorest := 0.0, 1.0
	if g.restingV == 0 {
		poorest = l.restored
	}
	for i := range g.History {
		if held := g.History[i].Held; l.to[i].compared && !l.to[i].unlike {
			shown, poorest = max(shown, held[Worst]), min(poorest, held[Likely])
		}
	}
	share := min(shown, poorest)
	if g.restingV > 0 && g.trace.rest.depth > deepestStart {
		return min(share, (share+derating)/2)
	}
	return share
}
