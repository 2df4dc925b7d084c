package aircraft

import "github.com/flightwarden/flightwarden/geofence/geo"

// Firmware names an autopilot.
type Firmware string

// The autopilots that can be simulated.
const (
	PX4       Firmware = "px4"
	ArduPilot Firmware = "ardupilot"
)

// Waypoint is a place and a height above home. Like every position in this package,
// it is in metres from Spec.Home, wherever the autopilot's home has since moved.
type Waypoint struct {
	At      geo.Vec
	HeightM float64
}

// Shape is one zone of the autopilot's own fence: a polygon, or else a circle.
type Shape struct {
	KeepOut bool
	Polygon []geo.Vec
	Centre  geo.Vec
	RadiusM float64
}

// Airframe is a quadcopter with 13-inch rotors.
type Airframe struct {
	MassKg    float64 // by default 2
	PayloadKg float64
	HighDrag  bool // the stock frame of the firmware's own simulator, which tops out near 10 m/s
}

// Spec describes an aircraft. Only Firmware and Home have no default.
type Spec struct {
	Firmware Firmware
	SystemID uint8
	Home     geo.Place
	Seed     uint64

	// Mission takes off to the first waypoint's height, flies the waypoints,
	// then returns and lands without leaving the mission mode.
	Mission []Waypoint
	Stops   map[int]Stop // by the waypoint's index
	// LandsAt ends the mission in place of the return, with a level leg and a landing.
	LandsAt *geo.Vec
	// LandingHeightM is the height above home that its item states. The autopilots land wherever the ground is.
	LandingHeightM float64
	// LandingSequence ends the mission in place of the return: DO_LAND_START, these
	// waypoints, and a landing at the last.
	LandingSequence []Waypoint
	SpeedMPS        float64    // sets the cruise-speed parameter
	Fence           []Shape    // on ArduPilot, also sets FENCE_ENABLE
	Rally           []Waypoint // one with no height is 30 m above home
	// Params overrides the defaults, in the firmware's own names and units.
	// A name that is not simulated can be read back, and has no effect.
	Params map[string]float64

	Ground Ground
	// TerrainData gives Copter the Ground. It always knows level ground, and PX4 knows none.
	TerrainData bool

	Battery      Battery
	Airframe     Airframe
	Wind         geo.Vec // the air's velocity
	WindEstimate bool    // without it PX4 sends no wind estimate, and ArduPilot reports zero

	// Copter47 has the SI parameter names, though Params may use the older ones, a choice of
	// datum for the fence, and failsafes that act in Brake.
	Copter47 bool
	// PX4v117 answers DO_SET_MODE twice, the first time always with ACCEPTED, has COM_DLL_EXCEPT,
	// and lands from a return with no pause on the way down.
	PX4v117 bool
}

// The values of Truth.Failsafe.
const (
	FailsafeFence         = "fence"
	FailsafeBattery       = "battery"
	FailsafeGroundStation = "ground-station"
	FailsafePosition      = "position"
	FailsafeRC            = "rc"
	FailsafeWind          = "wind"
)

// Flyer is who decides where the aircraft goes.
type Flyer string

// The flyers.
const (
	ByAutopilot Flyer = "autopilot" // a mission, hold, go-to, return or landing, whoever asked for it
	BySticks    Flyer = "sticks"    // a stick mode, or stick input in a mode that flies by itself
	ByMode      Flyer = "mode"      // Orbit, Circle or Follow
	ByProgram   Flyer = "program"   // Offboard, an external mode, or Guided with setpoints streaming
	ByFailsafe  Flyer = "failsafe"
	ByAvoidance Flyer = "avoidance"
)

// Route is the path of an RTL.
type Route struct {
	// Path is flown in straight legs, from where the aircraft is. It ends above the place
	// of landing, or else where the aircraft will hover for good.
	Path     []Waypoint
	Lands    bool
	SpeedMPS float64
	WaitS    float64 // spent hovering on the way
}

// Truth is what is really happening, whatever the telemetry says.
type Truth struct {
	Position geo.Vec
	HeightM  float64 // above home
	GroundM  float64 // the ground below, above home
	Velocity geo.Vec
	ClimbMPS float64
	TiltMPS2 geo.Vec // the sideways part of the thrust

	Armed, Airborne bool
	Landing         bool    // in the final descent, whoever began it
	TouchdownMPS    float64 // the speed at which it last met the ground
	Struck          bool    // it flew into ground that is not level, and is wrecked

	Mode        string // the firmware's name for it
	Failsafe    string // the failsafe that is flying the aircraft; one that only warns is left out
	Cancelled   int    // how many failsafes the companion's commands have cancelled or suppressed
	SkippedLand bool   // one that they suppressed would have landed
	MissionDone bool
	Passed      int     // how many of the mission's waypoints are behind it
	AtStop      bool    // in the descent to a stop, on the ground there or climbing out, with more of the mission to come
	DroppedKg   float64 // of the payload, so far

	Flyer Flyer
	Home  geo.Vec // the autopilot's, now
	// Return is the route that a command to return would fly from here, and Returning is what
	// is left of a return under way, of any kind, or nil. Both are worked out once a second
	// and at each change of mode, only in the air, and must not be changed.
	Return, Returning *Route

	Charge    float64 // the fraction really left
	PowerW    float64
	CellV     float64 // under load
	FadeShare float64 // fractional drop from the present voltage to the mean over the remaining charge
	Exhausted bool    // the pack ran flat in flight
}
