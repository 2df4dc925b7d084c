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
	// A full disk can still remove a file, so the mark is on records that may be dropped.
	idleName = "no-flight"
)

// Manifest is all that a core was given before its first step.
type Manifest struct {
	Version int       `json:"version"`
	Program string    `json:"program"`
	Started time.Time `json:"started"` // the origin of the tlog's timestamps
	Config  Settings  `json:"config"`
	Files   []File    `json:"files,omitempty"`
	// Envelope is what a ground station's changes were held to.
	Envelope config.Envelope `json:"envelope,omitempty"`
	// Checkpoint is of the flight before a restart.
	Checkpoint json.RawMessage `json:"memory,omitempty"`
	// Announced are lines that the ground station has had already.
	Announced []string `json:"announced,omitempty"`
	// Component is the id to which the last core had to move.
	Component uint8 `json:"component,omitempty"`

	// The rest is for a restart that finds the config broken. Given is Config before a
	// ground station's changes, if it had any.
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

// Load returns the config. Each key is given as a flag would be, so no variable overrides it.
// A key that is newer than the record has its default.
func (s Settings) Load() (config.Config, error) {
	all := SettingsOf(config.Default())
	maps.Copy(all, s)
	overrides := map[string]string{}
	for key, value := range all {
		text := string(value)
		_ = json.Unmarshal(value, &text) // all but a string is YAML as it stands
		overrides[key] = text
	}
	return config.Load("", overrides)
}
