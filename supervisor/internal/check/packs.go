package check

import (
	"encoding/json"
	"path/filepath"

	"github.com/flightwarden/flightwarden/geofence/energy"
	"github.com/flightwarden/flightwarden/supervisor/internal/statedir"
)

const (
	// PacksName is the file in the state folder that holds what earlier flights showed.
	PacksName = "packs.json"
	// A full history takes about a tenth of this.
	maxPacksBytes = 256 << 10
)

// ReadPacks returns the history that the daemon has stored.
func ReadPacks(stateDir string) (history energy.History, err error) {
	data, err := statedir.Read(filepath.Join(stateDir, PacksName), maxPacksBytes)
	if err == nil {
		err = json.Unmarshal(data, &history)
	}
	return history, err
}
