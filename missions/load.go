package missions

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/flightwarden/flightwarden/geofence/terrain"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence"
	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
	"github.com/flightwarden/flightwarden/missions/internal/drawing"
)

// Contents is what was asked for from a file.
type Contents struct {
	KeepIn, KeepOut []geofence.Zone
	NoLand          []geofence.Zone // with no heights and no dates
	Sites           []Site
	Findings        []Finding
	Terrain         terrain.Source // nil with no elevation files
}

// Site is a place to land.
type Site struct {
	Name  string
	Point orb.Point
}

// Plan is a mission, with the fence and rally points that were saved beside it.
type Plan struct {
	Contents
	Home     geo.Place       // as stored; its point is not [geo.Valid] if there is none
	Mission  []mavlink.Item  // without home; surveys are expanded, and DO_JUMP's first parameter is an index into this
	SpeedMPS float64         // 0 if not given
	Firmware string          // "PX4", "ArduPilot" or ""
	Airframe common.MAV_TYPE // 0 if not given

	// Fence and Rally are the zones and sites again, as the autopilot will hold them.
	Fence, Rally []mavlink.Item
}

// LoadKeepIn reads the chosen areas of a file. Unlabelled areas are keep-ins. It is an error if a keep-in has
// no well-defined interior or an ambiguous height limit, or if the file has no area.
func LoadKeepIn(path string, choice Choice) (Contents, error) {
	return loadZones(path, choice, drawing.KeepIn)
}

// LoadKeepOut reads the chosen areas of a file as keep-outs, and refuses one that is labelled a
// keep-in. A faulty area is named in a finding, and covers at least what was drawn.
func LoadKeepOut(path string, choice Choice) (Contents, error) {
	return loadZones(path, choice, drawing.KeepOut)
}

// LoadNoLand reads the chosen areas of a file as ground that must not be landed on. They are read as keep-outs are.
func LoadNoLand(path string, choice Choice) (Contents, error) {
	c, err := LoadKeepOut(path, choice)
	return Contents{NoLand: flatten(c.KeepOut), Findings: c.Findings}, err
}

func loadZones(path string, choice Choice, unlabelled drawing.Role) (Contents, error) {
	return load(path, choice, func(f *file) (c Contents, err error) {
		hadAreas := len(f.Areas)+len(f.Lines) > 0
		if err := f.choose(unlabelled); err != nil {
			return c, err
		}
		if hadAreas && len(f.Areas)+len(f.Lines) == 0 && unlabelled == drawing.KeepOut && len(f.Only) == 0 {
			return c, nil // every zone is exempt
		}
		f.outlineLines(unlabelled)
		inclusion := slices.IndexFunc(f.Areas, func(a drawing.Area) bool { return a.Role == drawing.KeepIn })
		if unlabelled == drawing.KeepOut && inclusion >= 0 {
			return c, fmt.Errorf("%s is an area to stay inside: list this file under fence.keep_in", f.Areas[inclusion].Label)
		}
		if c.KeepIn, c.KeepOut, err = f.zones(unlabelled); err != nil {
			return c, err
		}
		f.notePoints(unlabelled, c.KeepOut)
		switch {
		case len(f.Areas) == 0 && hadAreas && len(f.Only)+len(f.Except) > 0 && len(f.Lines) == 0:
			return c, errors.New("only and except leave no area")
		case len(f.Areas) == 0:
			return c, f.lacks("area")
		case unlabelled == drawing.KeepIn && len(c.KeepIn) == 0:
			f.caution(drawing.Label{}, "the file labels none of its areas as one to stay inside, so it sets no outer fence")
		}
		return c, nil
	})
}

// notePoints treats a point in a keep-out file as a circle whose radius is missing, unless it lies inside a
// zone and so is only a marker.
func (f *file) notePoints(unlabelled drawing.Role, keepOut []geofence.Zone) {
	const text = "ignored: a point without a radius is not an area"
	open := sync.OnceValue(func() geofence.Layer {
		return geofence.NewAirspace(nil, flatten(keepOut), 0, time.Time{}).Between(0, 0)
	})
	for _, p := range f.Points {
		switch {
		case p.Rally:
		case unlabelled == drawing.KeepOut && open().At(p.At).Metres > 0:
			f.addFinding(NotEnforced, p.Label, text+", so it is NOT ENFORCED", `give it a property "radius_m", `+exemptIt)
		default:
			f.caution(p.Label, text)
		}
	}
}

// LoadSites reads a file's rally points or plain points. Having none is an error.
func LoadSites(path string) (Contents, error) {
	return load(path, Choice{}, func(f *file) (Contents, error) {
		for _, a := range slices.Concat(f.Areas, f.Lines) {
			switch {
			case a.Damage != nil:
				return Contents{}, fmt.Errorf("%s: %w", a.Label, a.Damage)
			case a.Role == drawing.Unlabelled:
				f.caution(a.Label, "ignored: a landing site is a point, not an area")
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
	var plan Plan
	contents, err := load(path, Choice{}, func(f *file) (c Contents, err error) {
		if err := cmp.Or(f.Route.Damage, f.Route.Unknown); err != nil {
			return c, fmt.Errorf("the route is unknown: %w", err)
		}
		if len(f.Route.Items) == 0 {
			return c, errors.New("no mission in the file")
		}
		plan = planOf(f.Route)
		c.Sites, plan.Fence, plan.Rally = f.sites(), f.fenceItems(), f.rallyItems()
		c.KeepIn, c.KeepOut, err = f.zones(drawing.KeepIn)
		return c, err
	})
	if err != nil {
		return Plan{}, err
	}
	plan.Contents = contents
	return plan, nil
}

func planOf(r drawing.Route) Plan {
	return Plan{Home: r.Home, Mission: r.Items, SpeedMPS: r.SpeedMPS, Firmware: r.Firmware, Airframe: r.Airframe}
}
