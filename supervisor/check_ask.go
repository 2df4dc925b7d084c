package supervisor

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
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

const (
	bulletinName    = "survey.gob"
	bulletinVersion = 3
	daemonPatience  = 5 * time.Second
)

// bulletin is what the daemon tells check, which runs the checks itself since it may have
// a plan of its own. It is a gob, as telemetry holds NaN.
type bulletin struct {
	Version  int
	Serial   int64 // differs in each
	StateDir string
	Settings recorder.Settings
	Files    []string // each named by its contents
	Survey   *mavlink.Survey
}

// Files are compared by their contents, and the rest of these have no bearing on a flight.
var uncomparedKeys = []string{"fence.keep_in", "fence.keep_out", "landing_zone_files", "tree", "state_dir", "signing.", "web.", "webhook.", "recorder."}

func (s Setup) fileNames() (names []string) {
	for _, file := range s.sources {
		names = append(names, file.Copy)
	}
	return names
}

// askDaemon fills in the subject from the daemon that holds state_dir, unless that is to be
// passed over for being on another link. It is the daemon's settings that will fly.
func (s Setup) askDaemon(ctx context.Context, subject *preflight.Subject, onlyThisLink bool) (asked bool) {
	b, err := awaitBulletin(ctx, &s.cfg)
	var theirs config.Config
	if err == nil {
		theirs, err = b.Settings.Load()
	}
	if err != nil {
		subject.Trouble = fmt.Sprintf("a daemon runs on %s, but does not answer: %v", s.cfg.StateDir, err)
		return true
	}
	if onlyThisLink && theirs.Link != s.cfg.Link {
		return false
	}
	if s.cfg.Battery.Endurance > 0 { // only the checks use it
		theirs.Battery.Endurance = s.cfg.Battery.Endurance
	}
	ours, judged := recorder.SettingsOf(s.cfg), recorder.SettingsOf(theirs)
	for _, key := range slices.Sorted(maps.Keys(ours)) {
		skipped := slices.ContainsFunc(uncomparedKeys, func(k string) bool { return key == k || strings.HasSuffix(k, ".") && strings.HasPrefix(key, k) })
		if !skipped && !bytes.Equal(ours[key], judged[key]) {
			subject.OtherKeys = append(subject.OtherKeys, fmt.Sprintf("%s: %s", key, bytes.Trim(judged[key], `"`)))
		}
	}
	subject.Config, subject.Survey, subject.ByDaemon = &theirs, b.Survey, true
	subject.OtherFiles = !slices.Equal(b.Files, s.fileNames()) || !isChosenAlike(&theirs, &s.cfg)
	return true
}

// isChosenAlike reports whether two configs take the same zones from their files.
func isChosenAlike(a, b *config.Config) bool {
	return slices.EqualFunc(placeRequests(a, false), placeRequests(b, false), func(p, q placeRequest) bool {
		p.path = q.path
		return p.String() == q.String()
	})
}

// awaitBulletin believes only one that it has seen replace another, which shows that the
// daemon is ticking without relying on the wall clock.
func awaitBulletin(ctx context.Context, cfg *config.Config) (bulletin, error) {
	var last bulletin
	start := time.Now()
	for changedAt := start; ; {
		b, err := readBulletin(ctx, cfg)
		if err == nil && b.Serial != last.Serial {
			if last.Survey != nil && isFinal(b.Survey, time.Since(start)) {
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
		case <-time.After(checkPeriod / 4):
		}
	}
}

// readBulletin falls back on the file, since the page's port may be another daemon's.
func readBulletin(ctx context.Context, cfg *config.Config) (bulletin, error) {
	if !cfg.Web.IsOff() {
		ctx, cancel := context.WithTimeout(ctx, checkPeriod)
		defer cancel()
		if data, err := web.FetchSurvey(ctx, cfg.Web.Listen); err == nil {
			if b, err := decodeBulletin(data, cfg.StateDir); err == nil {
				return b, nil
			}
		}
	}
	data, err := os.ReadFile(filepath.Join(cfg.StateDir, bulletinName))
	if err != nil {
		return bulletin{}, fmt.Errorf("web.listen (%s) is not its page, and %w", cfg.Web.Listen, err)
	}
	return decodeBulletin(data, cfg.StateDir)
}

func decodeBulletin(data []byte, stateDir string) (b bulletin, err error) {
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&b); err != nil || b.Version != bulletinVersion || b.Survey == nil {
		return b, errors.New("it is another version of flightwarden; restart it")
	}
	ours, _ := os.Stat(stateDir)
	if theirs, _ := os.Stat(b.StateDir); !os.SameFile(ours, theirs) {
		return b, fmt.Errorf("the answer is from the daemon on %s", b.StateDir)
	}
	return b, nil
}
