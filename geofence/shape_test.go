package geofence

import (
	"math"
	"slices"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/internal/vincenty"
)

// site places test figures by metres east and north of a point.
type site orb.Point

var zurich = site{8.5, 47.4}

func (s site) at(eastM, northM float64) orb.Point {
	return geo.Move(orb.Point(s), geo.Vec{East: eastM, North: northM})
}

func (s site) ring(eastNorthM ...float64) (ring orb.Ring) {
	for pair := range slices.Chunk(eastNorthM, 2) {
		ring = append(ring, s.at(pair[0], pair[1]))
	}
	return ring
}

func (s site) box(westM, southM, eastM, northM float64) orb.Ring {
	return s.ring(westM, southM, eastM, southM, eastM, northM, westM, northM)
}

func polygonZone(t testing.TB, name string, rings ...orb.Ring) Zone {
	t.Helper()
	s, err := Polygon(rings)
	require.NoError(t, err)
	return Zone{Name: name, Shape: s}
}

func circleZone(t testing.TB, name string, centre orb.Point, radiusM float64) Zone {
	t.Helper()
	s, err := Circle(centre, radiusM)
	require.NoError(t, err)
	return Zone{Name: name, Shape: s}
}

// Flat geometry on degrees overstates east-west distances away from the equator,
// inverts a polygon on the antimeridian, and skips an unclosed ring's last edge.
func TestOneFieldMeasuresTheSameEverywhere(t *testing.T) {
	for _, s := range []site{{32, 0}, zurich, {25, 60}, {166, -78}, {180, -17}, {-179.999, 66}, {0, 90}, {10, -89.999}} {
		open := s.box(-1000, -1000, 1000, 1000)
		reversed := slices.Clone(open)
		slices.Reverse(reversed)
		for _, outer := range []orb.Ring{open, reversed, append(slices.Clone(open), open[0], open[0])} {
			field := polygonZone(t, "", outer, s.box(100, 100, 300, 300)).Shape
			require.NoError(t, field.Fault())
			for _, c := range [][3]float64{
				{-990, 0, 10}, {-1010, 0, -10}, {0, 990, 10}, {0, -1010, -10}, {1030, 1040, -50},
				{200, 220, -80}, {90, 200, 10}, {0, 0, 100 * math.Sqrt2}, {-500, 100, 500},
			} {
				require.InDelta(t, c[2], field.DistanceM(s.at(c[0], c[1])), 0.003, "%v at %v", c, s)
			}
		}
	}
}

func TestLongEdgesFollowTheGeodesic(t *testing.T) {
	for _, c := range []struct{ lengthM, toleranceM float64 }{{1999, 0.001}, {50e3, 0.001}, {200e3, 0.002}, {1000e3, 0.3}} {
		for _, from := range []orb.Point{{8, 1}, {8, 45}, {179, -60}, {15, 78}} {
			for bearingDeg := 0.0; bearingDeg < 360; bearingDeg += 30 {
				s := polygonZone(t, "", orb.Ring{
					from, vincenty.Travel(from, bearingDeg, c.lengthM), vincenty.Travel(from, bearingDeg+60, c.lengthM),
				}).Shape
				for _, part := range []float64{0.21, 0.5, 0.8} {
					require.InDelta(t, 0, s.DistanceM(vincenty.Travel(from, bearingDeg, part*c.lengthM)), c.toleranceM, c)
				}
				require.Positive(t, s.DistanceM(vincenty.Travel(from, bearingDeg+30, c.lengthM/2)))
			}
		}
	}
}

func TestCircleKeepsItsRadius(t *testing.T) {
	for _, centre := range []orb.Point{{8, 0}, {180, 45}, {15, 89}} {
		s := circleZone(t, "", centre, 200e3).Shape
		for bearingDeg := 0.0; bearingDeg < 360; bearingDeg += 45 {
			require.InDelta(t, 5, s.DistanceM(vincenty.Travel(centre, bearingDeg, 200e3-5)), 0.1)
		}
	}
}

func TestTheFarSideOfTheEarthIsOutside(t *testing.T) {
	s := polygonZone(t, "", orb.Ring{{0, 40}, {15, 40}, {15, 52}, {0, 52}}).Shape
	require.Less(t, s.DistanceM(orb.Point{-172.5, -46}), -18_000e3)
}

