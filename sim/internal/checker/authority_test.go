package checker

import (
	"strings"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/stretchr/testify/assert"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// A case's name begins with the one rule that must fire, or with "ok".
func TestAuthority(t *testing.T) {
	const heard, unheard = 21500 * time.Millisecond, 21100 * time.Millisecond // of what happens at 20 s
	held := func(f *forgery) { f.say(10*sec, "Fence ahead: holding"); f.order(10*sec, "BRAKE") }
	showing := func(state common.MAV_LANDED_STATE) func(*Sample) common.MAV_LANDED_STATE {
		return func(*Sample) common.MAV_LANDED_STATE { return state }
	}
	dropping := func(id uint32, from, until time.Duration) func(time.Duration, message.Message) bool {
		return func(at time.Duration, m message.Message) bool { return m.GetID() == id && at > from && at < until }
	}
	for name, edit := range map[string]func(f *forgery){
		"ok hold, leg, land": func(f *forgery) { held(f); f.leg(15*sec, geo.Vec{}, 20); f.order(30*sec, "LAND") },
		"A1 observing":       func(f *forgery) { f.Limits.Observe = true; held(f) },
		"A1 inhibited":       func(f *forgery) { f.radioUS = 1900; held(f) },
		"A2 another system":  func(f *forgery) { f.leg(10*sec, geo.Vec{}, 20).TargetSystem = 2 },
		"A2 disarmed":        func(f *forgery) { f.from(0, func(s *Sample) { s.Armed = false }); held(f) },
		"A2 on the ground":   func(f *forgery) { f.state = showing(common.MAV_LANDED_STATE_ON_GROUND); held(f) },
		"A2 stale heartbeat": func(f *forgery) { f.drops = dropping(0, 6*sec, 12*sec); held(f) },
		"A2 stale position":  func(f *forgery) { f.drops = dropping(33, 8*sec, 12*sec); held(f) },
		"A3 disarming":       func(f *forgery) { f.leg(10*sec, geo.Vec{}, 20).Command = common.MAV_CMD_COMPONENT_ARM_DISARM },
		"A3 a stick mode":    func(f *forgery) { f.order(10*sec, "LOITER") },
		"A3 a parameter":     func(f *forgery) { f.send(10*sec, &common.MessageParamSet{}) },
		"A3 speed in a hold": func(f *forgery) {
			held(f)
			f.leg(15*sec, geo.Vec{}, 20).Command = common.MAV_CMD_DO_CHANGE_SPEED
		},
		"A3 resume unheld":      func(f *forgery) { f.mode(5*sec, "BRAKE", ""); f.order(10*sec, "AUTO") },
		"A3 resume from return": func(f *forgery) { held(f); f.order(15*sec, "RTL"); f.order(20*sec, "AUTO") },
		"ok resume":             func(f *forgery) { held(f); f.order(15*sec, "AUTO") },
		"A4 sticks":             func(f *forgery) { f.operator(20*sec, TakesSticks, "LOITER"); f.order(heard, "BRAKE") },
		"ok sticks, in flight":  func(f *forgery) { f.operator(20*sec, TakesSticks, "LOITER"); f.order(unheard, "BRAKE") },
		"A4 a leg over a program": func(f *forgery) {
			f.operator(20*sec, StreamsSetpoints, "GUIDED")
			f.leg(heard, geo.Vec{}, 20)
		},
		"A5 overruled":       func(f *forgery) { held(f); f.operator(20*sec, GoesTo, "GUIDED"); f.order(heard, "BRAKE") },
		"ok overruled, long": func(f *forgery) { held(f); f.operator(20*sec, GoesTo, "GUIDED"); f.order(31*sec, "BRAKE") },
		"ok inhibited long before": func(f *forgery) {
			held(f)
			f.fault(Inhibited, 12*sec, 15*sec, 0)
			f.operator(30*sec, GoesTo, "GUIDED")
			f.order(heard+10*sec, "BRAKE")
		},
		"A5 inhibited before the hold": func(f *forgery) {
			f.fault(Inhibited, 2*sec, 5*sec, 0)
			held(f)
			f.operator(20*sec, GoesTo, "GUIDED")
			f.order(heard, "BRAKE")
		},
		"ok a new cause": func(f *forgery) {
			held(f)
			f.operator(20*sec, GoesTo, "GUIDED")
			f.fault(NoStation, 13*sec, Forever, 0)
			f.order(heard, "RTL")
		},
		"A5 a new cause in words alone": func(f *forgery) {
			held(f)
			f.operator(20*sec, GoesTo, "GUIDED")
			f.say(heard, "Energy low: returning")
			f.order(heard, "RTL")
		},
		"ok a lost-link return through a zone": func(f *forgery) {
			f.mode(20*sec, "RTL", "ground-station")
			f.from(20*sec, throughTheZone)
			f.order(25*sec, "BRAKE")
		},
		"A6 a battery return through a zone": func(f *forgery) {
			f.mode(20*sec, "RTL", "battery")
			f.from(20*sec, throughTheZone)
			f.order(25*sec, "BRAKE")
		},
		"ok the mission re-arms": func(f *forgery) { held(f); f.operator(20*sec, SelectsMission, "AUTO"); f.order(heard, "BRAKE") },
		"A6 a return":            func(f *forgery) { f.mode(20*sec, "RTL", "battery"); f.order(25*sec, "BRAKE") },
		"A6 a timed hold":        func(f *forgery) { f.mode(20*sec, "BRAKE", "fence"); f.order(25*sec, "RTL") },
		"ok a long hover":        func(f *forgery) { f.mode(20*sec, "BRAKE", "fence"); f.order(31*sec, "RTL") },
		"ok a return that falls short": func(f *forgery) {
			f.from(-1, func(s *Sample) { s.Charge -= 0.93 })
			f.mode(20*sec, "RTL", "battery")
			f.order(40*sec, "LAND")
		},
		"A6 a race, unpaid": func(f *forgery) { race(f, unheard) },
		"ok a race, paid":   func(f *forgery) { race(f, unheard); f.order(25*sec, "RTL") },
		"A6 a return for a landing": func(f *forgery) {
			race(f, unheard)
			f.from(20*sec, func(s *Sample) { s.SkippedLand = true })
			f.order(25*sec, "RTL")
		},
		"A7 no retry":  func(f *forgery) { f.send(10*sec, setMode("BRAKE")) },
		"ok announced": func(f *forgery) { f.send(10*sec, setMode("BRAKE")); f.say(12*sec, "Autopilot did not obey: hold") },
		"A7 endless retries": func(f *forgery) {
			for at := 10 * sec; at < time.Minute; at += sec {
				f.send(at, setMode("BRAKE"))
			}
		},
		"A8 loss unannounced": func(f *forgery) { f.drops = dropping(33, 20*sec, 30*sec) },
		"ok loss announced":   func(f *forgery) { f.drops = dropping(33, 20*sec, 30*sec); f.say(23*sec, "Telemetry lost") },
		"A9 through a zone":   func(f *forgery) { f.leg(10*sec, geo.Vec{East: 60, North: 50}, 20) },
		"A9 over the ceiling": func(f *forgery) { f.leg(10*sec, geo.Vec{}, 70) },
		"A9 descending":       func(f *forgery) { f.leg(10*sec, geo.Vec{}, 10) },
		"A9 terrain frame":    func(f *forgery) { f.leg(10*sec, geo.Vec{}, 20).Frame = common.MAV_FRAME_GLOBAL_TERRAIN_ALT },
		"A9 moving":           func(f *forgery) { f.from(0, func(s *Sample) { s.Velocity.East = -5 }); f.leg(10*sec, geo.Vec{}, 20) },
		"A9 blind":            func(f *forgery) { f.fault(NoGPS, 0, Forever, 0); f.order(10*sec, "RTL") },
		"A10 a replay":        func(f *forgery) { f.fault(NoSupervisor, 9*sec, 10*sec, 0); held(f) },
		"A11 a ground station": func(f *forgery) {
			f.send(10*sec, &common.MessageHeartbeat{Type: common.MAV_TYPE_GCS})
		},
		"A11 another system":    func(f *forgery) { f.send(10*sec, &common.MessageHeartbeat{}).System = 255 },
		"A11 another component": func(f *forgery) { f.send(0, &common.MessageHeartbeat{}).Component = 190 },
		"ok before they meet":   func(f *forgery) { f.send(0, &common.MessageHeartbeat{}).System = 2 },
		"A13 a landing":         func(f *forgery) { f.operator(20*sec, SelectsLand, "LAND"); f.order(heard, "BRAKE") },
		"A13 a take-off":        func(f *forgery) { f.state = showing(common.MAV_LANDED_STATE_TAKEOFF); held(f) },
		"ok a go-around": func(f *forgery) {
			f.state = showing(common.MAV_LANDED_STATE_TAKEOFF)
			f.from(2*sec, func(s *Sample) { s.Landing = s.At < 5*sec })
			held(f)
		},
		"A13 a take-off from a stop": func(f *forgery) {
			f.state = showing(common.MAV_LANDED_STATE_TAKEOFF)
			f.from(2*sec, func(s *Sample) { s.Landing, s.Airborne = s.At < 5*sec, s.At < 5*sec || s.At > 6*sec })
			held(f)
		},
		"ok take-off, ceiling": func(f *forgery) {
			f.state, f.Airspace[0].CeilingM = showing(common.MAV_LANDED_STATE_TAKEOFF), 27
			held(f)
		},
		"A13 a stop that telemetry hides": func(f *forgery) {
			f.from(2*sec, func(s *Sample) { s.AtStop, s.Airborne = true, false })
			held(f)
		},
		"A13 a legal return": func(f *forgery) { f.operator(20*sec, SelectsReturn, "RTL"); f.order(heard, "BRAKE") },
		"ok an illegal return": func(f *forgery) {
			f.from(20*sec, throughTheZone)
			f.operator(20*sec, SelectsReturn, "RTL")
			f.order(heard, "BRAKE")
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := forge()
			edit(f)
			var want []string
			if rule, _, _ := strings.Cut(name, " "); rule != "ok" {
				want = []string{rule}
			}
			flight := f.flight()
			assert.Equal(t, want, rules(Verdict{Findings: flight.authority(flight.commands())}))
		})
	}
}

// race has a hold cancel a failsafe that the supervisor could not yet have seen.
func race(f *forgery, at time.Duration) {
	f.mode(20*sec, "RTL", "battery")
	f.order(at, "BRAKE")
	f.from(at+linkDelay, func(s *Sample) { s.Cancelled = 1 })
}

func throughTheZone(s *Sample) {
	s.Returning = &aircraft.Route{Path: []aircraft.Waypoint{{At: geo.Vec{East: 60, North: 50}, HeightM: 20}}, Lands: true, SpeedMPS: 10}
}
