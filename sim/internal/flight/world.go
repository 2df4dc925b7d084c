// Package flight is the built-in world: the supervisor's core and a simulated aircraft, joined
// by real MAVLink bytes, on simulated time.
package flight

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
	"github.com/flightwarden/flightwarden/supervisor"
)

const step = 50 * time.Millisecond

// World is a scenario.World for one flight. The zero value is ready for Setup.
type World struct {
	// OverUDP sends the link's bytes through the daemon's own sockets, on the loopback interface.
	OverUDP bool
	// Loaded holds files already parsed, so that they are not read again.
	Loaded supervisor.Setup

	aircraft *aircraft.Aircraft
	channel  *Channel
	loopback *loopback
	record   *scenario.Record
	now      time.Duration

	core       *supervisor.Core
	coreBornAt time.Duration
	// The state files.
	checkpoint []byte
	packs      energy.History

	down, up wire.Scanner
	frames   []wire.Frame
	buffer   []byte
}

// Setup implements scenario.World.
func (w *World) Setup(s scenario.Scenario, record *scenario.Record) (home geo.Place, err error) {
	spec := s.Spec()
	w.aircraft, w.channel, w.record, w.packs = aircraft.New(spec), NewChannel(s, record), record, History(s)
	if w.OverUDP {
		w.loopback, err = openLoopback()
	}
	return spec.Home, err
}

// Core returns the supervisor, or nil while none runs.
func (w *World) Core() *supervisor.Core { return w.core }

// Close implements scenario.World.
func (w *World) Close() error {
	if w.loopback == nil {
		return nil
	}
	return w.loopback.close()
}

// StartSupervisor implements scenario.World.
func (w *World) StartSupervisor(cfg config.Config) error {
	setup, err := w.Loaded.With(cfg)
	if err != nil {
		return err
	}
	w.KillSupervisor()
	if w.core, err = supervisor.NewCore(setup); err != nil {
		return err
	}
	w.core.Recall(w.packs)
	if w.coreBornAt = w.now; w.checkpoint != nil {
		return w.core.Restore(w.checkpoint)
	}
	return nil
}

// KillSupervisor implements scenario.World.
func (w *World) KillSupervisor() {
	if w.core != nil {
		w.checkpoint, w.packs, w.core = w.core.Checkpoint(), w.core.PackHistory(), nil
	}
}

// Advance implements scenario.World.
func (w *World) Advance() (scenario.Sample, error) {
	w.now += step
	w.aircraft.Step(step)
	w.buffer = w.aircraft.Transmit(w.buffer[:0])
	w.frames = w.frames[:0]
	if w.core != nil {
		w.supervise()
	}
	w.buffer = w.buffer[:0]
	for _, frame := range w.channel.Up(w.now, w.frames) { // frames in transit arrive even if the supervisor was killed
		w.buffer = append(w.buffer, frame.Raw...)
	}
	if w.loopback != nil {
		w.aircraft.Receive(w.loopback.up(w.buffer))
	} else {
		w.aircraft.Receive(w.buffer)
	}
	for _, text := range w.aircraft.GroundStationTexts() {
		w.record.Texts = append(w.record.Texts, scenario.Text{At: w.now, Text: text})
	}
	return scenario.Sample{At: w.now, Truth: w.aircraft.Truth()}, nil
}

// supervise takes the aircraft's bytes from the buffer, and leaves the answer in frames.
func (w *World) supervise() {
	if w.loopback != nil {
		w.frames = append(w.frames, w.loopback.down(w.buffer)...)
	} else {
		w.frames = w.down.Scan(w.frames, w.buffer)
	}
	outgoing, events := w.core.Step(w.now-w.coreBornAt, w.channel.Down(w.now, w.frames))
	for _, event := range events {
		event.T += w.coreBornAt.Seconds()
		w.record.Events = append(w.record.Events, event)
	}
	w.frames = w.up.Scan(w.frames[:0], outgoing)
}

