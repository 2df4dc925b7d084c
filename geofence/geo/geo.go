// Package geo holds the position and height types that the rest of the project
// shares. Points are orb points: longitude, then latitude, in WGS84 degrees.
package geo

import (
	"math"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/internal/vincenty"
)

// AMSL is a height in metres above mean sea level.
type AMSL float64

// AboveHome is a height in metres above the home position.
type AboveHome float64

// Over converts h for a home at the given height.
func (h AboveHome) Over(home AMSL) AMSL { return home + AMSL(h) }

// Above converts h for a home at the given height.
func (h AMSL) Above(home AMSL) AboveHome { return AboveHome(h - home) }

// Place is a point with a height.
type Place struct {
	Point  orb.Point
	Height AMSL
}

// Valid reports whether p is a place on Earth. Exactly 0,0 is not: autopilots
// send it before they have a fix.
func Valid(p orb.Point) bool {
	return math.Abs(p.Lon()) <= 180 && math.Abs(p.Lat()) <= 90 && p != orb.Point{}
}

const (
	equatorRadiusM = 6378137.0
	flattening     = 1 / 298.257223563
	eccentricity2  = flattening * (2 - flattening)
	radiansPerDeg  = math.Pi / 180
)

// Offset returns the metres east and north from one point to another, in the
// plane that touches the ellipsoid at the first. It is 4 mm short at 10 km,
// and holds at the poles and across the antimeridian.
func Offset(from, to orb.Point) Vec {
	origin, target := surfaceAt(from), surfaceAt(to)
	x, y, z := target.x-origin.x, target.y-origin.y, target.z-origin.z
	return Vec{
		East:  y*origin.cosLon - x*origin.sinLon,
		North: z*origin.cosLat - (x*origin.cosLon+y*origin.sinLon)*origin.sinLat,
	}
}

// Move undoes Offset, to within 4 cm at 10 km.
func Move(from orb.Point, by Vec) orb.Point {
	plane := PlaneAt(from)
	return plane.Move(by)
}

// Plane touches the ellipsoid at a point. It halves the cost of many moves from there.
type Plane struct{ origin surface }

// PlaneAt returns the plane that touches the ellipsoid at p.
func PlaneAt(p orb.Point) Plane { return Plane{surfaceAt(p)} }

// Move is [Move] from the plane's point.
func (p *Plane) Move(by Vec) orb.Point {
	origin := &p.origin
	x := origin.x - by.East*origin.sinLon - by.North*origin.sinLat*origin.cosLon
	y := origin.y + by.East*origin.cosLon - by.North*origin.sinLat*origin.sinLon
	z := origin.z + by.North*origin.cosLat
	return orb.Point{
		math.Atan2(y, x) / radiansPerDeg,
		math.Atan2(z, (1-eccentricity2)*math.Hypot(x, y)) / radiansPerDeg,
	}
}

// Travel returns the end of the shortest way that leaves a point on a bearing from north. Unlike
// Move, it holds at any distance.
func Travel(from orb.Point, bearingDeg, distanceM float64) orb.Point {
	return vincenty.Travel(from, bearingDeg, distanceM)
}

// DistanceM returns the straight distance between two points on the ellipsoid.
// It is 1 mm less than the distance over the ground at 10 km.
func DistanceM(from, to orb.Point) float64 {
	a, b := surfaceAt(from), surfaceAt(to)
	x, y, z := b.x-a.x, b.y-a.y, b.z-a.z
	return math.Sqrt(x*x + y*y + z*z)
}

// surface is a point of the ellipsoid in Earth-centred metres.
type surface struct {
	x, y, z                        float64
	sinLat, cosLat, sinLon, cosLon float64
}

func surfaceAt(p orb.Point) surface {
	var s surface
	s.sinLat, s.cosLat = math.Sincos(p.Lat() * radiansPerDeg)
	s.sinLon, s.cosLon = math.Sincos(p.Lon() * radiansPerDeg)
	normalM := equatorRadiusM / math.Sqrt(1-eccentricity2*s.sinLat*s.sinLat)
	s.x = normalM * s.cosLat * s.cosLon
	s.y = normalM * s.cosLat * s.sinLon
	s.z = normalM * (1 - eccentricity2) * s.sinLat
	return s
}
