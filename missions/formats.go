package missions

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/flightwarden/flightwarden/missions/internal/drawing"
	"github.com/flightwarden/flightwarden/missions/internal/geojson"
	"github.com/flightwarden/flightwarden/missions/internal/kml"
	"github.com/flightwarden/flightwarden/missions/internal/openair"
	"github.com/flightwarden/flightwarden/missions/internal/qgcplan"
	"github.com/flightwarden/flightwarden/missions/internal/rows"
)

// ErrAmbiguous is the error for rows of two numbers that fit more than one format.
var ErrAmbiguous = errors.New("the first row could be a vertex (poly), a return point (fen) or two altitudes (px4)")

type format struct {
	name, short string
	read        func(*drawing.Drawing, []byte) error
}

var formats = []format{
	{"qgc-plan", "plan", qgcplan.Read},
	{"qgc-wpl-110", "wpl", rows.ReadWPL},
	{"legacy-fence", "fen", rows.ReadFen},
	{"mission-planner-poly", "poly", rows.ReadPoly},
	{"legacy-rally", "ral", rows.ReadRally},
	{"px4-geofence-txt", "px4", rows.ReadPX4},
	{"geojson", "geojson", geojson.Read},
	{"kml", "kml", kml.Read},
	{"kmz", "kmz", kml.ReadZipped},
	{"ed-269", "ed269", geojson.ReadED269},
	{"ed-318", "ed318", geojson.Read},
	{"faa-facility-map", "faa", geojson.Read},
	{"openair", "openair", openair.Read},
}

// Formats returns the names that [Inspect] takes.
func Formats() []string {
	names := make([]string, len(formats))
	for i, f := range formats {
		names[i] = f.short
	}
	return names
}

// read reads a file in the named format or, given "", in the one it seems to have.
func read(path, formatName string) (*drawing.Drawing, error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	// With no byte order mark, as in a KMZ, the bytes pass unchanged.
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(source, unicode.BOMOverride(transform.Nop)), drawing.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	d, err := parse(path, formatName, text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return d, nil
}

func parse(path, formatName string, text []byte) (d *drawing.Drawing, err error) {
	switch {
	case len(text) > drawing.MaxBytes:
		return nil, fmt.Errorf("larger than %d MiB", drawing.MaxBytes>>20)
	case len(bytes.TrimSpace(text)) == 0:
		return nil, errors.New("the file is empty")
	case formatName == "":
		if formatName, err = recognise(strings.ToLower(path), bytes.TrimSpace(text)); err != nil {
			return nil, err
		}
	}
	i := slices.IndexFunc(formats, func(f format) bool {
		return strings.EqualFold(formatName, f.name) || strings.EqualFold(formatName, f.short)
	})
	if i < 0 {
		return nil, fmt.Errorf("format %q is not one of %s", formatName, strings.Join(Formats(), ", "))
	}
	d = &drawing.Drawing{Format: formats[i].name}
	return d, formats[i].read(d, text)
}

// recognise goes by the content, and by the name only among the headerless formats.
func recognise(path string, text []byte) (string, error) {
	switch {
	case bytes.HasPrefix(text, []byte("PK")):
		return "kmz", nil
	case text[0] == '<':
		return "kml", nil
	case text[0] == '{' || text[0] == '[':
		return recogniseJSON(text), nil
	case openair.Recognise(text):
		return "openair", nil
	}
	switch kind := rows.Recognise(text); {
	case kind == "wpl", kind == "ral":
		return kind, nil
	case strings.HasSuffix(path, ".fen"):
		return "fen", nil
	case strings.HasSuffix(path, ".poly"):
		return "poly", nil
	case kind == "fen", kind == "poly":
		return kind, nil
	case kind == "px4", strings.HasSuffix(path, "geofence.txt"):
		return "px4", nil
	case kind == rows.Ambiguous:
		return "", ErrAmbiguous
	}
	line, _, _ := bytes.Cut(text, []byte("\n"))
	return "", fmt.Errorf("starts with %.40q, which is not a plan, waypoint list, fence, rally list, GeoJSON, KML, ED-269 or OpenAir", bytes.TrimSpace(line))
}

// opener is the first byte of a JSON value.
type opener byte

func (o *opener) UnmarshalJSON(value []byte) error {
	*o = opener(value[0])
	return nil
}

func recogniseJSON(text []byte) string {
	var top struct {
		Type, Geometry opener
		Features       [1]struct{ Geometry opener }
	}
	_ = json.Unmarshal(text, &top) // the reader says what is wrong, and where
	mentions := func(key string) bool { return bytes.Contains(text, []byte(strconv.Quote(key))) }
	switch {
	case top.Type != 0 && (top.Geometry == '{' || top.Features[0].Geometry == '{'):
		return "geojson"
	case mentions("horizontalProjection"), mentions("UASZoneList"):
		return "ed269"
	case mentions("fileType"), mentions("plannedHomePosition"):
		return "plan"
	}
	return "geojson"
}
