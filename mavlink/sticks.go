package mavlink

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

const (
	stickCentreUS   = 1500
	stickDeadZoneUS = 100
	// A pilot who has centred the sticks for this long has let go of them.
	letGoTime = 3 * time.Second
)

// sticks detects the pilot steering in an otherwise automatic mode. A throttle stick does not centre itself,
// so each stick is compared with its position when the mode began.
type sticks struct {
	radio, joystick stickSet
	steeredAt       Reading[struct{}]
}

type stickSet struct{ restUS, lastUS [4]int } // 0 where there is no reading

func (s *sticks) decode(now time.Duration, m message.Message) {
	steered := false
	switch m := m.(type) {
	case *common.MessageRcChannels:
		if m.Chancount >= 4 {
			steered = s.radio.read([4]int{int(m.Chan1Raw), int(m.Chan2Raw), int(m.Chan3Raw), int(m.Chan4Raw)})
		}
	case *common.MessageManualControl: // PX4 reports its active manual input, which may be a joystick
		us := func(thousandths int16) int { return stickCentreUS + int(thousandths)/2 }
		steered = s.joystick.read([4]int{us(m.X), us(m.Y), us(m.Z), us(m.R)})
	}
	if steered {
		s.steeredAt.set(now, struct{}{})
	}
}

func (s *stickSet) read(us [4]int) (steered bool) {
	apart := func(a, b int) bool { return max(a-b, b-a) > stickDeadZoneUS }
	for i := range us {
		if s.restUS[i] == 0 {
			s.restUS[i] = us[i]
		}
		steered = steered || us[i] != 0 && apart(us[i], s.restUS[i]) && apart(us[i], stickCentreUS)
	}
	s.lastUS = us
	return steered
}

// settle records the current stick positions as the rest positions.
func (s *sticks) settle() {
	s.radio.restUS, s.joystick.restUS, s.steeredAt.Known = s.radio.lastUS, s.joystick.lastUS, false
}

func (s *sticks) areSteering(now time.Duration) bool { return s.steeredAt.Since(now - letGoTime) }
