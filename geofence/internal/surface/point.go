// Package surface is geometry on the WGS84 ellipsoid in Earth-centred metres,
// where the poles and the antimeridian are places like any other.
package surface

import (
	"math"

	"github.com/paulmach/orb"
)

const (
	equatorRadiusM = 6378137.0
	meanRadiusM    = 6371008.8
	flattening     = 1 / 298.257223563
	squash2        = (1 - flattening) * (1 - flattening) // (polar radius / equator radius)²
	radiansPerDeg  = math.Pi / 180
)

// Point is a position in Earth-centred metres, or the difference of two.
type Point struct{ X, Y, Z float64 }

// At returns the point of the ellipsoid at a longitude and latitude.
func At(p orb.Point) Point {
	sinLat, cosLat := math.Sincos(p.Lat() * radiansPerDeg)
	sinLon, cosLon := math.Sincos(p.Lon() * radiansPerDeg)
	normalM := equatorRadiusM / math.Sqrt(cosLat*cosLat+squash2*sinLat*sinLat)
	return Point{normalM * cosLat * cosLon, normalM * cosLat * sinLon, normalM * squash2 * sinLat}
}

// LonLat undoes At.
func (p Point) LonLat() orb.Point {
	return orb.Point{
		math.Atan2(p.Y, p.X) / radiansPerDeg,
		math.Atan2(p.Z, squash2*math.Hypot(p.X, p.Y)) / radiansPerDeg,
	}
}

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y, p.Z + q.Z} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y, p.Z - q.Z} }

// Scale returns p × k.
func (p Point) Scale(k float64) Point { return Point{p.X * k, p.Y * k, p.Z * k} }

// Dot returns the scalar product.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y + p.Z*q.Z }

// Cross returns the vector product.
func (p Point) Cross(q Point) Point {
	return Point{p.Y*q.Z - p.Z*q.Y, p.Z*q.X - p.X*q.Z, p.X*q.Y - p.Y*q.X}
}

// Len2 returns the square of the length.
func (p Point) Len2() float64 { return p.Dot(p) }

// Len returns the length.
func (p Point) Len() float64 { return math.Sqrt(p.Dot(p)) }

// Resize returns the vector of the given length in p's direction.
func (p Point) Resize(lengthM float64) Point { return p.Scale(lengthM / p.Len()) }

// Up returns a vector along the ellipsoid's normal at p, of no set length.
func (p Point) Up() Point { return Point{p.X, p.Y, p.Z / squash2} }

// Level returns two perpendicular vectors, of no set length, that are also
// perpendicular to p.
func (p Point) Level() (east, north Point) {
	east = Point{-p.Y, p.X, 0}
	if east.Len2() < 1e-12 {
		east = Point{0, 1, 0}
	}
	return east, p.Cross(east)
}

// Settle returns the point of the ellipsoid straight above or below p.
func (p Point) Settle() Point {
	foot := p
	for range 2 { // the second pass follows the normal found by the first
		up := foot.Up()
		a, b, c := up.Dot(up.Up()), p.Dot(up.Up()), p.Dot(p.Up())-equatorRadiusM*equatorRadiusM
		foot = p.Sub(up.Scale(c / (b + math.Sqrt(b*b-a*c))))
	}
	return foot
}

// GroundM returns the distance over the ground between points a chord apart.
func GroundM(chordM float64) float64 {
	sine := chordM / (2 * meanRadiusM)
	if sine < 0.01 {
		return chordM * (1 + sine*sine/6)
	}
	return 2 * meanRadiusM * math.Asin(min(sine, 1))
}

// BulgeM bounds how far the ground rises above any flat figure whose corners
// lie on it, at most widthM apart.
func BulgeM(widthM float64) float64 { return widthM * widthM / (4 * meanRadiusM) }

// Circle returns a closed ring on the circle of a radius over the ground, whose
// edges cut inside the circle by no more than sagM.
func Circle(centre Point, radiusM, sagM float64) []Point {
	up := centre.Up()
	east, north := up.Level()
	sine, cosine := math.Sincos(radiusM / meanRadiusM)
	hub := centre.Sub(up.Resize(meanRadiusM * (1 - cosine)))
	east, north = east.Resize(meanRadiusM*sine), north.Resize(meanRadiusM*sine)

	sides := max(8, int(math.Ceil(math.Pi*math.Sqrt(radiusM/(2*sagM)))))
	ring := make([]Point, sides, sides+1)
	for i := range ring {
		y, x := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		ring[i] = hub.Add(east.Scale(x)).Add(north.Scale(y)).Settle()
	}
	return append(ring, ring[0])
}
