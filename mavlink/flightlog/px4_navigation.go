package flightlog

import "github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

// px4Navigation is where the aircraft is, and where it is bound.
type px4Navigation struct {
	home, target place
	baseM        float64 // the height of home, or until there is one, of the first position
	targetType   uint32
	targets      pace

	velocity, setpoint recent[velocity]
	estimator          int // the instance in use
}

func newPX4Navigation() px4Navigation {
	return px4Navigation{home: nowhere, target: nowhere, baseM: unknown}
}

func px4Place(s sample) place { return place{s.Number("lat"), s.Number("lon"), s.Number("alt")} }

func px4Velocity(s sample) velocity { return velocity{s.Number("vx"), s.Number("vy"), s.Number("vz")} }

func (p *px4) readLocalPosition(s sample) {
	if s.instance == 0 && !s.isStale() {
		p.velocity.set(p.downlink, px4Velocity(s))
	}
}

func (p *px4) readGlobalPosition(s sample) {
	at := px4Place(s)
	if s.instance != 0 || !at.isValid() {
		return
	}
	v := velocity{s.Number("vel_n"), s.Number("vel_e"), s.Number("vel_d")} // up to 1.10
	if !v.isKnown() {
		v = p.velocity.or(p.downlink, noVelocity)
	}
	p.baseM = or(p.baseM, at.amslM)
	p.sendPosition(s, at, at.amslM-p.baseM, v)
}

func (p *px4) readHome(s sample) {
	if home := px4Place(s); s.Number("valid_alt") != 0 && s.Number("valid_hpos") != 0 && home.isValid() {
		p.home, p.baseM = home, home.amslM
	}
}

func (p *px4) readTriplet(s sample) {
	s.Row = s.Nested("current")
	p.target, p.targetType = nowhere, 0
	if s.Flag("valid") {
		p.target, p.targetType = px4Place(s), whole(s.Number("type"))
	}
}

func (p *px4) readSetpoint(s sample) {
	if !s.isStale() {
		p.setpoint.set(p.downlink, px4Velocity(s))
	}
}

func (p *px4) repeatTarget() {
	if !p.isNavigating() || !p.target.isValid() || !p.isDue(&p.targets, fastPeriod) {
		return
	}
	v := p.setpoint.or(p.downlink, noVelocity)
	p.send(&common.MessagePositionTargetGlobalInt{
		CoordinateFrame: common.MAV_FRAME_GLOBAL_INT, LatInt: p.target.latE7(), LonInt: p.target.lonE7(), Alt: float32(p.target.amslM),
		Vx: float32(v.north), Vy: float32(v.east), Vz: float32(v.down),
	})
}

func (p *px4) readMissionResult(s sample) {
	if current := s.Number("seq_current"); current >= 0 {
		p.send(&common.MessageMissionCurrent{Seq: toUint16(current), Total: uint16(whole(s.Number("seq_total")))})
	}
}

func (p *px4) readEstimatorSelector(s sample) { p.estimator = int(whole(s.Number("primary_instance"))) }

func (p *px4) readEstimator(s sample) {
	if s.instance != p.estimator || s.isStale() || !s.Has("solution_status_flags") || !p.isDue(&p.estimates, fastPeriod) {
		return
	}
	p.send(&common.MessageEstimatorStatus{
		Flags:    common.ESTIMATOR_STATUS_FLAGS(whole(s.Number("solution_status_flags"))),
		VelRatio: float32(s.Number("vel_test_ratio")), PosHorizRatio: float32(s.Number("pos_test_ratio")), PosVertRatio: float32(s.Number("hgt_test_ratio")),
		PosHorizAccuracy: float32(s.Number("pos_horiz_accuracy")), PosVertAccuracy: float32(s.Number("pos_vert_accuracy")),
	})
}
