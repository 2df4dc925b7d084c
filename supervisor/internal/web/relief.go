package web

import (
	"math"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

const (
	reliefSide   = 96
	leastReliefM = 2400
)

// Relief is the terrain model on a square grid about a map's centre.
type Relief struct {
	StepM Number `json:"step_m"`
	// HeightsM are above home, in rows from the north-west corner. Null is unknown.
	HeightsM [][]Number `json:"heights_m"`
}

// drawRelief returns nil if there is no model.
func drawRelief(area *airspace.Map, centre orb.Point, spanM float64) *Relief {
	if area.Terrain == nil {
		return nil
	}
	stepM := (leastReliefM + spanM) / reliefSide
	relief := &Relief{StepM: Number(stepM), HeightsM: make([][]Number, reliefSide)}
	for row := range relief.HeightsM {
		for column := range reliefSide {
			offset := geo.Vec{East: float64(column) - (reliefSide-1)/2.0, North: (reliefSide-1)/2.0 - float64(row)}
			relief.HeightsM[row] = append(relief.HeightsM[row], Number(math.Round(float64(groundM(area, geo.Move(centre, offset.Scale(stepM)))))))
		}
	}
	return relief
}

// groundM returns the height of the modelled ground above home, or NaN.
func groundM(area *airspace.Map, at orb.Point) Number {
	if _, known := area.Terrain.HeightAt(at); !known {
		return Number(math.NaN())
	}
	return Number(area.GroundAt(at).Above(area.Source.Home.Height))
}

// withSideView adds the ground and the ceiling at a point.
func (s Sample) withSideView(area *airspace.Map, at orb.Point) Sample {
	if s.GroundM, s.CeilingM = Number(math.NaN()), Number(math.NaN()); area != nil {
		s.GroundM, s.CeilingM = groundM(area, at), Number(area.CeilingAt(at).Above(area.Source.Home.Height))
	}
	return s
}

// Section is one place along a route, with heights above home.
type Section struct {
	AlongM   Number `json:"along_m"`
	HeightM  Number `json:"height_m"`
	GroundM  Number `json:"ground_m"`
	CeilingM Number `json:"ceiling_m"`
}

// SideView cuts a route at each stop, and at about 60 places between. A mission's legs slope, while a return's are
// level and change height at the stops. It returns nil if there is no model.
func SideView(area *airspace.Map, from geo.Place, points []geo.Place, slopes bool) (side []Section) {
	if area.Terrain == nil {
		return nil
	}
	stepM, behindM := max(geo.DistanceM(from.Point, points[len(points)-1].Point)/60, 10), 0.0
	cut := func(at orb.Point, alongM float64, height geo.AMSL) {
		s := Sample{}.withSideView(area, at)
		side = append(side, Section{Number(alongM), Number(height.Above(area.Source.Home.Height)), s.GroundM, s.CeilingM})
	}
	cut(from.Point, 0, from.Height)
	for _, to := range points {
		way := geo.Offset(from.Point, to.Point)
		for alongM := 0.0; alongM < way.Len(); alongM += stepM {
			height := to.Height
			if slopes {
				height = from.Height + (to.Height-from.Height)*geo.AMSL(alongM/way.Len())
			}
			cut(geo.Move(from.Point, way.Unit().Scale(alongM)), behindM+alongM, height)
		}
		from, behindM = to, behindM+way.Len()
		cut(to.Point, behindM, to.Height)
	}
	return side
}
