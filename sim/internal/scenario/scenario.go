// Package scenario describes a flight, its injected faults and its expected outcome. It reads and writes
// scenarios as YAML, and flies them in a World.
package scenario

import (
	"reflect"
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
)

// Version is the version of the file format.
const Version = 1

// Scenario is one flight. Only a title and a mission have no default.
type Scenario struct {
	Title   string   `yaml:"title"`
	About   string   `yaml:"about,omitempty"`
	Sources []string `yaml:"sources,omitempty"` // public reports of the fault
	// Firmware is empty if the scenario runs on both. It is always set before a World gets the scenario.
	Firmware aircraft.Firmware `yaml:"firmware,omitempty"`
	Seed     uint64            `yaml:"seed,omitempty"`

	Home    Home    `yaml:"home,omitempty,flow"`
	Vehicle Vehicle `yaml:"vehicle,omitempty"`
	Wind    Point   `yaml:"wind,omitempty,flow"` // the air's velocity in m/s

	// The true ground is level unless there are Hills, or Terrain names elevation files.
	Terrain    []string `yaml:"terrain,omitempty,flow"`
	Hills      []Hill   `yaml:"hills,omitempty,flow"`
	HillsKnown bool     `yaml:"hills_known,omitempty"` // the supervisor is given them as a file
	// Surveyed is what LoadTerrain read from Terrain.
	Surveyed aircraft.Ground `yaml:"-"`

	// Mission climbs to its first point's height, flies the points, returns and lands.
	Mission []Point `yaml:"mission,omitempty,flow"`
	// LandsAt ends the mission in place of the return: a level leg and NAV_LAND, with no DO_LAND_START.
	// Its Up is the altitude that the item states.
	LandsAt *Point `yaml:"lands_at,omitempty,flow"`
	// LandingSequence ends the mission in place of the return: DO_LAND_START, these
	// waypoints, and NAV_LAND at the last.
	LandingSequence []Point `yaml:"landing_sequence,omitempty,flow"`

	Fence        []Zone        `yaml:"fence,omitempty"`
	NoLand       []Area        `yaml:"no_land,omitempty"`
	Rally        []Point       `yaml:"rally,omitempty,flow"`
	LandingZones []LandingZone `yaml:"landing_zones,omitempty"`

	// Config overrides the supervisor's settings by dotted key. Authority starts as command.
	Config map[string]string `yaml:"config,omitempty"`
	Tree   string            `yaml:"tree,omitempty"` // the XML of a tree to fly in place of the shipped one
	Link   Link              `yaml:"link,omitempty,flow"`

	// Steps are taken in order. The mission is launched before them, unless one launches it.
	Steps []Step `yaml:"steps,omitempty"`
	// Checker also runs the random campaigns' checks on this flight.
	Checker bool `yaml:"checker,omitempty"`
	// EndsInFlight ends the scenario after the last step. Otherwise the aircraft must land, with charge
	// left, within Limit of the launch (by default an hour).
	EndsInFlight bool          `yaml:"ends_in_flight,omitempty"`
	Limit        time.Duration `yaml:"limit,omitempty"`
	Expect       Check         `yaml:"expect,omitempty"`
}

// Home is where the aircraft starts. With no position it is the SITLs' field near Zurich.
type Home struct {
	Lat     float64  `yaml:"lat,omitempty"`
	Lon     float64  `yaml:"lon,omitempty"`
	HeightM geo.AMSL `yaml:"height_amsl_m,omitempty"`
}

// Point is a place in metres from home, or a velocity.
type Point struct {
	North float64 `yaml:"north,omitempty"`
	East  float64 `yaml:"east,omitempty"`
	Up    float64 `yaml:"up,omitempty"`

	// A point of the mission may be a stop.
	Land    bool    `yaml:"land,omitempty" in:"mission"`     // it lands, takes off again and goes on
	Place   bool    `yaml:"place,omitempty" in:"mission"`    // Copter lowers the payload to the ground; PX4 cannot, and lands
	DropKg  float64 `yaml:"drop_kg,omitempty" in:"mission"`  // the part of the payload that is released
	ThenMPS float64 `yaml:"then_mps,omitempty" in:"mission"` // the speed from here on
}

// Vec returns the horizontal part.
func (p Point) Vec() geo.Vec { return geo.Vec{East: p.East, North: p.North} }

