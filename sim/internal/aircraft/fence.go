package aircraft

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

func (s Shape) contains(p geo.Vec) bool {
	if len(s.Polygon) == 0 {
		return p.Sub(s.Centre).Len() <= s.RadiusM
	}
	inside, a := false, s.Polygon[len(s.Polygon)-1]
	for _, b := range s.Polygon {
		if (a.North > p.North) != (b.North > p.North) &&
			p.East < a.East+(p.North-a.North)/(b.North-a.North)*(b.East-a.East) {
			inside = !inside
		}
		a = b
	}
	return inside
}

// forbids reports whether being at p breaches the shape.
func (s Shape) forbids(p geo.Vec) bool { return s.contains(p) == s.KeepOut }

func (s Shape) isCrossedBy(from, to geo.Vec) bool {
	leg := to.Sub(from)
	if len(s.Polygon) == 0 {
		nearest := from.Add(leg.Unit().Scale(clamp(s.Centre.Sub(from).Dot(leg.Unit()), 0, leg.Len())))
		return s.forbids(nearest) || s.forbids(from) || s.forbids(to)
	}
	a := s.Polygon[len(s.Polygon)-1]
	for _, b := range s.Polygon {
		edge := b.Sub(a)
		if leg.Cross(a.Sub(from))*leg.Cross(b.Sub(from)) < 0 && edge.Cross(from.Sub(a))*edge.Cross(to.Sub(a)) < 0 {
			return true
		}
		a = b
	}
	return false
}

// turningPoints are path-planning nodes on the legal side, marginM from the corners or the circle.
func (s Shape) turningPoints(marginM float64) (points []geo.Vec) {
	const sides = 6
	for i := 0.0; i < sides && s.KeepOut && len(s.Polygon) == 0; i++ {
		east, north := math.Sincos(2 * math.Pi * i / sides)
		points = append(points, s.Centre.Add(geo.Vec{East: east, North: north}.Scale((s.RadiusM+marginM)/math.Cos(math.Pi/sides))))
	}
	for i, corner := range s.Polygon {
		before, after := s.Polygon[(i+len(s.Polygon)-1)%len(s.Polygon)], s.Polygon[(i+1)%len(s.Polygon)]
		away := corner.Sub(before).Unit().Add(corner.Sub(after).Unit()).Unit().Scale(marginM)
		if point := corner.Add(away); !s.forbids(point) {
			points = append(points, point)
		}
	}
	return points
}
