package config

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/flightwarden/flightwarden/config/strictyaml"
)

const minimal = `link: udpin://127.0.0.1:14540
authority: command
state_dir: ./state
fence:
  keep_in: [field.geojson]
  keep_out: []
  buffer_m: 10
`

// load reads text as c.yaml in the working directory, which inTempDir has set.
func load(t *testing.T, text string, overrides map[string]string) (Config, error) {
	t.Helper()
	require.NoError(t, os.WriteFile("c.yaml", []byte(text), 0o600))
	return Load("c.yaml", overrides)
}

func mustLoad(t *testing.T, text string) Config {
	t.Helper()
	c, err := load(t, text, nil)
	require.NoError(t, err)
	return c
}

func inTempDir(t *testing.T) string {
	dir := t.TempDir()
	t.Chdir(dir)
	return dir
}

func TestNothingConfiguredGivesTheDefaults(t *testing.T) {
	c, err := Load("", nil)
	require.NoError(t, err)
	assert.Equal(t, Default(), c)
	assert.Equal(t, Observe, c.Authority)
	assert.Equal(t, 50*time.Millisecond, c.TickPeriod)
	assert.True(t, c.Fence.UseAutopilot)
}

func TestFilesThatSayNothingGiveTheDefaults(t *testing.T) {
	dir := inTempDir(t)
	want := Default()
	for _, k := range rootKey().leaves() {
		if v := reflect.ValueOf(&want).Elem().FieldByIndex(k.Index); k.isPath() && !k.isList() && v.String() != "" {
			v.SetString(filepath.Join(dir, v.String()))
		}
	}
	for _, text := range []string{
		string(Example()), "", "# nothing\n", "---\n", "{}", "version: 1\n---\n",
		"fence:\nenergy: {}\nlanding_zones: []", "fence:\n  keep_in:\nlanding_zones:",
	} {
		assert.Equal(t, want, mustLoad(t, text), text)
	}
}

func TestTheLinkTimeoutIsStatedOnlyIfSomebodyChoseIt(t *testing.T) {
	packaged, err := os.ReadFile("package/flightwarden.yaml")
	require.NoError(t, err)
	inTempDir(t)
	const tenSeconds = "ground_station: {timeout: 10s}"
	for name, c := range map[string]struct {
		file, variable string
		flags          map[string]string
		stated         bool
	}{
		"nothing":          {},
		"init":             {file: string(Example())},
		"the package":      {file: string(packaged)},
		"a file":           {file: tenSeconds, stated: true},
		"a variable":       {variable: "10s", stated: true},
		"a flag":           {file: string(Example()), flags: map[string]string{TimeoutKey: "10s"}, stated: true},
		"auto over a file": {file: "ground_station: {timeout: 1m}", variable: Auto},
	} {
		t.Setenv("FLIGHTWARDEN_GROUND_STATION_TIMEOUT", c.variable)
		cfg, err := load(t, c.file, c.flags)
		require.NoError(t, err, name)
		assert.Equal(t, c.stated, cfg.GroundStation.TimeoutStated(), name)
		assert.Equal(t, 10*time.Second, cfg.GroundStation.Timeout, name)
	}

	cfg := Default()
	parameter := Parameters()[slices.IndexFunc(Parameters(), func(p Parameter) bool { return p.Key == TimeoutKey })]
	require.NoError(t, parameter.Set(&cfg, 20))
	assert.True(t, cfg.GroundStation.TimeoutStated())
	require.NoError(t, parameter.Set(&cfg, 10))
	assert.False(t, cfg.GroundStation.TimeoutStated(), "as after a restart, when no change is stored")
}

