package geojson

import (
	"cmp"

	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// isFacilityCell reports whether a feature is a cell of the FAA's UAS facility map.
func (p properties) isFacilityCell() bool {
	return p.get("CEILING") != "" && p.get("APT1_FAAID", "APT1_ICAO", "APT1_NAME", "APT1_LAANC", "MAP_EFF") != ""
}

// limitFlightToCeiling makes a cell a keep-out from its ceiling up, since that is the highest
// that a drone may be authorised to fly there.
func (p properties) limitFlightToCeiling(a *drawing.Area) {
	ceiling := drawing.Length{Key: "CEILING", Text: p.get("CEILING"), UsualUnit: "ft", Datums: []string{"AGL"}}
	if unit := p.get("UNIT"); drawing.IsUnit(unit) { // it may name a control tower instead
		ceiling.UsualUnit = unit
	}
	a.Role, a.Official, a.Types = drawing.KeepOut, true, []string{"FACILITY_MAP"}
	a.ID = drawing.TidyName(cmp.Or(p.get("OBJECTID"), a.ID))
	a.Name = drawing.TidyName(p.get("APT1_NAME", "APT1_ICAO", "APT1_FAAID") + " ceiling " + ceiling.Text + " " + ceiling.UsualUnit)
	a.SetFloor(ceiling)
}
