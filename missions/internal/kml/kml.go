// Package kml reads the placemarks of KML and KMZ files.
package kml

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/orb"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

const maxDepth = 64

// Read reads KML.
func Read(d *drawing.Drawing, text []byte) error {
	return (&reader{Drawing: d}).document(bytes.NewReader(text))
}

// ReadZipped reads every KML document in a KMZ, as the first often only links to the others.
func ReadZipped(d *drawing.Drawing, raw []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(raw), int64(len(raw)))
	if err != nil {
		return fmt.Errorf("cannot read as KMZ: %w", err)
	}
	r := reader{Drawing: d}
	left, found := uint64(drawing.MaxBytes), false
	for _, entry := range archive.File {
		if !strings.EqualFold(path.Ext(entry.Name), ".kml") || strings.HasPrefix(path.Base(entry.Name), "._") {
			continue
		}
		// archive/zip fails an entry that is longer than it claims.
		if entry.UncompressedSize64 > left {
			return fmt.Errorf("larger than %d MiB when unzipped", drawing.MaxBytes>>20)
		}
		left, found = left-entry.UncompressedSize64, true
		if err := r.entry(entry); err != nil {
			return fmt.Errorf("%.60q: %w", entry.Name, err)
		}
	}
	if !found {
		return errors.New("a zip archive with no KML in it: unzip it and give the file inside")
	}
	return nil
}

type reader struct {
	*drawing.Drawing
	placemarks int
	vertices   int

	// Of the open placemark:
	name   string
	shapes []shape
}

// shape is a Polygon, LineString, LinearRing or Point.
type shape struct {
	kind         string
	outer, holes []orb.Ring
	damage       error
}

func (r *reader) entry(entry *zip.File) error {
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	return r.document(transform.NewReader(content, unicode.BOMOverride(transform.Nop)))
}

func declaredCharset(label string, in io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(label), "utf-16") {
		return in, nil // decoded already, or the declaration could not have been read
	}
	charset, err := htmlindex.Get(label)
	if err != nil {
		return nil, err
	}
	return charset.NewDecoder().Reader(in), nil
}

// document streams the elements, so that styles and descriptions take no memory.
func (r *reader) document(in io.Reader) error {
	decoder := xml.NewDecoder(in)
	decoder.CharsetReader, decoder.Entity = declaredCharset, xml.HTMLEntity
	open := []string{"", "", ""} // padded, so that every element has three above it
	above := func(n int) string { return open[len(open)-1-n] }
	var text []byte
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("cannot read as KML: %w", err)
		}
		line, _ := decoder.InputPos()
		switch t := token.(type) {
		case xml.StartElement:
			if above(0) == "" && !slices.Contains([]string{"kml", "Document", "Folder", "Placemark"}, t.Name.Local) {
				return fmt.Errorf("not KML: it is XML that starts with %.40q", t.Name.Local)
			}
			if open, text = append(open, t.Name.Local), text[:0]; len(open) > maxDepth+3 {
				return fmt.Errorf("line %d: nested more than %d deep", line, maxDepth)
			}
			err = r.start(above(0), above(1), line)
		case xml.CharData:
			if above(0) == "coordinates" || above(0) == "name" {
				text = append(text, t...)
			}
		case xml.EndElement:
			switch {
			case above(0) == "Placemark":
				err = r.placemark()
			case above(0) == "name" && above(1) == "Placemark":
				r.name = drawing.TidyName(string(text))
			case above(0) == "coordinates" && isShape(above(1)) && len(r.shapes) > 0:
				err = r.coordinates(text, above(2) == "innerBoundaryIs")
			}
			open = open[:len(open)-1]
		}
		if err != nil {
			return err
		}
	}
}

func isShape(element string) bool {
	return element == "Polygon" || element == "LinearRing" || element == "LineString" || element == "Point"
}