func TestMinimalFileHoweverItIsSaved(t *testing.T) {
	dir := inTempDir(t)
	want := mustLoad(t, minimal)
	assert.Equal(t, Command, want.Authority)
	assert.Equal(t, filepath.Join(dir, "state"), want.StateDir)
	assert.Equal(t, ZoneFiles(filepath.Join(dir, "field.geojson")), want.Fence.KeepIn)

	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(minimal)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"byte-order mark":  "\ufeff" + minimal,
		"UTF-16":           utf16,
		"CRLF":             strings.ReplaceAll(minimal, "\n", "\r\n"),
		"one file, no [ ]": strings.Replace(minimal, "[field.geojson]", "field.geojson", 1),
		"quoted number":    strings.Replace(minimal, "m: 10", `m: "10"`, 1),
		"leading zero":     strings.Replace(minimal, "m: 10", "m: 010", 1),
		"alias":            strings.Replace(minimal, "m: 10", "m: &ten 10", 1) + "weather: {max_wind_mps: *ten}",
	} {
		assert.Equal(t, want, mustLoad(t, text), name)
	}
}

func TestValuesAreReadAsPeopleMeanThem(t *testing.T) {
	inTempDir(t)
	assert.Equal(t, 10, mustLoad(t, "system_id: 010").SystemID, "not octal")
	for word, want := range map[string]bool{"true": true, "on": true, "Yes": true, "FALSE": false, "off": false, "no": false} {
		assert.Equal(t, want, mustLoad(t, "fence: {use_autopilot: "+word+"}").Fence.UseAutopilot, word)
	}
	assert.Equal(t,
		[]LandingZone{{Name: "North.Field", Lat: 47.4, Lon: 8.5, RadiusM: 3}, {Name: "007", Lon: -1, HeightM: -12, RadiusM: 3}},
		mustLoad(t, `landing_zones:
- {name: North.Field, lat: 47.4, lon: 008.5}
- {name: 007, lat: 0, lon: -1, height_above_home_m: -12}`).LandingZones)
}

