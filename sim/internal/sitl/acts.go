package sitl

import (
	"errors"
	"fmt"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/sim/internal/flight"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// Apply implements scenario.World. A command that the autopilot refuses is not an error: the flight
// continues, as it would for an operator.
func (s *SITL) Apply(act scenario.Act) error {
	do := s.handler(act)
	if do == nil {
		settings, err := s.faultSettings(act)
		if err != nil {
			return err
		}
		if act.Kind == scenario.SetWind { // it also loads the stand-in's pack
			s.tap.apply(act)
		}
		return s.params.set(s.ctx, settings...)
	}
	if err := do(); act.Kind == scenario.Launch || !errors.As(err, new(refusal)) {
		return err
	}
	return nil
}

// handler returns the function that performs an act, or nil if it is done by setting parameters.
func (s *SITL) handler(act scenario.Act) func() error {
	infallible := func(do func()) func() error { return func() error { do(); return nil } }
	selecting := func(mode uint32) func() error { return func() error { return s.takeOver(mode) } }
	switch act.Kind {
	case scenario.Launch:
		return s.launchWithSticks
	case scenario.SelectMission:
		return selecting(s.dialect.mission)
	case scenario.SelectReturn:
		return selecting(s.dialect.returning)
	case scenario.SelectLand:
		return selecting(s.dialect.landing)
	case scenario.SelectMode:
		return func() error { return s.selectNamed(act.Name) }
	case scenario.Orbit:
		return func() error { return s.orbit(act.Orbit) }
	case scenario.AbortLanding:
		return infallible(s.skipItem)
	case scenario.Pause:
		return s.pause
	case scenario.PilotTakesOver:
		return s.takeSticks
	case scenario.FlySticks:
		return func() error { return s.flySticks(act.Point.Vec()) }
	case scenario.MoveSticks:
		return s.moveSticks
	case scenario.RCLost, scenario.RCBack:
		return func() error { return s.setRCLost(act.Kind == scenario.RCLost) }
	case scenario.SetRC:
		return func() error { return s.holdSticks(act.Channels) }
	case scenario.GoTo:
		return func() error { return s.goTo(act.Point) }
	case scenario.StreamSetpoints:
		return func() error { return s.streamSetpoints(act.Point.Vec()) }
	case scenario.ProgramReselects:
		return infallible(func() { s.reselect(act.Duration) })
	case scenario.Traffic:
		return infallible(func() { s.passTraffic(act.Duration) })
	case scenario.FenceSwitch:
		return func() error { return s.station.command(s.ctx, common.MAV_CMD_DO_FENCE_ENABLE, float32(act.Value)) }
	case scenario.UploadMission:
		return func() error { return s.uploadMission(scenario.Waypoints(act.Points), nil) }
	case scenario.UploadFence:
		return func() error { return s.uploadFence(scenario.Shapes(act.Fence)) }
	case scenario.UploadRally:
		return func() error { return s.uploadRally(scenario.Waypoints(act.Points)) }
	case scenario.GroundStationLost, scenario.GroundStationBack:
		return infallible(func() { s.station.setSilent(act.Kind == scenario.GroundStationLost) })
	case scenario.DrainTo, scenario.LoseCharge, scenario.PackResistance, scenario.SecondPackLost, scenario.MonitorDies,
		scenario.Vibration, scenario.Rangefinder:
		return infallible(func() { s.tap.apply(act) })
	case scenario.ForgetStreams:
		return func() error { return s.tap.forgetStreams() }
	case scenario.Reboot:
		if !s.isPX4() {
			return s.reboot
		}
	case scenario.MoveHome:
		return func() error { return s.moveHome(act.Point.Vec()) }
	case scenario.KillSupervisor, scenario.RestartSupervisor, scenario.Reconfigure:
		return infallible(func() {}) // the runner calls StartSupervisor or KillSupervisor for these
	}
	isLinkFault := act.Kind == scenario.IgnoreCommands || flight.NewChannel(scenario.Scenario{}, &scenario.Record{}).Apply(act)
	if isLinkFault || act.Kind == scenario.GPSError && s.isPX4() {
		return infallible(func() { s.tap.apply(act) })
	}
	return nil
}

// launchWithSticks raises the throttle to the centre once armed, if a pilot is to fly.
func (s *SITL) launchWithSticks() error {
	if err := s.launch(); err != nil || !s.rc.inUse {
		return err
	}
	return s.holdSticks(nil)
}

// launch arms and starts the mission, trying for as long as the autopilot may need to settle.
func (s *SITL) launch() error {
	armingMode := s.dialect.parked // ArduCopter will not arm in Auto
	if s.isPX4() {
		armingMode = s.dialect.mission
	}
	attempt := func() error {
		if err := s.selectMode(s.ctx, armingMode); err != nil {
			return err
		}
		if err := s.station.command(s.ctx, common.MAV_CMD_COMPONENT_ARM_DISARM, 1); err != nil {
			return err
		}
		if s.isPX4() {
			return nil
		}
		return s.station.command(s.ctx, common.MAV_CMD_MISSION_START)
	}
	s.launched = true
	for deadline := time.Now().Add(30 * replyTimeout); ; {
		err := attempt()
		switch {
		case err == nil:
			return s.station.await(s.ctx, "arming", 5*replyTimeout, view.armed)
		case !errors.As(err, new(refusal)) || time.Now().After(deadline):
			return fmt.Errorf("launching: %w%s", err, s.station.snapshot().hint())
		}
		if err := sleep(s.ctx, replyTimeout); err != nil {
			return err
		}
	}
}
