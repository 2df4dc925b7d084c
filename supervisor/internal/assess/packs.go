package assess

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

const (
	// By this time after take-off, the currents have shown which packs drive the motors.
	drivesKnownAfter = 10 * time.Second
	// A pack that once supplied over 20% of the power has dropped out if it supplies under 3%.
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
	// rival is a gauge for the next larger cell count. It is used while cellsAmbiguous is set.
	rival          energy.Gauge
	cellsAmbiguous bool

	last               mavlink.Battery
	heardAt, sampledAt time.Duration // sampledAt ignores reports that only repeat a dead monitor's last figures
	drives             bool          // this pack powers the motors
	echoes             bool          // this is a second monitor on another entry's pack
	carried            bool
	restedAt           time.Duration
	flownAt            mavlink.Reading[struct{}] // its first figures in this flight
	restoredID         mavlink.Reading[int]      // the pack whose checkpoint it was given
	echo, fault        bt.Persistence
	givingOut          bt.Persistence
	partUsed           bt.Persistence
}

func (p *packs) update(a *Assessor, now time.Duration) {
	v, partUsed, cellsAmbiguous := a.vehicle, false, false
	main := &v.Battery().Value
	a.Packs.update(a.Armed, now)
	for i := range p {
		pack, reading := &p[i], &v.Packs[i]
		if reading.Known && a.flight.restored != nil {
			pack.recognise(a.flight.restored, reading.Value.ID())
		}
		if reading.Known && reading.At != pack.heardAt {
			if pack.heardAt = reading.At; !a.Flying || !isDead(&pack.last, &reading.Value) {
				pack.sampledAt, pack.last = reading.At, reading.Value
				pack.sample(a, i, main)
				pack.echo.Recover = faultTime
				pack.echoes = pack.echo.Failed(reading.At, p.isEcho(i, v.IsPX4()))
			}
		}
		// One report is not enough: it may have been decoded just before the cell count was read.
		_, short := pack.PartUsed()
		pack.partUsed.Fail = shortageTime
		if short = pack.partUsed.Failed(pack.sampledAt, short); pack.drives && (a.Armed || now >= pack.restedAt) {
			// Earlier flights are matched by the capacity, which is a parameter and so comes a little later.
			isMatched := a.Armed || pack.last.CapacityMAh > 0 || len(a.Packs.history) == 0
			partUsed, cellsAmbiguous = partUsed || short, cellsAmbiguous || isMatched && pack.mayBeRival()
		}
	}
	a.Notices.Put(notice.PartUsedPack, partUsed)
	a.Notices.Put(notice.CellsInDoubt, cellsAmbiguous)
	if a.Flying && a.StatusFresh {
		p.watchFaults(a, now)
	}
}

// isDead reports whether a battery report is blank or frozen. Copter keeps sending the last figures of a dead
// CAN or I²C monitor, whereas a live monitor's consumed mAh rises while it reports a current.
func isDead(last, next *mavlink.Battery) bool {
	same := func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }
	repeats := next.VoltageV == last.VoltageV && same(next.CurrentA, last.CurrentA) && same(next.ConsumedMAh, last.ConsumedMAh)
	blank := math.IsNaN(next.VoltageV) && math.IsNaN(next.CurrentA) && !(next.Remaining > 0)
	// After a restart there is no earlier report, but Copter gives a dead monitor no percentage.
	disowned := next.Unhealthy && math.IsNaN(next.Remaining) && next.CurrentA > 0 && *last == mavlink.Battery{}
	return blank || disowned || repeats && (next.Unhealthy || next.CurrentA > 1 && next.ConsumedMAh > 0)
}

// isEcho detects a second monitor on the same pack, with no capacity set. Mistaking a parallel pack for one is
// harmless, because packs at the same voltage have the same state of charge.
func (p *packs) isEcho(i int, isPX4 bool) bool {
	const sameShare = 0.04
	one := &p[i]
	for j := range p {
		other := &p[j]
		alike := math.Abs(one.last.VoltageV/other.last.VoltageV-1) < sameShare && !(other.last.CurrentA < carryingShare*one.last.CurrentA)
		silent := other.sampledAt < one.sampledAt-time.Second // its last voltage is no longer a guide
		if other.drives && (alike && !silent || one.echoes && silent) && one.capacityTrust(isPX4) < other.capacityTrust(isPX4) {
			return true
		}
	}
	return false
}

// capacityTrust ranks Copter's default capacity below none at all, and that below one that somebody has set.
func (p *pack) capacityTrust(isPX4 bool) int {
	const defaultMAh, sameShare = 3300, 0.04
	switch {
	case !isPX4 && (p.last.CapacityMAh == defaultMAh || p.last.CapacityMAh == 0 && math.Abs(p.CapacityMAh()/defaultMAh-1) < sameShare):
		return 0
	case p.last.CapacityMAh == 0:
		return 1
	}
	return 2
}

// NewGauge returns a gauge for a pack that drives the motors, set up by the config or else by the autopilot's parameters.
func NewGauge(cfg *config.Battery, setup *mavlink.BatterySetup, pack *mavlink.Battery) energy.Gauge {
	cells, liIon := setup.CellsOf(pack)
	g := energy.Gauge{Cells: cmp.Or(cfg.Cells, cells)}
	if cfg.Chemistry == "li-ion" || cfg.Chemistry == config.Auto && liIon {
		g.Chemistry = energy.LiIon
	}
	g.MayBeLiIon = cfg.Chemistry == config.Auto && !liIon
	return g
}

