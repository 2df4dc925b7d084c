package preflight

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/geofence/terrain"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/airspace"
)

// A mission that passes nearer to the ground than this is held in flight, and the model may be wrong by as much.
const leastPlannedClearanceM = 3

func (ch *checker) checkTerrainModel() {
	m := ch.airspace
	if wantedM := ch.cfg.Terrain.ClearanceM; m.Terrain != nil && m.TerrainClearanceM < wantedM {
		ch.add("terrain", Warn, fmt.Sprintf("a ceiling of %g m above ground leaves room for a clearance of only %.0f m, not %g m", m.CeilingAGLM, m.TerrainClearanceM, wantedM),
			"lower terrain.clearance_m, or raise the ceiling")
	}
	for _, warning := range m.Warnings {
		switch warning.Trouble {
		case airspace.TerrainUnreadable:
			ch.add("terrain", Fail, m.TerrainErr.Error(), "replace the file")
		case airspace.TerrainElsewhere:
			ch.add("terrain", Warn, "the terrain files do not cover home, so their heights cannot be checked against it", needTiles(ch.home.Point))
		case airspace.TerrainDisagrees:
			modelled := float64(ch.home.Height) - m.DatumErrorM
			cause := "its heights may be above the ellipsoid and not the sea, or home's height may be wrong"
			if math.Abs(modelled*metresPerFoot-float64(ch.home.Height)) < math.Abs(m.DatumErrorM)/4 {
				cause = "its heights look like feet"
			}
			ch.add("terrain", Fail, fmt.Sprintf("the terrain model has home at %.0f m, and not %.0f m, so it is not used: %s", modelled, ch.home.Height, cause),
				"use a file in metres above sea level, and see that home's height is right").at(ch.home.Point)
		}
	}
}

const metresPerFoot = 0.3048

func needTiles(points ...orb.Point) string {
	var tiles []string
	for _, p := range points {
		tiles = append(tiles, terrain.KeyAt(p).TileName())
	}
	slices.Sort(tiles)
	return "list elevation files that cover " + strings.Join(slices.Compact(tiles), ", ") + " under terrain.files, or set terrain.flat: true if the ground is level with home"
}

// checkGround holds each leg against the terrain model, and against a ceiling that follows it.
func (ch *checker) checkGround(legs []leg) {
	m, figures := ch.airspace, ch.Report.Plan
	var least, headroom, highest *Extreme
	note := func(e **Extreme, sign, metres float64, item int, at orb.Point) {
		if !math.IsInf(metres, 0) && (*e == nil || sign*metres > sign*(*e).Metres) {
			*e = &Extreme{tenths(metres), item, at.Lat(), at.Lon()}
		}
	}
	for i := 0; m.Terrain != nil && i < len(legs); i++ {
		l := &legs[i]
		for s := range l.steps() {
			if ground, known := m.Elevation(s.to.Point); known {
				note(&highest, 1, float64(s.to.Height-ground), l.item, s.to.Point)
			}
		}
		margins := m.MarginsOf(l.from, l.to)
		if note(&headroom, -1, margins.HeadroomM, l.item, margins.Highest); l.velocity != (geo.Vec{}) {
			note(&least, -1, margins.ClearanceM, l.item, margins.Lowest)
		}
	}
	if figures.LeastClearance, figures.HighestAGL = least, highest; least == nil {
		return
	}
	report := func(verdict Verdict, e *Extreme, text, fix string) *Finding {
		return ch.add("terrain", verdict, text, fix).at(orb.Point{e.Lon, e.Lat})
	}
	raise := fmt.Sprintf("raise that leg to %g m above the ground (terrain.clearance_m)", m.TerrainClearanceM)
	switch low := fmt.Sprintf("the way to item %d passes %.0f m above the ground", least.Item, least.Metres); {
	case least.Metres <= 0:
		report(Fail, least, fmt.Sprintf("the way to item %d goes %.0f m into the ground", least.Item, -least.Metres), raise)
	case least.Metres < leastPlannedClearanceM:
		report(Fail, least, low, raise)
	case least.Metres < m.TerrainClearanceM:
		report(Warn, least, low, raise+", unless low flight is meant")
	default:
		report(Pass, least, fmt.Sprintf("from %.0f m above the ground, on the way to item %d, to %.0f m, on the way to item %d", least.Metres, least.Item, highest.Metres, highest.Item), "").Brief = true
	}
	if bufferM := ch.cfg.Fence.CeilingBufferM; headroom != nil && headroom.Metres <= bufferM {
		ch.add("fence", Fail, fmt.Sprintf("the way to item %d is %.0f m above the ground, and the ceiling is %g m", headroom.Item, m.CeilingAGLM-headroom.Metres, m.CeilingAGLM),
			fmt.Sprintf("fly at least %g m under the ceiling", bufferM)).at(orb.Point{headroom.Lon, headroom.Lat})
	}
}

// checkLimitsAboveGround refuses a flight for which something is stated above ground that is not known.
func (ch *checker) checkLimitsAboveGround(legs []leg, near *surroundings) {
	if ch.airspace == nil {
		return
	}
	var unknown []orb.Point
	note := func(p orb.Point) {
		if _, known := ch.airspace.Elevation(p); !known {
			unknown = append(unknown, p)
		}
	}
	note(ch.home.Point)
	for i := range legs {
		for s := range legs[i].steps() {
			note(s.to.Point)
		}
	}
	if unknown == nil {
		return
	}
	if stated := ch.statedAboveGround(near); stated != "" {
		ch.add("terrain", Fail, stated+" is stated above the ground, whose height is not known", needTiles(unknown...)).at(unknown[0]).reason = "needs terrain.files or terrain.flat"
	} else if ch.airspace.Terrain != nil {
		ch.add("terrain", Warn, "the terrain files lack some of the ground under this flight", needTiles(unknown...)).at(unknown[0])
	} else if len(legs) > 0 {
		ch.add("terrain", Warn, "the ground's height is not known, so the plan is not checked against it", needTiles(unknown...))
	}
}

// statedAboveGround names something that depends on the ground's height, or returns "". A keep-out's top
// does not: without the ground it has none.
func (ch *checker) statedAboveGround(near *surroundings) string {
	if ch.cfg.Fence.CeilingAGLM > 0 {
		return "fence.ceiling_agl_m"
	}
	if i := slices.IndexFunc(ch.mission, func(item mavlink.Item) bool { return isPlaced(item) && item.IsAboveTerrain() }); i >= 0 {
		return fmt.Sprint("the height of item ", i+1)
	}
	isNear := func(z *geofence.Zone) bool { return z.Shape.DistanceM(near.home) > near.marginM-near.reachM }
	for i := range ch.files.KeepIn {
		if z := &ch.files.KeepIn[i]; z.Ceiling.Datum == geofence.AboveGround && isNear(z) {
			return "the ceiling of " + z.Name
		}
	}
	for i := range ch.files.KeepOut {
		if z := &ch.files.KeepOut[i]; z.Floor.Datum == geofence.AboveGround && z.Floor.Metres > 0 && isNear(z) {
			return "the floor of " + z.Name
		}
	}
	return ""
}
