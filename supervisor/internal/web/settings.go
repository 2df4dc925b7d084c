package web

import (
	"strings"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
)

// Setting is a config key's value in force. Its source is empty if that is not known.
type Setting struct {
	Key    string        `json:"key"`
	Value  string        `json:"value"`
	Source config.Source `json:"source,omitempty"`
}

// writeSettings omits values in the file that equal the default, since init writes them all there.
func (s *State) writeSettings(row func(...string)) {
	defaults := recorder.SettingsOf(config.Default())
	row()
	row("Setting", "From", "Value")
	for _, setting := range s.Settings {
		repeated := setting.Source == config.FromFile && setting.Value == strings.Trim(string(defaults[setting.Key]), `"`)
		if setting.Source != config.FromDefault && !repeated {
			row(setting.Key, string(setting.Source), setting.Value)
		}
	}
	row("all others", string(config.FromDefault))
}
