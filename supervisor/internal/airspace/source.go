package airspace

import (
	"math"
	"time"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/mavlink"
)

const (
	// Home wanders by tenths of a metre around arming.
	homeMovedM = 1
	// An AGL ceiling is treated as level, and the map is rebuilt when the terrain height changes by this much.
	ceilingMovedM = 2
	// Routes are prepared for the aircraft's surroundings, and again after this far.
	flownM = 1000
)

// Source is all that a map takes from telemetry. Nothing changes its lists, so it may
// be handed to another goroutine.
type Source struct {
	Home                  geo.Place // not valid while unknown
	TakeOff               geo.Place // home as the flight began
	HomeRiseM             float64   // by which home has been moved up since take-off
	Near                  orb.Point
	Destination           orb.Point // where the mission that is being flown lands, if it is valid
	DestinationGround     geo.Place // by the autopilot's own terrain data; valid if it has given that
	Date                  time.Time
	Fence, Rally, Mission []mavlink.Item
	// For a check before flight: the plan's corners, and whether only a terrain model can give home's height.
	Along            []orb.Point
	TakeOffIsGuessed bool
	limits
	ceiling mavlink.Reading[geo.AMSL] // the autopilot's own, at the aircraft
}

type limits struct {
	revision int
	switches mavlink.Fence
}

// SourceOf picks a map's inputs out of telemetry.
func SourceOf(t *mavlink.Telemetry, now time.Duration, home geo.Place) Source {
	s := Source{
		Home: home, TakeOff: home, Near: t.Motion.Value.Point, Date: t.Date(now), Fence: t.Plan.Fence, Rally: t.Plan.Rally, Mission: t.Plan.Mission,
		limits: limits{t.Plan.Revision, t.Fence()},
	}
	if !geo.Valid(home.Point) {
		s.Home.Height = t.Motion.Value.HomeHeight() // a ceiling needs only the height of home
	}
	if ceiling, placed := t.HeightHere(s.switches.Ceiling, s.Home.Height); placed {
		s.ceiling = mavlink.Reading[geo.AMSL]{Value: ceiling, Known: true}
	}
	return s
}

// IsStale reports whether the map should be rebuilt from a newer source.
func (m *Map) IsStale(s *Source) bool {
	old, change := &m.Source, m.Airspace.NextChange()
	return s.limits != old.limits || math.Abs(s.HomeRiseM-old.HomeRiseM) > homeMovedM ||
		moved(old.Home.Point, s.Home.Point, homeMovedM) || math.Abs(float64(s.Home.Height-old.Home.Height)) > homeMovedM ||
		s.ceiling.Known != old.ceiling.Known || math.Abs(float64(s.ceiling.Value-old.ceiling.Value)) > ceilingMovedM ||
		!m.Serves(s.Near) || !m.Has(s.Destination) || s.DestinationGround != old.DestinationGround ||
		s.Date.IsZero() != old.Date.IsZero() || s.Date.Before(old.Date.Add(-time.Minute)) || (!change.IsZero() && s.Date.After(change))
}

// Serves reports whether the routes were prepared for a place.
func (m *Map) Serves(at orb.Point) bool { return !moved(m.Source.Near, at, flownM) }

func moved(from, to orb.Point, limitM float64) bool {
	return from != to && (geo.Valid(from) != geo.Valid(to) || geo.DistanceM(from, to) > limitM)
}

// Ground returns the height of home at take-off, from which the operator's heights are measured.
func (s *Source) Ground() geo.AMSL { return s.Home.Height - geo.AMSL(s.HomeRiseM) }

func (s *Source) nearOrHome() orb.Point {
	if geo.Valid(s.Near) {
		return s.Near
	}
	return s.Home.Point
}

// Revision returns the revision of the autopilot's plan.
func (s *Source) Revision() int { return s.revision }

// HasGround reports whether the height of home is known. Without it, no ceiling can be converted to AMSL.
func (s *Source) HasGround() bool { return geo.Valid(s.Home.Point) || geo.Valid(s.Near) }

// awayLanding returns Destination, unless that is home, or was before home moved.
func (s *Source) awayLanding() orb.Point {
	if !geo.Valid(s.Destination) || min(geo.DistanceM(s.Destination, s.Home.Point), geo.DistanceM(s.Destination, s.TakeOff.Point)) < sameSiteM {
		return orb.Point{}
	}
	return s.Destination
}

// Has reports whether the map was built with a destination in mind.
func (m *Map) Has(destination orb.Point) bool {
	source := m.Source
	source.Destination = destination
	return source.awayLanding() == m.Source.awayLanding()
}
