package flightlog

import (
	"io"
	"strings"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/mavlink/internal/dataflash"
	"github.com/flightwarden/flightwarden/mavlink/internal/schema"
)

// copter translates a DataFlash log's records as Copter's GCS code does. Of ArduPilot's other vehicles it gives
// enough to show what they are and where they went.
type copter struct {
	reporter
	log      *dataflash.Reader
	handlers map[string]recordHandler // by the record's name
	params   map[string]float64       // those in copterParams

	copterIdentity
	copterStatus
	copterNavigation
	copterPlan
}

type recordHandler struct {
	handle func(sample)
	// Before 4.1, each receiver, battery and EKF core has a record with a name of its own.
	instance int
}

// The parameters that the translation itself depends on.
var copterParams = []string{
	"AHRS_EKF_TYPE", "FRAME_CLASS", "FS_GCS_TIMEOUT", "H_COL_MAX", "RNGFND_MIN_CM", "RNGFND_MAX_CM", "BATT_CAPACITY", "BATT2_CAPACITY",
}

func openDataFlash(r io.Reader) Log {
	c := &copter{
		reporter: reporter{downlink: &downlink{}}, log: dataflash.NewReader(r), params: map[string]float64{},
		copterStatus: copterStatus{mode: copterNoMode}, copterNavigation: newCopterNavigation(), copterPlan: newCopterPlan(),
	}
	for _, name := range copterParams {
		c.params[name] = unknown
	}
	c.handlers = map[string]recordHandler{
		"PARM": {handle: c.readParameter},
		"MSG":  {handle: c.readText},
		"VER":  {handle: c.readVersion},
		"MODE": {handle: c.readMode},
		"EV":   {handle: c.readEvent},
		"ERR":  {handle: c.readError},
		"ARM":  {handle: c.readArming},
		"STAT": {handle: c.readPlaneStatus},
		"MAV":  {handle: c.readLink},
		"POS":  {handle: c.readPosition},
		"ORGN": {handle: c.readOrigin},
		"CTUN": {handle: c.readControl},
		"ATT":  {handle: c.readAttitude},
		"RCIN": {handle: c.readRadio},
		"RFND": {handle: c.readRangefinder},
		"TERR": {handle: c.readTerrain},
		"CMD":  {handle: c.readCommand},
		"MISE": {handle: c.readCurrentCommand},
		"FNCE": {handle: c.readFencePoint},
		"RALY": {handle: c.readRallyPoint},

		"GPS": {c.readGNSS, 0}, "GPS2": {c.readGNSS, 1}, "GPA": {c.readAccuracy, 0}, "GPA2": {c.readAccuracy, 1},
		"BAT": {c.readBattery, 0}, "BAT2": {c.readBattery, 1}, "CURR": {c.readBattery, 0}, "CUR2": {c.readBattery, 1},

		"EKF1": {c.readVelocity, 0}, "NKF1": {c.readVelocity, 0}, "NKF6": {c.readVelocity, 1}, "XKF1": {c.readVelocity, 0}, "XKF6": {c.readVelocity, 1},
		"EKF2": {c.readWind, 0}, "NKF2": {c.readWind, 0}, "NKF7": {c.readWind, 1}, "XKF2": {c.readWind, 0}, "XKF7": {c.readWind, 1},
		"EKF4": {c.readEstimator, 0}, "NKF4": {c.readEstimator, 0}, "NKF9": {c.readEstimator, 1}, "XKF4": {c.readEstimator, 0}, "XKF9": {c.readEstimator, 1},
	}
	return &translation{format: DataFlash, firmware: c, link: c.downlink, timeline: timeline{uptime: noUptime}}
}

func (c *copter) skippedBytes() int { return c.log.SkippedBytes() }

func (c *copter) read() (entry, error) {
	for {
		row, err := c.log.Next()
		if err != nil {
			return entry{}, err
		}
		if handler, wanted := c.handlers[row.Name]; wanted {
			return entry{sample: sample{Row: row, instance: handler.instance, uptime: uptimeOf(copterMicros(row))}, handle: handler.handle}, nil
		}
	}
}

// copterMicros returns a record's timestamp. Up to 3.2 many have none, and a receiver's TimeMS is its own time
// of the week. In 3.0 that, as Time, is the only clock.
func copterMicros(row schema.Row) float64 {
	if micros := row.Number("TimeUS"); isKnown(micros) {
		return micros
	}
	switch row.Name {
	case "GPS":
		return 1000 * row.Number("T", "Time")
	case "GPS2":
		return unknown
	}
	return 1000 * row.Number("TimeMS")
}

// instanceIn returns the instance that a record's field gives, or else its name.
func (s sample) instanceIn(names ...string) int {
	return int(whole(or(s.Number(names...), float64(s.instance))))
}

func (c *copter) repeat() {
	c.repeatStatus()
	c.repeatPhase(c.landedState())
	c.repeatHome(c.home)
	c.station.repeat(c.downlink)
	c.sendEmptyLists()
}

func (c *copter) readParameter(s sample) {
	name, value := s.Text("Name"), s.Number("Value")
	if _, needed := c.params[name]; needed {
		c.params[name] = value
		c.identify()
	}
	if name == "SYSID_THISMAV" || name == "MAV_SYSID" {
		c.system = uint8(whole(value))
	}
	c.send(&common.MessageParamValue{ParamId: name, ParamValue: float32(value), ParamType: common.MAV_PARAM_TYPE_REAL32})
}

// The log does not keep a text's severity. Copter sends those with these words as warnings or worse.
var copterWarnings = []string{"failsafe", "prearm", "crash", "breach", "variance", "glitch", "thrust loss", "is low", "is critical"}

func (c *copter) readText(s sample) {
	text := s.Text("Message")
	if strings.HasPrefix(text, "SRC=") || c.beginList(text) { // the first is another component's text
		return
	}
	c.readBanner(text)
	severity, lower := common.MAV_SEVERITY_INFO, strings.ToLower(text)
	for _, word := range copterWarnings {
		if strings.Contains(lower, word) {
			severity = common.MAV_SEVERITY_WARNING
		}
	}
	c.sendText(severity, text)
}
