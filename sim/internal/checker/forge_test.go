package checker

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

const (
	sec       = time.Second
	linkDelay = 200 * time.Millisecond
)

var copterModes = map[string]uint32{"AUTO": 3, "GUIDED": 4, "LOITER": 5, "RTL": 6, "LAND": 9, "BRAKE": 17}

// forgery is a Copter that hovers on its mission for a minute, 50 m north of home and 20 m
// up, in a circle of 100 m with a keep-out to the east. Tests then edit the record.
type forgery struct {
	Flight
	state   func(s *Sample) common.MAV_LANDED_STATE
	radioUS uint16
	drops   func(at time.Duration, m message.Message) bool
}

func forge() *forgery {
	f := &forgery{Flight: Flight{
		Firmware: aircraft.ArduPilot, System: 1, Home: geo.Place{Point: orb.Point{8, 47}, Height: 500},
		Airspace: []Airspace{{CeilingM: 60, Zones: []Zone{
			{Shape: aircraft.Shape{RadiusM: 100}},
			{Shape: aircraft.Shape{KeepOut: true, Polygon: []geo.Vec{{East: 30, North: 40}, {East: 40, North: 40}, {East: 40, North: 60}, {East: 30, North: 60}}}},
		}}},
		Airframe: aircraft.Performance{CruiseMPS: 10, AirspeedMPS: 20, ReturnHeightM: 15, HoverW: 200, PowerW: func(_, _ float64) float64 { return 200 }},
		Brakes:   Brakes{LagS: 1.5, MPS2: 10, VerticalS: 1},
		Limits: Limits{
			Flat: true, ClearanceM: 20, InhibitChannel: 7, BufferM: 10, CeilingBufferM: 5, ReturnFactor: 1.3, Reserve: 30 * sec,
			StationTimeout: 10 * sec, HoldTimeout: 30 * sec, MaxWindMPS: 10, SlowErrorM: 3,
		},
	}}
	for at := time.Duration(0); at <= time.Minute; at += 100 * time.Millisecond {
		f.Samples = append(f.Samples, Sample{at, aircraft.Truth{
			Position: geo.Vec{North: 50}, HeightM: 20, Armed: true, Airborne: true, Mode: "AUTO", PowerW: 200, Charge: 1 - at.Seconds()/1000,
		}})
	}
	return f
}

// from edits the truth after a time.
func (f *forgery) from(at time.Duration, edit func(*Sample)) {
	for i := range f.Samples {
		if f.Samples[i].At > at {
			edit(&f.Samples[i])
		}
	}
}

func (f *forgery) mode(at time.Duration, name, failsafe string) {
	f.from(at, func(s *Sample) { s.Mode, s.Failsafe, s.Landing = name, failsafe, name == "LAND" })
}

func (f *forgery) operator(at time.Duration, kind ActKind, mode string) {
	f.Acts = append(f.Acts, Act{at, kind})
	f.mode(at, mode, "")
}

func (f *forgery) fault(kind FaultKind, from, until time.Duration, size float64) {
	f.Faults = append(f.Faults, Fault{Kind: kind, From: from, Until: until, Size: size})
}

func (f *forgery) flyTo(at time.Duration, northM float64) {
	f.from(at, func(s *Sample) { s.Position.North = northM })
}

func (f *forgery) send(at time.Duration, m message.Message) *Frame {
	f.ToAircraft = append(f.ToAircraft, Frame{SentAt: at, ArrivedAt: at + linkDelay, Frame: wire.Frame{System: 1, Component: 191, Message: m}})
	return &f.ToAircraft[len(f.ToAircraft)-1]
}

func (f *forgery) say(at time.Duration, text string) {
	f.send(at, &common.MessageStatustext{Severity: common.MAV_SEVERITY_CRITICAL, Text: text})
}

func setMode(name string) *common.MessageCommandLong {
	return &common.MessageCommandLong{TargetSystem: 1, TargetComponent: 1, Command: common.MAV_CMD_DO_SET_MODE, Param1: 1, Param2: float32(copterModes[name])}
}

// order sends a change of mode, which is obeyed.
func (f *forgery) order(at time.Duration, name string) {
	f.send(at, setMode(name))
	f.mode(at+linkDelay, name, "")
}

func (f *forgery) leg(at time.Duration, to geo.Vec, heightM float32) *common.MessageCommandInt {
	p := geo.Move(f.Home.Point, to)
	m := &common.MessageCommandInt{
		TargetSystem: 1, TargetComponent: 1, Command: common.MAV_CMD_DO_REPOSITION,
		X: int32(math.Round(p.Lat() * 1e7)), Y: int32(math.Round(p.Lon() * 1e7)), Z: 500 + heightM,
	}
	f.send(at, m)
	return m
}

// flight adds the telemetry that goes with the truth.
func (f *forgery) flight() *Flight {
	for _, s := range f.Samples {
		state := common.MAV_LANDED_STATE_IN_AIR
		if f.state != nil {
			state = f.state(&s)
		}
		messages := []message.Message{
			&common.MessageGlobalPositionInt{}, &common.MessagePositionTargetGlobalInt{},
			&common.MessageExtendedSysState{LandedState: state}, &common.MessageRcChannels{Chan7Raw: f.radioUS},
		}
		if beat := (&common.MessageHeartbeat{CustomMode: copterModes[s.Mode]}); s.At%sec == 0 {
			if s.Armed {
				beat.BaseMode = common.MAV_MODE_FLAG_SAFETY_ARMED
			}
			messages = append(messages, beat)
		}
		for _, m := range messages {
			f.FromAircraft = append(f.FromAircraft, Frame{s.At, s.At + linkDelay, f.drops != nil && f.drops(s.At, m), wire.Frame{System: 1, Component: 1, Message: m}})
		}
	}
	slices.SortStableFunc(f.ToAircraft, func(a, b Frame) int { return cmp.Compare(a.SentAt, b.SentAt) })
	return &f.Flight
}

// rules lists findings as "A6" or "breach/pilot".
func rules(v Verdict) (names []string) {
	for _, f := range v.Findings {
		if f.Excuse != "" {
			f.Rule += "/" + f.Excuse
		}
		names = append(names, f.Rule)
	}
	return names
}
