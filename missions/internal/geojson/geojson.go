// Package geojson reads GeoJSON, and the formats for drone zones that are built from it:
// EUROCAE's ED-318 and ED-269, and the FAA's facility maps.
package geojson

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/missions/internal/drawing"
	"github.com/flightwarden/flightwarden/missions/internal/jsonfile"
)

// object is any GeoJSON object. orb's own decoder is not used because it fills
// short positions with zeros and drops heights without a word.
type object struct {
	Type        string          `json:"type"`
	CRS         *crs            `json:"crs"`
	Metadata    json.RawMessage `json:"metadata"`
	ID          json.RawMessage `json:"id"`
	Properties  json.RawMessage `json:"properties"`
	Features    []*object       `json:"features"`
	Geometry    *object         `json:"geometry"`
	Geometries  []*object       `json:"geometries"`
	Coordinates json.RawMessage `json:"coordinates"`
	Extent      json.RawMessage `json:"extent"` // how ED-318 gives a Point its radius
	Layer       json.RawMessage `json:"layer"`  // and a geometry its heights
	Center      json.RawMessage `json:"center"` // ED-269's Circle
	Radius      json.RawMessage `json:"radius"`
	Kind        json.RawMessage `json:"geofence_type"` // DJI's flight areas have it beside the properties
}

type reader struct {
	*drawing.Drawing
	sawHeight *bool        // in a coordinate
	shared    drawing.Area // with the heights that are stated for the whole collection
}

// Read reads GeoJSON or ED-318.
func Read(d *drawing.Drawing, text []byte) error {
	var root object
	if err := jsonfile.Decode(text, &root, "features", "geometry", "geometries", "coordinates"); err != nil {
		return fmt.Errorf("cannot read as GeoJSON: %w", err)
	}
	r := reader{Drawing: d, sawHeight: new(false)}
	r.readValidity(root.Metadata)
	features := []*object{&root}
	switch root.Type {
	case "":
		return errors.New(`not GeoJSON, ED-269 or a plan: the top level has no "type", zones or "fileType"`)
	case "FeatureCollection":
		if err := r.checkCRS(root.CRS); err != nil {
			return err
		}
		features = root.Features
		r.Measure(readProperties(root.Properties).flattened()).SetHeights(&r.shared, "")
	}
	d.Areas = slices.Grow(d.Areas, min(len(features), drawing.MaxAreas))
	for i, feature := range features {
		if err := r.feature(feature, fmt.Sprintf("feature %d", i+1)); err != nil {
			return err
		}
		features[i] = nil // frees its text
	}
	return nil
}

// feature reads a Feature or a bare geometry.
func (r reader) feature(o *object, place string) error {
	if o == nil {
		return fmt.Errorf("%s is null", place)
	}
	p := readProperties(o.Properties)
	a, measures := r.shared, r.Measure(p.flattened())
	a.Label = p.label(o.ID, place)
	if kind := drawing.TidyName(textOf(o.Kind)); kind != "" {
		a.Types = append(a.Types, kind)
	}
	if p.isFacilityCell() {
		r.Format = "faa-facility-map"
		p.limitFlightToCeiling(&a)
	} else {
		measures.SetHeights(&a, "")
	}
	if p.isPublished(o.Geometry) {
		r.Format = "ed-318"
		r.regulate(&a, p)
	}
	if o.Type == "Feature" || o.Geometry != nil {
		if err := r.checkCRS(o.CRS); err != nil {
			return fmt.Errorf("%s: %w", a.Label, err)
		}
		o = o.Geometry
	}
	return r.geometry(o, a, measures)
}

