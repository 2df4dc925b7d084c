package assess

import (
	"math"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

const (
	// SameBusShare is how far a pack's voltage may be from the main one's, or it feeds something else.
	SameBusShare = 0.25
	// A pack that has carried the first share of the load is lost when it carries under the second.
	carryingShare, lostShare = 0.2, 0.03
	faultTime                = 4 * time.Second
	givingOutTime            = 3 * time.Second // longer than the dip of an acceleration
	// After a flight the voltage takes this long to come back, and meanwhile looks too low.
	restTime = 2 * time.Minute
)

// packs follows each battery, on the ground as well: that is where it is seen at rest.
type packs [mavlink.MaxPacks]pack

type pack struct {
	energy.Gauge
	sampledAt time.Duration
	drives    bool // the motors
	carried   bool
	restedAt  time.Duration
	fault     bt.Persistence
	givingOut bt.Persistence
}

func (p *packs) update(a *Assessor, now time.Duration) {
	v, partUsed := a.vehicle, false
	mainV := v.Battery().Value.VoltageV
	for i := range p {
		pack, reading := &p[i], &v.Packs[i]
		if reading.Known && reading.At != pack.sampledAt {
			pack.sampledAt = reading.At
			pack.sample(a, &reading.Value, mainV)
		}
		if _, short := pack.PartUsed(); short && pack.drives && (a.Armed || now >= pack.restedAt) {
			partUsed = true
		}
	}
	a.Causes.Put(cause.PartUsedPack, partUsed)
	if a.Flying && a.StatusFresh {
		p.watchFaults(a, now)
	}
}

func (p *pack) sample(a *Assessor, b *mavlink.Battery, mainV float64) {
	p.Chemistry, p.Cells = energy.LiPo, a.cfg.Battery.Cells
	if a.cfg.Battery.Chemistry == "li-ion" {
		p.Chemistry = energy.LiIon
	}
	if p.Cells == 0 {
		p.Cells = a.vehicle.Performance.Cells
	}
	sample := energy.Sample{
		At: p.sampledAt, VoltageV: b.VoltageV, CurrentA: b.CurrentA,
		ConsumedMAh: b.ConsumedMAh, Remaining: b.Remaining, CapacityMAh: b.CapacityMAh,
	}
	onBus := math.IsNaN(mainV) || math.Abs(b.VoltageV-mainV) < SameBusShare*mainV
	switch {
	case a.Flying:
		p.drives, p.restedAt = p.drives || onBus, p.sampledAt+restTime
		p.Observe(sample)
	case !a.Armed:
		*p = pack{Gauge: p.Gauge, sampledAt: p.sampledAt, drives: onBus, restedAt: p.restedAt}
		p.Rest(sample)
	}
}

// watchFaults finds a pack that is collapsing, says that it has failed, or has dropped out
// and left its load to the others.
func (p *packs) watchFaults(a *Assessor, now time.Duration) {
	v, faulty, driving, givingOut := a.vehicle, false, 0, 0
	totalW, newest := p.powerW(a, now), v.Battery().At
	for i := range p {
		pack := &p[i]
		if !pack.drives {
			continue
		}
		b, fresh := v.Packs[i].Fresh(now, readingMaxAge)
		powerW := b.VoltageV * b.CurrentA
		pack.carried = pack.carried || fresh && powerW > carryingShare*totalW
		lost := pack.carried && totalW > 0 && (!fresh || !(powerW > lostShare*totalW))
		sampledAt := pack.sampledAt
		if lost {
			sampledAt = max(sampledAt, newest)
		}
		pack.fault.Fail, pack.fault.Recover = faultTime, 3*faultTime
		if pack.fault.Failed(sampledAt, lost || fresh && (b.Fault || pack.Collapsing())) {
			faulty = true
		}
		driving++
		pack.givingOut.Fail = givingOutTime
		if pack.givingOut.Failed(pack.sampledAt, fresh && pack.GivingOut()) {
			givingOut++
		}
	}
	a.Causes.Put(cause.BatteryCollapse, givingOut > 0 && givingOut == driving && !a.Landing)
	a.Causes.Put(cause.BatteryFault, faulty && !a.Landing)
}

// powerW returns what the packs are giving now, or 0 if that is not measured.
func (p *packs) powerW(a *Assessor, now time.Duration) (totalW float64) {
	for i := range p {
		if b, fresh := a.vehicle.Packs[i].Fresh(now, readingMaxAge); fresh && p[i].drives && b.VoltageV*b.CurrentA > 0 {
			totalW += b.VoltageV * b.CurrentA
		}
	}
	return totalW
}

func (p *packs) isWarmingUp() bool {
	return slices.ContainsFunc(p[:], func(one pack) bool { return one.drives && one.IsWarmingUp() })
}

// supply is what the packs have left: as much as the first to run out allows.
type supply struct {
	hoverS, fraction float64 // NaN if unknown
	counted          bool    // hoverS is energy, rather than time at the present rate
}

func (p *packs) supply(a *Assessor, now time.Duration, hoverW float64, outlook energy.Outlook) supply {
	live := func(i int) bool {
		b, fresh := a.vehicle.Packs[i].Fresh(now, readingMaxAge)
		return fresh && p[i].drives && (!p[i].carried || b.CurrentA > 0 || p.powerW(a, now) == 0)
	}
	totalW := 0.0
	for i := range p {
		if live(i) {
			totalW += p[i].PowerW()
		}
	}
	s := supply{hoverS: math.NaN(), fraction: math.NaN()}
	for i := range p {
		if !live(i) {
			continue
		}
		hoverS, counted := p[i].LeftWh(outlook)*3600/(hoverW*p[i].PowerW()/totalW), true
		if math.IsNaN(hoverS) {
			hoverS, counted = p[i].LastsS(outlook), false
		}
		if hoverS < s.hoverS || math.IsNaN(s.hoverS) {
			s.hoverS, s.counted = hoverS, counted
		}
		if left := p[i].Left(outlook); left < s.fraction || math.IsNaN(s.fraction) {
			s.fraction = left
		}
	}
	return s
}

// gauges puts what the packs have left into the Situation.
type gauges struct {
	counted   bool          // what is left is energy, rather than time at the present rate
	sampledAt time.Duration // of the evidence; a shortage is debounced on this
}

func (w *gauges) read(a *Assessor, now time.Duration) {
	l := &a.flight.learner
	a.HoverW, a.Wind = l.power.HoverW(), l.air.Wind
	worst, likely := a.packs.supply(a, now, a.HoverW, energy.Worst), a.packs.supply(a, now, a.HoverW, energy.Likely)
	a.HoverLeftS, a.LikelyLeftS, a.BatteryLeft, w.counted = worst.hoverS, max(likely.hoverS, worst.hoverS), likely.fraction, worst.counted
	w.sampledAt = a.vehicle.Battery().At
	a.Causes.Put(cause.NoBatteryData, math.IsNaN(a.BatteryLeft) && now-a.flight.airborneAt > batteryGrace && !a.packs.isWarmingUp())
}
