package supervisor

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/assess"
	"github.com/flightwarden/flightwarden/supervisor/internal/authority"
	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

const (
	memoryVersion = 1
	// A memory older than this, by the autopilot's clock, may be of another flight.
	maxMemoryAge = 3 * time.Minute
	// No aircraft flies faster, so one further away than this allows is in another flight.
	maxSpeedMPS = 50
	// Time for a target and a failsafe to show in telemetry, before we judge who is flying.
	recallWait = 1500 * time.Millisecond
)

// memory is the stored form of a flight in progress. Names stand for the enumerations, so
// that adding to those changes no stored file.
type memory struct {
	Version int       `json:"version"`
	System  uint8     `json:"system"`
	UptimeS float64   `json:"autopilot_uptime_s"`
	At      orb.Point `json:"at"`

	Latched  string   `json:"latched,omitempty"`
	Active   []string `json:"active,omitempty"`
	Silenced []string `json:"silenced,omitempty"`
	Owed     []string `json:"owed,omitempty"`
	Muted    []string `json:"muted_rules,omitempty"`
	Foreign  bool     `json:"other_program,omitempty"`
	Mode     string   `json:"mode"`
	Order    string   `json:"order"`
	// Target is longitude, latitude and height above sea level.
	Target *[3]float64 `json:"target,omitempty"`

	Learnt assess.Memory `json:"learnt"`
}

// Memory returns what a new core would need to carry on with this flight, or nil if there
// is no flight. Store it after each event, and every few seconds.
func (c *Core) Memory() []byte {
	if c.recalled != nil {
		data, _ := json.Marshal(c.recalled) // it came from JSON
		return data
	}
	if !c.assessor.Flying || !c.vehicle.Motion.Known {
		return nil
	}
	control, motion := c.gate.Memory(), &c.vehicle.Motion.Value
	m := memory{
		Version: memoryVersion, System: c.vehicle.System, UptimeS: motion.Uptime.Seconds(), At: motion.Point,
		Active: control.Active.Keys(), Silenced: control.Silenced.Keys(), Owed: control.Owed.Keys(), Foreign: control.Foreign,
		Mode: control.Mode.String(), Order: control.Order.Verb.String(), Learnt: c.assessor.Memory(),
	}
	if c.intent.Action >= cause.Return || cause.Airspace.Has(c.intent.Cause) {
		m.Latched = c.intent.Cause.Key()
	}
	if control.Order.Verb == mavlink.Reposition {
		control.Target = mavlink.Reading[geo.Place]{Value: control.Order.Target, Known: true}
	}
	if target := control.Target.Value; control.Target.Known {
		m.Target = &[3]float64{target.Point.Lon(), target.Point.Lat(), float64(target.Height)}
	}
	for _, r := range c.rules {
		if r.muted {
			m.Muted = append(m.Muted, r.question)
		}
	}
	data, err := json.Marshal(m)
	if err != nil {
		return nil // a number in it is not finite, and no memory is safe
	}
	return data
}

// Remember gives a new core the Memory of an earlier one. It is used only if telemetry
// shows the same flight still going on. After an error the core starts afresh, which is safe.
func (c *Core) Remember(data []byte) error {
	var m memory
	if err := json.Unmarshal(data, &m); err != nil {
		return fmt.Errorf("the stored state is damaged: %w", err)
	}
	if m.Version != memoryVersion {
		return fmt.Errorf("the stored state is of version %d, not %d", m.Version, memoryVersion)
	}
	c.recalled = &m
	return nil
}

// isRestarting reports whether the tick must wait. No position is judged until the first chart
// is drawn, and no flight resumes without one.
func (c *Core) isRestarting() bool {
	return c.recalled != nil && c.assessor.Flying && !geo.Valid(c.assessor.Motion.Point) || c.recall()
}

// recall reports whether the tick must wait: nothing is decided until we know who is flying.
func (c *Core) recall() (waiting bool) {
	m, v := c.recalled, c.vehicle
	if m == nil {
		return false
	}
	if v.Status.Known && !v.Status.Value.Armed {
		c.recalled = nil
		return false
	}
	if !c.assessor.PositionFresh || !c.assessor.StatusFresh {
		c.recallFrom = c.now
		return true
	}
	if c.now-c.recallFrom < recallWait && m.Target != nil && !v.Target.Known {
		return true
	}
	c.recalled = nil
	ageS := v.Motion.Value.Uptime.Seconds() - m.UptimeS
	if m.System != v.System || ageS < 0 || ageS > maxMemoryAge.Seconds() || geo.DistanceM(m.At, v.Motion.Value.Point) > maxSpeedMPS*(ageS+1) {
		c.record(Event{Kind: kindNotice, Text: "the stored state is of another flight"})
		return false
	}
	c.resume(m)
	return false
}

func (c *Core) resume(m *memory) {
	c.assessor.Recall(c.now, m.Learnt)
	control := authority.Memory{
		Active: cause.SetOf(m.Active...), Silenced: cause.SetOf(m.Silenced...), Owed: cause.SetOf(m.Owed...), Foreign: m.Foreign,
		Mode: named(m.Mode, mavlink.ModeLand), Order: mavlink.Command{Verb: named(m.Order, mavlink.Land)},
	}
	if t := m.Target; t != nil {
		control.Target = mavlink.Reading[geo.Place]{Value: geo.Place{Point: orb.Point{t[0], t[1]}, Height: geo.AMSL(t[2])}, Known: true}
		if control.Order.Verb == mavlink.Reposition {
			control.Order.Target = control.Target.Value
		}
	}
	for _, r := range c.rules {
		for _, question := range m.Muted {
			if r.question == question {
				r.muted, r.unclearAt = true, c.now
			}
		}
	}
	latched := cause.SetOf(m.Latched).Leading()
	if cause.Rules.Has(latched) {
		latched = cause.Resumed.For(latched.Action()).Leading() // the rule that began it may have cleared
	}
	stillOurs, change := c.gate.Recall(c.now, control, latched)
	if stillOurs {
		c.pilot.Adopt(c.now, control.Order)
	}
	text := "carrying on with the flight after a restart"
	if change == authority.Takeover && latched != cause.None {
		text = "the aircraft was taken over during a restart"
	}
	c.record(Event{Kind: kindNotice, Text: text})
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
