package bt

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// element is an XML element that knows where it was written.
type element struct {
	tag        string
	file       string
	line       int
	attributes map[string]string // without the empty ones, which Groot2 writes for unset ports
	children   []*element
}

func (e *element) place() string { return fmt.Sprintf("%s:%d", e.file, e.line) }

func (e *element) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", e.place(), fmt.Errorf(format, args...))
}

func parseXML(file string, data []byte) (*element, error) {
	decoder := xml.NewDecoder(transform.NewReader(bytes.NewReader(data), xunicode.BOMOverride(transform.Nop)))
	decoder.CharsetReader = func(_ string, utf8 io.Reader) (io.Reader, error) { return utf8, nil }
	document := &element{file: file, line: 1}
	open := []*element{document}
	for {
		e := &element{file: file}
		e.line, _ = decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, fmt.Errorf("%s:%d: bad XML: %s", file, syntax.Line, syntax.Msg)
		} else if err != nil {
			return nil, e.errorf("%w", err)
		}
		switch parent := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			if len(open) > maxDepth+2 {
				return nil, e.errorf("nested more than %d deep", maxDepth)
			}
			if err := e.start(token); err != nil {
				return nil, err
			}
			parent.children, open = append(parent.children, e), append(open, e)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if text := bytes.TrimSpace(token); len(text) > 0 && (len(open) < 3 || open[2].tag != "TreeNodesModel") {
				blank, _, _ := bytes.Cut(token, text)
				e.line += bytes.Count(blank, []byte("\n"))
				return nil, e.errorf("stray text %.40q", text)
			}
		}
	}
	if len(document.children) != 1 || document.children[0].tag != "root" {
		return nil, document.errorf(`a tree file is one <root BTCPP_format="4"> element`)
	}
	return document.children[0], nil
}

// XML reads these as spaces in an attribute, but encoding/xml does not.
var xmlSpaces = strings.NewReplacer("\n", " ", "\r", " ", "\t", " ")

func (e *element) start(token xml.StartElement) error {
	e.tag, e.attributes = token.Name.Local, map[string]string{}
	for _, attribute := range token.Attr {
		name, value := attribute.Name.Local, strings.TrimSpace(xmlSpaces.Replace(attribute.Value))
		switch {
		case e.attributes[name] != "":
			return e.errorf("%s is given twice", name)
		case value == "", name == "_description":
		case strings.ContainsFunc(value, unicode.IsControl):
			return e.errorf("%s holds a control character", name)
		default:
			e.attributes[name] = value
		}
	}
	return nil
}
