package debrief

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/wire"
)

const autopilotComponent = 1

// Identity is what tells one aircraft from another in a log.
type Identity struct {
	Autopilot string `json:"autopilot"`
	SystemID  int    `json:"system_id"`
	Airframe  string `json:"airframe,omitempty"`
	Serial    string `json:"serial,omitempty"` // of the flight controller
}

// ArduPilot announces its board as a name and the processor's serial number, in three words.
var boardText = regexp.MustCompile(`^\S+ ([0-9A-F]{8}) ([0-9A-F]{8}) ([0-9A-F]{8})$`)

// identityWatch listens to every system, since the core may choose among them only later.
type identityWatch [256]struct {
	airframe   common.MAV_TYPE
	uid, board string
}

func (w *identityWatch) hear(frame wire.Frame) {
	if frame.Component != autopilotComponent {
		return
	}
	switch heard := &w[frame.System]; m := frame.Message.(type) {
	case *common.MessageHeartbeat:
		heard.airframe = m.Type
	case *common.MessageAutopilotVersion:
		if m.Uid2 != [len(m.Uid2)]uint8{} {
			heard.uid = fmt.Sprintf("%X", m.Uid2)
		} else if m.Uid != 0 {
			heard.uid = fmt.Sprintf("%016X", m.Uid)
		}
	case *common.MessageStatustext:
		if words := boardText.FindStringSubmatch(m.Text); words != nil {
			heard.board = strings.Join(words[1:], "")
		}
	}
}

func (w *identityWatch) describe(id *Identity) {
	heard := &w[id.SystemID]
	if id.Serial = heard.board; id.Serial == "" {
		id.Serial = heard.uid
	}
	if heard.airframe != common.MAV_TYPE_GENERIC {
		id.Airframe = strings.ToLower(strings.TrimPrefix(heard.airframe.String(), "MAV_TYPE_"))
	}
}
