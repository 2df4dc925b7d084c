package scenario

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/flightwarden/flightwarden/config/strictyaml"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

const maxCases = 32

// File is a scenario, or several cases of one.
type File struct {
	Path  string
	Cases []Scenario
	// Agree is, for each measure, how much the cases' results may differ on one firmware.
	Agree map[string]float64
}

// document is a file as it is written.
type document struct {
	Version  int `yaml:"version"`
	Scenario `yaml:",inline"`
	Plan     string             `yaml:"plan,omitempty"`
	Cases    []*yaml.Node       `yaml:"cases,omitempty"` // each overrides the rest of the file
	Agree    map[string]float64 `yaml:"agree,omitempty"`
}

// Marshal returns a file that reproduces a scenario exactly.
func Marshal(s Scenario) ([]byte, error) {
	inGo := func(step Step) bool {
		return step.When.Holds != nil || step.Throughout.Holds != nil || step.Expect.Holds != nil
	}
	if s.Expect.Holds != nil || slices.ContainsFunc(s.Steps, inGo) {
		return nil, errors.New("a condition written in Go cannot be saved")
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(document{Version: Version, Scenario: s}), encoder.Close())
	return text.Bytes(), err
}

// Load reads a scenario file.
func Load(path string) (File, error) {
	text, err := strictyaml.ReadFile(path)
	if err != nil {
		return File{}, err
	}
	return Parse(path, text)
}

// Parse reads the text of a scenario file. The path is for errors, and for finding a plan.
func Parse(path string, text []byte) (File, error) {
	file, err := parse(path, text)
	if at, ok := errors.AsType[*problem](err); ok {
		return File{}, fmt.Errorf("%s:%d: %w", path, at.line, err)
	} else if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

func parse(path string, text []byte) (File, error) {
	root, err := parseYAML(text)
	if err != nil {
		return File{}, err
	}
	var base document
	if err := (format{}).Decode(root, "", reflect.ValueOf(&base).Elem()); err != nil {
		return File{}, err
	}
	if len(base.Cases) > maxCases {
		return File{}, refuse(base.Cases[maxCases], "cases", fmt.Errorf("more than the limit of %d", maxCases))
	}
	file := File{Path: path, Agree: base.Agree}
	for i := range max(len(base.Cases), 1) {
		var d document // decoded again, so that no two cases share a map
		place := root
		if err := (format{}).Decode(root, "", reflect.ValueOf(&d).Elem()); err != nil {
			return File{}, err
		}
		if len(base.Cases) > 0 {
			place, d.Title = base.Cases[i], fmt.Sprint("case ", i+1)
			if err := (format{}).Decode(place, "cases", reflect.ValueOf(&d.Scenario).Elem()); err != nil {
				return File{}, err
			}
			d.Title = base.Title + ": " + d.Title
		}
		d.anchorPaths(filepath.Dir(path))
		if d.Plan != "" {
			if !filepath.IsAbs(d.Plan) {
				d.Plan = filepath.Join(filepath.Dir(path), d.Plan)
			}
			if err := d.UsePlan(d.Plan); err != nil {
				return File{}, refuse(valueOf(root, "plan"), "plan", err)
			}
		}
		if err := d.checkWhole(); err != nil {
			return File{}, refuse(place, "", err)
		}
		if d.Plan == "" { // a plan loads the terrain itself, for its heights above it
			if err := d.LoadTerrain(); err != nil {
				return File{}, refuse(cmp.Or(valueOf(place, "terrain"), valueOf(root, "terrain")), "terrain", err)
			}
		}
		if measure, err := d.checkDistances(); err != nil {
			return File{}, refuse(cmp.Or(findKey(place, measure), findKey(root, measure), place), measure, err)
		}
		file.Cases = append(file.Cases, d.Scenario)
	}
	return file, nil
}

// parseYAML returns the one document in a text, if it is in the format that we read.
func parseYAML(text []byte) (*yaml.Node, error) {
	root, second, err := strictyaml.Parse(text)
	if err != nil {
		return nil, err
	}
	if second > 0 {
		return nil, &problem{errors.New("a second YAML document begins; give it a file of its own"), second}
	}
	root = cmp.Or(root, &yaml.Node{Line: 1})
	// Check the version first: a newer format would otherwise be reported as an unknown key.
	version := valueOf(root, "version")
	if version == nil {
		return nil, refuse(root, "", fmt.Errorf("not a scenario: it has no \"version: %d\"", Version))
	}
	if number, _ := strconv.ParseFloat(version.Value, 64); number != Version {
		return nil, refuse(version, "version", fmt.Errorf("this flightwarden reads format %d, not %.40q", Version, version.Value))
	}
	return root, nil
}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1]
		}
	}
	return nil
}

// findKey returns the first use of a key at any depth, or nil.
func findKey(n *yaml.Node, key string) *yaml.Node {
	for i, child := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 0 && child.Value == key {
			return child
		}
		if found := findKey(child, key); found != nil {
			return found
		}
	}
	return nil
}

// On returns the cases that can be flown on a firmware, with their Firmware set to it.
func (f File) On(firmware aircraft.Firmware) (cases []Scenario) {
	for _, s := range f.Cases {
		if s.Firmware == "" || s.Firmware == firmware {
			s.Firmware = firmware
			cases = append(cases, s)
		}
	}
	return cases
}

// Fly flies the file's cases on a firmware, each in a new world, and compares each with the first as
// Agree requires.
func (f File) Fly(firmware aircraft.Firmware, newWorld func() World, options Options) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		first := map[string]float64{}
		for _, s := range f.On(firmware) {
			result := Fly(newWorld(), s, options)
			if result.Err == nil {
				f.compare(&result, first)
			}
			if !yield(result) {
				return
			}
		}
	}
}

func (f File) compare(result *Result, first map[string]float64) {
	for _, name := range sortedKeys(f.Agree) {
		got := result.Measure(name)
		if wanted, known := first[name]; !known {
			first[name] = got
		} else if math.Abs(got-wanted) > f.Agree[name] {
			result.Misses = append(result.Misses, fmt.Sprintf("agree: %s: got %.2f, wanted within %g of the first case's %.2f", name, got, f.Agree[name], wanted))
		}
	}
}
