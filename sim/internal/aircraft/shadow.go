package aircraft

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/bluenviron/gomavlib/v3/pkg/message"
)

// Shadow is an aircraft that another simulator flies. It stands in for the pack and the sensors that
// the other lacks, by restating that one's telemetry.
type Shadow struct {
	*Aircraft
	gauge gauge
	drops map[int]Stop // those still to come
}

// gauge is how a firmware reports its battery monitors.
type gauge interface {
	batteryParams() []param
	battery(id int) *common.MessageBatteryStatus
	addBattery(*common.MessageSysStatus)
}

// NewShadow returns a shadow on the ground.
func NewShadow(spec Spec) *Shadow {
	a := New(spec)
	return &Shadow{Aircraft: a, gauge: a.firmware.(gauge), drops: maps.Clone(spec.Stops)}
}

// Follow draws from the pack what this airframe needs to move as the other has, and puts the pack's state in t.
// The rotors are lifting from before lift-off until the landing is detected.
func (s *Shadow) Follow(t *Truth, lifting bool, dt time.Duration) {
	const lagS = 0.5 // smooths the acceleration, which is a difference of rounded and unevenly spaced samples
	s.now += dt
	b, seconds := &s.body, dt.Seconds()
	was := b.state
	b.state = state{position: t.Position, velocity: t.Velocity, heightM: t.HeightM, climbMPS: t.ClimbMPS, groundM: t.GroundM}
	var needed thrust
	if lifting {
		needed.sideways = t.Velocity.Sub(was.velocity).Scale(1 / seconds).Sub(b.dragAccel())
		needed.up = gravity + (t.ClimbMPS-was.climbMPS)/seconds + t.ClimbMPS*verticalDrag.perMPS(max(t.ClimbMPS, -t.ClimbMPS))
	}
	b.thrust.sideways = towards(b.thrust.sideways, needed.sideways, seconds/lagS)
	b.thrust.up += (needed.up - b.thrust.up) * min(seconds/lagS, 1)
	s.dropPayload()
	s.pack.supply(b.powerW(), seconds)
	s.pack.showTruth(t)
	t.DroppedKg, t.Exhausted = b.droppedKg, t.Exhausted || s.pack.flat && t.Airborne
}

func (s *Shadow) dropPayload() {
	const overM, downM = 5, 1
	for i, stop := range s.drops {
		if s.spec.Mission[i].At.Sub(s.body.position).Len() < overM && (s.body.heightM < downM || !stop.Lands && !stop.Places) {
			s.body.drop(clamp(s.spec.Airframe.PayloadKg-s.body.droppedKg, 0, stop.DropKg))
			delete(s.drops, i)
		}
	}
}

// Gauge returns the fraction of the pack that the autopilot believes is left, if it can tell.
func (s *Shadow) Gauge() (fraction float64, known bool) {
	for id, m := range s.pack.monitors {
		if m.share > 0 && m.fault == 0 {
			percent := s.gauge.battery(id).BatteryRemaining
			return float64(percent) / 100, percent >= 0
		}
	}
	return 0, false
}

// Volts returns the pack's true voltage.
func (s *Shadow) Volts() float64 { return s.pack.volts }

// RestateBattery returns what to send in place of a message about the battery, and whether it is one. The other
// simulator's charge state is kept, since it is that one's failsafe that acts.
func (s *Shadow) RestateBattery(m message.Message) (restated []message.Message, is bool) {
	switch m := m.(type) {
	case *common.MessageSysStatus:
		s.gauge.addBattery(m)
		return []message.Message{m}, true
	case *common.MessageBatteryStatus:
		for id, monitor := range s.pack.monitors {
			if monitor.fault == Silent || monitor.fault == Frozen && s.spec.Firmware == PX4 {
				continue
			}
			own := s.gauge.battery(id)
			if monitor.share > 0 {
				own.ChargeState = max(own.ChargeState, m.ChargeState)
			}
			restated = append(restated, own)
		}
		return restated, true
	case *common.MessageParamValue:
		return nil, DescribesPack(m.ParamId)
	}
	return nil, false
}

// DescribesPack reports whether a parameter says what pack is fitted, rather than what to do when it runs low.
func DescribesPack(name string) bool {
	group, figure, _ := strings.Cut(name, "_")
	return strings.HasPrefix(name, "MOT_BAT_") ||
		strings.HasPrefix(group, "BAT") && slices.Contains([]string{"MONITOR", "CAPACITY", "N_CELLS", "V_EMPTY", "V_CHARGED"}, figure)
}

// PackParam returns the value of a parameter that describes the pack, or nil.
func (s *Shadow) PackParam(name string) *common.MessageParamValue {
	if !DescribesPack(name) {
		return nil
	}
	return s.paramValue(name, unlisted)
}

// Range returns the reading of the rangefinder, or nil if none is fitted.
func (s *Shadow) Range() message.Message { return s.distanceSensor() }

// RestateSensors worsens a message's figures to those given to SetGPSError and SetVibration, and reports
// whether it changed them.
func (s *Shadow) RestateSensors(m message.Message) (changed bool) {
	poorFix := s.estimator.errorM > s.traits.gps.goodErrorM
	switch m := m.(type) {
	case *common.MessageGpsRawInt:
		if changed = poorFix; changed {
			poor := s.gpsRaw()
			m.Eph, m.Epv, m.HAcc, m.VAcc = max(m.Eph, poor.Eph), max(m.Epv, poor.Epv), max(m.HAcc, poor.HAcc), max(m.VAcc, poor.VAcc)
			m.SatellitesVisible = min(m.SatellitesVisible, poor.SatellitesVisible)
		}
	case *common.MessageEstimatorStatus:
		if changed = poorFix; changed {
			m.PosHorizAccuracy = max(m.PosHorizAccuracy, float32(s.estimator.accuracyM()))
		}
	case *common.MessageVibration:
		if changed = s.sensors.vibrationMPS2 > 0; changed {
			m.VibrationZ = max(m.VibrationZ, float32(s.sensors.vibrationMPS2))
		}
	}
	return changed
}
