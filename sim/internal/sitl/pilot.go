package sitl

import (
	"errors"
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const (
	rollChannel, pitchChannel, throttleChannel = 0, 1, 2

	centredUS, fullStickUS = 1500, 500
)

// transmitter is the pilot's RC. Nothing is sent until a scenario needs it.
type transmitter struct {
	inUse, lost bool
	channels    [16]uint16
}

// holdSticks plays the pilot's transmitter, with the sticks centred unless they are moved.
func (s *SITL) holdSticks(moved map[int]uint16) error {
	for channel, us := range moved {
		s.rc.channels[channel-1] = us
	}
	s.rc.inUse = true
	if s.rc.lost {
		return nil
	}
	began := s.sendSticks()
	switch {
	case began && s.isPX4():
		return sleep(s.ctx, 3*inputPeriod) // PX4 must see the stream before a mode change
	case began:
		const never = -1 // see station.repeat
		return s.params.set(s.ctx, setting{"RC_OVERRIDE_TIME", never})
	}
	return nil
}

func (s *SITL) sendSticks() (began bool) {
	c, v := s.rc.channels, s.station.snapshot()
	if s.isPX4() { // its SITL is flown by joystick
		perMille := func(us uint16) int16 { return 2 * (int16(us) - centredUS) }
		s.station.stream(&common.MessageManualControl{
			Target: v.system, X: -perMille(c[pitchChannel]), Y: perMille(c[rollChannel]), Z: int16(c[throttleChannel]) - 1000,
		})
	} else if !v.armed() {
		c[throttleChannel] = 1000 // ArduCopter arms only with the throttle down
	}
	return s.station.stream(&common.MessageRcChannelsOverride{
		TargetSystem: v.system, TargetComponent: autopilotComponent,
		Chan1Raw: c[0], Chan2Raw: c[1], Chan3Raw: c[2], Chan4Raw: c[3], Chan5Raw: c[4], Chan6Raw: c[5], Chan7Raw: c[6], Chan8Raw: c[7],
		Chan9Raw: c[8], Chan10Raw: c[9], Chan11Raw: c[10], Chan12Raw: c[11], Chan13Raw: c[12], Chan14Raw: c[13], Chan15Raw: c[14], Chan16Raw: c[15],
	})
}

func (s *SITL) dropSticks() {
	s.station.withdraw(&common.MessageRcChannelsOverride{}, &common.MessageManualControl{})
}

// deflect moves the right stick, by fractions of its travel.
func (s *SITL) deflect(forward, right float64) error {
	pulse := func(fraction float64) uint16 { return uint16(centredUS + fullStickUS*max(-1, min(fraction, 1))) }
	s.rc.channels[pitchChannel], s.rc.channels[rollChannel] = pulse(-forward), pulse(right)
	return s.holdSticks(nil)
}

// letGo centres the right stick, and waits until PX4 sees it at rest. In an automatic mode, PX4 would take
// its way back to the centre for the pilot taking over.
func (s *SITL) letGo() error {
	if !s.isPX4() || s.rc.channels[rollChannel] == centredUS && s.rc.channels[pitchChannel] == centredUS {
		return nil
	}
	const settleTime = 1500 * time.Millisecond // it filters one axis after the other, for half a second each
	return errors.Join(s.deflect(0, 0), sleep(s.ctx, settleTime))
}

// takeSticks selects a stick mode, and hovers.
func (s *SITL) takeSticks() error {
	return errors.Join(s.deflect(0, 0), s.takeOver(s.dialect.sticks))
}

// flySticks keeps a velocity as a pilot would, by watching the aircraft and trimming the stick.
func (s *SITL) flySticks(wanted geo.Vec) error {
	const fullStickMPS, trimPerM, mostTrim = 10, 0.03, 0.3
	if err := s.takeSticks(); err != nil || wanted == (geo.Vec{}) {
		return err
	}
	var trim geo.Vec
	s.tasks[flying] = func() (bool, error) {
		v := s.station.snapshot()
		trim = trim.Add(wanted.Sub(v.truth.velocity).Scale(trimPerM * truthPeriod.Seconds()))
		trim = trim.Scale(mostTrim / max(trim.Len(), mostTrim))
		stick := wanted.Scale(1.0 / fullStickMPS).Add(trim)
		sin, cos := math.Sincos(v.yawRad)
		return false, s.deflect(stick.North*cos+stick.East*sin, stick.East*cos-stick.North*sin)
	}
	return nil
}

// moveSticks is half a stick to the right, for a second.
func (s *SITL) moveSticks() error {
	s.tasks[flying] = after(time.Second, func() error { return s.deflect(0, 0) })
	return s.deflect(0, 0.5)
}

// setRCLost also stops ArduCopter's simulated receiver, which would stand in for the transmitter.
func (s *SITL) setRCLost(lost bool) error {
	if s.rc.lost = lost; lost {
		s.dropSticks()
	}
	if err := s.holdSticks(nil); err != nil || s.isPX4() {
		return err
	}
	receiver := setting{"SIM_RC_FAIL", 0}
	if lost {
		receiver.value = 1
	}
	return s.params.set(s.ctx, receiver)
}
