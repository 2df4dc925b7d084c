package missions

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

const (
	exemptIt  = "or name it under except"
	inspectIt = "see how the file is read with flightwarden inspect"
	// A keep-out of unknown size is assumed to affect flights within this distance of its known part.
	unknownReachM = 50e3
)

// file is a parsed file that is being converted to zones, sites or a plan.
type file struct {
	*drawing.Drawing
	Choice
	path     string
	only     []*pattern
	asDrawn  bool // long edges stay geodesics
	findings []Finding
	extents  map[string]extent // by place in the file
}

// extent is a circle that holds all parts of one thing in a file.
type extent struct {
	centre orb.Point
	reachM float64
}

func newFile(d *drawing.Drawing, path string, choice Choice) *file {
	f := &file{Drawing: d, Choice: choice, path: path, only: compile(choice.Only), extents: make(map[string]extent, len(d.Areas))}
	for _, areas := range [][]drawing.Area{d.Areas, d.Lines} {
		for i := range areas {
			a := &areas[i]
			f.extend(a.Place, a.RadiusM, a.Centre)
			f.extend(a.Place, a.WidthM, a.Line...)
			for _, ring := range a.Polygon {
				f.extend(a.Place, 0, ring...)
			}
		}
	}
	for _, p := range d.Points {
		f.extend(p.Place, 0, p.At)
	}
	return f
}

func (f *file) extend(place string, aroundM float64, points ...orb.Point) {
	if isInvalid := func(p orb.Point) bool { return !geo.Valid(p) }; slices.ContainsFunc(points, isInvalid) {
		points = slices.DeleteFunc(slices.Clone(points), isInvalid)
	}
	if len(points) == 0 {
		return
	}
	e, begun := f.extents[place]
	if !begun {
		e.centre = orb.MultiPoint(points).Bound().Center()
		if geo.DistanceM(e.centre, points[0]) > drawing.FarM { // as across the antimeridian
			e.centre = points[0]
		}
	}
	for _, p := range points {
		e.reachM = max(e.reachM, geo.DistanceM(e.centre, p)+max(aroundM, 0))
	}
	f.extents[place] = e
}

// addFinding records a finding. The pointer is valid until the next call.
func (f *file) addFinding(kind Kind, about drawing.Label, text, fix string) *Finding {
	e := f.extents[about.Place]
	f.findings = append(f.findings, Finding{Kind: kind, File: f.path, About: about.String(), Text: text, Fix: fix, Centre: e.centre, ReachM: e.reachM})
	return &f.findings[len(f.findings)-1]
}

func (f *file) caution(about drawing.Label, text string) {
	f.addFinding(Caution, about, text, inspectIt)
}

// allFindings puts the reader's notes first.
func (f *file) allFindings() []Finding {
	later := f.findings
	f.findings = nil
	for _, note := range f.Notes {
		if note.Missing {
			f.addFinding(NotEnforced, note.About, note.Text, "save the linked zones in a file of their own and list that too; then add NetworkLink under except")
		} else {
			f.caution(note.About, note.Text)
		}
	}
	if f.Valid != (geofence.Period{}) {
		f.addFinding(NotEnforced, drawing.Label{}, "the set is out of date, or not yet in force: it is valid "+f.Valid.String(), "download the set that is in force").Unless = f.Valid
	}
	f.Notes, f.Valid, f.findings = nil, geofence.Period{}, append(f.findings, later...)
	return f.findings
}

func load(path string, choice Choice, take func(*file) (Contents, error)) (Contents, error) {
	d, err := read(path, "")
	if errors.Is(err, ErrAmbiguous) {
		err = fmt.Errorf("%w: end its name with .poly, .fen or geofence.txt to say which", err)
	}
	if err != nil {
		return Contents{}, err
	}
	f := newFile(d, path, choice)
	c, err := take(f)
	if err != nil {
		return Contents{}, fmt.Errorf("%s: %w", path, err)
	}
	c.Findings = f.allFindings()
	return c, nil
}

func (f *file) nameOf(l drawing.Label) string {
	return cmp.Or(l.Title(), filepath.Base(f.path)+" "+l.Where())
}

func (f *file) sites() []Site {
	var sites []Site
	for _, p := range f.Points {
		sites = append(sites, Site{Name: f.nameOf(p.Label), Point: p.At})
	}
	return sites
}

// lacks returns the error for a file without what was asked for. It quotes the first finding, which is often
// the cause.
func (f *file) lacks(what string) error {
	if findings := f.allFindings(); len(findings) > 0 && f.Route.Items == nil {
		first := findings[0]
		first.File = ""
		return fmt.Errorf("no %s in the file: %s", what, first)
	}
	return fmt.Errorf("no %s in the file", what)
}
