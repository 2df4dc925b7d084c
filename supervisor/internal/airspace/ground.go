package airspace

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/terrain"
	"github.com/flightwarden/flightwarden/mavlink"
)

const (
	// A model that is further than this from the autopilot's altitude at take-off has another datum or unit.
	maxDatumErrorM = 30
	// Terrain is loaded for this far to each side of a way that may be flown. It exceeds flownM.
	terrainMarginM = 1400
	// Terrain is loaded for the ways to sites within this distance.
	terrainSitesM = 8000
	// This bounds a map's memory: 6 MB of SRTM, which covers a corridor of about 200 km.
	maxPatches = 400
	// A leg is judged against the ground this far to each side, and this often along it.
	legHalfWidthM, sectionM = 15, 15
)

// loadTerrain reads the model around the flight, and holds it against the altitude at take-off. While home is
// unknown the model is used unchecked, since over a hill a ceiling measured from home would be far out.
func (m *Map) loadTerrain(source terrain.Source, sites []Site) {
	near := m.Source.nearOrHome()
	if source == nil || !geo.Valid(near) {
		return
	}
	home := cmp.Or(m.Source.Home.Point, near)
	keys := appendPatches(appendPatches(nil, near, home), home, cmp.Or(m.Source.TakeOff.Point, home))
	last := home
	for _, to := range m.Source.Along {
		if geo.DistanceM(last, to) > terrainMarginM/4 {
			keys, last = appendPatches(appendPatches(keys, last, to), to, home), to
		}
	}
	for _, site := range sites {
		if geo.DistanceM(near, site.Ground.Point) < terrainSitesM || site.Role == Destination {
			keys = appendPatches(keys, near, site.Ground.Point)
		}
	}
	var err error
	if m.Loaded, err = terrain.Load(source, keys); err != nil {
		m.Warnings, m.TerrainErr = append(m.Warnings, Warning{Trouble: TerrainUnreadable}), err
	}
	modelled, known := m.Loaded.HeightAt(m.Source.TakeOff.Point)
	if known && m.Source.TakeOffIsGuessed {
		m.Source.Home.Height, m.Source.TakeOff.Height = modelled, modelled
	}
	switch m.DatumErrorM = float64(m.Source.TakeOff.Height - modelled); {
	case !geo.Valid(m.Source.Home.Point):
		m.DatumErrorM, m.Terrain = 0, m.Loaded
	case !known:
		m.Warnings, m.DatumErrorM, m.Terrain = append(m.Warnings, Warning{Trouble: TerrainElsewhere}), 0, m.Loaded
	case math.Abs(m.DatumErrorM) > maxDatumErrorM:
		m.Warnings = append(m.Warnings, Warning{Trouble: TerrainDisagrees})
	default:
		m.Terrain = m.Loaded
	}
}

// appendPatches adds those that a leg's corridor needs, while there is room.
func appendPatches(keys []terrain.Key, from, to orb.Point) []terrain.Key {
	const strideM = 350 // less than a patch's width up to 79° of latitude
	way := geo.Offset(from, to)
	for alongM := 0.0; alongM < way.Len()+strideM && len(keys) < maxPatches; alongM += strideM {
		at := geo.Move(from, way.Unit().Scale(min(alongM, way.Len())))
		for east := -terrainMarginM; east <= terrainMarginM; east += strideM {
			for _, north := range [...]float64{-terrainMarginM, 0, terrainMarginM} {
				if key := terrain.KeyAt(geo.Move(at, geo.Vec{East: float64(east), North: north})); !slices.Contains(keys, key) {
					keys = append(keys, key)
				}
			}
		}
	}
	return keys
}

// Elevation returns the height of the ground at a point by the autopilot's altimeter, if it is known.
func (m *Map) Elevation(p orb.Point) (geo.AMSL, bool) {
	if modelled, known := m.Terrain.HeightAt(p); known {
		return modelled + geo.AMSL(m.DatumErrorM), true
	}
	return m.Source.Ground(), m.flat
}

// GroundAt is Elevation with home's height as the best guess where no model has the ground.
func (m *Map) GroundAt(p orb.Point) geo.AMSL {
	if modelled, known := m.Terrain.HeightAt(p); known {
		return modelled + geo.AMSL(m.DatumErrorM)
	}
	return m.Source.Home.Height
}

// LandingGroundAt is Elevation for a place where the mission may land, as the mission or the autopilot can show that to be below home.
func (m *Map) LandingGroundAt(p orb.Point) geo.AMSL {
	ground, known := m.Elevation(p)
	shown := mavlink.LandingGround(m.Source.Mission, p, m.Source.Home)
	if given := m.Source.DestinationGround; geo.Valid(given.Point) && geo.DistanceM(given.Point, p) < sameSiteM {
		shown = min(shown, given.Height)
	}
	if !known && shown < m.Source.Home.Height {
		return shown
	}
	return ground
}