func (p *pack) sample(a *Assessor, index int, main *mavlink.Battery) {
	b, stated := &p.last, NewGauge(&a.cfg.Battery, &a.vehicle.Params.BatterySetup, &p.last)
	sample := energy.Sample{
		At: p.sampledAt, VoltageV: b.VoltageV, CurrentA: b.CurrentA,
		ConsumedMAh: b.ConsumedMAh, Remaining: b.Remaining, CapacityMAh: b.CapacityMAh, Load: a.flight.learner.load,
		RemainingIsVoltage: a.vehicle.Params.IsPercentFromVoltage(b),
	}
	onBus := math.IsNaN(main.VoltageV) || b.SharesBus(main)
	switch {
	case a.Flying:
		p.Chemistry, p.Cells, p.History = max(p.Chemistry, stated.Chemistry), stated.Cells, a.Packs.history
		p.Performance = energy.PerformanceOf(&a.flight.learner.power, &a.flight.learner.air)
		if !p.flownAt.Known {
			p.flownAt = mavlink.Reading[struct{}]{At: max(p.sampledAt, a.flight.armedAt), Known: true} // after a restart they may come before the heartbeat
		}
		if p.sampledAt < p.flownAt.At+drivesKnownAfter {
			p.drives = onBus
		}
		p.restedAt = p.sampledAt + restTime
		p.Observe(sample)
		if p.cellsAmbiguous {
			p.rival.Observe(sample)
			_, rival := p.CellCount() // on a poor link, the parameter that states the count may be read only now
			p.cellsAmbiguous = !p.rival.IsOutlived() && (rival > 0 || stated.Cells == 0)
		}
	// An autopilot's log begins at arming, and so may a daemon. Its first figures are then the nearest to rest.
	case !a.Armed, a.vehicle.Phase.Value == mavlink.OnGround && !p.isReadyFor(a.flight.armedAt):
		a.Packs.follow(index, p, sample)
		*p = pack{Gauge: stated, last: *b, heardAt: p.heardAt, sampledAt: p.sampledAt, drives: onBus, restedAt: p.restedAt, partUsed: p.partUsed}
		p.History = a.Packs.history
		p.Rest(sample)
		p.rival, p.cellsAmbiguous = p.Rival(sample)
	}
}

// mayBeRival reports whether the energy must be kept as if the pack had the larger count of cells.
func (p *pack) mayBeRival() bool {
	return p.cellsAmbiguous && !p.RulesOut(&p.rival, p.last.CapacityMAh)
}

// isReadyFor reports whether the gauge has been set up for the flight that began with this arming.
func (p *pack) isReadyFor(armedAt time.Duration) bool {
	if p.flownAt.Known {
		return p.flownAt.At >= armedAt
	}
	return p.HasRested()
}

// isLive reports whether the monitor is giving figures, and they are of a pack that drives the motors.
func (p *pack) isLive(now time.Duration) bool {
	return p.drives && !p.echoes && now-p.sampledAt <= ReadingMaxAge
}

// watchFaults finds a pack that is collapsing, says that it has failed, or has dropped out
// and left its load to the others.
func (p *packs) watchFaults(a *Assessor, now time.Duration) {
	faulty, driving, givingOut := false, 0, 0
	totalW, newest := p.powerW(now), p.newest()
	for i := range p {
		pack := &p[i]
		if !pack.drives {
			continue
		}
		b, fresh := &pack.last, now-pack.sampledAt <= ReadingMaxAge
		powerW := b.VoltageV * b.CurrentA
		pack.carried = pack.carried || pack.isLive(now) && powerW > carryingShare*totalW
		lost := pack.carried && !pack.echoes && totalW > 0 && (!fresh || !(powerW > lostShare*totalW))
		sampledAt := pack.sampledAt
		if lost {
			sampledAt = max(sampledAt, newest)
		}
		pack.fault.Fail, pack.fault.Recover = faultTime, 3*faultTime
		if pack.fault.Failed(sampledAt, lost || fresh && (b.Fault || pack.Collapsing())) {
			faulty = true
		}
		if fresh {
			driving++
		}
		pack.givingOut.Fail = givingOutTime
		if pack.givingOut.Failed(pack.sampledAt, fresh && (pack.GivingOut() || pack.cellsAmbiguous && pack.rival.GivingOut())) {
			givingOut++
		}
	}
	// The ground that the aircraft has just left is the nearest site of all.
	hasJustLeft := a.isLiftingOff() && a.Map != nil && a.Map.NoLandAt(a.Motion.Point).Metres > 0
	a.Causes.Put(cause.BatteryCollapse, (givingOut > 0 && givingOut == driving || faulty && hasJustLeft) && !a.Landing)
	a.Causes.Put(cause.BatteryFault, faulty && !a.Landing)
}

// powerW returns what the packs are giving now, or 0 if that is not measured.
func (p *packs) powerW(now time.Duration) (totalW float64) {
	for i := range p {
		if powerW := p[i].last.VoltageV * p[i].last.CurrentA; p[i].isLive(now) && powerW > 0 {
			totalW += powerW
		}
	}
	return totalW
}

// newest returns when a pack that drives the motors last gave new figures.
func (p *packs) newest() (at time.Duration) {
	for i := range p {
		if p[i].drives && !p[i].echoes {
			at = max(at, p[i].sampledAt)
		}
	}
	return at
}

// allHeardAt returns the time by which every live pack had given new figures, or by if none is live.
func (p *packs) allHeardAt(now, by time.Duration) time.Duration {
	for i := range p {
		if p[i].isLive(now) {
			by = min(by, p[i].sampledAt)
		}
	}
	return by
}

func (p *packs) isWarmingUp() bool {
	return slices.ContainsFunc(p[:], func(one pack) bool { return one.drives && one.IsWarmingUp() })
}
