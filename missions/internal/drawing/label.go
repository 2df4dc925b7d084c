package drawing

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"strings"
	"unicode"
)

const maxNameRunes = 100

// Label identifies an item in the file to the operator, and holds every name it can be selected by.
type Label struct {
	Name     string // may be empty
	ID       string
	Folders  []string // outermost first
	Types    []string // such as PROHIBITED, or a class of airspace
	Official bool     // an authority published it, and its name may not be unique
	Hidden   bool     // a map does not show it
	Place    string   // such as "feature 3", which its parts share; empty for the whole file

	part string
}

// Where returns the place in the file, down to the part.
func (l Label) Where() string { return l.Place + l.part }

// Title returns what the thing is called.
func (l Label) Title() string {
	if l.Official && l.ID != l.Name {
		return strings.TrimSpace(l.ID + " " + l.Name)
	}
	return cmp.Or(l.Name, l.ID)
}

func (l Label) String() string {
	if l.Title() == "" {
		return l.Where()
	}
	return fmt.Sprintf("%s (%q)", l.Where(), l.Title())
}

// Note is a reader's warning about one item in the file.
type Note struct {
	About Label
	Text  string
	// Missing means the file refers to zones that could not be read from it.
	Missing bool
}

// Warn records something about one thing in the file.
func (d *Drawing) Warn(about Label, format string, args ...any) {
	d.Notes = append(d.Notes, Note{About: about, Text: fmt.Sprintf(format, args...)})
}

var htmlTag = regexp.MustCompile(`</?[a-zA-Z][^<>]*>`)

// TidyName makes a name one short line of plain text.
func TidyName(name string) string {
	if strings.Contains(name, "</") {
		name = html.UnescapeString(htmlTag.ReplaceAllString(name, " "))
	}
	words := strings.FieldsFunc(strings.ToValidUTF8(name, "\ufffd"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control)
	})
	return fmt.Sprintf("%.*s", maxNameRunes, strings.Join(words, " "))
}
