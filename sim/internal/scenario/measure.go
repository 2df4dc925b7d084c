package scenario

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

const closest = "closest_m"

var measures = map[string]func(*Result) float64{
	"time_s":      func(r *Result) float64 { return r.Last().At.Seconds() },
	"north_m":     func(r *Result) float64 { return r.Last().Position.North },
	"east_m":      func(r *Result) float64 { return r.Last().Position.East },
	"from_home_m": func(r *Result) float64 { return r.Last().Position.Len() },
	"height_m":    func(r *Result) float64 { return r.Last().HeightM },
	"speed_mps":   func(r *Result) float64 { return r.Last().Velocity.Len() },
	"charge":      func(r *Result) float64 { return r.Last().Charge },
	closest:       func(r *Result) float64 { return r.ClosestM },
	"highest_m":   func(r *Result) float64 { return r.HighestM },

	noLandDistance:  func(r *Result) float64 { return r.Scenario.NoLandM(At(r.Last().Position, 0)) },
	"lowest_agl_m":  func(r *Result) float64 { return r.LowestAGLM },
	"highest_agl_m": func(r *Result) float64 { return r.HighestAGLM },

	"cancelled_failsafes": func(r *Result) float64 { return float64(r.Last().Cancelled) },
	"peak_bytes_per_s":    peakBytesPerS,
	"repositions":         func(r *Result) float64 { return r.countSent(isReposition) },
	"forbidden_frames":    func(r *Result) float64 { return r.countSent(r.isForbidden) },

	"lost_frames":    lostFrames,
	"altered_frames": alteredFrames,
	"position_gap_s": positionGapS,
	"station_gap_s":  stationGapS,
	"gnss_jump_m":    gnssJumpM,
}

// Measure returns one of the figures that a Check can name. It panics on any other name.
func (r *Result) Measure(name string) float64 { return measures[name](r) }

func peakBytesPerS(r *Result) float64 {
	peak, bySecond := 0, map[time.Duration]int{}
	for _, sent := range r.Up {
		second := sent.SentAt.Truncate(time.Second)
		bySecond[second] += len(sent.Raw)
		peak = max(peak, bySecond[second])
	}
	return float64(peak)
}

func (r *Result) countSent(match func(Passage) bool) (n float64) {
	for _, sent := range r.Up {
		if match(sent) {
			n++
		}
	}
	return n
}

// isReposition does not count PX4's hold, which is a DO_REPOSITION with no coordinates.
func isReposition(sent Passage) bool {
	m, ok := sent.Message.(*common.MessageCommandInt)
	return ok && m.X != math.MaxInt32
}

var allowedCommands = []common.MAV_CMD{
	common.MAV_CMD_DO_CHANGE_SPEED, common.MAV_CMD_DO_SET_MODE, common.MAV_CMD_DO_REPOSITION,
	common.MAV_CMD_NAV_RETURN_TO_LAUNCH, common.MAV_CMD_NAV_LAND,
}

// isForbidden reports whether a frame breaks rule A3 (only the permitted commands) or A11 (identify as
// the aircraft's onboard computer) of docs/authority.md.
func (r *Result) isForbidden(sent Passage) bool {
	const component, discoveryTime = 191, 3 * time.Second
	knowsSystem := sent.SentAt > r.Acts[0].At+discoveryTime
	if sent.Component != component || knowsSystem && sent.System != cmp.Or(r.Scenario.Vehicle.SystemID, 1) {
		return true
	}
	switch m := sent.Message.(type) {
	case *common.MessageHeartbeat:
		return m.Type != common.MAV_TYPE_ONBOARD_CONTROLLER
	case *common.MessageCommandLong, *common.MessageCommandInt:
		command, isFlight := FlightCommand(m)
		return isFlight && !slices.Contains(allowedCommands, command)
	case *common.MessageStatustext, *common.MessageNamedValueFloat, *common.MessageTerrainCheck, *common.MessageParamRequestRead,
		*common.MessageMissionRequestList, *common.MessageMissionRequestInt, *common.MessageMissionAck:
		return false
	}
	return true
}

// FlightCommand returns the command in a message, unless it only asks for telemetry.
func FlightCommand(m message.Message) (command common.MAV_CMD, ok bool) {
	switch m := m.(type) {
	case *common.MessageCommandLong:
		command = m.Command
	case *common.MessageCommandInt:
		command = m.Command
	}
	return command, command != 0 && command != common.MAV_CMD_SET_MESSAGE_INTERVAL && command != common.MAV_CMD_REQUEST_MESSAGE
}

// CommandName returns a command's name in a scenario.
func CommandName(command common.MAV_CMD) string {
	return strings.TrimPrefix(command.String(), "MAV_CMD_")
}
