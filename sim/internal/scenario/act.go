package scenario

import (
	"maps"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// Kind names a fault, or something that the operator does.
type Kind string

// The kinds of Act. A comment names the field that holds the argument.
const (
	GPSLost           Kind = "gps_lost"
	GPSBack           Kind = "gps_back"
	GPSError          Kind = "gps_error_m" // Value; 0 ends it
	GPSGlitch         Kind = "gps_glitch"  // Point; zero ends it
	GroundStationLost Kind = "ground_station_lost"
	GroundStationBack Kind = "ground_station_back"
	SetWind           Kind = "wind"           // Point
	Thrust            Kind = "thrust"         // Value, the fraction of the weight lifted; 1 ends it
	Vibration         Kind = "vibration_mps2" // Value; 0 ends it
	Rangefinder       Kind = "rangefinder_m"  // Value, the reach of one that is fitted from now on; 0 takes it away
	Reboot            Kind = "reboot"
	ForgetStreams     Kind = "forget_streams"
	IgnoreCommands    Kind = "ignore_commands"   // Names, or "all": ACCEPTED and not carried out
	SetLink           Kind = "link"              // Link, in place of the one before
	BadSample         Kind = "bad_sample"        // one outlier each in the position, GPS fix and battery reports
	NamedValues       Kind = "named_values"      // Values, that a sensor on board now sends every second
	OthersValues      Kind = "neighbours_values" // Values: the same, from another system
	ClockJump         Kind = "clock_jump"        // Duration, added to the date that the autopilot reports
	WildSample        Kind = "wild_sample"       // Name: one outlier in "height", "climb" or "home"
	RCLost            Kind = "rc_lost"
	RCBack            Kind = "rc_back"
	Traffic           Kind = "traffic" // Duration, for which Copter's ADS-B avoidance acts

	// CompanionPosesAsStation has another program on board send a ground station's heartbeat.
	CompanionPosesAsStation Kind = "companion_poses_as_station"

	Launch          Kind = "launch"
	PilotTakesOver  Kind = "pilot_takes_over"
	SelectMission   Kind = "select_mission"
	AbortLanding    Kind = "abort_landing" // skips from the landing of a stop to the take-off that follows
	SelectReturn    Kind = "select_return"
	SelectLand      Kind = "select_land"
	GoTo            Kind = "go_to"            // Point
	StreamSetpoints Kind = "stream_setpoints" // Point, a velocity
	MoveHome        Kind = "move_home"        // Point
	UploadFence     Kind = "upload_fence"     // Fence
	UploadMission   Kind = "upload_mission"   // Points
	UploadRally     Kind = "upload_rally"     // Points
	SetParams       Kind = "params"           // Values
	SetRC           Kind = "rc"               // Channels, in microseconds
	SelectMode      Kind = "select_mode"      // Name, in the firmware's own words
	Orbit           Kind = "orbit"            // Orbit: PX4's Orbit, or Copter's Circle
	Pause           Kind = "pause"            // the ground station's button
	FlySticks       Kind = "fly_sticks"       // Point, a velocity that the pilot flies in a stick mode
	MoveSticks      Kind = "move_sticks"      // stick input without a change of switch
	FenceSwitch     Kind = "fence_switch"     // Value, 0 or 1, as in DO_FENCE_ENABLE

	// ProgramReselects makes the program behind StreamSetpoints switch back to its flight mode, Duration
	// after each time the mode is changed.
	ProgramReselects Kind = "program_reselects"

	KillSupervisor    Kind = "kill_supervisor"
	RestartSupervisor Kind = "restart_supervisor"
	Reconfigure       Kind = "reconfigure" // Config: a restart with these keys changed
)

// Act is a Kind and its argument. In a file it is "gps_lost" or "{drain_to: 0.2}".
type Act struct {
	Kind Kind

	Value    float64
	Duration time.Duration
	Point    Point
	Points   []Point
	Fence    []Zone
	Link     Link
	Orbit    Circle
	Name     string
	Names    []string
	Values   map[string]float64
	Channels map[int]uint16
	Config   map[string]string
}

// Circle is the argument of Orbit. It is flown clockwise, at the present height.
type Circle struct {
	Centre   Point   `yaml:"centre,flow"`
	RadiusM  float64 `yaml:"radius_m"`
	SpeedMPS float64 `yaml:"speed_mps"`
}

// arguments points to the field that each kind uses, if any.
func (a *Act) arguments() map[Kind]any {
	return map[Kind]any{
		GPSLost: nil, GPSBack: nil, GPSError: &a.Value, GPSGlitch: &a.Point,
		GroundStationLost: nil, GroundStationBack: nil, SetWind: &a.Point,
		Thrust: &a.Value, Vibration: &a.Value, Rangefinder: &a.Value,
		Reboot: nil, ForgetStreams: nil, IgnoreCommands: &a.Names,
		SetLink: &a.Link, BadSample: nil, NamedValues: &a.Values, OthersValues: &a.Values, ClockJump: &a.Duration,
		Launch: nil, PilotTakesOver: nil, SelectMission: nil, AbortLanding: nil, SelectReturn: nil, SelectLand: nil,
		GoTo: &a.Point, StreamSetpoints: &a.Point, MoveHome: &a.Point,
		UploadFence: &a.Fence, UploadMission: &a.Points, UploadRally: &a.Points, SetParams: &a.Values, SetRC: &a.Channels,
		KillSupervisor: nil, RestartSupervisor: nil, Reconfigure: &a.Config,
		SelectMode: &a.Name, Orbit: &a.Orbit, Pause: nil, FlySticks: &a.Point, MoveSticks: nil, ProgramReselects: &a.Duration,
		RCLost: nil, RCBack: nil, Traffic: &a.Duration, FenceSwitch: &a.Value, WildSample: &a.Name, CompanionPosesAsStation: nil,
		LoseCharge: &a.Value, DrainTo: &a.Value, PackResistance: &a.Value, SecondPackLost: nil, MonitorDies: &a.Name,
	}
}

// MarshalYAML implements yaml.Marshaler.
func (a Act) MarshalYAML() (any, error) {
	if argument := a.arguments()[a.Kind]; argument != nil {
		return map[Kind]any{a.Kind: argument}, nil
	}
	return a.Kind, nil
}

func (a Act) String() string {
	text, _ := yaml.Marshal(struct {
		Do Act `yaml:"do,flow"`
	}{a})
	words := strings.Join(strings.Fields(string(text))[1:], " ")
	return strings.TrimSuffix(strings.TrimPrefix(words, "{"), "}")
}

// Acts are done in order, at one instant. In a file, one act needs no list.
type Acts []Act

func listed[K ~string, V any](table map[K]V) string {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(table)) {
		names = append(names, string(name))
	}
	return strings.Join(names, ", ")
}