func (p Point) isStop() bool { return p.Land || p.Place || p.DropKg > 0 || p.ThenMPS > 0 }

// At returns the point at a height above a position.
func At(v geo.Vec, upM float64) Point { return Point{North: v.North, East: v.East, Up: upM} }

// Vehicle is the aircraft and how its autopilot is set up.
type Vehicle struct {
	SpeedMPS     float64   `yaml:"speed_mps,omitempty"` // by default 10
	PayloadKg    float64   `yaml:"payload_kg,omitempty"`
	HighDrag     bool      `yaml:"high_drag,omitempty"`
	WindEstimate bool      `yaml:"wind_estimate,omitempty"`
	TerrainData  bool      `yaml:"terrain_data,omitempty"` // Copter has the true ground
	SystemID     uint8     `yaml:"system_id,omitempty"`
	Copter47     bool      `yaml:"copter_4_7,omitempty"`
	PX4v117      bool      `yaml:"px4_1_17,omitempty"`
	Version      string    `yaml:"firmware_version,omitempty"` // reported in place of the true one, such as 4.3.7
	Battery      Battery   `yaml:"battery,omitempty,flow"`
	Failsafes    Failsafes `yaml:"failsafes,omitempty,flow"`
	// Params are in each firmware's own names and units, and override all the above.
	Params map[aircraft.Firmware]map[string]float64 `yaml:"params,omitempty"`
	// ExtraParams are like Params, for names that the built-in simulator does not have and so cannot check.
	ExtraParams map[aircraft.Firmware]map[string]float64 `yaml:"extra_params,omitempty"`
}

// Failsafes are the autopilot's own failsafe actions. One that is left out only warns.
type Failsafes struct {
	Fence         Response `yaml:"fence,omitempty"`
	Battery       Response `yaml:"battery,omitempty"`
	GroundStation Response `yaml:"ground_station,omitempty"` // after 5 s of silence
	// BatteryAt is the fraction left at which the battery failsafe acts; by default 0.15.
	BatteryAt float64 `yaml:"battery_at,omitempty"`
}

// Response is what a failsafe does.
type Response string

// The responses. Only the fence can Hold.
const (
	Hold   Response = "hold"
	Return Response = "return"
	Land   Response = "land"
)

// Zone is one shape of a fence: a box, a polygon or a circle.
type Zone struct {
	KeepOut bool    `yaml:"keep_out,omitempty"`
	Box     *Box    `yaml:"box,omitempty,flow"`
	Polygon []Point `yaml:"polygon,omitempty,flow"`
	Centre  Point   `yaml:"centre,omitempty,flow"`
	RadiusM float64 `yaml:"radius_m,omitempty"`

	// InFile gives the zone to the supervisor as a file. Otherwise the autopilot holds it.
	InFile bool `yaml:"in_file,omitempty"`
	// These apply only to a keep-out with InFile. For an overall ceiling, use the config key
	// fence.ceiling_m.
	FloorM   float64 `yaml:"floor_m,omitempty"`
	CeilingM float64 `yaml:"ceiling_m,omitempty"`
	Expired  bool    `yaml:"expired,omitempty"` // its dates are in the past
}

// Box is a rectangle. Its sides are in metres north and east of home.
type Box struct {
	South float64 `yaml:"south"`
	North float64 `yaml:"north"`
	West  float64 `yaml:"west"`
	East  float64 `yaml:"east"`
}

// LandingZone is an entry for the supervisor's landing_zones.
type LandingZone struct {
	Name    string  `yaml:"name"`
	North   float64 `yaml:"north,omitempty"`
	East    float64 `yaml:"east,omitempty"`
	RadiusM float64 `yaml:"radius_m,omitempty"` // by default 3
	Base    bool    `yaml:"base,omitempty"`
}

// Vec returns its centre.
func (z LandingZone) Vec() geo.Vec { return geo.Vec{East: z.East, North: z.North} }

