package scenario

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// ClearanceM returns how far a point is inside a fence. It uses flat geometry and shares no code with
// the supervisor's geofence, so it is an independent check.
func ClearanceM(fence []Zone, at Point) float64 {
	leastM := math.Inf(1)
	for _, zone := range fence {
		if zone.Expired {
			continue
		}
		shape := zone.Shape()
		insideM := shape.RadiusM - at.Vec().Sub(shape.Centre).Len()
		if shape.Polygon != nil {
			insideM = insidePolygonM(shape.Polygon, at.Vec())
		}
		if zone.FloorM > 0 {
			insideM = min(insideM, at.Up-zone.FloorM)
		}
		if zone.CeilingM > 0 {
			insideM = min(insideM, zone.CeilingM-at.Up)
		}
		if zone.KeepOut {
			insideM = -insideM
		}
		leastM = min(leastM, insideM)
	}
	return leastM
}

func insidePolygonM(corners []geo.Vec, at geo.Vec) float64 {
	nearestM, sign := math.Inf(1), -1.0
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		edge, offset := b.Sub(a), at.Sub(a)
		along := min(max(offset.Dot(edge)/edge.Dot(edge), 0), 1)
		nearestM = min(nearestM, offset.Sub(edge.Scale(along)).Len())
		if (a.North > at.North) != (b.North > at.North) && offset.East < edge.East*offset.North/edge.North {
			sign = -sign
		}
	}
	return sign * nearestM
}
