package flightlog

import (
	"math"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

// px4Sensors notes which of two topics with the same news the log has.
type px4Sensors struct {
	hasSelectedGNSS, hasThrust bool
}

// readSelectedGNSS takes the receiver that the estimator uses, or up to 1.10, each of them.
func (p *px4) readSelectedGNSS(s sample) {
	p.hasSelectedGNSS = true
	p.readGNSS(s)
}

// readReceiver prefers the other topic for the first receiver, as that is logged more often.
func (p *px4) readReceiver(s sample) {
	if s.instance > 0 || !p.hasSelectedGNSS {
		p.readGNSS(s)
	}
}

func (p *px4) readGNSS(s sample) {
	if !s.isStale() {
		p.sendGNSS(s.instance, gnss{
			fix: s.Number("fix_type"), satellites: s.Number("satellites_used"), hdop: s.Number("hdop"), errorM: s.Number("eph"),
			unixUS: s.Number("time_utc_usec"),
		})
	}
}

var px4ChargeStates = map[float64]common.MAV_BATTERY_CHARGE_STATE{
	0: common.MAV_BATTERY_CHARGE_STATE_OK, 1: common.MAV_BATTERY_CHARGE_STATE_LOW, 2: common.MAV_BATTERY_CHARGE_STATE_CRITICAL,
	3: common.MAV_BATTERY_CHARGE_STATE_EMERGENCY, 4: common.MAV_BATTERY_CHARGE_STATE_FAILED,
	6: common.MAV_BATTERY_CHARGE_STATE_UNHEALTHY, 7: common.MAV_BATTERY_CHARGE_STATE_CHARGING,
}

func (p *px4) readBattery(s sample) {
	if s.isStale() {
		return
	}
	id := s.instance
	if number := s.Number("id"); number >= 1 {
		id = int(whole(number)) - 1
	}
	if s.Number("connected") == 0 {
		if id < maxPacks && p.packs[id].started { // a socket that never had a pack is no battery
			p.sendBattery(id, battery{voltageV: unknown, currentA: unknown, consumedMAh: unknown, remainingPct: unknown})
		}
		return
	}
	p.sendBattery(id, battery{
		voltageV: s.Number("voltage_v"), currentA: s.Number("current_a"), consumedMAh: s.Number("discharged_mah"),
		remainingPct: 100 * s.Number("remaining"),
		state:        px4ChargeStates[s.Number("warning")], faults: common.MAV_BATTERY_FAULT(whole(s.Number("faults"))),
	})
}

func (p *px4) readAttitude(s sample) {
	if s.instance != 0 || s.isStale() || !p.isDue(&p.attitudes, fastPeriod) {
		return
	}
	w, x, y, z := s.Element("q", 0), s.Element("q", 1), s.Element("q", 2), s.Element("q", 3)
	p.sendAttitude(math.Atan2(2*(w*x+y*z), 1-2*(x*x+y*y)), math.Asin(2*(w*y-z*x)), math.Atan2(2*(w*z+x*y), 1-2*(y*y+z*z)))
}

func (p *px4) readThrust(s sample) {
	if s.instance == 0 {
		x, y, z := s.Element("xyz", 0), s.Element("xyz", 1), s.Element("xyz", 2)
		p.hasThrust = true
		p.sendThrust(s, math.Sqrt(x*x+y*y+z*z))
	}
}

// readControls takes the throttle of releases up to 1.13.
func (p *px4) readControls(s sample) {
	const throttle = 3
	if !p.hasThrust {
		p.sendThrust(s, s.Element("control", throttle))
	}
}

func (p *px4) sendThrust(s sample, share float64) {
	if !p.status.armed {
		share = 0
	}
	if !s.isStale() {
		p.sendThrottle(share)
	}
}

func (p *px4) readWind(s sample) {
	northMPS, eastMPS := s.Number("windspeed_north"), s.Number("windspeed_east")
	if s.instance == 0 && !s.isStale() && isKnown(northMPS, eastMPS) && p.isDue(&p.winds, slowPeriod) {
		p.send(&common.MessageWindCov{WindX: float32(northMPS), WindY: float32(eastMPS)})
	}
}

func (p *px4) readRangefinder(s sample) {
	if !s.isStale() && s.Number("orientation") == float64(common.MAV_SENSOR_ROTATION_PITCH_270) && s.Number("signal_quality") != 0 {
		p.sendRange(s.Number("current_distance"), s.Number("min_distance"), s.Number("max_distance"))
	}
}

func (p *px4) readRadio(s sample) {
	if s.instance != 0 || s.isStale() || s.Flag("rc_lost") {
		return
	}
	count := s.Number("channel_count")
	p.sendRadio(func(channel int) float64 {
		if float64(channel) < count {
			return s.Element("values", channel)
		}
		return unknown
	})
}
