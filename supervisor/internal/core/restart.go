package core

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/notice"
)

const (
	// A checkpoint older than this, by the autopilot's clock, may be of another flight.
	maxCheckpointAge = 3 * time.Minute
	// An outage that systemd ends is shorter than this. After a longer one, the fence may have been moved and flown through.
	maxPresumedPlanAge = 15 * time.Second
	// No aircraft flies faster, so one further away than this allows is in another flight.
	maxSpeedMPS = 50
	// Time for a target and a failsafe to show in telemetry, before we judge who is flying.
	restartSettleTime = 1500 * time.Millisecond
	// Time to find the autopilot and ask for its streams twice.
	restartPatience = 6 * time.Second
)

// Inheritance is what a core takes over from the one before it.
type Inheritance struct {
	Checkpoint  []byte
	Packs       energy.History
	GroundLines []string      // that the ground station has had already
	Component   uint8         // the id to which the last core had to move, or 0
	RestLeft    time.Duration // until the packs have recovered from the last flight
}

// Bequest returns what the next core should inherit.
func (c *Core) Bequest() Inheritance {
	bequest := Inheritance{Checkpoint: c.Checkpoint(), Packs: c.PackHistory(), GroundLines: c.groundLines, RestLeft: c.assessor.RestLeft(c.now)}
	if id := c.vehicle.OwnComponent(); id != mavlink.Component && c.cfg.ComponentID == 0 {
		bequest.Component = id
	}
	return bequest
}

// Inherit comes before the first step. The checkpoint is used only if telemetry shows the same
// flight still going on. After an error the core starts without it, which is safe.
func (c *Core) Inherit(from Inheritance) error {
	if from.Packs != nil {
		c.assessor.Packs.Recall(from.Packs)
	}
	c.assessor.RestoreRest(from.RestLeft)
	if c.inheritedLines = from.GroundLines; from.Component != 0 {
		c.vehicle.InheritComponent(from.Component)
	}
	if from.Checkpoint == nil {
		return nil
	}
	var saved checkpoint
	if err := json.Unmarshal(from.Checkpoint, &saved); err != nil {
		return fmt.Errorf("the stored state is damaged: %w", err)
	}
	if saved.Version != checkpointVersion {
		return fmt.Errorf("the stored state is of version %d, not %d", saved.Version, checkpointVersion)
	}
	c.restart = restart{state: RestartWaiting, stored: &saved}
	c.vehicle.Expect(saved.System)
	c.vehicle.ExpectPlan(saved.Plan)
	return nil
}

// RestartState is how far a core has got from an inherited checkpoint back to supervising that flight.
type RestartState uint8

// The states of a restart.
const (
	NoRestart        RestartState = iota
	RestartWaiting                // for telemetry to show whether the checkpoint is of this flight
	RestartResumed                // it is
	RestartDiscarded              // the aircraft is disarmed, or on another flight
)

type restart struct {
	state     RestartState
	stored    *checkpoint
	firstTick mavlink.Reading[struct{}] // only the time is of use
	blindAt   time.Duration             // when the position or the heartbeat was last stale
	resumedAt time.Duration
}

// followRestart holds every transition out of RestartWaiting. It reports whether the tick must end
// here, since nothing is decided until we know who is flying. If telemetry does not show that soon,
// its loss is announced and the ticks go on, with the checkpoint kept for when it does.
func (c *Core) followRestart() (mustWait bool) {
	r, v, s := &c.restart, c.vehicle, &c.assessor.Situation
	if r.state != RestartWaiting {
		return false
	}
	if !r.firstTick.Known {
		r.firstTick = mavlink.Reading[struct{}]{At: c.now, Known: true}
	}
	patient, settling := c.now-r.firstTick.At < restartPatience, c.now-r.blindAt < restartSettleTime
	switch {
	case v.Status.Known && !v.Status.Value.Armed:
		r.state = RestartDiscarded
		return false
	case !s.PositionFresh || !s.StatusFresh:
		r.blindAt = c.now
		s.Notices.Put(notice.TelemetryLost, !patient)
		return patient
	case !r.stored.isOf(v):
		r.state = RestartDiscarded
		c.notice("the stored state is too old, or of another flight")
		return false
	}
	c.restoreSurroundings(r.stored)
	switch {
	case s.Flying && !geo.Valid(s.Motion.Point): // no position is judged until the first map is built
		return patient || settling
	case settling && r.stored.Target != nil && !v.Target.Known:
		return true
	}
	r.state, r.resumedAt = RestartResumed, c.now
	c.resume(r.stored)
	return false
}

