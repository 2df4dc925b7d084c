package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/viper"
	"go.yaml.in/yaml/v3"

	"github.com/flightwarden/flightwarden/mavlink/link"
)

const (
	maxProblems  = 100
	maxNameRunes = 64

	variablePrefix = "FLIGHTWARDEN_"
)

// Load returns the settings. For each key the first of these wins: overrides,
// which holds flags by dotted key ("fence.buffer_m"); a variable that is not
// empty (FLIGHTWARDEN_FENCE_BUFFER_M); the YAML file at path, unless path is
// ""; the default. In a flag or variable, a list is one entry or "[a, b]".
//
// Paths in the file, and default ones when there is a file, are made absolute
// from the file's folder. Others are left relative to the working directory.
//
// The error lists the problems one to a line, each with its place, key and cause.
func Load(path string, overrides map[string]string) (Config, error) {
	c, _, err := LoadWithSources(path, overrides)
	return c, err
}

// LoadWithSources is Load that also says where each value came from.
func LoadWithSources(path string, overrides map[string]string) (Config, Sources, error) {
	var file source
	var root *yaml.Node
	if path != "" {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return Config{}, nil, fmt.Errorf("%s: %w", path, err)
		}
		file = source{name: path, dir: filepath.Dir(absolute)}
		if root, err = readFile(path); err != nil {
			return Config{}, nil, err
		}
	}
	l := newLoader()
	c, err := l.merge(file, root, overrides)
	if err != nil {
		return Config{}, nil, err
	}
	c.GroundStation.timeoutGiven = l.places[TimeoutKey] != ""
	l.crossCheck(c)
	if len(l.problems) > 0 {
		return Config{}, nil, errors.Join(l.problems...)
	}
	return c, l.sources(), nil
}

// source is a file, a variable or a flag.
type source struct {
	name string
	dir  string // the config file's folder; empty for a variable or flag
}

func (s source) place(n *yaml.Node) string {
	if s.dir == "" {
		return s.name
	}
	return fmt.Sprintf("%s:%d", s.name, n.Line)
}

func (s source) resolve(path string) string {
	if s.dir == "" || path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.dir, path)
}

// loader gathers what one Load finds. Its maps are by dotted key.
type loader struct {
	places   map[string]string // where the winning value was given, such as "file:line"
	refused  map[string]bool
	problems []error
}

func newLoader() *loader { return &loader{places: map[string]string{}, refused: map[string]bool{}} }

func (l *loader) refuse(place, path string, cause error) {
	l.refused[path] = true
	switch {
	case len(l.problems) < maxProblems:
		l.problems = append(l.problems, fmt.Errorf("%s: %s: %w", place, cmp.Or(path, "top level"), cause))
	case len(l.problems) == maxProblems:
		l.problems = append(l.problems, fmt.Errorf("%s: further problems are not shown", place))
	}
}

// merge applies the file to the defaults, and then lets viper choose between flags and environment
// variables. We convert the values ourselves, because viper's conversions lose the line number and
// silently read a duration of 5 as 5 ns and 1.9 as 1.
func (l *loader) merge(file source, root *yaml.Node, overrides map[string]string) (Config, error) {
	leaves := rootKey().leaves()
	c := Default()
	settings := reflect.ValueOf(&c).Elem()
	for _, k := range leaves {
		if dst := settings.FieldByIndex(k.Index); k.isPath() && !k.isList() {
			dst.SetString(file.resolve(dst.String()))
		}
	}
	if root != nil {
		_ = format{l, file}.Decode(root, rootKey(), settings) // problems are recorded in l
	}

	l.refuseMisspeltVariables(leaves)
	v := viper.New()
	for _, k := range leaves {
		// With AutomaticEnv, a stray FLIGHTWARDEN_FENCE would hide the whole section.
		if err := v.BindEnv(k.path, k.variable()); err != nil {
			return Config{}, err
		}
	}
	for _, path := range slices.Sorted(maps.Keys(overrides)) {
		i := slices.IndexFunc(leaves, func(k key) bool { return k.path == path })
		if i < 0 {
			l.refuse(commandLine, printable(path), unknownKey(path, "", leaves))
			continue
		}
		v.Set(path, l.decodeText(source{name: commandLine}, leaves[i], overrides[path]))
	}
	for _, k := range leaves {
		switch chosen := v.Get(k.path).(type) {
		case reflect.Value:
			settings.FieldByIndex(k.Index).Set(chosen)
		case string:
			settings.FieldByIndex(k.Index).Set(l.decodeText(source{name: k.variable()}, k, chosen))
		}
	}
	return c, nil
}