func (r *reader) start(element, parent string, line int) error {
	switch {
	case element == "Placemark":
		r.placemarks++
		r.name, r.shapes = "", nil
	case element == "NetworkLink":
		r.Note(drawing.Label{Place: fmt.Sprintf("line %d", line)}, "a NetworkLink is not followed: zones outside this file are missing")
	case element == "GroundOverlay":
		r.Note(drawing.Label{Place: fmt.Sprintf("line %d", line)}, "ignored: a GroundOverlay is a picture, not an area")
	case isShape(element) && !strings.HasSuffix(parent, "BoundaryIs"):
		r.shapes = append(r.shapes, shape{kind: element})
	}
	if max(r.placemarks, len(r.shapes)) > 2*drawing.MaxAreas {
		return fmt.Errorf("line %d: more than %d placemarks or parts", line, 2*drawing.MaxAreas)
	}
	return nil
}

// coordinates reads tuples of longitude, latitude and perhaps height. Spaces
// separate tuples, except beside a comma, where people type them.
func (r *reader) coordinates(text []byte, hole bool) error {
	s := &r.shapes[len(r.shapes)-1]
	var ring orb.Ring
	var tuple []byte
	var count int
	finish := func() {
		count++
		if p, err := r.position(string(tuple)); err == nil {
			ring = append(ring, p)
		} else if s.damage == nil {
			s.damage = fmt.Errorf("vertex %d: %w", count, err)
		}
		tuple = tuple[:0]
	}
	for word := range bytes.FieldsSeq(text) {
		if len(tuple) > 0 && word[0] != ',' && (tuple[len(tuple)-1] != ',' || bytes.Count(word, []byte(",")) > 1) {
			finish()
		}
		if tuple = append(tuple, word...); r.vertices+count > drawing.MaxVertices {
			return drawing.ErrTooManyVertices
		}
	}
	if len(tuple) > 0 {
		finish()
	}
	r.vertices += count + 1
	if hole {
		s.holes = append(s.holes, ring)
	} else {
		s.outer = append(s.outer, ring)
	}
	if r.vertices > drawing.MaxVertices {
		return drawing.ErrTooManyVertices
	}
	return nil
}

func (r *reader) position(tuple string) (orb.Point, error) {
	lonText, rest, _ := strings.Cut(tuple, ",")
	latText, heightText, _ := strings.Cut(rest, ",")
	lon, lonErr := strconv.ParseFloat(lonText, 64)
	lat, latErr := strconv.ParseFloat(latText, 64)
	height, heightErr := strconv.ParseFloat(cmp.Or(strings.TrimSuffix(heightText, ","), "0"), 64)
	if cmp.Or(lonErr, latErr, heightErr) != nil {
		return orb.Point{}, fmt.Errorf("%.40q is not longitude,latitude or longitude,latitude,height", tuple)
	}
	if height != 0 {
		r.NoteHeight()
	}
	return orb.Point{lon, lat}, drawing.CheckDegrees(orb.Point{lon, lat})
}

func (r *reader) placemark() error {
	whole := drawing.Area{Label: drawing.Label{Name: r.name, Place: fmt.Sprintf("placemark %d", r.placemarks)}}
	if len(r.shapes) == 0 {
		r.Warn(whole.Label, "ignored: it has no polygon, line or point")
	}
	for i, s := range r.shapes {
		if err := r.add(whole.Part(i, len(r.shapes)), s); err != nil {
			return err
		}
	}
	r.shapes = nil
	return nil
}

func (r *reader) add(a drawing.Area, s shape) error {
	a.Damage = s.damage
	switch {
	case len(s.outer) != 1 || len(s.outer[0]) == 0:
		a.Damage = cmp.Or(a.Damage, fmt.Errorf("a %s needs one list of coordinates, besides its holes", s.kind))
	case s.kind == "LineString":
		return r.AddLine(a, s.outer[0])
	case s.kind == "Point" && a.Damage == nil:
		return r.AddPoint(drawing.Point{Label: a.Label, At: s.outer[0][0]})
	}
	a.Polygon = append(a.Polygon, s.outer...)
	a.Polygon = append(a.Polygon, s.holes...)
	return r.Add(a)
}
