package assess

import (
	"cmp"
	"math"
	"time"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

// After the monitor is lost, the real power may exceed the learnt model by this fraction.
const unmonitoredUncertainty = 0.1

// supply is the energy left, limited by the pack that will run out first.
type supply struct {
	hoverS, fraction float64 // NaN if unknown
	counted          bool    // hoverS is energy, rather than time at the present rate
}

func (p *packs) supply(now time.Duration, hoverW float64, outlook energy.Outlook) supply {
	feeds := func(one *pack) bool {
		return one.isLive(now) && (!one.carried || one.last.CurrentA > 0 || p.powerW(now) == 0)
	}
	totalW := 0.0
	for i := range p {
		if feeds(&p[i]) {
			totalW += p[i].PowerW()
		}
	}
	s := supply{hoverS: math.NaN(), fraction: math.NaN()}
	for i := range p {
		if one := &p[i]; feeds(one) {
			shareW := hoverW * one.PowerW() / totalW
			s.limitTo(&one.Gauge, shareW, outlook)
			if outlook == energy.Worst && one.mayBeRival() {
				s.limitTo(&one.rival, shareW, energy.Likely) // that it is the real pack is the worst case already
			}
		}
	}
	return s
}

// limitTo lowers the supply to that of one pack, which supplies hoverW in a hover.
func (s *supply) limitTo(g *energy.Gauge, hoverW float64, outlook energy.Outlook) {
	hoverS, counted := g.LeftWh(outlook)*3600/hoverW, true
	if math.IsNaN(hoverS) {
		hoverS, counted = g.LastsS(outlook), false
	}
	if hoverS < s.hoverS || math.IsNaN(s.hoverS) {
		s.hoverS, s.counted = hoverS, counted
	}
	if left := g.Left(outlook); left < s.fraction || math.IsNaN(s.fraction) {
		s.fraction = left
	}
}

// less returns what is left after spending some hover.
func (s supply) less(hoverS float64) supply {
	if s.hoverS > 0 {
		s.fraction *= max(1-hoverS/s.hoverS, 0)
	}
	s.hoverS = max(s.hoverS-hoverS, 0)
	return s
}

// gauges puts what the packs have left into the Situation.
type gauges struct {
	counted   bool          // what is left is energy, rather than time at the present rate
	sampledAt time.Duration // of the latest battery data

	worst, likely supply  // from the last battery data
	spentS        float64 // seconds of hover used since then
	readAt        time.Duration
	silence       silence
	restoredAt    mavlink.Reading[struct{}] // worst and likely are from before a restart
}

// silence is how long the monitor has gone unheard. A gap in all telemetry counts for little, as it says nothing of the monitor.
type silence struct{ lasted, heardAt, countedTo time.Duration }

func (s *silence) follow(now, heardAt time.Duration) time.Duration {
	if heardAt != s.heardAt {
		*s = silence{heardAt: heardAt, countedTo: heardAt}
	}
	s.lasted, s.countedTo = s.lasted+min(now-s.countedTo, positionMaxAge), now
	return s.lasted
}

func (w *gauges) read(a *Assessor, now time.Duration) {
	l := &a.flight.learner
	a.HoverW, a.Wind, a.VouchedShare = l.power.HoverW(), l.air.Wind, a.packs.vouchedShare()
	newest := a.packs.newest()
	worst, likely := a.packs.supply(now, a.HoverW, energy.Worst), a.packs.supply(now, a.HoverW, energy.Likely)
	lost := now-max(newest, w.restoredAt.At) > ReadingMaxAge && (w.worst.hoverS > 0 || w.guess(a, newest))
	// Without a count, the figures are of no use until the voltage has settled, and the checkpoint's are kept.
	const settleTime = 35 * time.Second
	w.restoredAt.Known = w.restoredAt.Known && (math.IsNaN(worst.hoverS) || !worst.counted && now-w.restoredAt.At < settleTime)
	reckoning := lost || w.restoredAt.Known
	hasDied := w.silence.follow(now, newest) > ReadingMaxAge && lost
	if hasDied && a.StatusFresh && a.packs.lapse() {
		if unaided := a.packs.supply(newest, a.HoverW, energy.Worst); unaided.hoverS < w.worst.hoverS {
			w.worst = unaided
		}
	}

	switch stepS := (now - w.readAt).Seconds(); {
	case newest != w.sampledAt && !reckoning, w.readAt == 0:
		w.spentS = 0
	case w.worst.counted:
		w.spentS += l.load * stepS
	default:
		w.spentS += stepS
	}
	if w.readAt, w.sampledAt = now, now; reckoning {
		worst, likely = w.worst.less((1+unmonitoredUncertainty)*w.spentS), w.likely.less(w.spentS)
	} else {
		w.worst, w.likely, w.sampledAt = worst, likely, newest
	}
	a.HoverLeftS, a.LikelyLeftS, a.BatteryLeft, w.counted = worst.hoverS, max(likely.hoverS, worst.hoverS), likely.fraction, worst.counted
	a.Notices.Put(notice.BatteryMonitorLost, hasDied)
	a.Notices.Put(notice.NoBatteryData, math.IsNaN(a.BatteryLeft) && now-a.flight.airborneAt > batteryGrace && !a.packs.isWarmingUp())
}

// restore counts down from what was left before a restart.
func (w *gauges) restore(now, away time.Duration, left Left) {
	if left.WorstS > 0 {
		w.worst, w.likely = supply{left.WorstS, left.Fraction, left.Counted}, supply{left.LikelyS, left.Fraction, left.Counted}
		w.spentS, w.readAt, w.restoredAt = away.Seconds(), now, mavlink.Reading[struct{}]{At: now, Known: true}
	}
}

// guess estimates the endurance from the last percentage, if the monitor died before the discharge rate was
// known. It reports whether it could.
func (w *gauges) guess(a *Assessor, diedAt time.Duration) bool {
	const shortPack, usualPack = 5 * time.Minute, 15 * time.Minute
	left := a.vehicle.Battery().Value.Remaining
	if w.worst.fraction > 0 {
		left = w.worst.fraction
	}
	if diedAt <= a.flight.armedAt || !(left > 0) || w.worst.hoverS == 0 && w.readAt > 0 {
		return false
	}
	endurance := a.cfg.Battery.Endurance
	w.worst = supply{hoverS: left * cmp.Or(endurance, shortPack).Seconds(), fraction: left}
	w.likely = supply{hoverS: left * cmp.Or(endurance, usualPack).Seconds(), fraction: left}
	return true
}
