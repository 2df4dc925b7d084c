package setup

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/missions"
	"github.com/flightwarden/flightwarden/supervisor/internal/recorder"
)

// placeRequest is one entry of a config's lists of zone and site files.
type placeRequest struct {
	key, path string
	choice    missions.Choice
	load      func(string, missions.Choice) (missions.Contents, error)
}

func (p placeRequest) String() string { return fmt.Sprintf("%s %q %#v", p.key, p.path, p.choice) }

// placeFile is the result of a placeRequest.
type placeFile struct {
	missions.Contents
	source   recorder.File
	warnings []string
}

func placeRequests(cfg *config.Config, asFlown bool) (requests []placeRequest) {
	add := func(key string, files []config.ZoneFile, load func(string, missions.Choice) (missions.Contents, error)) {
		for _, file := range files {
			requests = append(requests, placeRequest{key, file.Path, missions.Choice{
				Only: file.Only, Except: file.Except, WidthM: file.WidthM,
				GroundKnown: cfg.Terrain.IsKnown(), AllKeepIns: cfg.Fence.KeepInRule == config.InsideAll, AsFlown: asFlown,
			}, load})
		}
	}
	add("fence.keep_in", cfg.Fence.KeepIn, missions.LoadKeepIn)
	add("fence.keep_out", cfg.Fence.KeepOut, missions.LoadKeepOut)
	add("no_land", cfg.NoLand, missions.LoadNoLand)
	add("landing_zone_files", config.ZoneFiles(cfg.LandingZoneFiles...), func(path string, _ missions.Choice) (missions.Contents, error) {
		return missions.LoadSites(path)
	})
	return requests
}

// loadPlaces gathers the zones and sites of each file that the config names.
func (s *Setup) loadPlaces(asFlown bool, read func(placeRequest) (placeFile, error)) error {
	var keepInPaths []string
	s.read = map[string]placeFile{}
	for _, request := range placeRequests(&s.Config, asFlown) {
		file, err := read(request)
		if err != nil {
			return fmt.Errorf("%s: %w", request.key, err)
		}
		all := &s.Files
		all.KeepIn, all.KeepOut, all.NoLand = joined(all.KeepIn, file.KeepIn), joined(all.KeepOut, file.KeepOut), joined(all.NoLand, file.NoLand)
		all.Sites, all.Findings, s.warnings = joined(all.Sites, file.Sites), joined(all.Findings, file.Findings), joined(s.warnings, file.warnings)
		keepInPaths = append(keepInPaths, slices.Repeat([]string{request.path}, len(file.KeepIn))...)
		if s.read[request.String()] = file; !asFlown {
			s.Copies = append(s.Copies, file.source)
		}
	}
	if asFlown || s.Config.Fence.KeepInRule == config.InsideAll {
		return nil
	}
	return refuseNested(s.Files.KeepIn, keepInPaths)
}

// joined appends without copying a lone list, and without writing into a shared one.
func joined[T any](first, second []T) []T {
	if len(first) == 0 {
		return slices.Clip(second)
	}
	return append(first, second...)
}

// refuseNested refuses a keep-in that lies inside another. The wider would become the fence, which may not be what the
// operator meant.
func refuseNested(keepIn []geofence.Zone, paths []string) error {
	const mostNamed = 5
	var pairs []string
	var example int
	for inner, outer := range geofence.Nested(keepIn) {
		if len(pairs) == mostNamed {
			pairs = append(pairs, "and more")
			break
		}
		outerName := strconv.Quote(keepIn[outer].Name)
		if paths[outer] != paths[inner] {
			outerName += " of " + paths[outer]
		}
		if pairs == nil {
			example = inner
		}
		pairs = append(pairs, fmt.Sprintf("%s: %q lies within %s", paths[inner], keepIn[inner].Name, outerName))
	}
	if pairs == nil {
		return nil
	}
	return fmt.Errorf("fence.keep_in: an area that lies within another would have no effect, and the wider would be the fence\n  %s\n%s",
		strings.Join(pairs, "\n  "), missions.HowToChoose(paths[example], keepIn[example].Name))
}

// IsChosenAlike reports whether two configs take the same zones from their files.
func IsChosenAlike(a, b *config.Config) bool {
	return slices.EqualFunc(placeRequests(a, false), placeRequests(b, false), func(p, q placeRequest) bool {
		p.path = q.path
		return p.String() == q.String()
	})
}
