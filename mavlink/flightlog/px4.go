package flightlog

import (
	"encoding/hex"
	"io"
	"math"
	"strings"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/internal/schema"
	"github.com/flightwarden/flightwarden/mavlink/internal/ulog"
)

// px4 translates a ULog's topics as PX4's mavlink module does.
type px4 struct {
	reporter
	log      *ulog.Reader
	handlers map[string]func(sample) // by topic

	px4Status
	px4Navigation
	px4Sensors

	version           common.MessageAutopilotVersion
	numberedBatteries bool // the parameters have their names of 1.11 and later
}

func openULog(r io.Reader) (Log, error) {
	log, err := ulog.NewReader(r)
	if err != nil {
		return nil, err
	}
	p := &px4{reporter: reporter{downlink: &downlink{}}, log: log, px4Status: newPX4Status(), px4Navigation: newPX4Navigation()}
	p.handlers = map[string]func(sample){
		"vehicle_status":                  p.readStatus,
		"vehicle_land_detected":           p.readLandDetector,
		"telemetry_status":                p.readTelemetry,
		"event":                           p.readEvent,
		"vehicle_global_position":         p.readGlobalPosition,
		"vehicle_local_position":          p.readLocalPosition,
		"home_position":                   p.readHome,
		"position_setpoint_triplet":       p.readTriplet,
		"vehicle_local_position_setpoint": p.readSetpoint,
		"mission_result":                  p.readMissionResult,
		"estimator_selector_status":       p.readEstimatorSelector,
		"estimator_status":                p.readEstimator,
		"vehicle_gps_position":            p.readSelectedGNSS,
		"sensor_gps":                      p.readReceiver,
		"battery_status":                  p.readBattery,
		"vehicle_attitude":                p.readAttitude,
		"vehicle_thrust_setpoint":         p.readThrust,
		"actuator_controls_0":             p.readControls,
		"wind":                            p.readWind,
		"wind_estimate":                   p.readWind,
		"distance_sensor":                 p.readRangefinder,
		"input_rc":                        p.readRadio,
	}
	return &translation{format: ULog, firmware: p, link: p.downlink, timeline: timeline{uptime: uptimeOf(float64(log.StartUS))}}, nil
}

func (p *px4) skippedBytes() int { return p.log.SkippedBytes() }

func (p *px4) read() (entry, error) {
	var m ulog.Message
	for {
		if err := p.log.Next(&m); err != nil {
			return entry{}, err
		}
		if m.Kind != ulog.Data {
			return p.untimed(m), nil
		}
		if handle := p.handlers[m.Row.Name]; handle != nil {
			s := sample{Row: m.Row, instance: int(m.Instance), uptime: uptimeOf(m.Row.Number("timestamp"))}
			return entry{sample: s, handle: handle, backlogged: m.Row.Name == "event"}, nil
		}
	}
}

// untimed makes an entry that takes its time from its place in the log.
func (p *px4) untimed(m ulog.Message) entry {
	return entry{sample: sample{uptime: noUptime}, handle: func(sample) {
		switch {
		case m.Kind == ulog.Parameter:
			p.readParameter(m.Name, m.Type, m.Value)
		case m.Kind == ulog.Text:
			p.readText(common.MAV_SEVERITY(m.Level), m.Text)
		case m.Name == "ver_sw_release":
			p.version.FlightSwVersion = whole(m.Value)
			p.send(new(p.version))
		case m.Name == "sys_uuid":
			if uid, err := hex.DecodeString(m.Text); err == nil {
				copy(p.version.Uid2[:], uid)
				p.send(new(p.version))
			}
		}
	}}
}

// pause has nothing to conclude, since PX4 logs its state again after a gap.
func (*px4) pause() {}

func (p *px4) repeat() {
	if !p.statusKnown {
		return
	}
	p.repeatStatus()
	p.repeatPhase(p.landedState())
	p.repeatHome(p.home)
	p.repeatTarget()
	p.station.repeat(p.downlink)
}

func (p *px4) readParameter(name string, stored schema.Type, value float64) {
	switch name {
	case "MAV_SYS_ID":
		p.system = uint8(whole(value))
	case "COM_DL_LOSS_T":
		p.stationTimeout = timeoutOf(value)
	case "BAT1_N_CELLS":
		p.numberedBatteries = true // the names are logged in order, so this comes before the old ones
	case "BAT_CAPACITY", "BAT_N_CELLS", "BAT_V_EMPTY":
		if !p.numberedBatteries {
			name = "BAT1" + strings.TrimPrefix(name, "BAT")
		}
	}
	m := &common.MessageParamValue{ParamId: name, ParamType: common.MAV_PARAM_TYPE_REAL32, ParamValue: float32(value)}
	if stored == schema.Int32 { // PX4 copies an integer bit for bit
		m.ParamType, m.ParamValue = common.MAV_PARAM_TYPE_INT32, math.Float32frombits(uint32(int32(value)))
	}
	p.send(m)
}

func (p *px4) readText(severity common.MAV_SEVERITY, text string) {
	const longest = 128 // as PX4 logs them
	if module, rest, found := strings.Cut(text, "] "); found && strings.HasPrefix(module, "[") {
		text = rest
	}
	if severity != common.MAV_SEVERITY_DEBUG {
		p.sendText(severity, text[:min(len(text), longest)])
	}
}
