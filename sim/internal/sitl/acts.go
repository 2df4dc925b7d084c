package sitl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// Apply implements scenario.World. A command that the autopilot refuses is no error: the
// operator has asked, and the flight shows the rest.
func (s *SITL) Apply(act scenario.Act) error {
	do := s.means(act)
	if do == nil {
		settings, err := s.faultSettings(act)
		if err != nil {
			return err
		}
		return s.params.set(s.ctx, settings...)
	}
	if err := do(); act.Kind == scenario.Launch || !errors.As(err, new(refusal)) {
		return err
	}
	return nil
}

// means returns the way to do an act, unless that is by setting parameters.
func (s *SITL) means(act scenario.Act) func() error {
	surely := func(do func()) func() error { return func() error { do(); return nil } }
	selecting := func(mode uint32) func() error {
		return func() error {
			defer s.station.withdraw(&common.MessageSetPositionTargetLocalNed{})
			return s.selectMode(s.ctx, mode)
		}
	}
	switch act.Kind {
	case scenario.Launch:
		return s.launchCharged
	case scenario.SelectMission:
		return selecting(s.dialect.mission)
	case scenario.SelectReturn:
		return selecting(s.dialect.returning)
	case scenario.SelectLand:
		return selecting(s.dialect.landing)
	case scenario.PilotTakesOver:
		return func() error { return errors.Join(s.holdSticks(nil), selecting(s.dialect.sticks)()) }
	case scenario.SetRC:
		return func() error { return s.holdSticks(act.Channels) }
	case scenario.GoTo:
		return func() error { return s.goTo(act.Point) }
	case scenario.StreamSetpoints:
		return func() error { return s.streamSetpoints(act.Point.Vec()) }
	case scenario.UploadMission:
		return func() error { return s.uploadMission(scenario.Waypoints(act.Points)) }
	case scenario.UploadFence:
		return func() error { return s.uploadFence(scenario.Shapes(act.Fence)) }
	case scenario.UploadRally:
		return func() error { return s.uploadRally(scenario.Vecs(act.Points)) }
	case scenario.GroundStationLost, scenario.GroundStationBack:
		return surely(func() { s.station.setSilent(act.Kind == scenario.GroundStationLost) })
	case scenario.DrainTo:
		return func() error { return s.drainTo(act.Value) }
	case scenario.LoseCharge:
		return func() error { return s.drainTo(s.last.Charge - act.Value) }
	case scenario.KillSupervisor, scenario.RestartSupervisor, scenario.Reconfigure:
		return surely(func() {}) // these come as calls of their own
	}
	if injects(act) {
		return surely(func() { s.tap.apply(act) })
	}
	return nil
}

func (s *SITL) selectMode(ctx context.Context, mode uint32) error {
	const custom = float32(common.MAV_MODE_FLAG_CUSTOM_MODE_ENABLED)
	if s.isPX4() {
		return s.station.command(ctx, common.MAV_CMD_DO_SET_MODE, custom, float32(mode>>16&0xff), float32(mode>>24))
	}
	return s.station.command(ctx, common.MAV_CMD_DO_SET_MODE, custom, float32(mode))
}

func (s *SITL) launchCharged() error {
	if err := s.launch(); err != nil {
		return err
	}
	if s.holdsSticks {
		if err := s.holdSticks(nil); err != nil {
			return err
		}
	}
	if charge := s.spec.Battery.Charge; s.isPX4() && charge > 0 && charge < 1 { // it is full until it arms
		return s.drainTo(charge)
	}
	return nil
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
	for deadline := time.Now().Add(30 * patience); ; {
		err := attempt()
		switch {
		case err == nil:
			return s.station.await(s.ctx, "arming", 5*patience, view.armed)
		case !errors.As(err, new(refusal)) || time.Now().After(deadline):
			return fmt.Errorf("launching: %w%s", err, s.station.look().hint())
		}
		if err := sleep(s.ctx, patience); err != nil {
			return err
		}
	}
}

