package geojson

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// properties holds a feature's properties as text, sorted by name. Those that are null or
// blank are left out.
type properties []drawing.Property

// readProperties keeps both values of a name that is given twice, so that they can be compared.
func readProperties(raw json.RawMessage) (p properties) {
	if len(raw) <= len("{}") || raw[0] != '{' {
		return nil // absent, or the empty list that some exporters write
	}
	members := json.NewDecoder(bytes.NewReader(raw))
	for _, err := members.Token(); err == nil && members.More(); {
		var key json.Token
		var value json.RawMessage
		if key, err = members.Token(); err == nil {
			err = members.Decode(&value)
		}
		if text := textOf(value); err == nil && text != "" {
			p = append(p, drawing.Property{Key: strings.TrimSpace(fmt.Sprint(key)), Value: text})
		}
	}
	slices.SortStableFunc(p, func(a, b drawing.Property) int { return cmp.Compare(a.Key, b.Key) })
	return p
}

func (p properties) get(keys ...string) string { return drawing.Find(p, keys...) }

// flattened has the members of each object in that object's place, under names such as "layer.upper".
func (p properties) flattened() (flat properties) {
	for _, outer := range p {
		var members properties
		if outer.Value[0] == '{' {
			members = readProperties([]byte(outer.Value))
		}
		for _, member := range members {
			flat = append(flat, drawing.Property{Key: outer.Key + "." + member.Key, Value: member.Value})
		}
		if members == nil {
			flat = append(flat, outer)
		}
	}
	return flat
}

func (p properties) label(featureID json.RawMessage, place string) drawing.Label {
	l := drawing.Label{
		Name:  drawing.TidyName(cmp.Or(translated(p.get("name")), p.get("title", "label"))),
		ID:    drawing.TidyName(cmp.Or(p.get("identifier", "id"), textOf(featureID))),
		Place: place,
	}
	if kind := drawing.TidyName(p.get("restriction", "type", "geofence_type")); kind != "" {
		l.Types = []string{kind}
	}
	return l
}

// textOf returns a string, or any other value as it was written.
func textOf(raw json.RawMessage) string {
	var text string
	if len(raw) == 0 || json.Unmarshal(raw, &text) == nil {
		return strings.TrimSpace(text)
	}
	return string(raw)
}

// translated returns the first of a list of ED-318 translations, or any other text unchanged.
func translated(text string) string {
	var translations [1]struct{ Text string }
	if strings.HasPrefix(text, "[") && json.Unmarshal([]byte(text), &translations) == nil {
		return translations[0].Text
	}
	return text
}

// crs names a coordinate system, as GeoJSON from before 2016 may.
type crs struct {
	Properties struct {
		Name, Href string
		Code       json.RawMessage
	} `json:"properties"`
}

func (r reader) checkCRS(c *crs) error {
	if c == nil {
		return nil
	}
	name := cmp.Or(c.Properties.Name, c.Properties.Href, textOf(c.Properties.Code))
	switch code := name[strings.LastIndexAny(name, ":/")+1:]; strings.ToUpper(code) {
	case "CRS84", "CRS84H", "84", "WGS84", "4326", "4979":
		return nil
	case "4258", "4269", "4283", "7844", "4167": // ETRS89, NAD83, GDA94, GDA2020, NZGD2000
		r.Warn(drawing.Label{}, "crs %.60q is read as WGS84, which may move zones by about 2 m", name)
		return nil
	}
	return fmt.Errorf("crs %.60q is projected or unknown: export the file as WGS84 longitude and latitude (EPSG:4326)", name)
}
