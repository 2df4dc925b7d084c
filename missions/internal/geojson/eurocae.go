package geojson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
	"github.com/flightwarden/flightwarden/missions/internal/jsonfile"
)

var restrictions = []string{"PROHIBITED", "REQ_AUTHORISATION", "REQ_AUTHORIZATION", "CONDITIONAL", "USPACE", "NO_RESTRICTION"}

// ReadED269 reads a list of zones, bare or under one of the keys that publishers
// use, or a single zone.
func ReadED269(d *drawing.Drawing, text []byte) error {
	var file struct {
		Features, UASZoneList []json.RawMessage
		Geometry, Metadata    json.RawMessage
	}
	var into any = &file
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) {
		into = &file.Features
	}
	if err := jsonfile.Decode(text, into, "features", "UASZoneList", "geometry", "horizontalProjection", "coordinates"); err != nil {
		return fmt.Errorf("cannot read as ED-269: %w", err)
	}
	r := reader{Drawing: d, sawHeight: new(false)}
	r.readValidity(file.Metadata)
	zones := slices.Concat(file.Features, file.UASZoneList)
	if file.Geometry != nil {
		zones = append(zones, text)
	}
	for i, zone := range zones {
		if err := r.zone(readProperties(bytes.TrimSpace(zone)), fmt.Sprintf("zone %d", i+1)); err != nil {
			return err
		}
	}
	return nil
}

// readValidity reads the validity period of the whole data set.
func (r reader) readValidity(metadata json.RawMessage) {
	p := readProperties(metadata)
	var err error
	if r.Valid, err = periodOf(p.get("validFrom"), p.get("validTo")); err != nil {
		r.Warn(drawing.Label{}, "it is not known whether the set is in date: %v", err)
	}
}

func (r reader) zone(p properties, place string) error {
	a := drawing.Area{Label: p.label(nil, place)}
	r.regulate(&a, p)
	volumes := listOf(p.get("geometry"))
	if len(volumes) == 0 {
		return r.damaged(a, errors.New("it has no geometry"))
	}
	for i, volume := range volumes {
		part, measures := a.Part(i, len(volumes)), r.Measure(volume)
		measures.SetHeights(&part, "")
		var outline *object
		if json.Unmarshal([]byte(volume.get("horizontalProjection")), &outline) != nil {
			outline = nil
		}
		if unit := volume.get("uomDimensions"); outline != nil && outline.Radius != nil && strings.EqualFold(unit, "FT") {
			r.Warn(part.Label, "its radius is read in feet, as uomDimensions says: see that the publisher did not mean metres")
		}
		if err := r.geometry(outline, part, measures); err != nil {
			return err
		}
	}
	return nil
}

// isPublished reports whether a feature is an authority's zone. One with an identifier
// and a layer is, whatever word it uses for its restriction.
func (p properties) isPublished(geometry *object) bool {
	identified, layered := p.get("identifier") != "", geometry != nil && geometry.Layer != nil
	restriction := strings.ToUpper(p.get("restriction", "type"))
	return restriction != "" && (identified && layered || (identified || layered) && slices.Contains(restrictions, restriction))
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

// regulate gives an area the role and dates of a published zone.
func (r reader) regulate(a *drawing.Area, p properties) {
	restriction := strings.ToUpper(p.get("restriction", "type"))
	a.Official = true
	if strings.HasPrefix(restriction, "REQ_AUTHORI") { // each standard has its own spelling
		a.Types = []string{"REQ_AUTHORISATION", "REQ_AUTHORIZATION"}
	}
	if restriction == "NO_RESTRICTION" {
		a.Role = drawing.Unrestricted
		return
	}
	a.Role = drawing.KeepOut
	if !slices.Contains(restrictions, restriction) {
		r.Warn(a.Label, "restriction %.40q is unknown, so it is a keep-out", restriction)
	}
	var always, daily bool
	for _, when := range listOf(p.get("limitedApplicability", "applicability")) {
		if strings.EqualFold(when.get("permanent"), "YES") || when.get("permanent") == "true" {
			always = true
			continue
		}
		period, err := periodOf(when.get("startDateTime"), when.get("endDateTime"))
		if err != nil {
			r.Warn(a.Label, "%v, so it always applies", err)
		}
		always = always || period == geofence.Period{}
		daily = daily || len(listOf(when.get("schedule", "dailyPeriod"))) > 0
		a.Periods = append(a.Periods, period)
	}
	if daily {
		r.Warn(a.Label, "a daily schedule counts as all day")
	}
	if always {
		a.Periods = nil
	}
}

func periodOf(from, until string) (geofence.Period, error) {
	var ends [2]time.Time
	for i, text := range []string{from, until} {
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
