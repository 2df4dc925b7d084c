package terrain

import (
	"math"
	"math/cmplx"

	"github.com/paulmach/orb"
)

// zone is a UTM zone, negative in the south. Zero means plain longitude and latitude.
type zone int

// Krüger's series to the third power of the third flattening is good to a millimetre within a zone.
// GRS 80 differs from the WGS 84 ellipsoid by a tenth of that.
const (
	flattening    = 1 / 298.257223563
	n1            = flattening / (2 - flattening)
	n2, n3        = n1 * n1, n1 * n1 * n1
	gridRadiusM   = 0.9996 * 6378137 / (1 + n1) * (1 + n2/4 + n2*n2/64)
	falseEastingM = 500e3
	radiansPerDeg = math.Pi / 180
)

var (
	eccentricity = math.Sqrt(flattening * (2 - flattening))
	toGrid       = [3]float64{n1/2 - 2*n2/3 + 5*n3/16, 13*n2/48 - 3*n3/5, 61 * n3 / 240}
	fromGrid     = [3]float64{n1/2 - 2*n2/3 + 37*n3/96, n2/48 + n3/15, 17 * n3 / 480}
	toLatitude   = [3]float64{2*n1 - 2*n2/3 - 2*n3, 7*n2/3 - 8*n3/5, 56 * n3 / 15}
)

func sineSeries(terms [3]float64, angle complex128) (sum complex128) {
	for i, term := range terms {
		sum += complex(term, 0) * cmplx.Sin(complex(float64(2*i+2), 0)*angle)
	}
	return sum
}

func (z zone) origin() (meridianDeg, falseNorthingM float64) {
	if z < 0 {
		return float64(-6*z - 183), 10000e3
	}
	return float64(6*z - 183), 0
}

// project gives easting and northing in metres.
func (z zone) project(p orb.Point) orb.Point {
	if z == 0 {
		return p
	}
	meridianDeg, falseNorthingM := z.origin()
	sinLat := math.Sin(p.Lat() * radiansPerDeg)
	sinLon, cosLon := math.Sincos((p.Lon() - meridianDeg) * radiansPerDeg)
	tanConformal := math.Sinh(math.Atanh(sinLat) - eccentricity*math.Atanh(eccentricity*sinLat))
	angle := complex(math.Atan2(tanConformal, cosLon), math.Atanh(sinLon/math.Hypot(1, tanConformal)))
	angle += sineSeries(toGrid, angle)
	return orb.Point{falseEastingM + gridRadiusM*imag(angle), falseNorthingM + gridRadiusM*real(angle)}
}

// unproject lets longitude run past 180 degrees, so a file across the antimeridian keeps a narrow box.
func (z zone) unproject(p orb.Point) orb.Point {
	if z == 0 {
		return p
	}
	meridianDeg, falseNorthingM := z.origin()
	angle := complex((p.Y()-falseNorthingM)/gridRadiusM, (p.X()-falseEastingM)/gridRadiusM)
	angle -= sineSeries(fromGrid, angle)
	conformal := math.Asin(math.Sin(real(angle)) / math.Cosh(imag(angle)))
	lat := conformal + real(sineSeries(toLatitude, complex(conformal, 0)))
	return orb.Point{meridianDeg + math.Atan2(math.Sinh(imag(angle)), math.Cos(real(angle)))/radiansPerDeg, lat / radiansPerDeg}
}