func TestRefusals(t *testing.T) {
	inTempDir(t)
	for text, want := range map[string]string{
		// Viper's own decoding accepts each of these.
		"hold_timeout: 5":                      `1: hold_timeout: "5" has no unit`,
		"energy:\n  reserve: 0":                `2: energy.reserve: "0" has no unit`,
		"system_id: 300":                       `1: system_id: "300" is out of range: it must be from 0 to 255`,
		"system_id: -1":                        `1: system_id: "-1" is out of range`,
		"system_id: 1.9":                       `1: system_id: "1.9" is not a whole number`,
		"fence:\n  buffer_m: \"\"":             `2: fence.buffer_m: has no value`,
		"fence:\n  buffer_m:\nsystem_id: 1":    `2: fence.buffer_m: has no value`,
		"fence:\n  buffer_m: true":             `2: fence.buffer_m: "true" is not a number`,
		"fence:\n  buffer_m: .nan":             `2: fence.buffer_m: ".nan" is not a number`,
		"fence:\n  buffer_m: NaN":              `2: fence.buffer_m: "NaN" is not a number`,
		"fence:\n  bufer_m:":                   `2: fence.bufer_m: unknown key; the nearest is buffer_m`,
		"authority: observe\nAuthority: other": `2: Authority: unknown key; the nearest is authority`,
		"fence.buffer_m: 20":                   `1: fence.buffer_m: unknown key; buffer_m belongs under fence`,

		"\nauthorty: command":               `2: authorty: unknown key; the nearest is authority`,
		"fence:\nbuffer_m: 20":              `2: buffer_m: unknown key; buffer_m belongs under fence`,
		"fence:\n  authority: command":      `2: fence.authority: unknown key; authority belongs at the top level`,
		"\"\\e[2J\": 1":                     `1: "\x1b[2J": unknown key`,
		"system_id: 1\nsystem_id: 2":        `2: system_id: already given on line 1`,
		"authority: comand":                 `1: authority: "comand" is not observe or command`,
		"authority:":                        `1: authority: has no value`,
		"state_dir: ''":                     `1: state_dir: has no value`,
		"state_dir: ~/state":                `1: state_dir: "~/state" begins with ~`,
		"state_dir: !env HOME":              `1: state_dir: the YAML tag "!env" is not supported`,
		"hold_timeout: soon":                `1: hold_timeout: "soon" is not a duration`,
		"hold_timeout: 11m":                 `1: hold_timeout: "11m" is out of range: it must be from 1s to 10m`,
		"fence:\n  buffer_m: 1,5":           `2: fence.buffer_m: "1,5" is not a number`,
		"fence: {buffer_m: [1]}":            `1: fence.buffer_m: must be a single value`,
		"fence: {use_autopilot: maybe}":     `1: fence.use_autopilot: "maybe" is not true or false`,
		"fence: {keep_in: [a, '']}":         `1: fence.keep_in[2]: has no value`,
		"fence: field.geojson":              `1: fence: must hold keys`,
		"- a":                               `1: top level: must hold keys`,
		"landing_zones: {name: a}":          `1: landing_zones: must be a list`,
		"landing_zones: [field]":            `1: landing_zones[1]: must hold keys`,
		"landing_zones: [{name: a,lat: 0}]": `1: landing_zones[1].lon: is required`,
		"novelty: 1\nversion: 2":            `2: version: format 2 needs a newer flightwarden`,
		"versionn: 1":                       `1: versionn: unknown key; the nearest is version`,
		"version: one":                      `1: version: "one" is not a known format`,

		"max_reaction_time: 50ms":                                                  `1: max_reaction_time: 50ms must be above tick_period, which is 50ms (the default)`,
		"\ntick_period: 200ms":                                                     `2: max_reaction_time: 200ms must be above tick_period, which is 200ms (c.yaml:2)`,
		"position: {slow_error_m: 5}":                                              `1: position.hold_error_m: 5 must be above position.slow_error_m`,
		"position: {slow_error_m: 9, hold_error_m: x}":                             `1: position.hold_error_m: "x" is not a number`,
		"fence: {ceiling_m: 5}":                                                    `1: fence.ceiling_m: 5 must be above fence.ceiling_buffer_m`,
		"link: pigeon://loft":                                                      `1: link: `,
		"landing_zones:\n- {name: a, lat: 0, lon: 0}":                              `2: landing_zones[1]: lat and lon are 0,0`,
		"landing_zones:\n- {name: a, lat: 91, lon: 0}":                             `2: landing_zones[1].lat: "91" is out of range`,
		"landing_zones:\n- {name: a, lat: 1, lon: 1}\n- {name: A, lat: 2, lon: 2}": `3: landing_zones[2].name: another zone is called "A"`,

		"fence:\n\tbuffer_m: 1":           ` yaml: line 2: `,
		"system_id: 1\n---\nsystem_id: 2": ` line 2: a second YAML document`,
		"fence: &loop [*loop]":            ` line 1: nested deeper than the limit`,
	} {
		_, err := load(t, text, nil)
		if assert.ErrorContains(t, err, "c.yaml:"+want, text) {
			assert.NotContains(t, err.Error(), "\n", "one mistake is one problem")
		}
	}
}

func TestLimits(t *testing.T) {
	inTempDir(t)
	_, err := load(t, strings.Repeat("#", strictyaml.MaxBytes+1), nil)
	assert.EqualError(t, err, "c.yaml: larger than the limit of 256 KiB")

	bomb := "a: &a [x]\n"
	for name := 'b'; name <= 'p'; name++ {
		bomb += string(name) + ": &" + string(name) + " [" + strings.Repeat("*"+string(name-1)+",", 9) + "]\n"
	}
	_, err = load(t, bomb, nil)
	assert.ErrorContains(t, err, "aliases expand to more than the limit")

	_, err = load(t, strings.Repeat("x: 1\n", 1000), nil)
	require.ErrorContains(t, err, "further problems are not shown")
	assert.Equal(t, maxProblems, strings.Count(err.Error(), "\n"))

	_, err = Load("absent.yaml", nil)
	assert.ErrorIs(t, err, os.ErrNotExist)
}