func TestPolygonKeepsItsOwnCopy(t *testing.T) {
	ring := zurich.box(-50, -50, 50, 50)
	s := polygonZone(t, "", ring).Shape
	require.Equal(t, zurich.box(-50, -50, 50, 50), ring)
	clear(ring)
	require.InDelta(t, 50, s.DistanceM(zurich.at(0, 0)), 0.001)
}

func TestDegenerateInputSaysWhere(t *testing.T) {
	field := zurich.box(0, 0, 100, 100)
	for want, p := range map[string]orb.Polygon{
		"polygon has no rings":                {},
		"outer ring: fewer than three":        {{}, field},
		"hole 1: fewer than three":            {field, zurich.ring(1, 1, 2, 2, 1, 1, 2, 2)},
		"outer ring: vertex 2: latitude 999":  {{{8, 47}, {8, 999}, {9, 47}}},
		"hole 1: vertex 1: longitude NaN":     {field, {{math.NaN(), 47}}},
		"outer ring: vertex 3: longitude 181": {{{179, 47}, {179, 48}, {181, 47}}},
		"vertex 3 is over 2000 km":            {{{8, 47}, {8, 48}, {0, 0}}},
	} {
		_, err := Polygon(p)
		require.ErrorContains(t, err, want)
	}
	for _, radiusM := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		_, err := Circle(zurich.at(0, 0), radiusM)
		require.ErrorContains(t, err, "radius")
	}
	_, err := Circle(orb.Point{8, math.NaN()}, 10)
	require.ErrorContains(t, err, "centre: latitude NaN")
}

func TestFaultsAreNamedAndCovered(t *testing.T) {
	z, field := zurich, zurich.box(0, 0, 100, 100)
	for _, c := range []struct {
		want    string
		rings   orb.Polygon
		covered orb.Ring
	}{
		{"outer ring crosses or touches itself at latitude 47.400000, longitude 8.500000",
			orb.Polygon{z.ring(-50, -50, 50, 50, 50, -50, -50, 50)}, z.ring(-40, 0, 40, 0)},
		{"outer ring crosses", orb.Polygon{z.ring(-50, -50, 0, 0, 50, 50, 50, -50, 0, 0, -50, 50)}, z.ring(-40, 0, 40, 0)},
		{"outer ring crosses", orb.Polygon{z.ring(0, 100, 59, -81, -95, 31, 95, 31, -59, -81)}, z.ring(0, 0, 0, 80)},
		{"outer ring crosses", orb.Polygon{append(slices.Clone(field), field...)}, z.ring(50, 50)},
		{"outer ring crosses", orb.Polygon{{{8, 47}, {8, 47.001}, {8, 47.002}}}, nil},
		{"hole 1 crosses or touches itself", orb.Polygon{field, z.ring(10, 10, 30, 30, 30, 10, 10, 30)}, z.ring(12, 20)},
		{"hole 1 crosses the outer ring", orb.Polygon{field, z.box(90, 40, 120, 60)}, z.ring(95, 50, 110, 50)},
		{"hole 1 lies outside the outer ring", orb.Polygon{field, z.box(200, 0, 300, 100)}, z.ring(50, 50, 250, 50)},
		{"hole 1 lies outside the outer ring", orb.Polygon{z.box(40, 40, 60, 60), field}, z.ring(50, 50, 10, 10)},
		{"hole 2 overlaps hole 1", orb.Polygon{field, z.box(10, 10, 90, 90), z.box(40, 40, 60, 60)}, z.ring(50, 50)},
	} {
		s := polygonZone(t, "", c.rings...).Shape
		require.ErrorContains(t, s.Fault(), c.want)
		for _, p := range c.covered {
			require.Positive(t, s.DistanceM(p), c.want)
		}
		require.Negative(t, s.DistanceM(z.at(-500, 0)))
	}
	require.NoError(t, polygonZone(t, "", field, z.ring(0, 0, 50, 20, 20, 50)).Shape.Fault(), "a hole may touch the outer ring")
}
