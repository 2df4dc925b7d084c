package flightlog

import (
	"math"
	"strconv"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

// hundredths reads a field that is in hundredths of its unit in the releases that store it as an integer.
func hundredths(s sample, names ...string) float64 {
	if s.IsInteger(names...) {
		return s.Number(names...) / 100
	}
	return s.Number(names...)
}

func (c *copter) readControl(s sample) {
	if !s.Has("CRt", "CRate") { // Plane's and Rover's records of this name hold other things
		return
	}
	if c.vehicle == common.MAV_TYPE_GENERIC { // the banner is lost or yet to come
		c.setVehicle(anyCopter)
	}
	throttle := or(s.Number("ThO"), s.Number("ThrOut")/1000)
	if !c.armingKnown && throttle > 0 {
		c.armed, c.armingKnown, c.awaitsHome = true, true, true
	}
	c.sendThrottle(throttle)
	c.heightM.set(c.downlink, s.Number("Alt"))
	c.climbMPS.set(c.downlink, hundredths(s, "CRt", "CRate"))
}

func (c *copter) readAttitude(s sample) {
	if c.isDue(&c.attitudes, fastPeriod) {
		c.sendAttitude(s.Number("Roll")*radiansPerDegree, s.Number("Pitch")*radiansPerDegree, s.Number("Yaw")*radiansPerDegree)
	}
}

func (c *copter) readBattery(s sample) {
	id := s.instanceIn("Inst", "Instance")
	b := battery{voltageV: hundredths(s, "Volt"), currentA: hundredths(s, "Curr"), consumedMAh: s.Number("CurrTot"), remainingPct: unknown}
	// A monitor with no current sensor would seem to stay full.
	if b.currentA > 0 || b.consumedMAh > 0 {
		b.remainingPct = or(s.Number("RemPct"), c.remainingPct(id, b.consumedMAh))
	}
	if s.Number("H") == 0 {
		b.state = common.MAV_BATTERY_CHARGE_STATE_UNHEALTHY
	}
	c.sendBattery(id, b)
}

// remainingPct is what Copter reported before it logged the figure, in 4.1.
func (c *copter) remainingPct(id int, consumedMAh float64) float64 {
	names := [...]string{"BATT_CAPACITY", "BATT2_CAPACITY"}
	if id >= len(names) || !(c.params[names[id]] > 0) {
		return unknown
	}
	return max(math.Floor(100*(1-consumedMAh/c.params[names[id]])), 0)
}

func (c *copter) readRadio(s sample) {
	prefix := "C"
	if s.Has("Chan1") { // up to 3.1
		prefix = "Chan"
	}
	c.sendRadio(func(channel int) float64 { return s.Number(prefix + strconv.Itoa(channel+1)) })
}

func (c *copter) readRangefinder(s sample) {
	const good, down, farthestM = 4, float64(common.MAV_SENSOR_ROTATION_PITCH_270), 655
	if or(s.Number("Orient", "Orient1"), down) != down {
		return
	}
	switch rangeM, status := s.Number("Dist", "Dist1"), s.Number("Stat", "Stat1"); {
	case status == good:
		c.sendRange(rangeM, 0, farthestM)
	case !isKnown(status):
		c.sendRange(rangeM, c.params["RNGFND_MIN_CM"]/100, c.params["RNGFND_MAX_CM"]/100)
	}
}

func (c *copter) readTerrain(s sample) {
	const healthy = 2
	if ground := (place{s.Number("Lat"), s.Number("Lng"), s.Number("TerrH")}); s.Number("Status") == healthy && ground.isValid() {
		c.send(&common.MessageTerrainReport{
			Lat: ground.latE7(), Lon: ground.lonE7(), TerrainHeight: float32(ground.amslM), Spacing: uint16(whole(s.Number("Spacing"))),
		})
	}
}
