package check

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/supervisor/internal/preflight"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
	"github.com/flightwarden/flightwarden/supervisor/internal/setup"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

const (
	// PostingName is the file in the state folder, for a daemon that serves no page.
	PostingName = "survey.gob"
	// PostingPeriod is how often a daemon posts.
	PostingPeriod  = time.Second
	postingVersion = 4
	daemonPatience = 5 * time.Second
)

// posting is what the daemon tells check, which runs the checks itself since it may have
// a plan of its own. It is a gob, as telemetry holds NaN.
type posting struct {
	Version  int
	Serial   int64 // differs in each
	StateDir string
	Settings recorder.Settings
	Files    []string // each named by its contents
	Vehicle  *mavlink.VehicleSnapshot
}

// Encode returns the posting of a daemon that runs with a setup. The state folder's path must be absolute.
func Encode(at time.Time, stateDir string, s setup.Setup, vehicle *mavlink.VehicleSnapshot) ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(posting{postingVersion, at.UnixNano(), stateDir, recorder.SettingsOf(s.Config), s.FileNames(), vehicle})
	return data.Bytes(), err
}

// Files are compared by their contents, and the rest of these have no bearing on a flight.
var uncomparedKeys = []string{"fence.keep_in", "fence.keep_out", "landing_zone_files", "tree", "state_dir", "signing.", "web.", "webhook.", "recorder."}

// askDaemon fills in the subject from the daemon that holds state_dir, unless that is to be
// passed over for being on another link. It is the daemon's settings that will fly.
func askDaemon(ctx context.Context, s setup.Setup, subject *preflight.Subject, onlyThisLink bool) (asked bool) {
	b, err := awaitPosting(ctx, &s.Config)
	var theirs config.Config
	if err == nil {
		theirs, err = b.Settings.Load()
	}
	if err != nil {
		subject.Trouble = fmt.Sprintf("a daemon runs on %s, but does not answer: %v", s.Config.StateDir, err)
		return true
	}
	if onlyThisLink && theirs.Link != s.Config.Link {
		return false
	}
	if s.Config.Battery.Endurance > 0 { // only the checks use it
		theirs.Battery.Endurance = s.Config.Battery.Endurance
	}
	ours, judged := recorder.SettingsOf(s.Config), recorder.SettingsOf(theirs)
	for _, key := range slices.Sorted(maps.Keys(ours)) {
		skipped := slices.ContainsFunc(uncomparedKeys, func(k string) bool { return key == k || strings.HasSuffix(k, ".") && strings.HasPrefix(key, k) })
		if !skipped && !bytes.Equal(ours[key], judged[key]) {
			subject.OtherKeys = append(subject.OtherKeys, fmt.Sprintf("%s: %s", key, bytes.Trim(judged[key], `"`)))
		}
	}
	subject.Config, subject.Vehicle, subject.ByDaemon = &theirs, b.Vehicle, true
	subject.OtherFiles = !slices.Equal(b.Files, s.FileNames()) || !setup.IsChosenAlike(&theirs, &s.Config)
	return true
}

// awaitPosting believes only one that it has seen replace another, which shows that the
// daemon is ticking without relying on the wall clock.
func awaitPosting(ctx context.Context, cfg *config.Config) (posting, error) {
	var last posting
	start := time.Now()
	for changedAt := start; ; {
		b, err := readPosting(ctx, cfg)
		if err == nil && b.Serial != last.Serial {
			if last.Vehicle != nil && isFinal(b.Vehicle, time.Since(start)) {
				return b, nil
			}
			last, changedAt = b, time.Now()
		}
		if time.Since(changedAt) > daemonPatience {
			if err == nil {
				err = errors.New("it has stopped ticking")
			}
			return b, err
		}
		select {
		case <-ctx.Done():
			return b, ctx.Err()
		case <-time.After(PostingPeriod / 4):
		}
	}
}

// readPosting falls back on the file, since the page's port may be another daemon's.
func readPosting(ctx context.Context, cfg *config.Config) (posting, error) {
	if !cfg.Web.IsOff() {
		ctx, cancel := context.WithTimeout(ctx, PostingPeriod)
		defer cancel()
		if data, err := web.FetchSnapshot(ctx, cfg.Web.Listen); err == nil {
			if b, err := decodePosting(data, cfg.StateDir); err == nil {
				return b, nil
			}
		}
	}
	data, err := os.ReadFile(filepath.Join(cfg.StateDir, PostingName))
	if err != nil {
		return posting{}, fmt.Errorf("web.listen (%s) is not its page, and %w", cfg.Web.Listen, err)
	}
	return decodePosting(data, cfg.StateDir)
}

func decodePosting(data []byte, stateDir string) (b posting, err error) {
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&b); err != nil || b.Version != postingVersion || b.Vehicle == nil {
		return b, errors.New("it is another version of flightwarden; restart it")
	}
	ours, _ := os.Stat(stateDir)
	if theirs, _ := os.Stat(b.StateDir); !os.SameFile(ours, theirs) {
		return b, fmt.Errorf("the answer is from the daemon on %s", b.StateDir)
	}
	return b, nil
}
