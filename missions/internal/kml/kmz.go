package kml

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// ReadZipped reads every KML document in a KMZ, as the first often only links to the others.
func ReadZipped(d *drawing.Drawing, raw []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(raw), int64(len(raw)))
	if err != nil {
		return fmt.Errorf("cannot read as KMZ: %w", err)
	}
	r := reader{Drawing: d, packed: map[string]bool{}}
	for _, entry := range archive.File {
		r.packed[path.Clean(entry.Name)] = isKML(entry)
	}
	left, found := uint64(drawing.MaxBytes), false
	for _, entry := range archive.File {
		if !isKML(entry) {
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

func (r *reader) entry(entry *zip.File) error {
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	return r.document(transform.NewReader(content, unicode.BOMOverride(transform.Nop)))
}

func isKML(entry *zip.File) bool {
	return strings.EqualFold(path.Ext(entry.Name), ".kml") && !strings.HasPrefix(path.Base(entry.Name), "._")
}
