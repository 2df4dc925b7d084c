package flightlog

import (
	"regexp"
	"strconv"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

// copterIdentity is which of ArduPilot's vehicles wrote the log.
type copterIdentity struct {
	vehicle  common.MAV_TYPE // by its firmware; anyCopter for every frame of Copter's
	airframe common.MAV_TYPE
	version  uint32 // as in AUTOPILOT_VERSION
}

const anyCopter = common.MAV_TYPE_GENERIC_MULTIROTOR

var (
	banner = regexp.MustCompile(`^(?:Ardu|APM:)?(Copter|Plane|Rover|Sub|Blimp|AntennaTracker) (?:V|solo-)?(\d+)\.(\d+)(?:\.(\d+))?`)

	vehiclesByName = map[string]common.MAV_TYPE{
		"Copter": anyCopter, "Plane": common.MAV_TYPE_FIXED_WING, "Rover": common.MAV_TYPE_GROUND_ROVER,
		"Sub": common.MAV_TYPE_SUBMARINE, "Blimp": common.MAV_TYPE_AIRSHIP, "AntennaTracker": common.MAV_TYPE_ANTENNA_TRACKER,
	}
	vehiclesByBuild = map[float64]common.MAV_TYPE{
		1: common.MAV_TYPE_GROUND_ROVER, 2: anyCopter, 3: common.MAV_TYPE_FIXED_WING, 4: common.MAV_TYPE_ANTENNA_TRACKER,
		7: common.MAV_TYPE_SUBMARINE, 12: common.MAV_TYPE_AIRSHIP, 13: common.MAV_TYPE_HELICOPTER,
	}
	framesByClass = map[float64]common.MAV_TYPE{
		1: common.MAV_TYPE_QUADROTOR, 2: common.MAV_TYPE_HEXAROTOR, 3: common.MAV_TYPE_OCTOROTOR, 4: common.MAV_TYPE_OCTOROTOR,
		5: common.MAV_TYPE_HEXAROTOR, 6: common.MAV_TYPE_HELICOPTER, 7: common.MAV_TYPE_TRICOPTER, 8: common.MAV_TYPE_COAXIAL,
		9: common.MAV_TYPE_COAXIAL, 10: common.MAV_TYPE_COAXIAL, 11: common.MAV_TYPE_HELICOPTER, 12: common.MAV_TYPE_DODECAROTOR,
		13: common.MAV_TYPE_HELICOPTER, 14: common.MAV_TYPE_DECAROTOR,
	}
)

// readBanner looks for a text such as "ArduCopter V4.1.1 (01d1aa1e)".
func (c *copter) readBanner(text string) {
	match := banner.FindStringSubmatch(text)
	if match == nil {
		return
	}
	var numbers [3]float64
	for i := range numbers {
		numbers[i], _ = strconv.ParseFloat(match[2+i], 64) // a missing patch number is 0
	}
	c.setVehicle(vehiclesByName[match[1]])
	c.setVersion(numbers[0], numbers[1], numbers[2])
}

// readVersion takes the record of 4.2 and later, which a maker's own banner does not change.
func (c *copter) readVersion(s sample) {
	if vehicle, known := vehiclesByBuild[s.Number("BU")]; known {
		c.setVehicle(vehicle)
	}
	c.setVersion(s.Number("Maj"), s.Number("Min"), s.Number("Pat"))
}

func (c *copter) setVersion(major, minor, patch float64) {
	if version := whole(major)<<24 | whole(minor)&0xff<<16 | whole(patch)&0xff<<8; version != c.version {
		c.version = version
		c.send(&common.MessageAutopilotVersion{FlightSwVersion: version})
	}
}

func (c *copter) setVehicle(vehicle common.MAV_TYPE) {
	c.vehicle = vehicle
	c.identify()
}

func (c *copter) identify() {
	airframe, classed := framesByClass[c.params["FRAME_CLASS"]]
	switch {
	case c.vehicle == anyCopter && classed:
	case c.vehicle == anyCopter && isKnown(c.params["H_COL_MAX"]): // before 3.5 each frame had its own firmware
		airframe = common.MAV_TYPE_HELICOPTER
	default:
		airframe = c.vehicle
	}
	if airframe != c.airframe {
		c.airframe = airframe
		c.amendPreamble(func(beat *common.MessageHeartbeat) { beat.Type = airframe })
	}
}
