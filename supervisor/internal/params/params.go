// Package params stores a ground station's parameter changes, and applies them on top of the operator's config.
package params

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/flightwarden/flightwarden/config"
)

const formatVersion = 1

// Base is the config as the operator gave it.
type Base struct {
	Config  config.Config
	Sources config.Sources
	Limits
}

// Limits restrict what a ground station may change.
type Limits struct {
	Envelope config.Envelope
	// MayCommand is false if the tree is not proven, or lacks a guard.
	MayCommand bool
}

// Change is one value from a ground station, with the config value that it overrode. If the config no longer has that
// value, the operator has edited it since and the change is dropped.
type Change struct {
	Key        string        `json:"key"`
	Value      float32       `json:"value"`
	Over       float32       `json:"over"`
	OverSource config.Source `json:"over_source"`
}

// Changes has each key at most once.
type Changes []Change

type file struct {
	Version int     `json:"version"`
	Changes Changes `json:"changes"`
}

// Decode reads a file's contents.
func Decode(data []byte) (Changes, error) {
	var f file
	if err := json.Unmarshal(data, &f); err != nil {
		return nil, err
	}
	if f.Version != formatVersion {
		return nil, fmt.Errorf("it has format %d, and this flightwarden reads format %d", f.Version, formatVersion)
	}
	// Valid JSON can still have lost a field, or a letter of a key.
	if len(f.Changes) == 0 {
		return nil, errors.New("it lists no changes")
	}
	for i, c := range f.Changes {
		if _, known := find(c.Key); !known || c.Value == c.Over || f.Changes[:i].Has(c.Key) {
			return nil, fmt.Errorf("entry %d, for %.40q, is no change that a ground station could make", i+1, c.Key)
		}
	}
	return f.Changes, nil
}

// Encode returns the file's contents, or nil if there should be no file.
func (cs Changes) Encode() []byte {
	if len(cs) == 0 {
		return nil
	}
	data, _ := json.MarshalIndent(file{formatVersion, cs}, "", "  ") // the values are finite
	return append(data, '\n')
}

// Has reports whether a key is changed.
func (cs Changes) Has(key string) bool {
	return slices.ContainsFunc(cs, func(c Change) bool { return c.Key == key })
}

// With returns the changes with one more. Setting a key back to the config's value removes its change.
func (cs Changes) With(base *Base, key string, value float32) Changes {
	cs = slices.DeleteFunc(slices.Clone(cs), func(c Change) bool { return c.Key == key })
	if p, _ := find(key); value != p.Get(&base.Config) {
		cs = append(cs, Change{key, value, p.Get(&base.Config), base.Sources[key]})
	}
	return cs
}

// Apply returns the resulting config, the changes that were applied, and why each of the others was not.
func (cs Changes) Apply(base *Base) (cfg config.Config, kept Changes, dropped []error) {
	cfg = base.Config
	// Repeat, since one change can make another valid: a higher hold_error_m allows a higher slow_error_m.
	for before := -1; len(kept) > before; {
		before, dropped = len(kept), nil
		for _, c := range cs {
			if kept.Has(c.Key) {
				continue
			}
			if err := c.apply(base, &cfg); err != nil {
				dropped = append(dropped, fmt.Errorf("%s: %w", c.Key, err))
			} else {
				kept = append(kept, c)
			}
		}
	}
	return cfg, kept, dropped
}

func (c Change) apply(base *Base, cfg *config.Config) error {
	p, _ := find(c.Key)
	switch {
	case !base.Config.GroundStation.AllowChanges:
		return errors.New("ground_station.allow_changes is false")
	case p.Get(&base.Config) != c.Over || base.Sources[c.Key] != c.OverSource:
		return errors.New("the config has changed it since")
	}
	return base.Set(cfg, p, c.Value)
}

// Set is Parameter.Set, within the limits.
func (l *Limits) Set(cfg *config.Config, p config.Parameter, value float32) error {
	changed := *cfg
	if err := p.Set(&changed, value); err != nil {
		return err
	}
	if err := l.Envelope.Check(p, p.Get(&changed)); err != nil {
		return err
	}
	if changed.Authority == config.Command && !l.MayCommand {
		return fmt.Errorf("%s needs a proven tree", p.Name)
	}
	*cfg = changed
	return nil
}

func find(key string) (config.Parameter, bool) {
	for _, p := range config.Parameters() {
		if p.Key == key {
			return p, true
		}
	}
	return config.Parameter{}, false
}
