package debrief

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/core"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

const (
	// Over a smaller share of the pack, the voltage's error would swamp the capacity.
	leastUsedShare = 0.3
	// After a shorter flight, most of the fall in voltage is sag that has yet to recover.
	leastWeighedS = 180
	// As in flight, the last 2% of the charge is never counted.
	usableShare = 0.98
	// The voltage after a landing counts for this long, and only at this share of the flight's current.
	recoveryTime = time.Minute
	restingShare = 0.2
	// Logs end soon after the landing, while this share of a cell's sag is still fading with this time constant.
	// The allowance is capped, since too much of it would overstate the pack.
	slowSagShare, mostSlowSagV, slowSagS = 1.0 / 3, 0.06, 20
	// The power model needs this much flight to tell a hover from a climb.
	leastLearntS = 30
	// No multicopter hovers on less, so a lower figure is a sensor that is not calibrated.
	leastHoverW = 20
	// A pack's count of charge must cover this share of the flight.
	leastCountedShare = 0.9
)

// The mean voltage of a cell at rest, over a whole discharge.
var meanCellV = [...]float64{energy.LiPo: 3.8, energy.LiIon: 3.65}

// Battery is what one flight showed of its pack. A figure that the flight does not support is unknown.
type Battery struct {
	Cells     int        `json:"cells,omitempty"`
	LiIon     bool       `json:"li_ion,omitempty"`
	StatedMAh web.Number `json:"stated_mah"`
	DrawnMAh  web.Number `json:"drawn_mah"`
	// UsedPct is the fall in charge that the voltage at rest shows. UsableMAh and EnduranceS are scaled up from it.
	UsedPct            web.Number `json:"used_pct"`
	UsableMAh          web.Number `json:"usable_mah"`
	EnduranceS         web.Number `json:"endurance_s"`
	HoverW             web.Number `json:"hover_w"`
	CellResistanceMOhm web.Number `json:"cell_resistance_mohm"`
}

// packWatch weighs what a flight drew against the voltage at rest before and after it. That owes nothing to the
// stated capacity or the percentage, which are often left at their defaults.
type packWatch struct {
	gauge               energy.Gauge
	beforeV, afterV     float64
	sampledAt, flyingAt time.Duration
	rested              time.Duration // by the time of afterV
	lifted, flying      bool
	shared              bool // another pack carried some of the load
	flownS, countedS    float64
	drawnMAh, drawnJ    float64
	statedMAh, hoverW   float64
}

func newPackWatch(restingV float64) packWatch {
	w := packWatch{hoverW: math.NaN()}
	if restingV > 0 {
		w.beforeV = restingV
	}
	return w
}

// follow reports whether later samples may still be of this pack at rest. After a gap it may have been changed.
func (w *packWatch) follow(view *core.View) (open bool) {
	reading, s := view.Telemetry.Battery(), &view.Situation
	if !reading.Known || reading.At == w.sampledAt {
		return true
	}
	b, step, wasFlying := &reading.Value, reading.At-w.sampledAt, w.flying
	w.sampledAt, w.flying = reading.At, s.Flying
	switch {
	case s.Flying:
		if !w.lifted {
			w.gauge, w.lifted = assess.NewGauge(&view.Config.Battery, &view.Telemetry.Params.BatterySetup, b), true
			w.gauge.Rest(energy.Sample{VoltageV: w.beforeV, Remaining: math.NaN()})
		}
		w.gauge.Observe(energy.Sample{
			At: reading.At, VoltageV: b.VoltageV, CurrentA: b.CurrentA, ConsumedMAh: b.ConsumedMAh, Remaining: b.Remaining, CapacityMAh: b.CapacityMAh, Load: 1,
		})
		w.flyingAt, w.afterV, w.statedMAh = reading.At, 0, b.CapacityMAh
		if wasFlying {
			w.count(view, step)
		}
	case !w.lifted:
		if b.VoltageV > w.beforeV {
			w.beforeV = b.VoltageV
		}
	case step > assess.ReadingMaxAge || reading.At-w.flyingAt > recoveryTime:
		return false
	case b.VoltageV > w.afterV && !(b.CurrentA > restingShare*3.6*w.drawnMAh/w.countedS):
		w.afterV, w.rested = b.VoltageV, reading.At-w.flyingAt
	}
	return true
}

