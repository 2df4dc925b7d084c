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

// posting is what the daemon publishes for the check command. That runs the checks itself, since it may have been
// given another plan. The encoding is gob because telemetry holds NaN.
type posting struct {
	Version  int
	Serial   int64 // different in every posting
	StateDir string
	Settings recorder.Settings
	Files    []string // each named by its contents
	Vehicle  *mavlink.VehicleSnapshot
	// LinkFault is why the link is down, if it is.
	LinkFault string
}

// Encode returns the posting of a daemon that runs with a setup. The state folder's path must be absolute.
func Encode(at time.Time, stateDir string, s setup.Setup, vehicle *mavlink.VehicleSnapshot, linkFault string) ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(posting{postingVersion, at.UnixNano(), stateDir, recorder.SettingsOf(s.Config), s.FileNames(), vehicle, linkFault})
	return data.Bytes(), err
}

// Files are compared by content instead, and the other keys here do not affect a flight.
var uncomparedKeys = []string{"fence.keep_in", "fence.keep_out", "no_land", "landing_zone_files", "tree", "state_dir", "signing.", "web.", "webhook.", "recorder."}

// askDaemon fills in the subject from the daemon on state_dir, including its settings, since those will fly. With
// onlyThisLink, it returns false for a daemon on another link.
func askDaemon(ctx context.Context, s setup.Setup, subject *preflight.Subject, onlyThisLink bool) (asked bool) {
	p, err := awaitPosting(ctx, &s.Config)
	var theirs config.Config
	if err == nil {
		theirs, err = p.Settings.Load()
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
	subject.Config, subject.Vehicle, subject.Trouble, subject.ByDaemon = &theirs, p.Vehicle, p.LinkFault, true
	subject.OtherFiles = !slices.Equal(p.Files, s.FileNames()) || !setup.IsChosenAlike(&theirs, &s.Config)
	return true
}

// awaitPosting waits to see the posting change, which proves that the daemon is ticking without trusting the wall
// clock.
func awaitPosting(ctx context.Context, cfg *config.Config) (posting, error) {
	var last posting
	start := time.Now()
	for changedAt := start; ; {
		p, err := readPosting(ctx, cfg)
		if err == nil && p.Serial != last.Serial {
			if last.Vehicle != nil && isFinal(p.Vehicle, time.Since(start)) {
				return p, nil
			}
			last, changedAt = p, time.Now()
		}
		if time.Since(changedAt) > daemonPatience {
			if err == nil {
				err = errors.New("it has stopped ticking")
			}
			return p, err
		}
		select {
		case <-ctx.Done():
			return p, ctx.Err()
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
			if p, err := decodePosting(data, cfg.StateDir); err == nil {
				return p, nil
			}
		}
	}
	data, err := os.ReadFile(filepath.Join(cfg.StateDir, PostingName))
	if err != nil {
		return posting{}, fmt.Errorf("web.listen (%s) is not its page, and %w", cfg.Web.Listen, err)
	}
	return decodePosting(data, cfg.StateDir)
}

func decodePosting(data []byte, stateDir string) (p posting, err error) {
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&p); err != nil || p.Version != postingVersion || p.Vehicle == nil {
		return p, errors.New("it is another version of flightwarden; restart it")
	}
	ours, _ := os.Stat(stateDir)
	if theirs, _ := os.Stat(p.StateDir); !os.SameFile(ours, theirs) {
		return p, fmt.Errorf("the answer is from the daemon on %s", p.StateDir)
	}
	return p, nil
}
