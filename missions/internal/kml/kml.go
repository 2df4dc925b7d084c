// Package kml reads the placemarks of KML and KMZ files.
package kml

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/paulmach/orb"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

const maxDepth = 64

// Read reads KML.
func Read(d *drawing.Drawing, text []byte) error {
	return (&reader{Drawing: d}).document(bytes.NewReader(text))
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

func isShape(element string) bool {
	return element == "Polygon" || element == "LinearRing" || element == "LineString" || element == "Point"
}

type reader struct {
	*drawing.Drawing
	packed     map[string]bool // the documents of a KMZ
	placemarks int
	vertices   int
	sawHeight  bool
	ring       orb.Ring // scratch, so that each ring is allocated once and at its size

	features []feature // those that are open, outermost first

	// Of the open placemark or link:
	shapes   []shape
	dataName string
	href     string
}

// feature is an element that may have a name and be hidden.
type feature struct {
	name, id   string
	hidden     bool
	folders    []string           // that hold it
	properties []drawing.Property // its own, after those of the folders
}

var (
	featureElements = []string{"Document", "Folder", "Placemark", "NetworkLink", "GroundOverlay"}
	textElements    = []string{"coordinates", "name", "visibility", "altitudeMode", "extrude", "href", "value", "SimpleData"}
)

// document streams the elements, so that styles and descriptions take no memory.
func (r *reader) document(in io.Reader) error {
	decoder := xml.NewDecoder(in)
	decoder.CharsetReader, decoder.Entity = declaredCharset, xml.HTMLEntity
	open := []string{"", "", ""} // padded, so that every element has three above it
	above := func(n int) string { return open[len(open)-1-n] }
	r.features = []feature{{}}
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
			err = r.start(t, above(1), line)
		case xml.CharData:
			if slices.Contains(textElements, above(0)) || above(1) == "ExtendedData" {
				text = append(text, t...)
			}
		case xml.EndElement:
			switch {
			case slices.Contains(featureElements, above(0)):
				err = r.endFeature(above(0), line)
			case above(0) == "coordinates" && isShape(above(1)) && len(r.shapes) > 0:
				err = r.coordinates(text, above(2) == "innerBoundaryIs")
			case above(1) == "ExtendedData" && above(0) != "Data" && above(0) != "SchemaData": // an element of its author's own
				r.dataName = above(0)
				r.endText("SimpleData", above(1), string(bytes.TrimSpace(text)))
			case slices.Contains(textElements, above(0)):
				r.endText(above(0), above(1), string(bytes.TrimSpace(text)))
			}
			open = open[:len(open)-1]
		}
		if err != nil {
			return err
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (r *reader) start(element xml.StartElement, parent string, line int) error {
	const maxProperties = 1000
	switch name := element.Name.Local; {
	case slices.Contains(featureElements, name):
		holder := r.features[len(r.features)-1]
		f := feature{id: drawing.TidyName(attribute(element, "id")), hidden: holder.hidden, folders: holder.folders, properties: slices.Clip(holder.properties)}
		if holder.name != "" {
			f.folders = append(slices.Clip(f.folders), holder.name)
		}
		r.features, r.shapes, r.href = append(r.features, f), nil, ""
		if name == "Placemark" {
			r.placemarks++
		}
	case name == "Data", name == "SimpleData":
		r.dataName = attribute(element, "name")
	case isShape(name) && !strings.HasSuffix(parent, "BoundaryIs"):
		r.shapes = append(r.shapes, shape{kind: name, lowM: math.Inf(1), highM: math.Inf(-1)})
	}
	switch {
	case max(r.placemarks, len(r.shapes), len(r.Notes)) > 2*drawing.MaxAreas:
		return fmt.Errorf("line %d: more than %d placemarks or parts", line, 2*drawing.MaxAreas)
	case len(r.features[len(r.features)-1].properties) > maxProperties:
		return fmt.Errorf("line %d: more than %d items of data in one placemark", line, maxProperties)
	}
	return nil
}

func (r *reader) endText(element, parent, text string) {
	f, isOfFeature := &r.features[len(r.features)-1], slices.Contains(featureElements, parent)
	isOfShape := isShape(parent) && len(r.shapes) > 0
	switch {
	case element == "name" && isOfFeature:
		f.name = drawing.TidyName(text)
	case element == "visibility" && isOfFeature:
		f.hidden = f.hidden || text == "0" || text == "false"
	case element == "href":
		r.href = text
	case element == "altitudeMode" && isOfShape:
		r.shapes[len(r.shapes)-1].datum = altitudeModes[text]
	case element == "extrude" && isOfShape:
		r.shapes[len(r.shapes)-1].extruded = text == "1" || text == "true"
	case text != "" && (element == "SimpleData" || element == "value" && parent == "Data"):
		f.properties = append(f.properties, drawing.Property{Key: r.dataName, Value: text})
	}
}

func (r *reader) endFeature(element string, line int) (err error) {
	f := r.features[len(r.features)-1]
	label := drawing.Label{Name: f.name, ID: f.id, Folders: f.folders, Hidden: f.hidden, Place: fmt.Sprintf("line %d", line)}
	switch element {
	case "Placemark":
		label.Place = fmt.Sprintf("placemark %d", r.placemarks)
		err = r.placemark(label, f.properties)
	case "NetworkLink":
		if !r.packed[path.Clean(r.href)] {
			label.Types = []string{element}
			r.Notes = append(r.Notes, drawing.Note{About: label, Text: "a NetworkLink is not followed: zones outside this file are missing", Missing: true})
		}
	case "GroundOverlay":
		r.Warn(label, "ignored: a GroundOverlay is a picture, not an area")
	}
	r.features, r.shapes = r.features[:len(r.features)-1], nil
	return err
}
