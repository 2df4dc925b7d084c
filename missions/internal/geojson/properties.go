package geojson

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// properties holds a feature's properties as text, by lower-case key. Those
// that are null or blank are left out.
type properties map[string]string

func readProperties(raw json.RawMessage) properties {
	var values map[string]json.RawMessage
	if json.Unmarshal(raw, &values) != nil {
		return nil // absent, or the empty list that some exporters write
	}
	p := make(properties, len(values))
	// Sorted, so that "name" wins over "Name" every time.
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if text := textOf(values[key]); text != "" {
			p[strings.ToLower(strings.TrimSpace(key))] = text
		}
	}
	return p
}

// textOf returns a string, or any other value as it was written.
func textOf(raw json.RawMessage) string {
	var text string
	if json.Unmarshal(raw, &text) == nil {
		return strings.TrimSpace(text)
	}
	return string(raw)
}

// translated returns the first of a list of ED-318 translations, or any other text unchanged.
func translated(text string) string {
	var translations [1]struct{ Text string }
	if json.Unmarshal([]byte(text), &translations) == nil {
		return translations[0].Text
	}
	return text
}

func (p properties) name(featureID json.RawMessage) string {
	return drawing.TidyName(cmp.Or(translated(p["name"]), p["title"], p["label"], p["identifier"], p["id"], textOf(featureID)))
}

func (p properties) radiusM() (radiusM float64, given bool, err error) {
	text := cmp.Or(p["radius_m"], p["radius"])
	if text == "" {
		return 0, false, nil
	}
	unit := strings.ToLower(cmp.Or(p["radius_unit"], p["radius_units"], p["radiusunits"], p["unit"], p["units"], "m"))
	if p["radius_m"] == "" && !slices.Contains([]string{"m", "metre", "metres", "meter", "meters"}, unit) {
		return 0, true, fmt.Errorf(`the radius is in %.40q: give it in metres, as "radius_m"`, unit)
	}
	if radiusM, err = strconv.ParseFloat(text, 64); err != nil {
		return 0, true, fmt.Errorf("radius %.40q is not a plain number of metres", text)
	}
	return radiusM, true, nil
}

// crs names a coordinate system, as GeoJSON from before 2016 may.
type crs struct {
	Properties struct {
		Name, Href string
		Code       json.RawMessage
	} `json:"properties"`
}

func (r *reader) checkCRS(c *crs) error {
	if c == nil {
		return nil
	}
	name := cmp.Or(c.Properties.Name, c.Properties.Href, textOf(c.Properties.Code))
	switch code := name[strings.LastIndexAny(name, ":/")+1:]; strings.ToUpper(code) {
	case "CRS84", "CRS84H", "84", "WGS84", "4326", "4979":
		return nil
	case "4258", "4269", "4283", "7844", "4167": // ETRS89, NAD83, GDA94, GDA2020, NZGD2000
		r.Note(drawing.Label{}, fmt.Sprintf("crs %.60q is read as WGS84, which may move zones by about 2 m", name))
		return nil
	}
	return fmt.Errorf("crs %.60q is projected or unknown: export the file as WGS84 longitude and latitude (EPSG:4326)", name)
}