func TestEveryProblemIsReportedAtOnce(t *testing.T) {
	inTempDir(t)
	t.Setenv("FLIGHTWARDEN_ENERGY_RESERVE", "30")
	_, err := load(t, "system_id: 256\nlnik: x\nmax_reaction_time: 20ms",
		map[string]string{"system_id": "1", "battery.cells": "99", "fence.bufferm": "3"})
	assert.EqualError(t, err, `c.yaml:1: system_id: "256" is out of range: it must be from 0 to 255
c.yaml:2: lnik: unknown key; the nearest is link
command line: battery.cells: "99" is out of range: it must be from 0 to 28
command line: fence.bufferm: unknown key; the nearest is fence.buffer_m
FLIGHTWARDEN_ENERGY_RESERVE: energy.reserve: "30" has no unit: write a duration such as 200ms, 30s or 5m
c.yaml:3: max_reaction_time: 20ms must be above tick_period, which is 50ms (the default)`)
}

func TestAMisspeltVariableIsRefused(t *testing.T) {
	t.Setenv("FLIGHTWARDEN_FENCE_BUFER_M", "20")
	_, err := Load("", nil)
	assert.EqualError(t, err, "FLIGHTWARDEN_FENCE_BUFER_M: fence.buffer_m: unknown variable; the nearest is FLIGHTWARDEN_FENCE_BUFFER_M")
}

func TestPrecedence(t *testing.T) {
	inTempDir(t)
	t.Setenv("FLIGHTWARDEN_FENCE_BUFFER_M", "22")
	t.Setenv("FLIGHTWARDEN_FENCE_CEILING_M", "122")
	t.Setenv("FLIGHTWARDEN_FENCE_FAR_OUTSIDE_M", "")
	t.Setenv("FLIGHTWARDEN_FENCE", "not a key")
	t.Setenv("FLIGHTWARDEN_TESTDATA", "nor this")
	c, err := load(t, "fence: {buffer_m: 21, ceiling_m: 121, far_outside_m: 221}", map[string]string{"fence.buffer_m": "23"})
	require.NoError(t, err)
	assert.EqualValues(t, 23, c.Fence.BufferM)
	assert.EqualValues(t, 122, c.Fence.CeilingM)
	assert.EqualValues(t, 221, c.Fence.FarOutsideM)
	assert.Equal(t, Default().Fence.CeilingBufferM, c.Fence.CeilingBufferM)
}

func TestPathsAreRelativeToWhereTheyWereGiven(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "c.yaml")
	require.NoError(t, os.WriteFile(path, []byte("state_dir: run\nfence: {keep_in: [../a, /b]}"), 0o600))
	t.Setenv("FLIGHTWARDEN_FENCE_KEEP_OUT", "[c, d e]") // in neither the file nor the defaults
	c, err := Load(path, map[string]string{"state_dir": "here"})
	require.NoError(t, err)
	assert.Equal(t, ZoneFiles(filepath.Join(filepath.Dir(dir), "a"), "/b"), c.Fence.KeepIn)
	assert.Equal(t, ZoneFiles("c", "d e"), c.Fence.KeepOut)
	assert.Equal(t, "here", c.StateDir)

	c, err = Load(path, map[string]string{"fence.keep_in": "", "fence.keep_out": "one file"})
	require.NoError(t, err)
	assert.Empty(t, c.Fence.KeepIn)
	assert.Equal(t, ZoneFiles("one file"), c.Fence.KeepOut)
	assert.Equal(t, filepath.Join(dir, "run"), c.StateDir)
}

func TestSmallIntegersDoNotWrap(t *testing.T) {
	var small uint8
	k := key{StructField: reflect.StructField{Type: reflect.TypeOf(small)}}
	for _, text := range []string{"300", "-1", "1e30"} {
		assert.Error(t, k.parse(text, reflect.ValueOf(&small).Elem()), text)
	}
}

