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
	// Time to find the autopilot and ask for its streams twice.
	restartPatience = 6 * time.Second
)

// memory is the stored form of a flight in progress. Names stand for the enumerations, so
// that adding to those changes no stored file.
type memory struct {
	Version int       `json:"version"`
	System  uint8     `json:"system"`
	UptimeS float64   `json:"autopilot_uptime_s"`
	At      orb.Point `json:"at"`

	Latched    string       `json:"latched,omitempty"`
	Active     []string     `json:"active,omitempty"`
	Silenced   []string     `json:"silenced,omitempty"`
	Owed       []string     `json:"owed,omitempty"`
	Muted      []string     `json:"muted_rules,omitempty"`
	Foreign    bool         `json:"other_program,omitempty"`
	StandsDown bool         `json:"authority_lowered,omitempty"`
	Mode       string       `json:"mode"`
	Order      string       `json:"order"`
	Target     *storedPlace `json:"target,omitempty"`

	ArmedAlone      bool         `json:"armed_alone,omitempty"`
	TakeOffHome     *storedPlace `json:"take_off_home,omitempty"`
	LastGood        *storedPlace `json:"last_good,omitempty"`
	LastGoodUptimeS float64      `json:"last_good_uptime_s,omitempty"`

	Learnt assess.Memory `json:"learnt"`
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

// Memory returns what a new core would need to carry on with this flight, or nil if there
// is no flight. Store it after each event, and every few seconds.
func (c *Core) Memory() []byte {
	if c.recalled != nil {
		c.recalled.StandsDown = c.recalled.StandsDown || c.station.standsDown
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
		StandsDown: c.station.standsDown, ArmedAlone: c.vehicle.ArmedAlone(), TakeOffHome: stored(c.assessor.TakeOffHome()),
	}
	if c.intent.Action >= cause.Return || cause.Airspace.Has(c.intent.Cause) {
		m.Latched = c.intent.Cause.Key()
	}
	if control.Order.Verb == mavlink.Reposition {
		control.Target = mavlink.Reading[geo.Place]{Value: control.Order.Target, Known: true}
	}
	if control.Target.Known {
		m.Target = stored(control.Target.Value)
	}
	if good := c.assessor.LastGood; good.Known {
		m.LastGood, m.LastGoodUptimeS = stored(good.Value), (motion.Uptime - (c.vehicle.Motion.At - good.At)).Seconds()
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
	c.vehicle.Expect(m.System)
	return nil
}

// restart is a core's way from a stored flight back to supervising it.
type restart struct {
	recalled  *memory                   // until telemetry shows whether it applies
	firstTick mavlink.Reading[struct{}] // only the time is of use
	blindAt   time.Duration             // when telemetry was last too little to go on
	resumed   bool
}

// isRestarting reports whether the tick must wait: nothing is decided until we know who is
// flying. If telemetry does not show that soon, its loss is announced and the ticks go on, with
// the memory kept for when it does.
func (c *Core) isRestarting() bool {
	m, v, s := c.recalled, c.vehicle, &c.assessor.Situation
	if m == nil {
		return false
	}
	if !c.firstTick.Known {
		c.firstTick = mavlink.Reading[struct{}]{At: c.now, Known: true}
	}
	patient := c.now-c.firstTick.At < restartPatience
	switch {
	case v.Status.Known && !v.Status.Value.Armed:
		c.recalled = nil
		return false
	case !s.PositionFresh || !s.StatusFresh:
		c.blindAt = c.now
		s.Causes.Put(cause.TelemetryLost, !patient)
		return patient
	case !m.isOf(v):
		c.recalled = nil
		c.record(Event{Kind: kindNotice, Text: "the stored state is of another flight"})
		return false
	}
	c.recallSurroundings(m)
	if s.Flying && !geo.Valid(s.Motion.Point) { // no position is judged until the first chart is drawn
		return patient || c.now-c.blindAt < recallWait
	}
	if c.now-c.blindAt < recallWait && m.Target != nil && !v.Target.Known {
		return true
	}
	c.recalled, c.resumed = nil, true
	c.resume(m)
	return false
}

// isGroundInDoubt holds the first chart back until a position shows whether the stored flight is
// this one. Its ceiling depends on where that flight took off.
func (c *Core) isGroundInDoubt() bool { return c.recalled != nil && !c.vehicle.Motion.Known }

// isOf reports whether the memory is of the flight that the vehicle is on.
func (m *memory) isOf(v *mavlink.Vehicle) bool {
	ageS := v.Motion.Value.Uptime.Seconds() - m.UptimeS
	return m.System == v.System && ageS >= 0 && ageS <= maxMemoryAge.Seconds() &&
		geo.DistanceM(m.At, v.Motion.Value.Point) <= maxSpeedMPS*(ageS+1)
}

func (c *Core) recallSurroundings(m *memory) {
	if m.ArmedAlone {
		c.vehicle.RecallArmedAlone(c.now)
		c.assessor.Causes.Put(cause.SeveralAircraft, c.vehicle.Ambiguous)
	}
	age := c.vehicle.Motion.Value.Uptime - time.Duration(m.LastGoodUptimeS*float64(time.Second))
	c.assessor.RecallPlaces(m.TakeOffHome.place(), mavlink.Reading[geo.Place]{Value: m.LastGood.place(), At: c.now - age, Known: m.LastGood != nil})
}

func (c *Core) resume(m *memory) {
	c.assessor.Recall(c.now, m.Learnt)
	if m.StandsDown {
		c.standDown()
	}
	control := authority.Memory{
		Active: cause.SetOf(m.Active...), Silenced: cause.SetOf(m.Silenced...), Owed: cause.SetOf(m.Owed...), Foreign: m.Foreign,
		Mode: named(m.Mode, mavlink.ModeLand), Order: mavlink.Command{Verb: named(m.Order, mavlink.Land)},
	}
	if m.Target != nil {
		control.Target = mavlink.Reading[geo.Place]{Value: m.Target.place(), Known: true}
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
