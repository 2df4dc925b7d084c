package assess

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

// Any flight may be slowed for this long in all. Most poor spells are over by then.
const freeSlowingTime = 30 * time.Second

// slowingWatch ends a slow-down for a degraded position before it has spent what the rest of the mission needs. Flying
// slowly on a position that is still usable gains little, and at a third of the speed each metre costs three times as much.
type slowingWatch struct {
	judgedAt, slowedFor time.Duration
	isSpent             bool // it stays so until the position has recovered
}

// update comes after the position has been judged.
func (w *slowingWatch) update(a *Assessor, now time.Duration) {
	const period = time.Second
	onMission := a.vehicle.Status.Value.Mode == mavlink.ModeMission
	switch {
	case !a.Causes.Has(cause.PositionDegraded):
		w.isSpent = false
	case !w.isSpent && onMission && now-w.judgedAt >= period && a.vehicle.MissionSpeedMPS() > a.cfg.Position.SlowSpeedMPS:
		w.judgedAt, w.slowedFor = now, w.slowedFor+period
		w.isSpent = w.slowedFor > freeSlowingTime && wouldCostTheMission(a)
	}
	a.Notices.Put(notice.NoEnergyToSlow, w.isSpent)
	a.Causes.Put(cause.PositionDegraded, a.Causes.Has(cause.PositionDegraded) && !w.isSpent)
}

// wouldCostTheMission is false of a mission that outlasts its pack at any speed, as that will be turned back in time.
func wouldCostTheMission(a *Assessor) bool {
	if math.IsNaN(a.HoverLeftS) || len(a.Options) == 0 {
		return true // nothing shows that the energy can be spared
	}
	rest := a.flight.ways.planner.MissionLeft()
	_, forfeitS := a.forfeitS(&a.vehicle.Params.BatteryActsAt)
	usableShare := 1 - forfeitS/a.LikelyLeftS
	return rest.Within(a.LikelyLeftS) && usableShare*a.HoverLeftS < rest.PaddedS(a.cfg.Energy.ReturnFactor)+a.cfg.Energy.Reserve.Seconds()
}