func (s *SITL) goTo(to scenario.Point) error {
	const defaultSpeed, changeMode = -1, 1
	s.station.withdraw(&common.MessageSetPositionTargetLocalNed{})
	m := &common.MessageCommandInt{
		TargetSystem: s.station.look().system, TargetComponent: autopilotComponent, Command: common.MAV_CMD_DO_REPOSITION,
		Frame: common.MAV_FRAME_GLOBAL, Param1: defaultSpeed, Param2: changeMode, Param4: nan, Z: float32(float64(s.home.Height) + to.Up),
	}
	m.X, m.Y = s.degE7(to.Vec())
	return s.station.acknowledged(s.ctx, m.Command, m)
}

// streamSetpoints selects the mode only when the stream begins.
func (s *SITL) streamSetpoints(velocity geo.Vec) error {
	const velocityOnly = 0x0dc7
	began := s.station.stream(&common.MessageSetPositionTargetLocalNed{
		TargetSystem: s.station.look().system, TargetComponent: autopilotComponent, CoordinateFrame: common.MAV_FRAME_LOCAL_NED,
		TypeMask: velocityOnly, Vx: float32(velocity.North), Vy: float32(velocity.East),
	})
	if !began {
		return nil
	}
	return errors.Join(sleep(s.ctx, 3*inputPeriod), s.selectMode(s.ctx, s.dialect.setpoints)) // PX4 must have seen the stream
}

// holdSticks plays the pilot's transmitter, with the sticks centred unless they are moved.
func (s *SITL) holdSticks(moved map[int]uint16) error {
	for channel, us := range moved {
		s.channels[channel-1] = us
	}
	s.holdsSticks = true
	c, system := s.channels, s.station.look().system
	if !s.isPX4() && !s.station.look().armed() {
		c[2] = 1000 // ArduCopter arms only with the throttle down
	}
	began := s.station.stream(&common.MessageRcChannelsOverride{
		TargetSystem: system, TargetComponent: autopilotComponent,
		Chan1Raw: c[0], Chan2Raw: c[1], Chan3Raw: c[2], Chan4Raw: c[3], Chan5Raw: c[4], Chan6Raw: c[5], Chan7Raw: c[6], Chan8Raw: c[7],
		Chan9Raw: c[8], Chan10Raw: c[9], Chan11Raw: c[10], Chan12Raw: c[11], Chan13Raw: c[12], Chan14Raw: c[13], Chan15Raw: c[14], Chan16Raw: c[15],
	})
	if !s.isPX4() {
		return nil
	}
	s.station.stream(&common.MessageManualControl{Target: system, Z: int16(c[2]) - 1000}) // its SITL is flown by joystick
	if began {
		return sleep(s.ctx, 3*inputPeriod)
	}
	return nil
}

// drainTo sets ArduCopter's count of charge. PX4's pack can only be run down fast to a floor.
func (s *SITL) drainTo(fraction float64) error {
	if !s.isPX4() {
		return s.resetPack(s.ctx, fraction)
	}
	const instantS = 0.01
	s.drainEndsAt = time.Now().Add(1200 * time.Millisecond) // it reads its parameters once a second
	return s.params.set(s.ctx, setting{"SIM_BAT_MIN_PCT", 100 * max(fraction, 0)}, setting{"SIM_BAT_DRAIN", instantS})
}

func (s *SITL) resetPack(ctx context.Context, fraction float64) error {
	const firstPack = 1
	return s.station.command(ctx, common.MAV_CMD(ardupilotmega.MAV_CMD_BATTERY_RESET), firstPack, float32(100*fraction))
}

func (s *SITL) endDrain() error {
	if s.drainEndsAt.IsZero() || time.Now().Before(s.drainEndsAt) {
		return nil
	}
	s.drainEndsAt = time.Time{}
	return s.params.set(s.ctx, setting{"SIM_BAT_DRAIN", cmp.Or(s.spec.Params["SIM_BAT_DRAIN"], s.spec.HoverS())}, setting{"SIM_BAT_MIN_PCT", 0})
}
