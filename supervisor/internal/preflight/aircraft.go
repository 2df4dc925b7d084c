package preflight

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

const (
	// Radio links have gaps of nearly 4 s that mean nothing.
	maxAge = 5 * time.Second
	// Under this, a single lost position leaves the supervisor without a fresh one.
	leastPositionHz = 2
)

// Contact is the result of trying to connect to the aircraft.
type Contact struct {
	Vehicle *mavlink.VehicleSnapshot // nil if there is none
	// Trouble says why no aircraft is heard, if that is known. Optional makes that a warning instead of a no-go.
	Trouble  string
	Optional bool

	ByDaemon bool
	// OtherKeys are config keys that differ in the running daemon. The check uses the daemon's values.
	OtherKeys []string
	// OtherFiles says that the daemon's zones, sites or tree are not those judged.
	OtherFiles bool
}

// IsHeard reports whether the snapshot has a recent heartbeat.
func IsHeard(s *mavlink.VehicleSnapshot) bool {
	if s == nil {
		return false
	}
	_, heard := s.Status.Fresh(s.Now, maxAge)
	return heard
}

// checkLink reports whether there is an aircraft to check.
func (ch *checker) checkLink() bool {
	const reload = "reload it (systemctl reload flightwarden), or give check the daemon's --config and --set"
	c, s := &ch.contact, ch.contact.Vehicle
	if c.OtherFiles {
		ch.add("daemon", Fail, "the running daemon has other zone, site or tree files than these", reload)
	}
	if len(c.OtherKeys) > 0 {
		ch.add("daemon", Warn, "checked with the running daemon's own "+strings.Join(c.OtherKeys, ", "),
			"if that is not meant, set back what the ground station changed (status lists it), or "+reload)
	}
	if !IsHeard(s) {
		trouble := cmp.Or(c.Trouble, "no PX4 or ArduPilot heartbeat on "+ch.cfg.Link)
		switch {
		case c.Optional:
			ch.add("link", Warn, "the aircraft was not checked: "+trouble, "check again with the aircraft connected, before flight")
		case c.Trouble != "":
			ch.add("link", Fail, trouble, "if the daemon has the link, give check the daemon's --config; otherwise mend that, or name another link with --link")
		default:
			ch.add("link", Fail, trouble, "power the aircraft, and check link, its baud rate, system_id and any signing key")
		}
		return false
	}
	text := fmt.Sprintf("%s at system %d on %s", strings.TrimSpace(s.Firmware+" "+s.Version), s.System, ch.cfg.Link)
	if c.ByDaemon {
		text += ", through the running daemon"
	}
	ch.add("link", Pass, text, "")
	return true
}

func (ch *checker) checkAircraft() {
	ch.checkAutopilot()
	ch.checkIdentity()
	ch.checkRates()
	ch.checkGroundStation()
	ch.checkPosition()
	ch.checkBattery()
	ch.auditFailsafes()
	ch.checkArming()
}

func (ch *checker) checkArming() {
	switch ch.vehicle.ArmingGate() {
	case mavlink.GateOn:
		ch.add("arming", Pass, "a no-go, or a daemon that is not running, stops the aircraft from arming", "").Brief = true
	case mavlink.GateOff:
		ch.add("arming", Pass, "a no-go does not stop the aircraft from arming; for that, "+ch.byFirmware(
			fmt.Sprintf("set COM_ARM_AUTH_REQ to 1 and COM_ARM_AUTH_ID to %d", ch.vehicle.System),
			"install flightwarden-arming.lua, with FWA_ENABLE at 1"), "").Brief = true
	case mavlink.GateElsewhere:
		ch.add("arming", Warn, "PX4 asks another system for leave to arm, so a no-go does not stop it",
			fmt.Sprintf("set COM_ARM_AUTH_ID to %d, unless that system is meant", ch.vehicle.System))
	case mavlink.GateSkipped:
		ch.add("arming", Warn, "Copter skips the auxiliary arming check, so a no-go does not stop it",
			"add 131072 to ARMING_CHECK or, from 4.7, take it out of ARMING_SKIPCHK")
	}
}

func (ch *checker) checkAutopilot() {
	s := ch.vehicle
	version2 := ch.byFirmware("set MAV_PROTO_VER to 2", "set the companion port's SERIALn_PROTOCOL to 2")
	if s.MAVLink1 {
		verdict := Warn
		if ch.cfg.Fence.UseAutopilot {
			verdict = Fail
		}
		ch.add("link", verdict, "the autopilot speaks MAVLink 1, so its fence and rally points are not guarded", version2).reason = "MAVLink 1 hides the fence"
	}
	if len(s.RawParams) == 0 || !s.Plan.MissionKnown || !s.MAVLink1 && (!s.Plan.FenceKnown || !s.Plan.RallyKnown) {
		ch.add("replies", Fail, "the autopilot has not sent all of its parameters, mission, fence and rally points",
			"let any upload finish; check the wire to the autopilot's RX pin, and any signing key")
	}
	if s.Ambiguous {
		ch.add("system", Fail, "several aircraft are on this link, so the supervisor only observes", fmt.Sprintf("set system_id: %d, if that is this aircraft", s.System))
	}
	switch {
	case !s.Multicopter:
		ch.add("airframe", ch.failIfCommanding(), "this is not a multicopter, so the supervisor only observes", "set authority: observe, and do not rely on its alerts")
	case s.Status.Value.Armed:
		ch.add("airframe", Fail, "the aircraft is armed, and these checks are for one at rest", "disarm, and check again")
	default:
		ch.add("airframe", Pass, "a multicopter, disarmed", "")
	}
}