// isOf reports whether the checkpoint is of the flight that the vehicle is on.
func (saved *checkpoint) isOf(v *mavlink.Vehicle) bool {
	ageS := v.Motion.Value.Uptime.Seconds() - saved.UptimeS
	return saved.System == v.System && ageS >= 0 && ageS <= maxCheckpointAge.Seconds() &&
		geo.DistanceM(saved.At, v.Motion.Value.Point) <= maxSpeedMPS*(ageS+1)
}

func (c *Core) restoreSurroundings(saved *checkpoint) {
	if c.vehicle.Motion.Value.Uptime.Seconds()-saved.UptimeS <= maxPresumedPlanAge.Seconds() {
		c.vehicle.PresumePlan()
	}
	if saved.ArmedAlone {
		c.vehicle.RestoreArmedAlone(c.now)
		c.assessor.Notices.Put(notice.SeveralAircraft, c.vehicle.Ambiguous)
	}
	age := c.vehicle.Motion.Value.Uptime - time.Duration(saved.LastGoodUptimeS*float64(time.Second))
	c.assessor.RestorePlaces(saved.TakeOffHome.place(), saved.Home.place(), mavlink.Reading[geo.Place]{Value: saved.LastGood.place(), At: c.now - age, Known: saved.LastGood != nil})
}

func (c *Core) resume(saved *checkpoint) {
	away := c.vehicle.Motion.Value.Uptime - time.Duration(saved.UptimeS*float64(time.Second)) // by the autopilot's clock
	c.assessor.Restore(c.now, away, saved.Learnt)
	if saved.FlightTimeS != nil {
		c.assessor.RestoreFlightTime(*saved.FlightTimeS + away.Seconds())
	}
	if saved.StandsDown {
		c.standDown()
	}
	control := authority.Checkpoint{
		Active: cause.SetOf(saved.Active...), Muted: cause.SetOf(saved.Muted...), Owed: cause.SetOf(saved.Owed...), Foreign: saved.Foreign, Contest: saved.Contest,
		Mode: named(saved.Mode, mavlink.ModeLand), Order: mavlink.Command{Verb: named(saved.Order, mavlink.Land)}, HeldMission: saved.Resumable,
	}
	c.vehicle.RestoreFailsafe(c.now, saved.Failsafe, control.Mode)
	if saved.Target != nil {
		control.Target = mavlink.Reading[geo.Place]{Value: saved.Target.place(), Known: true}
		if control.Order.Verb == mavlink.Reposition {
			control.Order.Target = control.Target.Value
		}
	}
	c.policy.Mute(c.now, saved.MutedRules)
	latched := cause.SetOf(saved.Latched).Leading()
	if cause.Rules.Has(latched) {
		latched = cause.Resumed.For(latched.Action()).Leading() // the rule that began it may have cleared
	}
	stillOurs, change := c.gate.Restore(c.now, control, latched)
	c.navigator.Restore(c.now, saved.Done, change)
	if stillOurs {
		c.navigator.Adopt(c.now, control.Order)
	}
	text := "carrying on with the flight after a restart"
	if change == authority.Takeover && latched != cause.None {
		text = "the aircraft was taken over during a restart"
	}
	c.notice(text)
}

// named returns the value, up to last, that has a name; or the zero value.
func named[T interface {
	~uint8
	fmt.Stringer
}](name string, last T) T {
	for last > 0 && last.String() != name {
		last--
	}
	return last
}