// refuseMisspeltVariables finds a limit that would be ignored without a word. A name that is like no key's
// may belong to another program.
func (l *loader) refuseMisspeltVariables(leaves []key) {
	const mostSlips = 2
	for _, entry := range slices.Sorted(slices.Values(os.Environ())) {
		name, value, _ := strings.Cut(entry, "=")
		if value == "" || !strings.HasPrefix(name, variablePrefix) {
			continue
		}
		slips := func(k key) int { return editDistance(name, k.variable()) }
		nearest := slices.MinFunc(leaves, func(a, b key) int { return slips(a) - slips(b) })
		if n := slips(nearest); n > 0 && n <= mostSlips {
			l.refuse(printable(name), nearest.path, fmt.Errorf("unknown variable; the nearest is %s", nearest.variable()))
		}
	}
}

// crossCheck applies the rules that struct tags cannot express, such as those between two keys.
func (l *loader) crossCheck(c Config) {
	if _, err := link.Parse(c.Link); err != nil && !l.refused["link"] {
		l.refuse(l.places["link"], "link", err)
	}
	// The address is a secret, so the message does not quote it.
	if u, err := url.Parse(c.Webhook.URL); c.Webhook.URL != "" && (err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "") {
		l.refuse(l.places["webhook.url"], "webhook.url", errors.New("must be an address such as https://HOST/PATH"))
	}
	if period := c.Webhook.PositionPeriod; period > 0 && period < time.Second {
		l.refuse(l.places["webhook.position_period"], "webhook.position_period", fmt.Errorf("%v is too often: it must be at least 1s, or 0s for never", period))
	}
	if !utf8.ValidString(c.Name) || utf8.RuneCountInString(c.Name) > maxNameRunes || strings.ContainsFunc(c.Name, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		l.refuse(l.places["name"], "name", fmt.Errorf("%s is not one line of at most %d printable characters", quote(c.Name), maxNameRunes))
	}
	if c.ComponentID == 1 {
		l.refuse(l.places["component_id"], "component_id", errors.New("1 is the autopilot's; use 0 or a free id"))
	}
	if err := c.Web.check(); err != nil && !l.refused["web.listen"] {
		l.refuse(l.places["web.listen"], "web.listen", err)
	}
	requireAbove(l, "max_reaction_time", c.MaxReactionTime, "tick_period", c.TickPeriod)
	requireAbove(l, "position.hold_error_m", c.Position.HoldErrorM, "position.slow_error_m", c.Position.SlowErrorM)
	if c.Fence.CeilingM != 0 {
		requireAbove(l, "fence.ceiling_m", float64(c.Fence.CeilingM), "fence.ceiling_buffer_m", c.Fence.CeilingBufferM)
	}
	named := map[string]bool{}
	for i, zone := range c.LandingZones {
		path := fmt.Sprintf("landing_zones[%d]", i+1)
		if l.refused[path] {
			continue
		}
		name := strings.ToLower(strings.TrimSpace(zone.Name))
		if named[name] && name != "" {
			l.refuse(l.places[path+".name"], path+".name", fmt.Errorf("another zone is called %s", quote(zone.Name)))
		}
		named[name] = true
		if zone.Lat == 0 && zone.Lon == 0 && !l.refused[path+".lat"] && !l.refused[path+".lon"] {
			l.refuse(l.places[path], path, errors.New("lat and lon are 0,0, which stands for no position"))
		}
	}
}

// orderError reports that highKey's value must be above lowKey's, and is not.
type orderError struct {
	error
	highKey, lowKey string
}

func requireAbove[T cmp.Ordered](l *loader, highKey string, high T, lowKey string, low T) {
	if high > low || l.refused[highKey] || l.refused[lowKey] {
		return
	}
	l.refuse(cmp.Or(l.places[highKey], l.places[lowKey]), highKey,
		orderError{fmt.Errorf("%v must be above %s, which is %v (%s)", high, lowKey, low, cmp.Or(l.places[lowKey], "the default")), highKey, lowKey})
}