// geometry returns only errors that invalidate the whole file. An error in one area goes in its Damage.
func (r reader) geometry(o *object, a drawing.Area, measures drawing.Measures) error {
	if o == nil || o.Type == "GeometryCollection" && len(o.Geometries) == 0 {
		return r.empty(a, "it has no geometry")
	}
	if err := r.checkCRS(o.CRS); err != nil {
		return fmt.Errorf("%s: %w", a.Label, err)
	}
	if layer := readProperties(o.Layer); layer != nil {
		heights := r.Measure(layer.flattened())
		if heights.SetHeights(&a, "m"); heights.Other != "" {
			a.Ambiguity = fmt.Errorf("%.40q in its layer is not understood, and is not used", heights.Other)
		}
	}
	extent := readProperties(o.Extent)
	if extent != nil {
		measures = r.Measure(extent)
	} else if o.Radius != nil {
		measures = measures.WithRadius(textOf(o.Radius))
	}
	isCircle := a.Role != drawing.Unlabelled || o.Type == "Circle" || extent != nil
	polygon := func(rings [][]position, a drawing.Area) error { return r.polygon(rings, a, measures) }
	line := func(positions []position, a drawing.Area) error {
		ring, err := r.ring(positions)
		a.Damage = cmp.Or(a.Damage, err)
		return r.AddPath(a, ring, measures)
	}
	point := func(at position, a drawing.Area) error {
		centre, err := r.position(at)
		a.Damage = cmp.Or(a.Damage, err)
		return r.AddCentre(a, centre, measures, isCircle)
	}
	switch o.Type {
	case "Polygon":
		return single(r, o, a, polygon)
	case "MultiPolygon":
		return multi(r, o, a, polygon)
	case "LineString":
		return single(r, o, a, line)
	case "MultiLineString":
		return multi(r, o, a, line)
	case "Point":
		return single(r, o, a, point)
	case "MultiPoint":
		return multi(r, o, a, point)
	case "Circle":
		if o.Center != nil {
			o.Coordinates = o.Center
		}
		return single(r, o, a, point)
	case "GeometryCollection":
		for i, member := range o.Geometries {
			if err := r.geometry(member, a.Part(i, len(o.Geometries)), measures); err != nil {
				return err
			}
		}
		return nil
	}
	return r.damaged(a, fmt.Errorf("%.40q is not a GeoJSON geometry type", o.Type))
}

func (r reader) damaged(a drawing.Area, why error) error {
	a.Damage = why
	return r.Add(a)
}

// empty passes over a feature that draws nothing, unless it is a published zone.
func (r reader) empty(a drawing.Area, why string) error {
	if a.Role == drawing.KeepOut {
		return r.damaged(a, errors.New(why))
	}
	r.Warn(a.Label, "ignored: %s", why)
	return nil
}

func single[T any](r reader, o *object, a drawing.Area, read func(T, drawing.Area) error) error {
	var coordinates T
	a.Damage = o.decodeCoordinates(&coordinates)
	if o.Coordinates == nil {
		return r.Add(a)
	}
	return read(coordinates, a)
}

func multi[T any](r reader, o *object, a drawing.Area, read func(T, drawing.Area) error) error {
	var parts []json.RawMessage
	switch err := o.decodeCoordinates(&parts); {
	case err != nil:
		return r.damaged(a, err)
	case len(parts) == 0:
		return r.empty(a, "the "+o.Type+" is empty")
	case len(parts) > drawing.MaxAreas:
		return fmt.Errorf("%s: more than %d parts", a.Label, drawing.MaxAreas)
	}
	for i, part := range parts {
		if err := single(r, &object{Type: o.Type, Coordinates: part}, a.Part(i, len(parts)), read); err != nil {
			return err
		}
	}
	return nil
}

// decodeCoordinates fills in all that it can, even with an error.
func (o *object) decodeCoordinates(into any) error {
	if o.Coordinates == nil {
		return fmt.Errorf(`the %s has no "coordinates"`, o.Type)
	}
	err := json.Unmarshal(o.Coordinates, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("unexpected %.40s in the coordinates: they must be numbers, nested as a %s's are", wrong.Value, o.Type)
	}
	return err
}

func (r reader) polygon(rings [][]position, a drawing.Area, measures drawing.Measures) error {
	if a.Damage == nil && (len(rings) == 0 || len(rings) == 1 && len(rings[0]) == 0) {
		return r.empty(a, "the Polygon is empty")
	}
	a.Polygon = make(orb.Polygon, len(rings))
	for i, positions := range rings {
		var err error
		if a.Polygon[i], err = r.ring(positions); err != nil && a.Damage == nil {
			a.Damage = fmt.Errorf("ring %d: %w", i+1, err)
		}
	}
	return r.AddOutline(a, measures)
}
