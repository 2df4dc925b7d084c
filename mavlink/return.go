package mavlink

import (
	"math"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Departure is the state in which an RTL starts. The autopilot chooses its path once, at that moment.
type Departure struct {
	Place
	Home      Place
	Mode      ReturnMode
	Mission   []Item
	Item      int  // the index in Mission of the item being flown
	OnMission bool // the RTL starts directly from the mission, with no hold between
}

// ReturnKind is the kind of path that a return takes.
type ReturnKind uint8

// The kinds of return.
const (
	ToHome ReturnKind = iota
	ToRally
	ByLandingSequence
	MissionOnward
	MissionReversed
	AlongTrack // only the aircraft's track gives its points
	InPlace
)

func (k ReturnKind) String() string {
	return [...]string{
		"straight home", "straight to a rally point", "by the mission's landing sequence", "along the rest of the mission",
		"back along the mission", "back along the track flown", "down where it is",
	}[k]
}

// ReturnPath is the RTL that the autopilot is configured to fly: it climbs to Height, flies to each of Points
// in turn, waits, and lands.
type ReturnPath struct {
	Kind     ReturnKind
	Height   geo.AMSL
	Points   []Place
	SpeedMPS float64
	// LeastClimbM is the part of the climb to Height that it makes however high it begins.
	LeastClimbM float64
	WaitS       float64 // +Inf if it hovers until somebody lands it
	// Final is the altitude to which it comes down for that hover, whatever the ground there. It is +Inf if it has none.
	Final geo.AMSL

	Unforeseen     bool // it follows a mission that we have not read, so Points is only a guess
	FollowsTerrain bool // heights are AGL, so we do not know them
	HasTerrain     bool // and telemetry shows a source for them, without which Copter flies it level
	AvoidsFence    bool // it finds its own way round the autopilot's fence
	EndsAtStop     bool // the landing that it takes from the mission is only a stop on the way
	ShunsHome      bool // the parameters prefer rally points or a mission landing to home
}

// End returns the place from which the return descends.
func (r *ReturnPath) End() Place { return r.Points[len(r.Points)-1] }

// ReturnPath predicts the autopilot's RTL. It reuses the storage of points.
func (t *Telemetry) ReturnPath(points []Place, from *Departure) ReturnPath {
	path := ReturnPath{Height: from.Height, Points: points[:0], SpeedMPS: t.Params.ReturnMPS, WaitS: t.Params.waitS, Final: geo.AMSL(math.Inf(1))}
	if t.Params.px4Return.applies {
		t.planPX4Return(&path, from)
	} else {
		t.planCopterReturn(&path, from)
	}
	return path
}

// ReturnSetup is how the autopilot is set to return.
type ReturnSetup struct {
	ReturnMPS    float64
	ReturnHeight geo.AboveHome

	waitS        float64
	px4Return    px4ReturnSetup
	copterReturn copterReturnSetup
}

// follow adds mission items to the path and reports whether they end in a landing. RTL skips DO_JUMP and stops
// at an RTL item.
func (r *ReturnPath) follow(items []Item, from Place, home geo.AMSL) (lands bool) {
	for _, item := range items {
		switch {
		case item.Command == common.MAV_CMD_NAV_RETURN_TO_LAUNCH:
			return false
		case item.isLanding():
			over := r.last(from)
			if geo.Valid(item.Point) {
				over.Point = item.Point
			}
			r.Points, r.WaitS, r.EndsAtStop = append(r.Points, over), 0, item.IsStop
			return true
		case item.isPlace():
			r.Points = append(r.Points, Place{Point: item.Point, Height: item.Height(home)})
		}
	}
	return false
}

// last returns where the path ends so far.
func (r *ReturnPath) last(from Place) Place {
	if len(r.Points) == 0 {
		return Place{Point: from.Point, Height: r.Height}
	}
	return r.End()
}

// goStraight ends the path with a level leg. If it is the only leg, the aircraft first climbs to its height.
func (r *ReturnPath) goStraight(to Place) {
	if len(r.Points) == 0 {
		r.Height = to.Height
	}
	r.Points = append(r.Points, to)
}

func (item Item) isPlace() bool { return item.isNavigation() && geo.Valid(item.Point) }

func (item Item) isLanding() bool {
	return item.Command == common.MAV_CMD_NAV_LAND || item.Command == common.MAV_CMD_NAV_VTOL_LAND
}

// nearestRally returns the nearest of the rally points that the autopilot would consider.
func (t *Telemetry) nearestRally(from *Departure, considers func(Place) bool) (nearest Place, distanceM float64) {
	distanceM = math.Inf(1)
	for _, item := range t.Plan.Rally {
		rally := Place{Point: item.Point, Height: item.Height(from.Home.Height)}
		if d := geo.DistanceM(from.Point, rally.Point); d < distanceM && considers(rally) {
			nearest, distanceM = rally, d
		}
	}
	return nearest, distanceM
}
