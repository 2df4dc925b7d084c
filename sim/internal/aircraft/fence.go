package aircraft

import "github.com/flightwarden/flightwarden/geofence/geo"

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
