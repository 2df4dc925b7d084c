package sitl

import (
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/mavlink/link"
	"github.com/flightwarden/flightwarden/mavlink/wire"
)

// mock is just enough of an autopilot to be set up, armed and landed. It never moves.
type mock struct {
	autopilot  common.MAV_AUTOPILOT
	system     uint8
	sendsTruth bool
	version    version

	mu       sync.Mutex
	armed    bool
	mode     uint32
	intended uint32 // while a failsafe overrules it
	yawRad   float32
	params   map[string]float32
	lists    map[common.MAV_MISSION_TYPE][]item
	expected int // the length of the list being uploaded
	heard    []message.Message
}

func newMock() *mock {
	return &mock{
		autopilot: common.MAV_AUTOPILOT_PX4, system: 1, sendsTruth: true, version: 1<<8 | 16,
		params: map[string]float32{
			"SIM_GPS_USED": math.Float32frombits(10), "SIH_T_MAX": 5, "SIH_MASS": 1, "SIH_KDV": 1, "SIM_BAT_DRAIN": 60, "SIM_BAT_MIN_PCT": 50,
			"MPC_TKO_RAMP_T": 3, "MPC_XY_CRUISE": 5, "MPC_XY_VEL_MAX": 12, "GF_ACTION": math.Float32frombits(2), "COM_LOW_BAT_ACT": math.Float32frombits(3),
		},
		lists: map[common.MAV_MISSION_TYPE][]item{missionList: {{Command: common.MAV_CMD_NAV_TAKEOFF, Z: 7}}, fenceList: nil, rallyList: nil},
	}
}

// newCopterMock has the given parameters, besides those that every version has.
func newCopterMock(v version, names ...string) *mock {
	m := newMock()
	m.autopilot, m.version, m.params = common.MAV_AUTOPILOT_ARDUPILOTMEGA, v, map[string]float32{}
	for _, name := range append(names, "SIM_WIND_SPD", "SIM_SPEEDUP", "SIM_RC_FAIL", "BATT_AMP_PERVLT", "BATT_CAPACITY", "FENCE_TYPE",
		"FENCE_ENABLE", "FENCE_ACTION", "RC_OVERRIDE_TIME", "ADSB_TYPE", "AVD_ENABLE", "CIRCLE_OPTIONS", "CIRCLE_RATE",
		"SIM_TERRAIN", "TERRAIN_SPACING") {
		m.params[name] = 0
	}
	return m
}

// listen serves one more link, on a free port of the loopback, and returns its URL.
func (m *mock) listen(t *testing.T) string {
	conn, err := openNetwork("udpin://127.0.0.1:0")
	require.NoError(t, err)
	done := make(chan struct{})
	go func() { defer close(done); m.serve(conn) }()
	t.Cleanup(func() { conn.Close(); <-done })
	return strings.Replace(conn.Address().String(), "udpin", "udpout", 1)
}

func (m *mock) serve(conn *link.Link) {
	encoder := wire.Encoder{System: m.system, Component: autopilotComponent}
	ticker := time.NewTicker(10 * time.Millisecond)
	defer ticker.Stop()
	for start := time.Now(); ; {
		var out []message.Message
		select {
		case event, open := <-conn.Events():
			if !open {
				return
			}
			for _, frame := range event.Frames {
				out = append(out, m.answer(frame)...)
			}
		case <-ticker.C:
			out = m.telemetry(time.Since(start))
		}
		for _, reply := range out {
			_ = conn.Send(encoder.Append(nil, reply))
		}
	}
}

func (m *mock) telemetry(uptime time.Duration) []message.Message {
	m.mu.Lock()
	defer m.mu.Unlock()
	heartbeat := &common.MessageHeartbeat{Type: common.MAV_TYPE_QUADROTOR, Autopilot: m.autopilot, SystemStatus: common.MAV_STATE_STANDBY, CustomMode: m.mode}
	if m.armed {
		heartbeat.BaseMode = common.MAV_MODE_FLAG_SAFETY_ARMED
	}
	out := []message.Message{
		heartbeat, &common.MessageAttitude{TimeBootMs: uint32(uptime.Milliseconds()), Yaw: m.yawRad},
		&common.MessageCurrentMode{CustomMode: m.mode, IntendedCustomMode: m.intended},
		&common.MessageEstimatorStatus{Flags: common.ESTIMATOR_POS_HORIZ_ABS}, &common.MessageTerrainReport{Loaded: 1},
		&common.MessageSysStatus{OnboardControlSensorsHealth: common.MAV_SYS_STATUS_PREARM_CHECK},
	}
	if m.sendsTruth {
		out = append(out, &common.MessageHilStateQuaternion{Lat: 473977420, Lon: 85455940})
	}
	return out
}