func (w *packWatch) count(view *core.View, step time.Duration) {
	main, s := view.Telemetry.Battery(), &view.Situation
	b, stepS := &main.Value, step.Seconds()
	if w.flownS += stepS; b.CurrentA > 0 && b.VoltageV > 0 && step <= assess.ReadingMaxAge {
		w.countedS, w.drawnMAh, w.drawnJ = w.countedS+stepS, w.drawnMAh+b.CurrentA*stepS/3.6, w.drawnJ+b.VoltageV*b.CurrentA*stepS
	}
	for i := range view.Telemetry.Packs {
		other := &view.Telemetry.Packs[i]
		w.shared = w.shared || other != main && other.Value.SharesBus(b) && other.Value.CurrentA > restingShare*b.CurrentA
	}
	// Without a landed state the aircraft counts as flying until it disarms, and idling would lower the figure.
	if s.HoverW > leastHoverW && !s.Landing && s.Motion.AboveHome > 1 {
		w.hoverW = s.HoverW
	}
}

func (w *packWatch) figures() Battery {
	known := func(is bool, x float64) web.Number { return web.Number(assess.KnownIf(is, x)) }
	counted := w.countedS > leastCountedShare*w.flownS && w.drawnJ > leastHoverW*w.countedS
	drawnMAh, sag := w.drawnMAh*w.flownS/w.countedS, w.gauge.Checkpoint()
	b := Battery{
		LiIon: w.gauge.Chemistry == energy.LiIon, StatedMAh: known(w.statedMAh > 0, w.statedMAh), DrawnMAh: known(counted, drawnMAh),
		UsedPct: Unknown, UsableMAh: Unknown, EnduranceS: Unknown, HoverW: known(counted && w.flownS > leastLearntS, w.hoverW),
		CellResistanceMOhm: known(counted && sag.SagV > 0, 1000*sag.SagV/sag.SagAmps),
	}
	cells, rival := w.gauge.CellCount()
	if cells == 0 || rival > 0 || w.beforeV == 0 && cells != w.gauge.Cells { // a voltage under load can only confirm a count
		b.CellResistanceMOhm = Unknown
		return b
	}
	if b.Cells = cells; w.beforeV == 0 || w.afterV == 0 {
		return b
	}
	afterV := w.afterV + float64(cells)*min(slowSagShare*sag.SagV, mostSlowSagV)*math.Exp(-w.rested.Seconds()/slowSagS)
	used := w.chargeAt(w.beforeV, cells) - w.chargeAt(afterV, cells)
	if b.UsedPct = known(used > 0, 100*used); used < leastUsedShare || w.flownS < leastWeighedS {
		return b
	}
	hoverS := w.flownS
	if b.HoverW.Known() && !w.shared {
		hoverS *= w.drawnJ / w.countedS / w.hoverW
	}
	// The top of a pack is at a higher voltage, and so lasts longer than the rest will.
	topShare := min(meanCellV[w.gauge.Chemistry]*float64(2*cells)/(w.beforeV+afterV), 1)
	b.UsableMAh, b.EnduranceS = b.DrawnMAh*web.Number(usableShare/used), web.Number(hoverS*topShare*usableShare/used)
	return b
}

// chargeAt returns the state of charge that a voltage at rest shows.
func (w *packWatch) chargeAt(packV float64, cells int) float64 {
	g := energy.Gauge{Chemistry: w.gauge.Chemistry, Cells: cells}
	g.Rest(energy.Sample{VoltageV: packV, Remaining: math.NaN()})
	if counted, _ := g.CellCount(); counted != cells { // too low for that many cells
		return 0
	}
	charge, _ := g.PartUsed()
	return charge
}
