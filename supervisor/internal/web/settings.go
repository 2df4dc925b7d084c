package web

import "github.com/flightwarden/flightwarden/config"

// Setting is a config key's value in force. Its source is empty if that is not known.
type Setting struct {
	Key    string        `json:"key"`
	Value  string        `json:"value"`
	Source config.Source `json:"source,omitempty"`
}

func (s *State) writeSettings(row func(...string)) {
	row()
	row("Setting", "From", "Value")
	for _, setting := range s.Settings {
		if setting.Source != config.FromDefault {
			row(setting.Key, string(setting.Source), setting.Value)
		}
	}
	row("all others", string(config.FromDefault))
}