// Link describes faults on the companion link. The zero value is a perfect link.
type Link struct {
	Cut   bool          `yaml:"cut,omitempty"`
	Delay time.Duration `yaml:"delay,omitempty"` // each way
	// Jitter delays each frame by up to this much more, which reorders them.
	Jitter time.Duration `yaml:"jitter,omitempty"`
	Loss   float64       `yaml:"loss,omitempty"` // the fraction of frames lost, each way
	// Drop names messages, such as GLOBAL_POSITION_INT, that never reach the supervisor; or "all".
	Drop []string `yaml:"drop,omitempty"`
	// LostCommands is how many flight commands are lost before one gets through.
	LostCommands int `yaml:"lost_commands,omitempty"`

	AckLoss  float64       `yaml:"ack_loss,omitempty"`
	AckDelay time.Duration `yaml:"ack_delay,omitempty"`
	// AckLies is the fraction of flight commands that are obeyed and answered UNSUPPORTED, or
	// refused and answered ACCEPTED. See also IgnoreCommands.
	AckLies float64 `yaml:"ack_lies,omitempty"`

	FixedWing bool `yaml:"fixed_wing,omitempty"` // the heartbeat names another airframe
	// BatteryFields reports every battery field except voltage as "zero" or "unknown".
	BatteryFields string `yaml:"battery_fields,omitempty"`
}

// Step waits for At, After and When in turn, then acts, then checks.
type Step struct {
	Name string            `yaml:"name,omitempty"` // for Check.Since
	Only aircraft.Firmware `yaml:"only,omitempty"`

	At    time.Duration `yaml:"at,omitempty"`    // since the launch
	After time.Duration `yaml:"after,omitempty"` // since the step before
	When  Check         `yaml:"when,omitempty,flow"`
	// Within is how long When may take; by default until the flight is over.
	Within time.Duration `yaml:"within,omitempty"`
	// Throughout must hold all the time that the step waits.
	Throughout Check `yaml:"throughout,omitempty,flow"`

	Do     Acts  `yaml:"do,omitempty,flow"`
	Expect Check `yaml:"expect,omitempty,flow"`
}

// Check is a set of conditions, all of which must hold.
type Check struct {
	// Measures are figures of the true flight, such as north_m or closest_m.
	Measures map[string]Range `yaml:",inline"`
	State    string           `yaml:"state,omitempty"`          // "landed" or "failsafe"
	LandedAt *Point           `yaml:"landed_at,omitempty,flow"` // within 3 m

	// Since names the step from which the fields below are counted. By default they count from the start of
	// the wait in When and Throughout, and otherwise from the start of the flight.
	Since string `yaml:"since,omitempty"`

	// The supervisor's choices, each as "action/cause".
	Action      string    `yaml:"action,omitempty"` // must have been chosen at some point
	FirstAction string    `yaml:"first_action,omitempty"`
	Actions     *[]string `yaml:"actions,omitempty,flow"` // the complete list, in order

	// Flight commands go by their MAVLink names: DO_SET_MODE.
	Commands *[]string        `yaml:"commands,omitempty,flow"` // the complete list, in order
	Sent     map[string]Range `yaml:"sent,omitempty,flow"`     // counts them by name, or "any"

	// These match lines by regular expression, or "any". Heard is our STATUSTEXT as the GCS received it, and
	// Logged is our log.
	Heard      map[string]Range `yaml:"heard,omitempty,flow"`
	Logged     map[string]Range `yaml:"logged,omitempty,flow"`
	LastHeard  string           `yaml:"last_heard,omitempty"`
	LastLogged string           `yaml:"last_logged,omitempty"`
	// Alerts checks the timing and severity of the STATUSTEXT that the supervisor sent.
	Alerts *Alerts `yaml:"alerts,omitempty,flow"`
	// Published checks the latest NAMED_VALUE_FLOAT of each name, as of PublishedAgo before now.
	Published    map[string]Range `yaml:"published,omitempty,flow"`
	PublishedAgo time.Duration    `yaml:"published_ago,omitempty"`

	// Holds is a condition written in Go. A scenario that has one cannot be saved.
	Holds func(*Record) bool `yaml:"-"`
}

// IsZero lets omitempty drop an empty check. Without it, the YAML library treats the func field Holds as
// set.
func (c Check) IsZero() bool { return reflect.ValueOf(c).IsZero() }

// Alerts describes the lines that match a regular expression.
type Alerts struct {
	Matching  string  `yaml:"matching"`
	Severity  *Range  `yaml:"severity,omitempty"`
	AgoS      []Range `yaml:"ago_s,omitempty"` // one for each line
	FirstGapS *Range  `yaml:"first_gap_s,omitempty"`
	LastGapS  *Range  `yaml:"last_gap_s,omitempty"`
}
