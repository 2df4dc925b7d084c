package sitl

import (
	"errors"
	"slices"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

// configure sets the parameters of a flight, each at a time when ArduCopter will take it.
func (s *SITL) configure(settings []setting) error {
	var onGround, inFlight []setting
	for _, wanted := range settings {
		if s.preventsArming(wanted) {
			inFlight = append(inFlight, wanted)
		} else {
			onGround = append(onGround, wanted)
		}
	}
	s.tasks[configuring] = func() (bool, error) {
		if !s.last.Airborne {
			return false, nil
		}
		return true, s.params.set(s.ctx, inFlight...)
	}
	if err := s.params.set(s.ctx, onGround...); err != nil || !slices.ContainsFunc(onGround, isReadAtBoot) {
		return err
	}
	return s.reboot()
}

// preventsArming reports whether ArduCopter's checks may refuse what the built-in aircraft, which has none, takes off with.
func (s *SITL) preventsArming(wanted setting) bool {
	const nearlyFull = 0.95
	switch wanted.name {
	case "RTL_ALT_TYPE":
		return s.spec.Ground != nil && !s.spec.TerrainData
	case "BATT_LOW_MAH":
		return wanted.value > s.packLevel(nearlyFull).value
	}
	return false
}

func isReadAtBoot(s setting) bool { return s.name == "OA_TYPE" && s.value != 0 }

// reboot restarts ArduCopter on the ground, and waits until it reports as it did before. PX4's SITL would only exit.
func (s *SITL) reboot() error {
	const autopilot = 1
	if err := sleep(s.ctx, replyTimeout); err != nil { // for it to store its parameters
		return err
	}
	before, sentAt := s.station.snapshot(), time.Now()
	s.station.send(&common.MessageCommandLong{
		TargetSystem: before.system, TargetComponent: autopilotComponent, Command: common.MAV_CMD_PREFLIGHT_REBOOT_SHUTDOWN, Param1: autopilot,
	})
	for time.Since(sentAt) < 60*replyTimeout {
		unanswered := s.requestStreams() // its uptime is in one of them
		if err := sleep(s.ctx, replyTimeout); err != nil {
			return err
		}
		if uptime := s.station.snapshot().uptime; unanswered == nil && uptime < before.uptime {
			s.uptime -= before.uptime + time.Since(sentAt) - uptime
			return nil
		}
	}
	return errors.New("the SITL did not reboot")
}

// requestStreams asks for all that the driver reads.
func (s *SITL) requestStreams() error {
	if err := s.station.requestStream(s.ctx, s.dialect.truth, truthPeriod); err != nil {
		return err
	}
	for _, kind := range s.dialect.telemetry {
		if err := s.station.requestStream(s.ctx, kind, 200*time.Millisecond); err != nil {
			return err
		}
	}
	return nil
}
