package aircraft

import "github.com/flightwarden/flightwarden/geofence/geo"

// Firmware names an autopilot personality.
type Firmware string

// The autopilots that can be simulated.
const (
	PX4       Firmware = "px4"
	ArduPilot Firmware = "ardupilot"
)

// Waypoint is a place over flat ground. Like every position in this package,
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

// Sensors says what the autopilot can measure of its battery.
type Sensors int

// The battery monitors that can be fitted.
const (
	VoltageAndCurrent Sensors = iota
	VoltageOnly
	NoSensors
)

// Battery is a lithium-polymer pack. The zero value is a full 4-cell pack of
// 5,000 mAh, which hovers the default airframe for about 20 minutes.
type Battery struct {
	CapacityMAh   float64 // what it really holds
	StatedMAh     float64 // what the autopilot is told; by default the truth
	Charge        float64 // the fraction it starts with; by default 1
	AssumedFull   bool    // the autopilot counts down from 100% whatever the Charge
	Cells         int
	Sensors       Sensors
	Resistance    float64 // a multiple of a healthy pack's; by default 1
	VoltmeterGain float64 // by default 1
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
	Mission  []Waypoint
	SpeedMPS float64 // sets the cruise-speed parameter
	Fence    []Shape // on ArduPilot, also sets FENCE_ENABLE
	Rally    []geo.Vec
	// Params overrides the defaults, in the firmware's own names and units.
	// A name that is not simulated can be read back, and has no effect.
	Params map[string]float64

	Battery      Battery
	Airframe     Airframe
	Wind         geo.Vec // the air's velocity
	WindEstimate bool    // without it PX4 reports no wind, and ArduPilot a calm

	Copter47 bool // ArduPilot uses the SI parameter names of Copter 4.7
	PX4v117  bool // PX4 answers DO_SET_MODE twice, the first time always with ACCEPTED
}

// The values of Truth.Failsafe.
const (
	FailsafeFence         = "fence"
	FailsafeBattery       = "battery"
	FailsafeGroundStation = "ground-station"
	FailsafePosition      = "position"
	FailsafeWind          = "wind"
)

// Truth is what is really happening, whatever the telemetry says.
type Truth struct {
	Position geo.Vec
	HeightM  float64
	Velocity geo.Vec
	ClimbMPS float64

	Armed, Airborne bool
	Landing         bool    // in the final descent, whoever began it
	TouchdownMPS    float64 // the speed at which it last met the ground

	Mode        string // the firmware's name for it
	Failsafe    string // the failsafe that is flying the aircraft; one that only warns is left out
	Cancelled   int    // how many failsafes the companion's commands have cancelled
	MissionDone bool

	Charge    float64 // the fraction really left
	PowerW    float64
	Exhausted bool // the pack gave out in the air
}