func (ch *checker) checkRates() {
	s, verdict := ch.vehicle, Warn
	var slow []string
	for i, rate := range s.Rates {
		// Neither autopilot need send these before it has a position, which is a finding of its own.
		if !rate.IsSlow() || rate.HeardHz == 0 && !s.GNSS.Value.Fix && s.GNSS.Known {
			continue
		}
		slow = append(slow, fmt.Sprintf("%s at %.1f Hz of %g", rate.Message, rate.HeardHz, rate.WantedHz))
		if i == 0 && rate.HeardHz < leastPositionHz {
			verdict = Fail
		}
	}
	switch {
	case slow != nil:
		ch.add("streams", verdict, "too slow: "+strings.Join(slow, ", "), ch.byFirmware(
			"set the companion port's MAV_n_MODE to 2 (Onboard), MAV_n_RATE to 0 and SER_TELn_BAUD to 921600",
			"set the companion port's SERIALn_BAUD to 921, and stop other programs on it from lowering the rates"))
	case len(s.Rates) > 0 && s.Rates[0].HeardHz > 0:
		ch.add("streams", Pass, fmt.Sprintf("position comes at %.0f Hz, and the rest fast enough", s.Rates[0].HeardHz), "")
	}
}

func (ch *checker) checkGroundStation() {
	if _, heard := ch.vehicle.GroundStation.Fresh(ch.vehicle.Now, maxAge); heard {
		ch.add("station", Pass, "a ground station's heartbeat reaches us", "")
		return
	}
	ch.add("station", Fail, "no ground station is heard, so alerts may reach nobody and its loss would go unnoticed", ch.forwardingFix())
}

// forwardingFix names the parameters that are seen to stop forwarding. Which port is ours cannot be told.
func (ch *checker) forwardingFix() string {
	const serialPrivate, channelPrivate = 1 << 10, 1 << 1
	var changes []string
	p := ch.vehicle.RawParams
	if value, read := p["MAV_HB_FORW_EN"]; read && value == 0 {
		changes = append(changes, "MAV_HB_FORW_EN to 1")
	}
	for n := range 6 {
		name := fmt.Sprintf("MAV_%d_FORWARD", n)
		if value, read := p[name]; read && value == 0 && p[fmt.Sprintf("MAV_%d_CONFIG", n)] != 0 {
			changes = append(changes, name+" to 1")
		}
		unset := func(format string, bit int) {
			if name := fmt.Sprintf(format, n); int(p[name])&bit != 0 {
				changes = append(changes, fmt.Sprintf("%s to %d", name, int(p[name])&^bit))
			}
		}
		unset("SERIAL%d_OPTIONS", serialPrivate)
		unset("MAV%d_OPTIONS", channelPrivate)
	}
	if changes != nil {
		return "forwarding is off: set " + strings.Join(changes, " and ") + ", and reboot the autopilot"
	}
	return "connect one; if it is connected, " + ch.byFirmware(
		"set MAV_0_FORWARD and MAV_1_FORWARD to 1 (the radio's and the companion's), and reboot",
		"set both ports' SERIALn_OPTIONS to 0 (MAVn_OPTIONS from Copter 4.7), and reboot")
}

// checkPosition also finds home: where the aircraft stands, as arming will make it.
func (ch *checker) checkPosition() {
	const fix = "wait for a fix, under open sky"
	s := ch.vehicle
	motion, placed := s.Motion.Fresh(s.Now, maxAge)
	gnss, _ := s.GNSS.Fresh(s.Now, maxAge)
	switch {
	case !placed || s.Estimator.Known && !s.Estimator.Value.Valid:
		ch.add("position", Fail, "the autopilot has no valid position, so nothing can be held to the fence", fix)
		return
	case !gnss.Fix:
		ch.add("position", Warn, "the position does not come from a GNSS fix", fix)
	case gnss.ErrorM > ch.cfg.Position.SlowErrorM:
		ch.add("position", Warn, fmt.Sprintf("the fix is good to only %.1f m, over position.slow_error_m (%g)", gnss.ErrorM, ch.cfg.Position.SlowErrorM), fix)
	default:
		ch.add("position", Pass, "valid, with a 3D fix", "")
	}
	if ch.home = motion.Place; s.Status.Value.Armed && geo.Valid(s.Home.Value.Point) {
		ch.home = s.Home.Value
	}
}

func (ch *checker) byFirmware(px4, copter string) string {
	if ch.vehicle.IsPX4() {
		return px4
	}
	return copter
}
