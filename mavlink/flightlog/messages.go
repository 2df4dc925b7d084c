package flightlog

import (
	"math"
	"strings"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

// This file words what both firmwares report as MAVLink. A message is sent only if the log has all that the
// message cannot mark as unknown.

type place struct{ latDeg, lonDeg, amslM float64 }

var nowhere = place{unknown, unknown, unknown}

func (p place) isValid() bool {
	return math.Abs(p.latDeg) <= 90 && math.Abs(p.lonDeg) <= 180 && (p.latDeg != 0 || p.lonDeg != 0) && isKnown(p.amslM)
}

func (p place) latE7() int32 { return toInt32(p.latDeg * 1e7) }
func (p place) lonE7() int32 { return toInt32(p.lonDeg * 1e7) }

// velocity is in m/s.
type velocity struct{ north, east, down float64 }

var noVelocity = velocity{unknown, unknown, unknown}

func (v velocity) isKnown() bool { return isKnown(v.north, v.east, v.down) }

// A recent value is one that is used in messages that other rows set off, for as long as it is fresh.
type recent[T any] struct {
	value T
	until time.Duration
}

func (r *recent[T]) set(d *downlink, value T) { *r = recent[T]{value, d.now + 3*slowPeriod/2} }

func (r *recent[T]) or(d *downlink, fallback T) T {
	if d.now < r.until {
		return r.value
	}
	return fallback
}

// status is what a heartbeat says.
type status struct {
	airframe        common.MAV_TYPE
	mode            uint32
	armed, failsafe bool
}

// reporter sends the streams that both firmwares have.
type reporter struct {
	*downlink
	station station

	positions, attitudes, throttles, estimates, winds, radios, ranges pace

	receivers [2]pace
	packs     [maxPacks]pace
	heartbeat state[status]
	phase     state[common.MAV_LANDED_STATE]
	homes     state[place]
}

// maxPacks is the most batteries that either firmware monitors.
const maxPacks = 16

func (r *reporter) repeatHeartbeat(autopilot common.MAV_AUTOPILOT, s status) {
	if !r.heartbeat.isDue(r.downlink, s, slowPeriod) {
		return
	}
	m := &common.MessageHeartbeat{
		Type: s.airframe, Autopilot: autopilot, CustomMode: s.mode, MavlinkVersion: 3,
		BaseMode: common.MAV_MODE_FLAG_CUSTOM_MODE_ENABLED, SystemStatus: common.MAV_STATE_STANDBY,
	}
	if s.armed {
		m.BaseMode, m.SystemStatus = m.BaseMode|common.MAV_MODE_FLAG_SAFETY_ARMED, common.MAV_STATE_ACTIVE
	}
	if s.failsafe {
		m.SystemStatus = common.MAV_STATE_CRITICAL
	}
	r.send(m)
}

func (r *reporter) repeatPhase(phase common.MAV_LANDED_STATE) {
	if phase != common.MAV_LANDED_STATE_UNDEFINED && r.phase.isDue(r.downlink, phase, statusPeriod) {
		r.send(&common.MessageExtendedSysState{LandedState: phase})
	}
}

func (r *reporter) repeatHome(home place) {
	if home.isValid() && r.homes.isDue(r.downlink, home, slowPeriod) {
		r.send(&common.MessageHomePosition{Latitude: home.latE7(), Longitude: home.lonE7(), Altitude: toInt32(home.amslM * 1000)})
	}
}

func (r *reporter) sendPosition(s sample, at place, aboveHomeM float64, v velocity) {
	if s.isStale() || s.uptime == noUptime || !at.isValid() || !isKnown(aboveHomeM) || !v.isKnown() || !r.isDue(&r.positions, positionPeriod) {
		return
	}
	r.send(&common.MessageGlobalPositionInt{
		TimeBootMs: uint32(s.uptime.Milliseconds()), Lat: at.latE7(), Lon: at.lonE7(),
		Alt: toInt32(at.amslM * 1000), RelativeAlt: toInt32(aboveHomeM * 1000),
		Vx: toInt16(v.north * 100), Vy: toInt16(v.east * 100), Vz: toInt16(v.down * 100), Hdg: math.MaxUint16,
	})
}

func (r *reporter) sendAttitude(rollRad, pitchRad, yawRad float64) {
	if isKnown(rollRad, pitchRad, yawRad) {
		r.send(&common.MessageAttitude{Roll: float32(rollRad), Pitch: float32(pitchRad), Yaw: float32(math.Remainder(yawRad, 2*math.Pi))})
	}
}

// sendThrottle takes a share of full thrust, and rounds it down as the firmwares do.
func (r *reporter) sendThrottle(share float64) {
	if isKnown(share) && r.isDue(&r.throttles, statusPeriod) {
		r.send(&common.MessageVfrHud{Throttle: rounded[uint16](math.Floor(share*100), 0, 100, 0)})
	}
}

// gnss is one receiver's report. Both firmwares number the kinds of fix as MAVLink does.
type gnss struct {
	fix, satellites, hdop, errorM float64
	unixUS                        float64
}

func (r *reporter) sendGNSS(receiver int, g gnss) {
	if receiver >= len(r.receivers) || !isKnown(g.fix) || !r.isDue(&r.receivers[receiver], fastPeriod) {
		return
	}
	fix, satellites := common.GPS_FIX_TYPE(whole(g.fix)), rounded[uint8](g.satellites, 0, math.MaxUint8, math.MaxUint8)
	hdop, errorMM := toUint16(g.hdop*100), rounded[uint32](g.errorM*1000, 0, math.MaxInt32, 0)
	if receiver == 1 {
		r.send(&common.MessageGps2Raw{FixType: fix, SatellitesVisible: satellites, Eph: hdop, HAcc: errorMM})
		return
	}
	r.send(&common.MessageGpsRawInt{
		TimeUsec: rounded[uint64](g.unixUS, 0, 1<<53, 0), FixType: fix, SatellitesVisible: satellites, Eph: hdop, HAcc: errorMM,
	})
}

type battery struct {
	voltageV, currentA, consumedMAh, remainingPct float64

	state  common.MAV_BATTERY_CHARGE_STATE
	faults common.MAV_BATTERY_FAULT
}

func (r *reporter) sendBattery(id int, b battery) {
	if id < 0 || id >= maxPacks || !r.isDue(&r.packs[id], statusPeriod) {
		return
	}
	m := &common.MessageBatteryStatus{
		Id: uint8(id), Temperature: math.MaxInt16, EnergyConsumed: -1, ChargeState: b.state, FaultBitmask: b.faults,
		CurrentBattery:   rounded[int16](b.currentA*100, -1, math.MaxInt16, -1),
		CurrentConsumed:  rounded[int32](b.consumedMAh, -1, math.MaxInt32, -1),
		BatteryRemaining: -1,
	}
	if b.remainingPct >= 0 && b.remainingPct <= 100 {
		m.BatteryRemaining = int8(math.Round(b.remainingPct))
	}
	for cell := range m.Voltages {
		m.Voltages[cell] = math.MaxUint16
	}
	// The whole pack goes in the first cell, and what is over 65 V in the second.
	m.Voltages[0] = toUint16(b.voltageV * 1000)
	if overMV := b.voltageV*1000 - (math.MaxUint16 - 1); overMV > 0 {
		m.Voltages[1] = toUint16(overMV)
	}
	r.send(m)
}

// sendRadio asks for the pulse width of each channel, counted from 0.
func (r *reporter) sendRadio(pulseUS func(channel int) float64) {
	if !r.isDue(&r.radios, statusPeriod) {
		return
	}
	m := &common.MessageRcChannels{Rssi: math.MaxUint8}
	for i, channel := range [...]*uint16{
		&m.Chan1Raw, &m.Chan2Raw, &m.Chan3Raw, &m.Chan4Raw, &m.Chan5Raw, &m.Chan6Raw, &m.Chan7Raw, &m.Chan8Raw, &m.Chan9Raw,
		&m.Chan10Raw, &m.Chan11Raw, &m.Chan12Raw, &m.Chan13Raw, &m.Chan14Raw, &m.Chan15Raw, &m.Chan16Raw, &m.Chan17Raw, &m.Chan18Raw,
	} {
		if *channel = toUint16(pulseUS(i)); *channel != math.MaxUint16 && *channel != 0 {
			m.Chancount = uint8(i + 1)
		}
	}
	r.send(m)
}

// sendRange takes the reading of a rangefinder that points down, and the limits within which it is good.
func (r *reporter) sendRange(rangeM, leastM, mostM float64) {
	if rangeM > leastM && rangeM < mostM && r.isDue(&r.ranges, fastPeriod) {
		r.send(&common.MessageDistanceSensor{
			CurrentDistance: toUint16(rangeM * 100), MinDistance: toUint16(leastM * 100), MaxDistance: toUint16(mostM * 100),
			Orientation: common.MAV_SENSOR_ROTATION_PITCH_270,
		})
	}
}

func (r *reporter) sendText(severity common.MAV_SEVERITY, text string) {
	if text = strings.TrimSpace(strings.ToValidUTF8(text, "?")); text != "" {
		r.send(&common.MessageStatustext{Severity: severity, Text: text})
	}
}
