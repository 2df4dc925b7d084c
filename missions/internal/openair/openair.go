// Package openair reads OpenAir, the text format in which airspace is published for gliders.
package openair

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

const maxLineBytes = 1024

// These say how an airspace is drawn or whom to call, and limit nothing.
var remarkRecords = []string{"AT", "AF", "AG", "AX", "AM", "SP", "SB"}

// record is a line that is neither blank nor a comment.
type record struct {
	line       int
	kind, rest string
}

var plainText = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "", "\u00a0", " ", "\t", " ")

func scan(text []byte) iter.Seq[record] {
	return func(yield func(record) bool) {
		var r record
		for line := range strings.Lines(plainText.Replace(string(text))) {
			r.line++
			if line = strings.TrimSpace(line); line == "" || line[0] == '*' {
				continue
			}
			kind, rest, _ := strings.Cut(line, " ")
			if r.kind = strings.ToUpper(kind); r.kind != "AN" { // a name may hold a star
				rest, _, _ = strings.Cut(rest, "*")
			}
			if r.rest = strings.TrimSpace(rest); !yield(r) {
				return
			}
		}
	}
}

// Recognise reports whether a text begins as OpenAir does.
func Recognise(text []byte) bool {
	for r := range scan(text) {
		return r.kind == "AC"
	}
	return false
}

// airspace is the one being read.
type airspace struct {
	drawing.Area
	pen
	lower, upper drawing.Length
}

// Read makes each airspace a keep-out, whatever its class.
func Read(d *drawing.Drawing, text []byte) error {
	var a *airspace
	for r := range scan(text) {
		switch {
		case r.kind == "AC":
			if err := a.finish(d); err != nil {
				return err
			}
			label := drawing.Label{Place: fmt.Sprint("line ", r.line), Types: []string{drawing.TidyName(r.rest)}}
			a = &airspace{Area: drawing.Area{Label: label, Role: drawing.KeepOut}}
		case a == nil:
			return fmt.Errorf("line %d (%.40q): expected AC, which begins an airspace", r.line, r.kind+" "+r.rest)
		default:
			if err := a.take(d, r); err != nil && a.Damage == nil {
				a.Damage = fmt.Errorf("line %d (%.40q): %w", r.line, r.kind+" "+r.rest, err)
			}
			if d.Vertices+a.vertices > drawing.MaxVertices || len(d.Notes) > drawing.MaxVertices {
				return fmt.Errorf("line %d: %w", r.line, drawing.ErrTooManyVertices)
			}
		}
	}
	return a.finish(d)
}

func (a *airspace) take(d *drawing.Drawing, r record) error {
	height := func(l *drawing.Length) error {
		if l.Key != "" {
			return errors.New("it is given twice, so an AC line may be missing")
		}
		// Old files mark a height above sea level with ALT.
		*l = drawing.Length{Key: r.kind, Text: strings.TrimSuffix(strings.ToUpper(r.rest), "ALT"), UsualUnit: "ft", UsualDatum: "AMSL"}
		return nil
	}
	switch {
	case len(r.rest) > maxLineBytes:
		return fmt.Errorf("longer than %d bytes", maxLineBytes)
	case r.kind == "AN":
		a.Name = drawing.TidyName(r.rest)
	case r.kind == "AI":
		a.ID = drawing.TidyName(r.rest)
	case r.kind == "AY":
		a.Types = []string{a.Types[0], drawing.TidyName(r.rest)}
	case r.kind == "AL":
		return height(&a.lower)
	case r.kind == "AH":
		return height(&a.upper)
	case r.kind == "AA":
		d.Warn(a.Label, "its times of activation are not used, so it always applies")
	case !slices.Contains(remarkRecords, r.kind):
		return a.draw(r)
	}
	return nil
}

func (a *airspace) finish(d *drawing.Drawing) error {
	if a == nil {
		return nil
	}
	if a.Damage == nil && a.lower.Text != "" {
		a.SetFloor(a.lower)
	}
	if a.Damage == nil && a.upper.Text != "" {
		a.SetCeiling(a.upper)
	}
	var parts []drawing.Area
	if len(a.outline) > 0 {
		parts = append(parts, drawing.Area{Polygon: orb.Polygon{a.outline}})
	}
	parts = append(parts, a.others...)
	if parts == nil {
		a.Damage = cmp.Or(a.Damage, errors.New("it has no outline"))
		return d.Add(a.Area)
	}
	for i, shape := range parts {
		part := a.Part(i, len(parts))
		part.Polygon, part.Centre, part.RadiusM, part.WidthM = shape.Polygon, shape.Centre, shape.RadiusM, shape.WidthM
		add := func() error { return d.Add(part) }
		if shape.Line != nil {
			add = func() error { return d.AddLine(part, orb.Ring(shape.Line)) }
		}
		if err := add(); err != nil {
			return err
		}
	}
	return nil
}
