// Package vincenty follows WGS84 geodesics by Vincenty's direct formula. It shares no
// code with the distances that geofence measures, so their tests use it as a yardstick.
package vincenty

import (
	"math"

	"github.com/paulmach/orb"
)

// Travel returns the end of the geodesic that leaves from on a bearing.
func Travel(from orb.Point, bearingDeg, distanceM float64) orb.Point {
	const (
		major  = 6378137.0
		f      = 1 / 298.257223563
		minor  = major * (1 - f)
		perDeg = math.Pi / 180
	)
	sinBearing, cosBearing := math.Sincos(bearingDeg * perDeg)
	sinU, cosU := math.Sincos(math.Atan((1 - f) * math.Tan(from.Lat()*perDeg)))
	sigma1 := math.Atan2(sinU, cosU*cosBearing)
	sinAlpha := cosU * sinBearing
	cos2Alpha := 1 - sinAlpha*sinAlpha
	u2 := cos2Alpha * (major*major - minor*minor) / (minor * minor)
	a := 1 + u2/16384*(4096+u2*(-768+u2*(320-175*u2)))
	b := u2 / 1024 * (256 + u2*(-128+u2*(74-47*u2)))

	var sin, cos, cosM float64
	sigma := distanceM / (minor * a)
	for range 6 {
		sin, cos = math.Sincos(sigma)
		cosM = math.Cos(2*sigma1 + sigma)
		sigma = distanceM/(minor*a) +
			b*sin*(cosM+b/4*(cos*(2*cosM*cosM-1)-b/6*cosM*(4*sin*sin-3)*(4*cosM*cosM-3)))
	}
	lat := math.Atan2(sinU*cos+cosU*sin*cosBearing, (1-f)*math.Hypot(sinAlpha, sinU*sin-cosU*cos*cosBearing))
	c := f / 16 * cos2Alpha * (4 + f*(4-3*cos2Alpha))
	lon := math.Atan2(sin*sinBearing, cosU*cos-sinU*sin*cosBearing) -
		(1-c)*f*sinAlpha*(sigma+c*sin*(cosM+c*cos*(2*cosM*cosM-1)))
	return orb.Point{math.Remainder(from.Lon()+lon/perDeg, 360), lat / perDeg}
}