// The difference at take-off may be the altimeter's, and so hold everywhere, or a roof or a tree
// there. Clearances and ceilings each take whichever is worse for them.
func (m *Map) atHighest(modelled geo.AMSL) geo.AMSL {
	return modelled + geo.AMSL(max(m.DatumErrorM, 0))
}
func (m *Map) atLowest(modelled geo.AMSL) geo.AMSL { return modelled + geo.AMSL(min(m.DatumErrorM, 0)) }

// CeilingAt returns the lower of the fixed ceiling and the one that follows the ground.
func (m *Map) CeilingAt(p orb.Point) geo.AMSL {
	if modelled, known := m.Terrain.HeightAt(p); known {
		return min(m.Ceiling, m.atLowest(modelled)+geo.AMSL(m.CeilingAGLM))
	}
	return min(m.Ceiling, m.Source.Ground()+geo.AMSL(m.CeilingAGLM))
}

// TopAt returns the greatest altitude at a point that keeps the buffer under both ceilings.
func (m *Map) TopAt(p orb.Point) geo.AMSL { return m.CeilingAt(p) - geo.AMSL(m.verticalM) }

// section is a cut across a leg.
type section struct {
	at      orb.Point
	share   float64  // of the leg that lies behind it
	highest geo.AMSL // of the ground across the leg's width
	ceiling geo.AMSL // the one that follows the ground, on the leg's centre line
	known   bool
}

// sections cuts a leg at both ends and every sectionM between.
func (m *Map) sections(from, to orb.Point) iter.Seq[section] {
	return func(yield func(section) bool) {
		way := geo.Offset(from, to)
		across := cmp.Or(geo.Vec{East: way.North, North: -way.East}.Unit(), geo.Vec{East: 1})
		// Over a leg's length, longitude and latitude are as good as straight lines.
		difference := func(p orb.Point) (lon, lat float64) {
			return math.Remainder(p.Lon()-from.Lon(), 360), p.Lat() - from.Lat()
		}
		lon, lat := difference(to)
		sideLon, sideLat := difference(geo.Move(from, across.Scale(legHalfWidthM)))
		count := math.Ceil(way.Len() / sectionM)
		for i := 0.0; i <= count; i++ {
			s := section{share: i / max(count, 1), ceiling: m.Source.Ground() + geo.AMSL(m.CeilingAGLM)}
			s.at = orb.Point{from.Lon() + lon*s.share, from.Lat() + lat*s.share}
			if centre, known := m.Terrain.HeightAt(s.at); known {
				left, leftKnown := m.Terrain.HeightAt(orb.Point{s.at[0] - sideLon, s.at[1] - sideLat})
				right, rightKnown := m.Terrain.HeightAt(orb.Point{s.at[0] + sideLon, s.at[1] + sideLat})
				s.highest, s.ceiling, s.known = m.atHighest(max(centre, left, right)), m.atLowest(centre)+geo.AMSL(m.CeilingAGLM), leftKnown && rightKnown
			}
			if !yield(s) {
				return
			}
		}
	}
}

// Margins are the least that a straight leg keeps from the modelled ground, and from the ceiling that
// follows it. They are infinite where there is neither.
type Margins struct {
	ClearanceM, HeadroomM float64
	Lowest, Highest       orb.Point // where each is least
	Unknown               orb.Point // valid if the model lacks some of the ground
}

// MarginsOf judges a straight leg, which may climb or descend.
func (m *Map) MarginsOf(from, to geo.Place) Margins {
	margins := Margins{ClearanceM: math.Inf(1), HeadroomM: math.Inf(1)}
	if m.Terrain == nil {
		margins.Unknown = from.Point
		return margins
	}
	for s := range m.sections(from.Point, to.Point) {
		height := from.Height + (to.Height-from.Height)*geo.AMSL(s.share)
		if from.Point == to.Point {
			height = to.Height
		}
		if !s.known {
			margins.Unknown = s.at
		} else if clearanceM := float64(height - s.highest); clearanceM < margins.ClearanceM {
			margins.ClearanceM, margins.Lowest = clearanceM, s.at
		}
		if headroomM := float64(s.ceiling - height); headroomM < margins.HeadroomM {
			margins.HeadroomM, margins.Highest = headroomM, s.at
		}
	}
	return margins
}

// IsTight reports whether an autopilot that flies a leg without stopping may come too near the ceiling that follows the
// ground. The leg is asked for twice the buffer, since an aircraft lags a descent. On a steep slope the lag costs more than that.
func (m *Map) IsTight(from, to geo.Place) bool {
	const leadM = 12 // one that comes fast out of a corner gets this far ahead of its descent
	if math.IsInf(m.CeilingAGLM, 1) {
		return false
	}
	way := geo.Offset(from.Point, to.Point)
	lagging := geo.Place{Point: geo.Move(from.Point, way.Unit().Scale(min(leadM, way.Len()))), Height: from.Height}
	return m.MarginsOf(from, to).HeadroomM < 2*m.verticalM || to.Height < from.Height && m.MarginsOf(lagging, to).HeadroomM < 0
}
