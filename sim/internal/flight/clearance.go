package flight

import (
	"math"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// ClearanceM returns how far a point is inside a fence. It is plain flat geometry, kept
// apart from the supervisor's so that it can judge it.
func ClearanceM(fence []aircraft.Shape, at geo.Vec) float64 {
	leastM := math.Inf(1)
	for _, shape := range fence {
		insideM := shape.RadiusM - at.Sub(shape.Centre).Len()
		if shape.Polygon != nil {
			insideM = insidePolygonM(shape.Polygon, at)
		}
		if shape.KeepOut {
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

// Box returns a rectangle, given its sides in metres from home.
func Box(south, north, west, east float64) []geo.Vec {
	return []geo.Vec{{East: west, North: south}, {East: west, North: north}, {East: east, North: north}, {East: east, North: south}}
}
