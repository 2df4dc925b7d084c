package sitl

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const truthPeriod = 50 * time.Millisecond

// vet verifies that the vehicle is simulated and disarmed: it has a simulator's parameters, and
// reports a simulator's true state. Parameters alone prove little, as hardware builds may have them
// too. Until then, the vehicle is sent only read requests.
func vet(ctx context.Context, s *station) error {
	var greetedAt time.Time
	err := s.await(ctx, "a PX4 or ArduPilot heartbeat", 20*replyTimeout, func(v view) bool {
		if v.firmware == "" && time.Since(greetedAt) > replyTimeout { // a UDP server waits to be spoken to
			greetedAt = time.Now()
			s.send(&common.MessageTimesync{Ts1: 1})
		}
		return v.booted()
	})
	if err != nil {
		return err
	}
	if err := atRest(s.snapshot()); err != nil {
		return err
	}
	firmware := dialects[s.snapshot().firmware]
	reader := params{station: s}
	for _, name := range firmware.simulatorParams {
		if _, err := reader.read(ctx, name); errors.Is(err, errNoParam) {
			return fmt.Errorf("refusing a vehicle that may be real: it has no parameter %s", name)
		} else if err != nil {
			return err
		}
	}

	asked := time.Now()
	if s.requestStream(ctx, firmware.truth, truthPeriod) == nil {
		_ = s.await(ctx, "", 3*replyTimeout, func(v view) bool { return v.truth.at.After(asked) }) // judged below
	}
	if truth := s.snapshot().truth; truth.at.Before(asked) || !geo.Valid(truth.place.Point) {
		_ = s.requestStream(ctx, firmware.truth, 0) // there may be no such stream to put back
		return errors.Join(context.Cause(ctx), fmt.Errorf("refusing a vehicle that may be real: it sends no %s, a simulator's true state", firmware.truthName))
	}
	return atRest(s.snapshot())
}

func atRest(v view) error {
	switch v.heartbeat.Type {
	case common.MAV_TYPE_QUADROTOR, common.MAV_TYPE_HEXAROTOR, common.MAV_TYPE_OCTOROTOR:
	default:
		return fmt.Errorf("refusing a vehicle that is not a multicopter: %v", v.heartbeat.Type)
	}
	switch {
	case v.crowded:
		return errors.New("refusing a link with more than one autopilot on it")
	case v.armed():
		return errors.New("refusing a vehicle that is already armed: land it, or restart the SITL")
	}
	return nil
}

// vetCompanion runs the same checks on the daemon's link, which could lead to another vehicle.
func vetCompanion(ctx context.Context, companion *station, ours view) error {
	if err := vet(ctx, companion); err != nil {
		return err
	}
	theirs := companion.snapshot()
	if err := companion.requestStream(ctx, dialects[theirs.firmware].truth, 0); err != nil {
		return err
	}
	if theirs.firmware != ours.firmware || theirs.system != ours.system || geo.DistanceM(theirs.truth.place.Point, ours.truth.place.Point) > 1 {
		return errors.New("it leads to another vehicle than the ground station's link")
	}
	return nil
}

// checkPace refuses a SITL that runs faster than real time, since the daemon uses the real clock.
func checkPace(ctx context.Context, s *station) error {
	if err := s.await(ctx, "ATTITUDE", 60*replyTimeout, func(v view) bool { return v.uptime > 0 }); err != nil {
		return err
	}
	start, uptime := time.Now(), s.snapshot().uptime
	if err := sleep(ctx, 2*replyTimeout); err != nil {
		return err
	}
	if pace := (s.snapshot().uptime - uptime).Seconds() / time.Since(start).Seconds(); pace > 1.5 {
		return fmt.Errorf("the SITL runs at %.0f times real time; start it without a speed-up", pace)
	}
	return nil
}
