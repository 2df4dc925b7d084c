package flightlog

import (
	"math"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
)

// copterNavigation is where the aircraft is. No one record has both its position and its velocity.
type copterNavigation struct {
	home       place
	homeLogged bool    // by ORGN, from 3.3
	awaitsHome bool    // it has armed, which sets home
	baseM      float64 // the height of home by the first fix
	landedAtM  float64 // above home

	hasPosition, hasEstimator bool
	core                      int // of the EKF, in use

	estimated, measured, motion recent[velocity] // by the EKF, by GNSS, and as last sent
	heightM, climbMPS           recent[float64]  // by the height controller
	errorsM                     [2]recent[float64]
}

func newCopterNavigation() copterNavigation {
	return copterNavigation{home: nowhere, baseM: unknown, landedAtM: unknown}
}

func copterPlace(s sample) place { return place{s.Number("Lat"), s.Number("Lng"), s.Number("Alt")} }

func (c *copter) readPosition(s sample) {
	at := copterPlace(s)
	if !at.isValid() {
		return
	}
	c.hasPosition = true
	aboveHomeM := or(s.Number("RelHomeAlt", "RelAlt"), c.heightM.or(c.downlink, at.amslM-c.home.amslM))
	c.move(s, at, aboveHomeM)
}

// moveByGNSS stands in for POS, which came with 3.3 and can be turned off. Copter's height is barometric, and far
// steadier than the receiver's.
func (c *copter) moveByGNSS(s sample) {
	const wait = 2 * time.Second // for records that may yet come
	if predatesPOS := s.Has("RelAlt"); c.hasPosition || !predatesPOS && (c.hasEstimator || c.now < wait) {
		return
	}
	at := copterPlace(s)
	aboveHomeM := or(s.Number("RelAlt", "RAlt"), c.heightM.or(c.downlink, unknown))
	if c.homeLogged {
		c.baseM = c.home.amslM
	} else if c.awaitsHome || !isKnown(c.baseM) {
		c.baseM = at.amslM - aboveHomeM
	}
	at.amslM = c.baseM + aboveHomeM
	c.move(s, at, aboveHomeM)
}

func (c *copter) move(s sample, at place, aboveHomeM float64) {
	v := c.measured.or(c.downlink, noVelocity)
	v.down = -c.climbMPS.or(c.downlink, -v.down)
	v = c.estimated.or(c.downlink, v)
	c.motion.set(c.downlink, v)
	if !c.homeLogged && at.isValid() && isKnown(aboveHomeM) {
		c.placeHome(at, aboveHomeM)
	}
	c.followHeight(aboveHomeM)
	c.sendPosition(s, at, aboveHomeM, v)
}

// placeHome puts home where the aircraft armed. If the log does not show that place, the mission's first item may.
func (c *copter) placeHome(at place, aboveHomeM float64) {
	const justLiftedM = 2
	switch {
	case c.awaitsHome && (c.landed == common.MAV_LANDED_STATE_ON_GROUND || math.Abs(aboveHomeM) < justLiftedM):
		c.home = place{at.latDeg, at.lonDeg, at.amslM - aboveHomeM}
	case c.awaitsHome || !c.home.isValid():
		c.home = place{c.missionHome.latDeg, c.missionHome.lonDeg, at.amslM - aboveHomeM}
	}
	c.awaitsHome = false
}

func (c *copter) readOrigin(s sample) {
	const ofEKF, ofHome = 0, 1
	switch at, kind := copterPlace(s), s.Number("Type"); {
	case !at.isValid():
	case kind == ofHome:
		c.home, c.homeLogged = at, true
	case kind == ofEKF:
		c.send(&common.MessageGpsGlobalOrigin{Latitude: at.latE7(), Longitude: at.lonE7(), Altitude: toInt32(at.amslM * 1000)})
	}
}

func (c *copter) readGNSS(s sample) {
	const (
		epochUnixS, weekS = 315964800, 7 * 24 * 3600
		leapS             = 18 // since 2017
	)
	receiver, fix := s.instanceIn("I"), s.Number("Status")
	if receiver >= len(c.errorsM) {
		return
	}
	c.sendGNSS(receiver, gnss{
		fix: fix, satellites: s.Number("NSats"), hdop: s.Number("HDop"), errorM: c.errorsM[receiver].or(c.downlink, unknown),
		unixUS: 1e6*(epochUnixS+weekS*s.Number("GWk", "Week")-leapS) + 1e3*s.Number("GMS", "TimeMS"),
	})
	if inUse := or(s.Number("U"), float64(1-receiver)) != 0; inUse && fix >= float64(common.GPS_FIX_TYPE_3D_FIX) {
		speedMPS := s.Number("Spd")
		east, north := math.Sincos(s.Number("GCrs") * radiansPerDegree)
		c.measured.set(c.downlink, velocity{north * speedMPS, east * speedMPS, s.Number("VZ")})
		c.moveByGNSS(s)
	}
}

func (c *copter) readAccuracy(s sample) {
	if receiver := s.instanceIn("I"); receiver < len(c.errorsM) {
		c.errorsM[receiver].set(c.downlink, s.Number("HAcc"))
	}
}

// isFromEKFInUse tells by the record's first letter, since two generations of the filter can run side by side.
func (c *copter) isFromEKFInUse(s sample) bool {
	switch c.params["AHRS_EKF_TYPE"] {
	case 3:
		return s.Name[0] == 'X'
	case 2:
		return s.Name[0] == 'N'
	case 1:
		return s.Name[0] == 'E' || c.version >= 3<<24|5<<16 // which has no first generation, and runs the second
	}
	return true
}

func (c *copter) isFromCoreInUse(s sample) bool {
	return c.isFromEKFInUse(s) && s.instanceIn("C") == c.core
}

func (c *copter) readVelocity(s sample) {
	if c.isFromCoreInUse(s) && c.hasPosition { // without a position, the EKF's velocity is not of the ground
		c.estimated.set(c.downlink, velocity{s.Number("VN"), s.Number("VE"), s.Number("VD")})
	}
}

func (c *copter) readEstimator(s sample) {
	if primary := s.Number("PI"); primary >= 0 && c.isFromEKFInUse(s) {
		c.core = int(whole(primary))
	}
	if !c.isFromCoreInUse(s) || !s.Has("SS") {
		return
	}
	if c.hasEstimator = true; c.isDue(&c.estimates, fastPeriod) {
		const sharedFlags = 1<<10 - 1 // the rest mean other things in MAVLink
		c.send(&ardupilotmega.MessageEkfStatusReport{
			Flags:            ardupilotmega.EKF_STATUS_FLAGS(whole(s.Number("SS")) & sharedFlags),
			VelocityVariance: float32(s.Number("SV")), PosHorizVariance: float32(s.Number("SP")), PosVertVariance: float32(s.Number("SH")),
		})
	}
}

func (c *copter) readWind(s sample) {
	if !c.isFromCoreInUse(s) {
		return
	}
	northMPS, eastMPS := s.Number("VWN"), s.Number("VWE")
	if speedMPS := math.Hypot(northMPS, eastMPS); speedMPS > 0 && c.isDue(&c.winds, slowPeriod) {
		c.send(&ardupilotmega.MessageWind{Direction: float32(math.Atan2(-eastMPS, -northMPS) / radiansPerDegree), Speed: float32(speedMPS)})
	}
}
