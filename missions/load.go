package missions

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// Contents is what was asked for from a file. Each warning starts with the file's path.
type Contents struct {
	KeepIn, KeepOut []geofence.Zone
	Sites           []Site
	Warnings        []string
}

// Site is a place to land.
type Site struct {
	Name  string
	Point orb.Point
}

// Plan is a mission, with the fence and rally points that were saved beside it.
type Plan struct {
	Contents
	Home     geo.Place      // as stored; its point is not [geo.Valid] if there is none
	Mission  []mavlink.Item // without home; surveys are expanded, and DO_JUMP's first parameter is an index into this
	SpeedMPS float64        // 0 if not given
	Firmware string         // "PX4", "ArduPilot" or ""

	// Fence and Rally are the zones and sites again, as the autopilot will hold them.
	Fence, Rally []mavlink.Item
}

// LoadKeepIn reads a file's zones, one for each polygon or circle. Those that the
// file does not label are keep-ins. A keep-in with no clear inside is an error, as
// is a file with no area at all.
func LoadKeepIn(path string) (Contents, error) { return loadZones(path, drawing.KeepIn) }

// LoadKeepOut reads a file's zones as keep-outs, and refuses one that labels a
// keep-in. A faulty area is named in a warning and covers at least what was drawn.
func LoadKeepOut(path string) (Contents, error) { return loadZones(path, drawing.KeepOut) }

func loadZones(path string, unlabelled drawing.Role) (Contents, error) {
	return load(path, func(f file) (c Contents, err error) {
		for _, p := range f.Points {
			if !p.Rally {
				f.Note(p.Label, "ignored: a point without a radius is not an area")
			}
		}
		if len(f.Areas) == 0 {
			return c, f.lacks("area")
		}
		inclusion := slices.IndexFunc(f.Areas, func(a drawing.Area) bool { return a.Role == drawing.KeepIn })
		if unlabelled == drawing.KeepOut && inclusion >= 0 {
			return c, fmt.Errorf("%s is an area to stay inside: list this file under fence.keep_in", f.Areas[inclusion].Label)
		}
		c.KeepIn, c.KeepOut, err = f.zones(unlabelled)
		if unlabelled == drawing.KeepIn && len(c.KeepIn) == 0 {
			f.Warn(drawing.Label{}, "the file labels none of its areas as one to stay inside, so it sets no outer fence")
		}
		return c, err
	})
}

// LoadSites reads a file's rally points or plain points. Having none is an error.
func LoadSites(path string) (Contents, error) {
	return load(path, func(f file) (Contents, error) {
		for _, a := range f.Areas {
			switch {
			case a.Damage != nil:
				return Contents{}, fmt.Errorf("%s: %w", a.Label, a.Damage)
			case a.Role == drawing.Unlabelled:
				f.Note(a.Label, "ignored: a landing site is a point, not an area")
			}
		}
		if len(f.Points) == 0 {
			return Contents{}, f.lacks("landing site")
		}
		return Contents{Sites: f.sites()}, nil
	})
}

// LoadPlan reads a mission. It is an error if there is none, or if the file does
// not hold all of its route.
func LoadPlan(path string) (Plan, error) {
	var route drawing.Route
	var fence, rally []mavlink.Item
	contents, err := load(path, func(f file) (c Contents, err error) {
		route = f.Route
		if err := cmp.Or(route.Damage, route.Unknown); err != nil {
			return c, fmt.Errorf("the route is unknown: %w", err)
		}
		if len(route.Items) == 0 {
			return c, errors.New("no mission in the file")
		}
		c.Sites, fence, rally = f.sites(), f.fenceItems(), f.rallyItems()
		c.KeepIn, c.KeepOut, err = f.zones(drawing.KeepIn)
		return c, err
	})
	if err != nil {
		return Plan{}, err
	}
	plan := planOf(contents, route)
	plan.Fence, plan.Rally = fence, rally
	return plan, nil
}

func planOf(c Contents, r drawing.Route) Plan {
	return Plan{Contents: c, Home: r.Home, Mission: r.Items, SpeedMPS: r.SpeedMPS, Firmware: r.Firmware}
}

// file is a drawing and the name that its unnamed things are known by.
type file struct {
	*drawing.Drawing
	name string
}

func load(path string, take func(file) (Contents, error)) (Contents, error) {
	d, err := read(path, "")
	if errors.Is(err, ErrAmbiguous) {
		err = fmt.Errorf("%w: end its name with .poly, .fen or geofence.txt to say which", err)
	}
	if err != nil {
		return Contents{}, err
	}
	c, err := take(file{d, filepath.Base(path)})
	if err != nil {
		return Contents{}, fmt.Errorf("%s: %w", path, err)
	}
	c.Warnings = d.Warnings(path + ": ")
	return c, nil
}

func (f file) nameOf(l drawing.Label) string {
	if l.Name == "" {
		return f.name + " " + l.Place
	}
	return l.Name
}

func (f file) sites() []Site {
	var sites []Site
	for _, p := range f.Points {
		sites = append(sites, Site{Name: f.nameOf(p.Label), Point: p.At})
	}
	return sites
}

// lacks gives the first warning too, as that is often the cause.
func (f file) lacks(what string) error {
	if warnings := f.Warnings(""); len(warnings) > 0 && f.Route.Items == nil {
		return fmt.Errorf("no %s in the file: %s", what, warnings[0])
	}
	return fmt.Errorf("no %s in the file", what)
}
