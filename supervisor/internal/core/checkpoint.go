package core

import (
	"encoding/json"
	"math"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/navigator"
)

const (
	checkpointVersion = 1
	// A slot of flight.bin holds 16 KiB, with its header and the setup's id.
	maxCheckpointBytes = 16_000
)

// checkpoint is the stored form of a flight in progress. Names stand for the enumerations, so
// that adding to those changes no stored file.
type checkpoint struct {
	Version int       `json:"version"`
	System  uint8     `json:"system"`
	UptimeS float64   `json:"autopilot_uptime_s"`
	At      orb.Point `json:"at"`

	Latched    string       `json:"latched,omitempty"`
	Active     []string     `json:"active,omitempty"`
	Muted      []string     `json:"silenced,omitempty"`
	Owed       []string     `json:"owed,omitempty"`
	MutedRules []string     `json:"muted_rules,omitempty"`
	Foreign    bool         `json:"other_program,omitempty"`
	StandsDown bool         `json:"authority_lowered,omitempty"`
	Mode       string       `json:"mode"`
	Order      string       `json:"order"`
	Target     *storedPlace `json:"target,omitempty"`
	Resumable  bool         `json:"resumable,omitempty"` // the order is a hold for position, after which the mission goes on

	ArmedAlone      bool         `json:"armed_alone,omitempty"`
	TakeOffHome     *storedPlace `json:"take_off_home,omitempty"`
	Home            *storedPlace `json:"home,omitempty"`
	LastGood        *storedPlace `json:"last_good,omitempty"`
	LastGoodUptimeS float64      `json:"last_good_uptime_s,omitempty"`

	FlightTimeS *float64 `json:"flight_time_s,omitempty"`

	Contest authority.Contest    `json:"contest,omitzero"`
	Done    navigator.Checkpoint `json:"done,omitzero"`
	Learnt  assess.Checkpoint    `json:"learnt"`

	Plan     mavlink.PlanCheckpoint     `json:"plan,omitzero"`
	Failsafe mavlink.FailsafeCheckpoint `json:"failsafe,omitzero"`
}

// storedPlace is longitude, latitude and height above sea level, or nil for no place.
type storedPlace [3]float64

func stored(p geo.Place) *storedPlace {
	if !geo.Valid(p.Point) {
		return nil
	}
	return &storedPlace{p.Point.Lon(), p.Point.Lat(), float64(p.Height)}
}

func (s *storedPlace) place() geo.Place {
	if s == nil {
		return geo.Place{}
	}
	return geo.Place{Point: orb.Point{s[0], s[1]}, Height: geo.AMSL(s[2])}
}

// Checkpoint returns what a new core would need to carry on with this flight, or nil if there
// is no flight. Store it after each event, and every few seconds.
func (c *Core) Checkpoint() []byte {
	if c.restart.state == RestartWaiting {
		stored := *c.restart.stored
		stored.StandsDown = stored.StandsDown || c.station.standsDown
		data, _ := json.Marshal(stored) // it came from JSON
		return data
	}
	if !c.assessor.Flying || !c.vehicle.Motion.Known {
		return nil
	}
	control, motion := c.gate.Checkpoint(), &c.vehicle.Motion.Value
	takeOffHome, home := c.assessor.Homes()
	saved := checkpoint{
		Version: checkpointVersion, System: c.vehicle.System, UptimeS: motion.Uptime.Seconds(), At: motion.Point,
		Active: control.Active.Keys(), Muted: control.Muted.Keys(), MutedRules: c.policy.MutedRules(), Owed: control.Owed.Keys(), Foreign: control.Foreign,
		Mode: control.Mode.String(), Order: control.Order.Verb.String(), Contest: control.Contest, Done: c.navigator.Checkpoint(), Learnt: c.assessor.Checkpoint(),
		StandsDown: c.station.standsDown, ArmedAlone: c.vehicle.ArmedAlone(), TakeOffHome: stored(takeOffHome), Home: stored(home),
		Plan: c.vehicle.PlanCheckpoint(), Failsafe: c.vehicle.FailsafeCheckpoint(),
	}
	if c.intent.Action >= cause.Return || cause.Airspace.Has(c.intent.Cause) {
		saved.Latched = c.intent.Cause.Key()
	}
	saved.Resumable = control.HeldMission && c.navigator.MayResume() && (c.intent.Cause == cause.Position || c.intent.Action <= cause.Slow)
	if control.Order.Verb == mavlink.Reposition {
		control.Target = mavlink.Reading[geo.Place]{Value: control.Order.Target, Known: true}
	}
	if flownS := c.assessor.FlightTimeS; !math.IsNaN(flownS) {
		saved.FlightTimeS = &flownS
	}
	if control.Target.Known {
		saved.Target = stored(control.Target.Value)
	}
	if good := c.assessor.LastGood; good.Known {
		saved.LastGood, saved.LastGoodUptimeS = stored(good.Value), (motion.Uptime - (c.vehicle.Motion.At - good.At)).Seconds()
	}
	return saved.encode()
}

// encode makes room for a long track by leaving out the autopilot's lists, which can be read again.
func (saved *checkpoint) encode() []byte {
	data, err := json.Marshal(saved)
	if excessBytes := len(data) - maxCheckpointBytes; excessBytes > 0 {
		saved.Plan.Shed(excessBytes)
		data, err = json.Marshal(saved)
	}
	if err != nil {
		return nil // a number in it is not finite, and a restart is safer with no checkpoint
	}
	return data
}
