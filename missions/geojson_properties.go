package missions

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// geoProperties holds a feature's properties as text, by lower-case key. Those
// that are null or blank are left out.
type geoProperties map[string]string

func readGeoProperties(raw json.RawMessage) geoProperties {
	var values map[string]json.RawMessage
	if json.Unmarshal(raw, &values) != nil {
		return nil // absent, or the empty list that some exporters write
	}
	properties := make(geoProperties, len(values))
	// Sorted, so that "name" wins over "Name" every time.
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if text := geoText(values[key]); text != "" {
			properties[strings.ToLower(strings.TrimSpace(key))] = text
		}
	}
	return properties
}

// geoText returns a string, the first of a list of ED-318 translations, or any
// other value as it was written.
func geoText(raw json.RawMessage) string {
	var text string
	if json.Unmarshal(raw, &text) == nil {
		return strings.TrimSpace(text)
	}
	var translations [1]struct{ Text string }
	if json.Unmarshal(raw, &translations) == nil && translations[0].Text != "" {
		return translations[0].Text
	}
	return string(raw)
}

func (p geoProperties) name(featureID json.RawMessage) string {
	return tidyZoneName(cmp.Or(p["name"], p["title"], p["label"], p["identifier"], p["id"], geoText(featureID)))
}

func (p geoProperties) radiusM() (radiusM float64, given bool, err error) {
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

// geoCRS names a coordinate system, as GeoJSON from before 2016 may.
type geoCRS struct {
	Properties struct {
		Name, Href string
		Code       json.RawMessage
	} `json:"properties"`
}

func (r *geoReader) checkCRS(crs *geoCRS) error {
	if crs == nil {
		return nil
	}
	name := cmp.Or(crs.Properties.Name, crs.Properties.Href, geoText(crs.Properties.Code))
	switch code := name[strings.LastIndexAny(name, ":/")+1:]; strings.ToUpper(code) {
	case "CRS84", "CRS84H", "84", "WGS84", "4326", "4979":
		return nil
	case "4258", "4269", "4283", "7844", "4167": // ETRS89, NAD83, GDA94, GDA2020, NZGD2000
		r.warnings = append(r.warnings, fmt.Sprintf("crs %.60q is read as WGS84, which may move zones by about 2 m", name))
		return nil
	}
	return fmt.Errorf("crs %.60q is projected or unknown: export the file as WGS84 longitude and latitude (EPSG:4326)", name)
}
