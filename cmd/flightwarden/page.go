package main

import (
	"fmt"
	"io"
	"os"
	"regexp"
)

// A tree or a KML file may begin with a comment or a tag too, so only these two openings count.
var htmlOpening = regexp.MustCompile(`(?is)^\x{FEFF}?(\s|<!--.*?-->)*<(!doctype\s+html|html)[\s>]`)

const htmlOpeningBytes = 1024

// checkPageTarget keeps a forgotten or mistyped name after -o from costing a log, a config or a plan.
func checkPageTarget(path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		opening, err := readOpening(path)
		if err != nil {
			return fmt.Errorf("-o: %w", err)
		}
		if !htmlOpening.Match(opening) {
			return fmt.Errorf("-o %s: that file is not HTML, so it is not replaced; give -o a name such as page.html", path)
		}
	}
	return nil
}

func readOpening(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, htmlOpeningBytes))
}

// writePage takes a finished page, so that an error in making it leaves an existing file intact.
func writePage(notes io.Writer, path string, page []byte) error {
	if err := os.WriteFile(path, page, 0o666); err != nil {
		return err
	}
	_, err := fmt.Fprintf(notes, "Wrote %s; open it in a browser.\n", path)
	return err
}
