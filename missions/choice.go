package missions

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// Choice says which of a file's areas are wanted, and how they are to be read. A pattern matches a
// whole name, id, folder or type, in either case. In it, * matches anything.
type Choice struct {
	Only, Except []string
	// WidthM makes each line a corridor this wide, whatever width the file gives it.
	WidthM float64

	// GroundKnown says that there is a terrain model, or that the ground is level. Without it an AGL ceiling
	// cannot be converted, so a keep-out with one is given no ceiling.
	GroundKnown bool
	// AllKeepIns says that the aircraft must be inside every keep-in, so that none can widen the fence.
	AllKeepIns bool
	// AsFlown is for the files of a flight that has already begun. They are loaded as far as possible, even if
	// they would now be rejected.
	AsFlown bool
}

type pattern struct {
	text    string
	matches *regexp.Regexp
	used    bool
}

func compile(texts []string) (patterns []*pattern) {
	for _, text := range texts {
		literal := regexp.QuoteMeta(strings.ToValidUTF8(strings.Join(strings.Fields(text), " "), "\ufffd"))
		patterns = append(patterns, &pattern{text: text, matches: regexp.MustCompile(`(?i)^` + strings.ReplaceAll(literal, `\*`, `.*`) + `$`)})
	}
	return patterns
}

// namesOf returns every name that a pattern can match. An unnamed item is matched by its place in the file.
func (f *file) namesOf(l *drawing.Label) []string {
	names := slices.Concat([]string{l.Name, l.ID, l.Place, l.Where(), f.nameOf(*l)}, l.Folders, l.Types)
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// firstMatch marks every pattern that matches, and returns the first, or nil.
func (f *file) firstMatch(patterns []*pattern, l *drawing.Label) (first *pattern) {
	for _, p := range slices.Backward(patterns) {
		if slices.ContainsFunc(f.namesOf(l), p.matches.MatchString) {
			first, p.used = p, true
		}
	}
	return first
}

// choose removes the unwanted areas, lines and points, along with the notes about them.
func (f *file) choose(role drawing.Role) error {
	only, except := f.only, compile(f.Except)
	if len(only)+len(except) == 0 {
		return nil
	}
	choices := f.someChoices()
	unwanted := func(l *drawing.Label) (exempted *pattern, is bool) {
		passedOver := len(only) > 0 && f.firstMatch(only, l) == nil
		if exempted = f.firstMatch(except, l); passedOver {
			return nil, true
		}
		return exempted, exempted != nil
	}
	passedOver := 0
	isDropped := func(a drawing.Area) bool {
		exempted, is := unwanted(&a.Label)
		switch wouldKeepOut := cmp.Or(a.Role, role) == drawing.KeepOut; {
		case exempted != nil && wouldKeepOut:
			f.addFinding(Exemption, a.Label, fmt.Sprintf("exempt by except: %q", exempted.text), "remove that when the authorisation ends")
		case is && wouldKeepOut:
			passedOver++
		}
		return is
	}
	f.Areas, f.Lines = slices.DeleteFunc(f.Areas, isDropped), slices.DeleteFunc(f.Lines, isDropped)
	f.Points = slices.DeleteFunc(f.Points, func(p drawing.Point) bool {
		_, is := unwanted(&p.Label)
		return is
	})
	f.Notes = slices.DeleteFunc(f.Notes, func(n drawing.Note) bool {
		if n.About.Place == "" {
			return false
		}
		// Zones that could not be read might have matched f.Only, so the note stays unless f.Except names it.
		_, is := unwanted(&n.About)
		return is && (!n.Missing || f.firstMatch(except, &n.About) != nil)
	})
	if passedOver > 0 {
		f.addFinding(Exemption, drawing.Label{}, fmt.Sprintf("only: %q leaves out %d of its areas", f.Only, passedOver), "")
	}
	for key, patterns := range [][]*pattern{only, except} {
		for _, p := range patterns {
			if !p.used && !f.AsFlown {
				return fmt.Errorf("%s: %q matches no name, id, folder or type; the file has %s", [...]string{"only", "except"}[key], p.text, choices)
			}
		}
	}
	return nil
}

// someChoices lists the first few names, for an error message.
func (f *file) someChoices() string {
	const most = 6
	var titles []string
	for _, a := range slices.Concat(f.Areas[:min(len(f.Areas), 10*most)], f.Lines[:min(len(f.Lines), most)]) {
		if title := strconv.Quote(cmp.Or(a.Title(), a.Place)); !slices.Contains(titles, title) {
			titles = append(titles, title)
		}
	}
	switch {
	case titles == nil:
		return "no area"
	case len(titles) > most:
		return strings.Join(titles[:most], ", ") + " and more, which flightwarden inspect --all lists"
	}
	return strings.Join(titles, ", ")
}
