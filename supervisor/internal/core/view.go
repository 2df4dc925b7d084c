package core

import (
	"iter"
	"time"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/alert"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/navigator"
)

// View is a copy of what a core knows after a step. Its slices are the core's own: they must not
// be changed, and are valid until the next step.
type View struct {
	Now       time.Duration
	Config    config.Config // with a ground station's changes
	Telemetry mavlink.Telemetry
	Situation assess.Situation

	Intent  cause.Intent
	Voice   alert.Voice       // who is to carry the intent out
	Refusal authority.Refusal // why we may not, if so

	Obedience navigator.Obedience
	Overruled cause.Set // by a takeover

	Restart        RestartState
	Clearance      mavlink.Clearance
	IsMapOrdered   bool
	IsPlanChanging bool // somebody is uploading a mission, a fence or rally points
	IsStationBusy  bool // a ground station is reading or setting our parameters
	IsDrilling     bool
	IsPackResting  bool // the last flight's pack is still showing what it held
	IsStoodDown    bool // authority is lowered for this flight only

	core *Core
}

// View returns what the core knows now.
func (c *Core) View() View {
	s := &c.station
	return View{
		Now: c.now, Config: c.cfg, Telemetry: c.vehicle.Telemetry, Situation: c.assessor.Situation,
		Intent: c.intent, Voice: c.voice(c.intent), Refusal: c.gate.Standing(c.now, c.intent),
		Obedience: c.navigator.Obedience(c.now), Overruled: c.gate.Overruled(),
		Restart: c.restart.state, Clearance: s.clearance, IsMapOrdered: c.maps.ordered, IsPlanChanging: c.vehicle.IsPlanChanging(),
		IsStationBusy: s.isBusy(), IsDrilling: s.drilling, IsStoodDown: s.standsDown,
		IsPackResting: c.assessor.Packs.IsLearning(), core: c,
	}
}

// IsArmed goes by the last heartbeat, however old: silence is no landing.
func (v *View) IsArmed() bool { return v.Telemetry.Status.Value.Armed }

// The rest of the view costs too much to copy at every step.

// HoldLeft returns how much longer a hold of ours will wait for an answer, if one is waiting.
func (v *View) HoldLeft() (left time.Duration, waiting bool) { return v.core.navigator.HoldLeft(v.Now) }

// ResponseTo returns what the tree does about a cause.
func (v *View) ResponseTo(c cause.Cause) cause.Action { return v.core.policy.Responses.To(c) }

// Tree lists the tree's nodes, each with its status at the last tick.
func (v *View) Tree() iter.Seq2[int, bt.NodeStatus] { return v.core.policy.Nodes() }

// Vehicle returns what the checks before flight need. Call it about once a second, so that it can measure the rates of the streams.
func (v *View) Vehicle() *mavlink.VehicleSnapshot { return v.core.vehicle.Snapshot(v.Now) }