// Apply implements scenario.World.
func (w *World) Apply(act scenario.Act) error {
	switch a := w.aircraft; act.Kind {
	case scenario.GPSLost, scenario.GPSBack:
		a.SetGPS(act.Kind == scenario.GPSBack)
	case scenario.GPSError:
		a.SetGPSError(act.Value)
	case scenario.GPSGlitch:
		a.GlitchGPS(act.Point.Vec())
	case scenario.GroundStationLost, scenario.GroundStationBack:
		a.SetGroundStation(act.Kind == scenario.GroundStationBack)
	case scenario.RCLost, scenario.RCBack:
		a.SetRC(act.Kind == scenario.RCBack)
	case scenario.Traffic:
		a.PassTraffic(act.Duration)
	case scenario.SetWind:
		a.SetWind(act.Point.Vec())
	case scenario.Thrust:
		a.SetThrust(act.Value)
	case scenario.Vibration:
		a.SetVibration(act.Value)
	case scenario.Rangefinder:
		a.SetRangefinder(act.Value)
	case scenario.Reboot:
		a.Reboot()
	case scenario.ForgetStreams:
		a.ForgetStreams()
	case scenario.IgnoreCommands:
		a.IgnoreCommands(func(command common.MAV_CMD) bool {
			return slices.Contains(act.Names, "all") || slices.Contains(act.Names, scenario.CommandName(command))
		})
	default:
		if !ApplyToPack(a, act) && !w.channel.Apply(act) {
			return w.operate(act)
		}
	}
	return nil
}

// ApplyToPack does an act that concerns the battery, and reports whether it was one.
func ApplyToPack(a *aircraft.Aircraft, act scenario.Act) bool {
	switch act.Kind {
	case scenario.LoseCharge:
		a.LoseCharge(act.Value)
	case scenario.DrainTo:
		a.LoseCharge(max(a.Truth().Charge-act.Value, 0))
	case scenario.PackResistance:
		a.SetPackResistance(act.Value)
	case scenario.SecondPackLost:
		a.LoseSecondPack()
	case scenario.MonitorDies:
		a.FailMonitor(map[string]aircraft.MonitorFault{"frozen": aircraft.Frozen, "silent": aircraft.Silent}[act.Name])
	default:
		return false
	}
	return true
}

func (w *World) operate(act scenario.Act) error {
	switch a := w.aircraft; act.Kind {
	case scenario.Launch:
		a.StartMission()
	case scenario.PilotTakesOver:
		a.PilotTakesOver()
	case scenario.SelectMission:
		a.SelectMission()
	case scenario.AbortLanding:
		a.AbortLanding()
	case scenario.SelectReturn:
		a.SelectReturn()
	case scenario.SelectLand:
		a.SelectLand()
	case scenario.SelectMode:
		if !a.SelectMode(act.Name) {
			return fmt.Errorf("%w the mode %s", scenario.ErrCannotInject, act.Name)
		}
	case scenario.Orbit:
		a.Orbit(aircraft.Circle{Centre: act.Orbit.Centre.Vec(), RadiusM: act.Orbit.RadiusM, SpeedMPS: act.Orbit.SpeedMPS})
	case scenario.Pause:
		a.Pause()
	case scenario.FlySticks:
		a.FlySticks(act.Point.Vec())
	case scenario.MoveSticks:
		a.MoveSticks()
	case scenario.ProgramReselects:
		a.ReselectSetpoints(act.Duration)
	case scenario.FenceSwitch:
		a.SwitchFence(act.Value != 0)
	case scenario.GoTo:
		a.GoTo(aircraft.Waypoint{At: act.Point.Vec(), HeightM: act.Point.Up})
	case scenario.StreamSetpoints:
		a.StreamSetpoints(act.Point.Vec())
	case scenario.MoveHome:
		a.MoveHome(act.Point.Vec())
	case scenario.UploadFence:
		a.UploadFence(scenario.Shapes(act.Fence))
	case scenario.UploadMission:
		a.UploadMission(scenario.Waypoints(act.Points))
	case scenario.UploadRally:
		a.UploadRally(scenario.Waypoints(act.Points))
	case scenario.SetParams:
		for _, name := range slices.Sorted(maps.Keys(act.Values)) {
			a.SetParam(name, act.Values[name])
		}
	case scenario.SetRC:
		for _, channel := range slices.Sorted(maps.Keys(act.Channels)) {
			a.SetRCChannel(channel, act.Channels[channel])
		}
	default:
		return fmt.Errorf("%w %s", scenario.ErrCannotInject, act.Kind)
	}
	return nil
}
