package geojson

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
	"github.com/flightwarden/flightwarden/missions/internal/jsonfile"
)

const (
	footM       = 0.3048
	geoidSwingM = 110 // sea level is nowhere this far from the WGS84 ellipsoid
)

var restrictions = []string{"PROHIBITED", "REQ_AUTHORISATION", "REQ_AUTHORIZATION", "CONDITIONAL", "USPACE", "NO_RESTRICTION"}

// ReadED269 reads a list of zones, bare or under one of the keys that publishers
// use, or a single zone.
func ReadED269(d *drawing.Drawing, text []byte) error {
	var file struct {
		Features, UASZoneList []json.RawMessage
		Geometry              json.RawMessage
	}
	var into any = &file
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) {
		into = &file.Features
	}
	if err := jsonfile.Decode(text, into, "features", "UASZoneList", "geometry", "horizontalProjection", "coordinates"); err != nil {
		return fmt.Errorf("cannot read as ED-269: %w", err)
	}
	zones := slices.Concat(file.Features, file.UASZoneList)
	if file.Geometry != nil {
		zones = append(zones, text)
	}
	for i, zone := range zones {
		if err := (reader{d}).zone(readProperties(zone), fmt.Sprintf("zone %d", i+1)); err != nil {
			return err
		}
	}
	return nil
}

func (r reader) zone(p properties, place string) error {
	a := drawing.Area{Label: drawing.Label{Place: place}}
	r.regulate(&a, p, strings.ToUpper(p["restriction"]))
	volumes := listOf(p["geometry"])
	if len(volumes) == 0 {
		return r.damaged(a, errors.New("it has no geometry"))
	}
	for i, volume := range volumes {
		part := a.Part(i, len(volumes))
		setHeights(&part, volume["uomdimensions"],
			height{volume["lowerlimit"], volume["lowerverticalreference"]}, height{volume["upperlimit"], volume["upperverticalreference"]})
		var outline *object
		if json.Unmarshal([]byte(volume["horizontalprojection"]), &outline) != nil {
			outline = nil
		}
		if err := r.geometry(outline, part, nil); err != nil {
			return err
		}
	}
	return nil
}

// listOf reads a list of objects, or one object alone.
func listOf(text string) []properties {
	var members []json.RawMessage
	if text != "" && json.Unmarshal([]byte(text), &members) != nil {
		members = []json.RawMessage{[]byte(text)}
	}
	list := make([]properties, len(members))
	for i, member := range members {
		list[i] = readProperties(member)
	}
	return list
}

// restriction returns what a feature restricts if it is a published zone, or "".
// One with an identifier and a layer is such a zone, whatever word it uses.
func (p properties) restriction(geometry *object) string {
	identified, layered := p["identifier"] != "", geometry != nil && geometry.Layer != nil
	value := strings.ToUpper(cmp.Or(p["restriction"], p["type"]))
	if identified && layered || (identified || layered) && slices.Contains(restrictions, value) {
		return value
	}
	return ""
}

// regulate gives an area the name, role and dates of a published zone.
func (r reader) regulate(a *drawing.Area, p properties, restriction string) {
	a.Name = drawing.TidyName(p["identifier"] + " " + translated(p["name"])) // names repeat; identifiers do not
	if restriction == "NO_RESTRICTION" {
		a.Role = drawing.Unrestricted
		return
	}
	a.Role = drawing.KeepOut
	if !slices.Contains(restrictions, restriction) {
		r.Warn(a.Label, "restriction %.40q is unknown, so it is a keep-out", restriction)
	}
	var always, daily bool
	for _, when := range listOf(cmp.Or(p["limitedapplicability"], p["applicability"])) {
		if strings.EqualFold(when["permanent"], "YES") || when["permanent"] == "true" {
			always = true
			continue
		}
		period, err := periodOf(when)
		if err != nil {
			r.Warn(a.Label, "%v, so it always applies", err)
		}
		always = always || period == geofence.Period{}
		daily = daily || len(listOf(cmp.Or(when["schedule"], when["dailyperiod"]))) > 0
		a.Periods = append(a.Periods, period)
	}
	if daily {
		r.Note(a.Label, "a daily schedule counts as all day")
	}
	if always {
		a.Periods = nil
	}
}

func periodOf(when properties) (geofence.Period, error) {
	var ends [2]time.Time
	for i, text := range []string{when["startdatetime"], when["enddatetime"]} {
		for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04Z07:00"} {
			if t, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
				ends[i] = t.UTC()
			}
		}
		if ends[i].IsZero() && text != "" {
			return geofence.Period{}, fmt.Errorf("%.40q is not a date and time with a time zone", text)
		}
	}
	if !ends[1].IsZero() && !ends[1].After(ends[0]) {
		return geofence.Period{}, errors.New("its period does not end after it starts")
	}
	return geofence.Period{From: ends[0], Until: ends[1]}, nil
}

// height is a limit as written.
type height struct{ value, reference string }

// setHeights widens what it cannot be sure of, and says so in the area's Doubt.
func setHeights(a *drawing.Area, unit string, lower, upper height) {
	floor, floorDoubt := lower.limit(unit, -geoidSwingM)
	ceiling, ceilingDoubt := upper.limit(unit, geoidSwingM)
	a.Floor, a.Ceiling, a.Doubt = floor, ceiling, cmp.Or(floorDoubt, ceilingDoubt)
	switch {
	case ceiling.Datum == geofence.AboveGround && ceiling.Metres <= 0,
		ceiling.Datum != geofence.Unlimited && ceiling.Datum == floor.Datum && ceiling.Metres <= floor.Metres:
		a.Floor, a.Ceiling = geofence.Limit{}, geofence.Limit{}
		a.Doubt = errors.New("its upper limit is not above its lower, so it has neither")
	case floor.Datum != geofence.Unlimited && floor.Metres <= 0:
		a.Floor = geofence.Limit{} // from the surface, which may lie below home
	}
}

func (h height) limit(unit string, widenM float64) (geofence.Limit, error) {
	if h.value == "" {
		return geofence.Limit{}, nil
	}
	metres, err := strconv.ParseFloat(h.value, 64)
	if err != nil || math.IsNaN(metres) || math.IsInf(metres, 0) {
		return geofence.Limit{}, fmt.Errorf("the height %.40q is not a number, so that limit is removed", h.value)
	}
	switch strings.ToUpper(unit) {
	case "M":
	case "FT":
		metres *= footM
	default:
		return geofence.Limit{}, fmt.Errorf("the unit of height %.40q is unknown, so its limits are removed", unit)
	}
	switch strings.ToUpper(h.reference) {
	case "AGL":
		return geofence.Limit{Metres: metres, Datum: geofence.AboveGround}, nil
	case "AMSL":
		return geofence.Limit{Metres: metres, Datum: geofence.AboveSea}, nil
	case "WGS84":
		return geofence.Limit{Metres: metres + widenM, Datum: geofence.AboveSea},
			fmt.Errorf("heights above the WGS84 ellipsoid are taken as above sea level, widened by %d m", geoidSwingM)
	}
	return geofence.Limit{}, fmt.Errorf("the datum %.40q is unknown, so that limit is removed", h.reference)
}
