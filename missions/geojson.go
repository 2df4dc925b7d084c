package missions

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/missions/internal/jsonfile"
)

// geoObject is any GeoJSON object. orb's own decoder is not used because it
// fills short positions with zeros and drops heights without a word.
type geoObject struct {
	Type        string          `json:"type"`
	CRS         *geoCRS         `json:"crs"`
	ID          json.RawMessage `json:"id"`
	Properties  json.RawMessage `json:"properties"`
	Features    []*geoObject    `json:"features"`
	Geometry    *geoObject      `json:"geometry"`
	Geometries  []*geoObject    `json:"geometries"`
	Coordinates json.RawMessage `json:"coordinates"`
	Extent      json.RawMessage `json:"extent"` // how ED-318 gives a Point its radius
}

// geoPosition is longitude, latitude and height, each nil where it is missing.
type geoPosition [3]*float64

type geoReader struct {
	*drawing
	sawHeight bool
}

func (d *drawing) readGeoJSON(text []byte) error {
	var root geoObject
	if err := jsonfile.Decode(text, &root, "features", "geometry", "geometries", "coordinates"); err != nil {
		return fmt.Errorf("cannot read as GeoJSON: %w", err)
	}
	r := geoReader{drawing: d}
	features := []*geoObject{&root}
	switch root.Type {
	case "":
		return errors.New(`not GeoJSON: the top level has no "type"`)
	case "FeatureCollection":
		if err := r.checkCRS(root.CRS); err != nil {
			return err
		}
		features = root.Features
	}
	for i, feature := range features {
		if err := r.feature(feature, area{place: fmt.Sprintf("feature %d", i+1)}); err != nil {
			return err
		}
	}
	if r.sawHeight {
		d.warnings = append(d.warnings, "heights in coordinates are ignored: zones apply at every height")
	}
	return nil
}

// feature reads a Feature or a bare geometry.
func (r *geoReader) feature(o *geoObject, a area) error {
	if o == nil {
		return fmt.Errorf("%s is null", a.place)
	}
	properties := readGeoProperties(o.Properties)
	a.name = properties.name(o.ID)
	if o.Type == "Feature" || o.Geometry != nil {
		if err := r.checkCRS(o.CRS); err != nil {
			return fmt.Errorf("%s: %w", a.label(), err)
		}
		o = o.Geometry
	}
	return r.geometry(o, a, properties)
}

func (r *geoReader) geometry(o *geoObject, a area, properties geoProperties) error {
	if o == nil || o.Type == "GeometryCollection" && len(o.Geometries) == 0 {
		r.warn(a, "ignored: it has no geometry")
		return nil
	}
	if err := r.checkCRS(o.CRS); err != nil {
		return fmt.Errorf("%s: %w", a.label(), err)
	}
	extent := readGeoProperties(o.Extent)
	point := func(p geoPosition, a area) error { return r.point(p, a, properties, extent) }
	switch o.Type {
	case "Polygon":
		return readGeoSingle(o, a, r.polygon)
	case "MultiPolygon":
		return readGeoMulti(r, o, a, r.polygon)
	case "LineString":
		return readGeoSingle(o, a, r.line)
	case "MultiLineString":
		return readGeoMulti(r, o, a, r.line)
	case "Point":
		return readGeoSingle(o, a, point)
	case "MultiPoint":
		return readGeoMulti(r, o, a, point)
	case "GeometryCollection":
		for i, member := range o.Geometries {
			if err := r.geometry(member, a.part(i, len(o.Geometries)), properties); err != nil {
				return err
			}
		}
		return nil
	}
	return fmt.Errorf("%s: %.40q is not a GeoJSON geometry type", a.label(), o.Type)
}

// part returns the i'th of an area's n parts.
func (a area) part(i, n int) area {
	if n > 1 {
		a.place = fmt.Sprintf("%s part %d", a.place, i+1)
	}
	return a
}

func readGeoSingle[T any](o *geoObject, a area, read func(T, area) error) error {
	var coordinates T
	err := o.decodeCoordinates(&coordinates)
	if err == nil {
		err = read(coordinates, a)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", a.label(), err)
	}
	return nil
}

func readGeoMulti[T any](r *geoReader, o *geoObject, a area, read func(T, area) error) error {
	var parts []T
	if err := o.decodeCoordinates(&parts); err != nil {
		return fmt.Errorf("%s: %w", a.label(), err)
	}
	if len(parts) == 0 {
		r.warn(a, "ignored: the %s is empty", o.Type)
	}
	if len(parts) > maxZoneVertices/4 {
		return fmt.Errorf("%s: more than %d parts", a.label(), maxZoneVertices/4)
	}
	for i, coordinates := range parts {
		part := a.part(i, len(parts))
		if err := read(coordinates, part); err != nil {
			return fmt.Errorf("%s: %w", part.label(), err)
		}
	}
	return nil
}

func (o *geoObject) decodeCoordinates(into any) error {
	if o.Coordinates == nil {
		return fmt.Errorf(`the %s has no "coordinates"`, o.Type)
	}
	err := json.Unmarshal(o.Coordinates, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("unexpected %.40s in the coordinates: they must be numbers, nested as a %s's are", wrong.Value, o.Type)
	}
	return err
}

func (r *geoReader) polygon(rings [][]geoPosition, a area) error {
	if len(rings) == 0 || len(rings) == 1 && len(rings[0]) == 0 {
		r.warn(a, "ignored: the Polygon is empty")
		return nil
	}
	a.polygon = make(orb.Polygon, len(rings))
	for i, positions := range rings {
		var err error
		if a.polygon[i], err = r.ring(positions); err != nil {
			return fmt.Errorf("ring %d: %w", i+1, err)
		}
	}
	return r.add(a)
}

func (r *geoReader) line(positions []geoPosition, a area) error {
	const closedM = 0.2 // more than rounding to six decimals moves a vertex
	ring, err := r.ring(positions)
	if err != nil {
		return err
	}
	if len(ring) < 4 || geo.DistanceM(ring[0], ring[len(ring)-1]) > closedM {
		r.warn(a, "ignored: a LineString that does not close is not an area")
		return nil
	}
	r.warn(a, "a closed LineString is read as the outline of an area")
	ring[len(ring)-1] = ring[0]
	a.polygon = orb.Polygon{ring}
	return r.add(a)
}

func (r *geoReader) point(position geoPosition, a area, properties, extent geoProperties) error {
	if _, given := extent["radius"]; given {
		properties = extent
	}
	radiusM, given, err := properties.radiusM()
	if err != nil {
		return err
	}
	if !given {
		r.warn(a, `ignored: a Point without a "radius" or "radius_m" property is not an area`)
		return nil
	}
	if a.centre, err = r.position(position); err != nil {
		return err
	}
	a.radiusM = radiusM
	return r.add(a)
}

func (r *geoReader) ring(positions []geoPosition) (orb.Ring, error) {
	ring := make(orb.Ring, len(positions))
	for i, position := range positions {
		var err error
		if ring[i], err = r.position(position); err != nil {
			return nil, fmt.Errorf("vertex %d: %w", i+1, err)
		}
	}
	return ring, nil
}

func (r *geoReader) position(p geoPosition) (orb.Point, error) {
	if p[0] == nil || p[1] == nil {
		return orb.Point{}, errors.New("a position needs a longitude and a latitude")
	}
	r.sawHeight = r.sawHeight || p[2] != nil && *p[2] != 0
	point := orb.Point{*p[0], *p[1]}
	return point, checkDegrees(point)
}
