package kml

import (
	"cmp"
	"fmt"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// Any other mode lays a shape on the ground, whatever heights it has.
var altitudeModes = map[string]geofence.Datum{"absolute": geofence.AboveSea, "relativeToGround": geofence.AboveGround}

// shape is a Polygon, LineString, LinearRing or Point.
type shape struct {
	kind         string
	outer, holes []orb.Ring
	damage       error

	datum       geofence.Datum // Unlimited for one that lies on the ground
	lowM, highM float64        // of its vertices
	extruded    bool           // down to the ground
}

func (s *shape) isWhole() bool { return s.damage == nil && len(s.outer) == 1 && len(s.outer[0]) > 0 }

func (r *reader) placemark(label drawing.Label, properties []drawing.Property) error {
	if len(r.shapes) == 0 {
		r.Warn(label, "ignored: it has no polygon, line or point")
	}
	label.Name = cmp.Or(label.Name, drawing.TidyName(drawing.Find(properties, "name")))
	label.ID = cmp.Or(drawing.TidyName(drawing.Find(properties, "identifier", "id")), label.ID)
	if kind := drawing.TidyName(drawing.Find(properties, "restriction", "type")); kind != "" {
		label.Types = []string{kind}
	}
	whole, measures := drawing.Area{Label: label}, r.Measure(properties)
	measures.SetHeights(&whole, "")
	solids := assemble(r.shapes)
	for i, s := range solids {
		a := whole.Part(i, len(solids))
		if !s.setHeights(&a) && (s.lowM != 0 || s.highM != 0) && !r.sawHeight {
			r.sawHeight = true
			r.Warn(drawing.Label{}, "heights in coordinates are ignored, except in a solid: they set no floor or ceiling")
		}
		if err := r.add(a, s.shape, measures); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) add(a drawing.Area, s shape, measures drawing.Measures) error {
	a.Damage = s.damage
	switch {
	case len(s.outer) != 1 || len(s.outer[0]) == 0:
		a.Damage = cmp.Or(a.Damage, fmt.Errorf("a %s needs one list of coordinates, besides its holes", s.kind))
	case s.kind == "LineString":
		return r.AddPath(a, s.outer[0], measures)
	case s.kind == "Point" && a.Damage == nil:
		return r.AddCentre(a, s.outer[0][0], measures, false)
	}
	a.Polygon = append(a.Polygon, s.outer...)
	a.Polygon = append(a.Polygon, s.holes...)
	return r.AddOutline(a, measures)
}
