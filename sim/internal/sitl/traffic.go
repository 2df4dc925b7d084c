package sitl

import (
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// copterAvoidance has ArduCopter listen for traffic. What it does about it is the scenario's to say.
var copterAvoidance = []setting{{"ADSB_TYPE", 1}}

// passTraffic reports another aircraft that keeps close by, so that no manoeuvre ends the
// threat early. Its last report is from far above, which ends it at once.
func (s *SITL) passTraffic(lasting time.Duration) {
	const besideM, clearM = 60, 1000
	endsAt := time.Now().Add(lasting)
	s.tasks[passingTraffic] = func() (bool, error) {
		report := &common.MessageAdsbVehicle{
			IcaoAddress: 1, Callsign: "TRAFFIC", AltitudeType: common.ADSB_ALTITUDE_TYPE_GEOMETRIC, EmitterType: common.ADSB_EMITTER_TYPE_ROTOCRAFT,
			Flags:    common.ADSB_FLAGS_VALID_COORDS | common.ADSB_FLAGS_VALID_ALTITUDE | common.ADSB_FLAGS_VALID_HEADING | common.ADSB_FLAGS_VALID_VELOCITY,
			Altitude: int32(1000 * s.station.snapshot().truth.place.Height),
		}
		report.Lat, report.Lon = s.degE7(s.last.Position.Add(geo.Vec{East: besideM}))
		over := time.Now().After(endsAt)
		if over {
			report.Altitude += 1000 * clearM
		}
		s.station.send(report)
		return over, nil
	}
}