// A mistyped tag would otherwise switch a limit off without a word.
func TestTagsAreWellFormed(t *testing.T) {
	variables := map[string]bool{}
	var visit func(section key)
	visit = func(section key) {
		for field := range section.Type.Fields() {
			require.Equal(t, field.IsExported(), field.Tag.Get("key") != "", "%s.%s: exported fields, and only they, have a key", section.Type, field.Name)
		}
		for _, k := range section.keys() {
			assert.Regexp(t, "^[a-z][a-z0-9_]*$", k.name())
			assert.NotEmpty(t, k.Tag.Get("doc"), k.path)
			assert.Contains(t, string(Example()), k.name()+":")
			assert.False(t, variables[k.variable()], "%s names two keys", k.variable())
			variables[k.variable()] = true
			if k.isList() {
				k = k.entry(0)
			}
			if k.isSection() {
				visit(k)
			}
			for _, limit := range strings.Fields(k.Tag.Get("min") + " " + k.Tag.Get("max")) {
				assert.NoError(t, k.parse(limit, reflect.New(k.Type).Elem()), k.path)
			}
		}
	}
	visit(rootKey())
}

func TestExampleSamplesNeedOnlyRealValues(t *testing.T) {
	inTempDir(t)
	text := regexp.MustCompile(`(?m)^( +)# (- |  )`).ReplaceAllString(string(Example()), "$1$2")
	_, err := load(t, text, nil)
	require.ErrorContains(t, err, "lat and lon are 0,0", "a sample must not become a place to land")

	c := mustLoad(t, strings.Replace(text, "lat: 0", "lat: 47", 1))
	assert.Len(t, c.LandingZones, 1)
	assert.Len(t, c.Fence.KeepIn, 2, "as a path, and with its keys")
}

func FuzzLoad(f *testing.F) {
	for _, seed := range []string{minimal, "version: 1\ntick_period: 20ms", "landing_zones: [&a {name: a, lat: 1, lon: 2}, *a]"} {
		f.Add(seed, "[a, b]")
	}
	path := filepath.Join(f.TempDir(), "c.yaml")
	f.Fuzz(func(t *testing.T, text, flag string) {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		c, err := Load(path, map[string]string{"fence.keep_out": flag})
		if err != nil {
			require.True(t, strings.HasPrefix(err.Error(), path) || strings.HasPrefix(err.Error(), "command line"), err)
			return
		}
		require.Greater(t, c.MaxReactionTime, c.TickPeriod)
		require.True(t, c.Fence.BufferM >= 1 && c.Fence.BufferM <= 500)
		require.Contains(t, []Authority{Observe, Command}, c.Authority)
	})
}

func TestInitSetsNoKeyAndEachDefaultCanBeUncommented(t *testing.T) {
	path := filepath.Join(t.TempDir(), "flightwarden.yaml")
	require.NoError(t, os.WriteFile(path, Example(), 0o600))
	usual, sources, err := LoadWithSources(path, nil)
	require.NoError(t, err)
	require.Empty(t, EnvelopeOf(&usual, sources))

	require.NoError(t, os.WriteFile(path, regexp.MustCompile(`(?m)^( *)# (\w)`).ReplaceAll(Example(), []byte("$1$2")), 0o600))
	stated, sources, err := LoadWithSources(path, nil)
	require.NoError(t, err)
	require.Equal(t, usual, stated)
	require.Contains(t, EnvelopeOf(&stated, sources), "authority")
}

func TestAZoneFileIsAPathOrHasKeys(t *testing.T) {
	inTempDir(t)
	c := mustLoad(t, "fence:\n  keep_in: {file: /a, only: 0753, width_m: 80}\n  keep_out: [/b, {file: /c, except: [x, '*y']}]")
	assert.Equal(t, []ZoneFile{{Path: "/a", Only: []string{"0753"}, WidthM: 80}}, c.Fence.KeepIn)
	assert.Equal(t, []ZoneFile{{Path: "/b"}, {Path: "/c", Except: []string{"x", "*y"}}}, c.Fence.KeepOut)
	for entry, want := range map[string]string{
		"{only: [x]}": "keep_in[1].file: is required", "{file: a, onlyy: [x]}": "the nearest is only",
		"{file: a, only: ['']}": "has no value", "{file: a, only: []}": "lists nothing", "{file: a, only: }": "lists nothing",
	} {
		_, err := load(t, "fence: {keep_in: ["+entry+"]}", nil)
		assert.ErrorContains(t, err, want)
	}
}