func (m *mock) answer(frame wire.Frame) []message.Message {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.heard = append(m.heard, frame.Message)
	from := frame.System
	switch q := frame.Message.(type) {
	case *common.MessageParamSet:
		m.params[q.ParamId] = q.ParamValue
		return m.param(q.ParamId)
	case *common.MessageParamRequestRead:
		return m.param(q.ParamId)
	case *common.MessageCommandLong:
		switch q.Command {
		case common.MAV_CMD_REQUEST_MESSAGE:
			return []message.Message{&common.MessageAutopilotVersion{FlightSwVersion: uint32(m.version) << 16}}
		case common.MAV_CMD_COMPONENT_ARM_DISARM:
			m.armed = q.Param1 == 1
		case common.MAV_CMD_DO_SET_MODE:
			if m.mode = uint32(q.Param2); m.autopilot == common.MAV_AUTOPILOT_PX4 {
				m.mode = px4Mode(uint32(q.Param2), uint32(q.Param3))
			}
			m.armed = m.armed && m.mode != dialects[firmwares[m.autopilot]].landing
		}
		return []message.Message{&common.MessageCommandAck{Command: q.Command, TargetSystem: from}}
	case *common.MessageCommandInt:
		return []message.Message{&common.MessageCommandAck{Command: q.Command, TargetSystem: from}}
	case *common.MessageMissionRequestList:
		return []message.Message{&common.MessageMissionCount{TargetSystem: from, MissionType: q.MissionType, Count: uint16(len(m.lists[q.MissionType]))}}
	case *common.MessageMissionRequestInt:
		it := m.lists[q.MissionType][q.Seq]
		it.TargetSystem, it.MissionType, it.Seq = from, q.MissionType, q.Seq
		return []message.Message{&it}
	case *common.MessageMissionCount:
		m.lists[q.MissionType], m.expected = nil, int(q.Count)
		return m.nextItem(from, q.MissionType)
	case *item:
		if int(q.Seq) == len(m.lists[q.MissionType]) {
			m.lists[q.MissionType] = append(m.lists[q.MissionType], item{Command: q.Command, X: q.X, Y: q.Y, Z: q.Z})
		}
		return m.nextItem(from, q.MissionType)
	}
	return nil
}

func (m *mock) nextItem(to uint8, kind common.MAV_MISSION_TYPE) []message.Message {
	if have := len(m.lists[kind]); have < m.expected {
		return []message.Message{&common.MessageMissionRequestInt{TargetSystem: to, MissionType: kind, Seq: uint16(have)}}
	}
	return []message.Message{&common.MessageMissionAck{TargetSystem: to, MissionType: kind}}
}

func (m *mock) param(name string) []message.Message {
	value, known := m.params[name]
	if !known {
		return nil
	}
	kind := common.MAV_PARAM_TYPE_REAL32
	if slices.Contains([]string{"SIM_GPS_USED", "GF_ACTION", "COM_LOW_BAT_ACT"}, name) {
		kind = common.MAV_PARAM_TYPE_INT32
	}
	return []message.Message{&common.MessageParamValue{ParamId: name, ParamValue: value, ParamType: kind}}
}

func (m *mock) change(do func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	do()
}

func (m *mock) inMode(mode uint32) func() bool {
	return func() (is bool) {
		m.change(func() { is = m.mode == mode })
		return is
	}
}

// heardOf returns the messages of one kind that a mock has heard.
func heardOf[M message.Message](m *mock) (found []M) {
	for _, heard := range m.orders(true) {
		if heard, ok := heard.(M); ok {
			found = append(found, heard)
		}
	}
	return found
}

func lastHeard[M any, P interface {
	*M
	message.Message
}](m *mock) (last M) {
	if found := heardOf[P](m); len(found) > 0 {
		return *found[len(found)-1]
	}
	return last
}

// holdings is all that a flight could leave changed.
type holdings struct {
	armed  bool
	params map[string]float32
	lists  map[common.MAV_MISSION_TYPE][]item
}

func (m *mock) holdings() holdings {
	m.mu.Lock()
	defer m.mu.Unlock()
	return holdings{m.armed, maps.Clone(m.params), maps.Clone(m.lists)}
}

// orders returns what it has heard, other than requests to read and heartbeats if they are allowed.
func (m *mock) orders(allowHeartbeats bool) []message.Message {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(m.heard), func(heard message.Message) bool {
		switch heard := heard.(type) {
		case *common.MessageTimesync, *common.MessageParamRequestRead:
			return true
		case *common.MessageHeartbeat:
			return allowHeartbeats
		case *common.MessageCommandLong:
			return heard.Command == common.MAV_CMD_SET_MESSAGE_INTERVAL || heard.Command == common.MAV_CMD_REQUEST_MESSAGE
		}
		return false
	})
}
