package scenario

import (
	"cmp"
	"math"
	"slices"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// Hill is a round hill, or a ridge if it has a length. Its sides are a raised cosine.
type Hill struct {
	North      float64 `yaml:"north,omitempty"`
	East       float64 `yaml:"east,omitempty"`
	HeightM    float64 `yaml:"height_m"`              // negative for a valley
	WidthM     float64 `yaml:"width_m"`               // from foot to foot
	LengthM    float64 `yaml:"length_m,omitempty"`    // of the level crest
	BearingDeg float64 `yaml:"bearing_deg,omitempty"` // of the crest, clockwise from north
}

func (h Hill) validate() error {
	return cmp.Or(
		need(h.HeightM != 0 && math.Abs(h.HeightM) <= maxHeightM, "each needs a height_m, of up to %d m either way", maxHeightM),
		need(h.WidthM > 0, "each needs a width_m"),
	)
}

// hillGround adds hills together, and shifts the sum so that home keeps its height.
func hillGround(hills []Hill) aircraft.Ground {
	crests := make([]geo.Vec, len(hills))
	for i, h := range hills {
		crests[i].East, crests[i].North = math.Sincos(h.BearingDeg * math.Pi / 180)
	}
	sumM := func(at geo.Vec) (heightM float64) {
		for i, h := range hills {
			offset := at.Sub(geo.Vec{East: h.East, North: h.North})
			alongM, acrossM := max(math.Abs(offset.Dot(crests[i]))-h.LengthM/2, 0), offset.Cross(crests[i])
			if share := 2 * math.Sqrt(alongM*alongM+acrossM*acrossM) / h.WidthM; share < 1 {
				heightM += h.HeightM * (1 + math.Cos(math.Pi*share)) / 2
			}
		}
		return heightM
	}
	homeM := sumM(geo.Vec{})
	return func(at geo.Vec) float64 { return sumM(at) - homeM }
}

// Ground returns the true ground, or nil if it is level.
func (s Scenario) Ground() aircraft.Ground {
	if len(s.Hills) > 0 {
		return hillGround(s.Hills)
	}
	return s.Surveyed
}

// extent returns the corners of a box around everywhere that the flight may go.
func (s Scenario) extent() (southWest, northEast geo.Vec) {
	const marginM = 2000
	points := slices.Concat(s.Mission, s.Ending(), s.Rally)
	for _, zone := range s.LandingZones {
		points = append(points, At(zone.Vec(), 0))
	}
	for _, step := range s.Steps {
		for _, act := range step.Do {
			points = append(append(points, act.Point), act.Points...)
		}
	}
	for _, p := range points {
		southWest = geo.Vec{East: min(southWest.East, p.East), North: min(southWest.North, p.North)}
		northEast = geo.Vec{East: max(northEast.East, p.East), North: max(northEast.North, p.North)}
	}
	margin := geo.Vec{East: marginM, North: marginM}
	return southWest.Sub(margin), northEast.Add(margin)
}

// span is the extent as whole numbers of a unit, of which a degree has perDegree. Longitudes run on past 180°.
func (s Scenario) span(home geo.Place, perDegree float64) (west, south, east, north int) {
	southWest, northEast := s.extent()
	low, high := geo.Move(home.Point, southWest), geo.Move(home.Point, northEast)
	unwrapped := func(lon float64) float64 { return home.Point.Lon() + math.Remainder(lon-home.Point.Lon(), 360) }
	return int(math.Floor(unwrapped(low.Lon()) * perDegree)), int(math.Floor(low.Lat() * perDegree)),
		int(math.Ceil(unwrapped(high.Lon()) * perDegree)), int(math.Ceil(high.Lat() * perDegree))
}
