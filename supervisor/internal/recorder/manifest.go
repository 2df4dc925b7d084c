package recorder

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/energy"
)

const formatVersion = 1

// What a record's folder holds.
const (
	manifestName  = "manifest.json"
	tlogName      = "flight.tlog"
	decisionsName = "decisions.jsonl"
	journalName   = "steps.bin"
	panicName     = "panic.txt"
	filesName     = "files"
	// This file marks a record with no flight. Arming removes it, which works even on a full disk.
	idleName = "no-flight"
)

// Manifest is all that a core was given before its first step.
type Manifest struct {
	Version int       `json:"version"`
	Program string    `json:"program"`
	Started time.Time `json:"started"` // the origin of the tlog's timestamps
	Config  Settings  `json:"config"`
	Files   []File    `json:"files,omitempty"`
	// Envelope is the limits on a ground station's changes.
	Envelope config.Envelope `json:"envelope,omitempty"`
	// Checkpoint is the flight's state from before a restart.
	Checkpoint json.RawMessage `json:"memory,omitempty"`
	// Packs is what earlier flights had shown of the aircraft's packs.
	Packs energy.History `json:"packs,omitempty"`
	// Announced are the messages already sent to the ground station.
	Announced []string `json:"announced,omitempty"`
	// Component is the MAVLink component id that the last core moved to after a clash.
	Component uint8 `json:"component,omitempty"`
	// RestLeft is how long the packs still needed to recover from the last flight.
	RestLeft time.Duration `json:"rest_left_ns,omitempty"`

	// These let a restart in flight recover the setup. Given is Config before any changes by a ground station.
	SetupID string         `json:"setup_id,omitempty"`
	Given   Settings       `json:"given_config,omitempty"`
	Sources config.Sources `json:"sources,omitempty"`
}

// File is a tree or zone file as it was loaded.
type File struct {
	Path string `json:"path"`
	Copy string `json:"copy"` // within the record
	data []byte
}

// NewFile names a file's copy by its contents, so that records can share it. The copy
// keeps its base name, by which its format and its unnamed zones are known.
func NewFile(path string, data []byte) File {
	sum := sha256.Sum256(data)
	return File{path, fmt.Sprintf("%s/%x/%s", filesName, sum[:8], filepath.Base(path)), data}
}

// Settings is a config by dotted key.
type Settings map[string]json.RawMessage

// SettingsOf lists every key but those tagged secret.
func SettingsOf(cfg config.Config) Settings {
	settings := settingsOf(reflect.ValueOf(cfg))
	if !cfg.GroundStation.TimeoutStated() {
		settings[config.TimeoutKey], _ = json.Marshal(config.Auto)
	}
	return settings
}

func settingsOf(section reflect.Value) Settings {
	settings := Settings{}
	for field, value := range section.Fields() {
		switch key := field.Tag.Get("key"); {
		case key == "" || field.Tag.Get("secret") == "true":
		case value.Kind() == reflect.Struct:
			for inner, text := range settingsOf(value) {
				settings[key+"."+inner] = text
			}
		default:
			settings[key], _ = json.Marshal(plain(value)) // a config's numbers are finite
		}
	}
	return settings
}

func plain(value reflect.Value) any {
	switch {
	case value.Type() == reflect.TypeFor[time.Duration]():
		return time.Duration(value.Int()).String()
	case value.Type() == reflect.TypeFor[config.ZoneFile]():
		return zoneFileOf(value)
	case value.Kind() == reflect.Struct:
		return settingsOf(value)
	case value.Kind() == reflect.Slice:
		list := make([]any, value.Len())
		for i := range list {
			list[i] = plain(value.Index(i))
		}
		return list
	}
	return value.Interface()
}

// zoneFileOf leaves out the keys that are not set, and gives a path alone if none is.
func zoneFileOf(entry reflect.Value) any {
	settings := settingsOf(entry)
	maps.DeleteFunc(settings, func(_ string, value json.RawMessage) bool { return string(value) == "[]" || string(value) == "0" })
	if len(settings) == 1 {
		return settings["file"]
	}
	return settings
}

// With returns a copy in which some keys are given as flags would give them.
func (s Settings) With(changes map[string]string) Settings {
	changed := Settings{}
	maps.Copy(changed, s)
	for key, text := range changes {
		changed[key], _ = json.Marshal(text) // a string always encodes
	}
	return changed
}

// Load returns the config. Each key is given as a flag would be, so no variable overrides it.
// A key that is newer than the record has its default.
func (s Settings) Load() (config.Config, error) {
	all := SettingsOf(config.Default())
	maps.Copy(all, s)
	overrides := map[string]string{}
	for key, value := range all {
		text := string(value)
		_ = json.Unmarshal(value, &text) // any other JSON value is already valid YAML
		overrides[key] = text
	}
	return config.Load("", overrides)
}
