package scenario

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

// Report gathers results as a JUnit test suite. Its times are simulated.
type Report struct {
	XMLName  xml.Name   `xml:"testsuite"`
	Name     string     `xml:"name,attr"`
	Tests    int        `xml:"tests,attr"`
	Failures int        `xml:"failures,attr"`
	Errors   int        `xml:"errors,attr"`
	Skipped  int        `xml:"skipped,attr"`
	Cases    []testCase `xml:"testcase"`
}

type testCase struct {
	Name     string `xml:"name,attr"`
	Class    string `xml:"classname,attr"`
	File     string `xml:"file,attr"`
	TimeS    string `xml:"time,attr"`
	Failure  *note  `xml:"failure"`
	Error    *note  `xml:"error"`
	Skipped  *note  `xml:"skipped"`
	Timeline string `xml:"system-out,omitempty"`
}

type note struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// Add counts the result of a file's scenario.
func (r *Report) Add(path string, result Result) {
	c := testCase{
		Name: result.Scenario.Title, Class: string(result.Scenario.Firmware), File: path,
		TimeS: fmt.Sprintf("%.1f", result.Last().At.Seconds()), Timeline: result.TimelineText(),
	}
	switch {
	case result.Skipped():
		r.Skipped, c.Skipped = r.Skipped+1, &note{Message: result.Err.Error()}
	case result.Err != nil:
		r.Errors, c.Error = r.Errors+1, &note{Message: result.Err.Error()}
	case result.Failed():
		r.Failures, c.Failure = r.Failures+1, &note{result.Misses[0], strings.Join(result.Misses, "\n")}
	}
	r.Tests, r.Cases = r.Tests+1, append(r.Cases, c)
}

// WriteJUnit writes the report as XML.
func (r *Report) WriteJUnit(out io.Writer) error {
	text, err := xml.MarshalIndent(r, "  ", "  ")
	if err == nil {
		_, err = fmt.Fprintf(out, "%s<testsuites>\n%s\n</testsuites>\n", xml.Header, text)
	}
	return err
}
