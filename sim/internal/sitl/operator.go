package sitl

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/scenario"
)

// The first two parameters of a reposition.
const defaultSpeed, changeMode = -1, 1

func (s *SITL) selectMode(ctx context.Context, mode uint32) error {
	const custom = float32(common.MAV_MODE_FLAG_CUSTOM_MODE_ENABLED)
	if s.isPX4() {
		return s.station.command(ctx, common.MAV_CMD_DO_SET_MODE, custom, float32(mode>>16&0xff), float32(mode>>24))
	}
	return s.station.command(ctx, common.MAV_CMD_DO_SET_MODE, custom, float32(mode))
}

// releaseInputs stops the setpoint stream and centres the sticks, as each new command does.
func (s *SITL) releaseInputs() {
	s.station.withdraw(&common.MessageSetPositionTargetLocalNed{})
	s.tasks[flying] = nil
	s.rc.channels[rollChannel], s.rc.channels[pitchChannel] = centredUS, centredUS
	if s.rc.inUse && !s.rc.lost {
		s.sendSticks()
	}
}

// takeOver changes mode before it stops the setpoints, or the autopilot would see an Offboard loss.
func (s *SITL) takeOver(mode uint32) error {
	defer s.releaseInputs()
	return cmp.Or(s.letGo(), s.selectMode(s.ctx, mode))
}

// selectNamed streams RC input, since many modes need it or would descend without it.
func (s *SITL) selectNamed(name string) error {
	mode, _ := s.dialect.modeNumber(name) // checkParams has validated the name
	return errors.Join(s.holdSticks(nil), s.takeOver(mode))
}

// placed completes a command about a place.
func (s *SITL) placed(at scenario.Point, m common.MessageCommandInt) *common.MessageCommandInt {
	m.TargetSystem, m.TargetComponent, m.Frame = s.station.snapshot().system, autopilotComponent, common.MAV_FRAME_GLOBAL
	m.X, m.Y = s.degE7(at.Vec())
	m.Z = float32(float64(s.home.Height) + at.Up)
	return &m
}

// commandAt sends the aircraft to a place.
func (s *SITL) commandAt(at scenario.Point, m common.MessageCommandInt) error {
	defer s.releaseInputs()
	return cmp.Or(s.letGo(), s.station.acknowledged(s.ctx, m.Command, s.placed(at, m)))
}

func (s *SITL) goTo(to scenario.Point) error {
	return s.commandAt(to, common.MessageCommandInt{Command: common.MAV_CMD_DO_REPOSITION, Param1: defaultSpeed, Param2: changeMode, Param4: nan})
}

func (s *SITL) moveHome(to geo.Vec) error {
	m := s.placed(scenario.At(to, 0), common.MessageCommandInt{Command: common.MAV_CMD_DO_SET_HOME})
	return s.station.acknowledged(s.ctx, m.Command, m)
}

// skipItem uses the old message, since not every PX4 takes the command that replaces it.
func (s *SITL) skipItem() {
	v := s.station.snapshot()
	s.station.send(&common.MessageMissionSetCurrent{TargetSystem: v.system, TargetComponent: autopilotComponent, Seq: v.item + 1})
}

// pause sends what QGroundControl's button does.
func (s *SITL) pause() error {
	if !s.isPX4() {
		return s.takeOver(copterBrake)
	}
	defer s.releaseInputs()
	return cmp.Or(s.letGo(), s.station.command(s.ctx, common.MAV_CMD_DO_REPOSITION, defaultSpeed, changeMode, 0, nan, nan, nan, nan))
}

// orbit is one command on PX4. ArduCopter's Circle cannot be given a centre, so it is flown there first.
func (s *SITL) orbit(c scenario.Circle) error {
	centre := scenario.At(c.Centre.Vec(), s.last.HeightM)
	if s.isPX4() {
		return s.commandAt(centre, common.MessageCommandInt{Command: common.MAV_CMD_DO_ORBIT, Param1: float32(c.RadiusM), Param2: float32(c.SpeedMPS)})
	}
	const startsAtCentre = 4
	err := s.params.set(s.ctx,
		setting{"CIRCLE_OPTIONS", startsAtCentre}, setting{"CIRCLE_RADIUS", 100 * c.RadiusM}, setting{"CIRCLE_RATE", c.SpeedMPS / c.RadiusM * 180 / math.Pi})
	if err := errors.Join(err, s.holdSticks(nil), s.goTo(centre)); err != nil {
		return err
	}
	sentAt := time.Now()
	s.tasks[flying] = func() (bool, error) {
		if interrupted := s.tap.orderedAt().After(sentAt) || s.last.Failsafe != ""; interrupted {
			return true, nil
		}
		if s.last.Position.Sub(centre.Vec()).Len() > 2 || s.last.Velocity.Len() > 1 {
			return false, nil
		}
		return true, s.selectMode(s.ctx, copterCircle)
	}
	return nil
}

// streamSetpoints selects the mode only when the stream begins.
func (s *SITL) streamSetpoints(velocity geo.Vec) error {
	const velocityOnly = 0x0dc7
	began := s.station.stream(&common.MessageSetPositionTargetLocalNed{
		TargetSystem: s.station.snapshot().system, TargetComponent: autopilotComponent, CoordinateFrame: common.MAV_FRAME_LOCAL_NED,
		TypeMask: velocityOnly, Vx: float32(velocity.North), Vy: float32(velocity.East),
	})
	if !began {
		return nil
	}
	return errors.Join(sleep(s.ctx, 3*inputPeriod), s.selectMode(s.ctx, s.dialect.setpoints)) // PX4 must have seen the stream
}

// reselect makes a program that is still streaming reselect its mode, delay after each time it loses it.
func (s *SITL) reselect(delay time.Duration) {
	heldAt := time.Now()
	s.tasks[reselecting] = func() (bool, error) {
		v := s.station.snapshot()
		if v.mode == s.dialect.setpoints || !v.armed() || !s.station.isStreaming(&common.MessageSetPositionTargetLocalNed{}) {
			heldAt = time.Now()
		}
		if time.Since(heldAt) < max(delay, inputPeriod) {
			return false, nil
		}
		heldAt = time.Now()
		return false, s.selectMode(s.ctx, s.dialect.setpoints)
	}
}
