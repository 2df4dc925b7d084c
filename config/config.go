// Package config reads the operator's settings. The tags on Config are the one
// definition of each key: its name, default, limits and description.
package config

import (
	"time"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// Authority says whether the supervisor may command the aircraft.
type Authority string

// The values of the authority key.
const (
	Observe Authority = "observe"
	Command Authority = "command"
)

// KeepInRule says how the keep-in areas in files combine.
type KeepInRule string

// The values of fence.keep_in_rule.
const (
	InsideAny KeepInRule = "any"
	InsideAll KeepInRule = "all"
)

// Signers says which senders must sign their MAVLink frames.
type Signers string

// The values of signing.require.
const (
	AllSign        Signers = "all"
	AutopilotSigns Signers = "autopilot"
	NoneSigns      Signers = "none"
)

// Config is every setting. Start from Default or Load: the zero value is not valid.
type Config struct {
	Name            string        `key:"name" doc:"The aircraft's name in the webhook, the metrics and the status page. It may have 64 printable characters."`
	Link            string        `key:"link" default:"udpin://127.0.0.1:14540" doc:"The link to the autopilot: udpin://HOST:PORT, udpout://, tcpin://, tcpout:// or serial:///dev/ttyAMA0:921600."`
	Authority       Authority     `key:"authority" param:"FW_AUTHORITY" tighter:"lower" default:"observe" oneof:"observe command" doc:"With observe, flightwarden only alerts. With command, it also sends flight commands."`
	SystemID        int           `key:"system_id" default:"0" min:"0" max:"255" doc:"The aircraft's MAVLink system ID, or 0 to detect it. Set it if other aircraft share the link."`
	ComponentID     int           `key:"component_id" default:"0" min:"0" max:"255" doc:"flightwarden's MAVLink component ID. With 0, it uses 191, or a free ID if another program has that."`
	InhibitChannel  int           `key:"inhibit_channel" default:"0" min:"0" max:"18" doc:"An RC channel that blocks flight commands while it is above 1700 us, or 0 for none."`
	StateDir        string        `key:"state_dir" default:"./state" path:"true" doc:"The folder for flight records and the daemon's state."`
	Tree            string        `key:"tree" path:"true" doc:"A behaviour tree file that replaces the shipped one. It must pass tree check before it may command."`
	TreeGivesUp     []string      `key:"tree_gives_up" doc:"The shipped guards that your tree omits, such as IsWeatherFlyable. The tree cannot command until each is listed."`
	TickPeriod      time.Duration `key:"tick_period" default:"50ms" min:"10ms" max:"200ms" doc:"The time between decisions. Each new position or heartbeat also triggers one."`
	MaxReactionTime time.Duration `key:"max_reaction_time" default:"200ms" min:"10ms" max:"2s" doc:"The longest that a condition may go unnoticed. It must exceed tick_period."`
	HoldTimeout     time.Duration `key:"hold_timeout" param:"FW_HOLD_TIME_S" default:"30s" min:"1s" max:"10m" doc:"A hold becomes a return if nobody takes over within this time."`

	Fence            Fence         `key:"fence" doc:"Where the aircraft may fly."`
	LandingZones     []LandingZone `key:"landing_zones" doc:"Places to land when no base is in reach. The autopilot's rally points are also used."`
	LandingZoneFiles []string      `key:"landing_zone_files" path:"true" doc:"Files of more landing zones: rally lists, plans, or points in GeoJSON or KML."`
	NoLand           []ZoneFile    `key:"no_land" doc:"Files of areas that may be overflown but not landed in, such as roads and villages."`
	Terrain          Terrain       `key:"terrain" doc:"The height of the ground."`
	Energy           Energy        `key:"energy" doc:"When to turn back."`
	Battery          Battery       `key:"battery" doc:"What telemetry does not say about the battery."`
	Position         Position      `key:"position" doc:"When the position is good enough to fly on."`
	GroundStation    GroundStation `key:"ground_station" doc:"The link to the ground control station (GCS)."`
	Weather          Weather       `key:"weather" doc:"Limits of flyable weather."`
	Recorder         Recorder      `key:"recorder" doc:"The flight recorder, which writes under state_dir."`
	Signing          Signing       `key:"signing" doc:"MAVLink 2 signing, which is on when key_file is set."`
	Web              Web           `key:"web" doc:"The read-only status page, with its JSON state, health check and metrics."`
	Webhook          Webhook       `key:"webhook" doc:"An address that receives each PAN-PAN and MAYDAY as JSON."`
}

// Fence is the fence section.
type Fence struct {
	KeepIn         []ZoneFile    `key:"keep_in" doc:"Files of areas to stay inside."`
	KeepOut        []ZoneFile    `key:"keep_out" doc:"Files of areas to stay out of."`
	KeepInRule     KeepInRule    `key:"keep_in_rule" default:"any" oneof:"any all" doc:"Whether the aircraft must be inside any one of the keep-in areas, or all of them. With any, nested areas are refused."`
	UseAutopilot   bool          `key:"use_autopilot" default:"true" doc:"Also enforce the fence that is stored in the autopilot."`
	BufferM        float64       `key:"buffer_m" param:"FW_BUFFER_M" tighter:"higher" default:"10" min:"1" max:"500" doc:"The aircraft is stopped this far short of a boundary."`
	CeilingM       geo.AboveHome `key:"ceiling_m" param:"FW_CEILING_M" tighter:"lower" none:"0" default:"0" min:"0" max:"10000" doc:"The maximum height above home, or 0 for none."`
	CeilingAGLM    float64       `key:"ceiling_agl_m" default:"0" min:"0" max:"10000" doc:"The maximum height above the ground, or 0 for none. It needs terrain.files or terrain.flat."`
	CeilingBufferM float64       `key:"ceiling_buffer_m" param:"FW_CEIL_BUF_M" tighter:"higher" default:"5" min:"1" max:"100" doc:"The aircraft is stopped this far below a ceiling, or above a zone."`
	FarOutsideM    float64       `key:"far_outside_m" param:"FW_FAR_OUT_M" tighter:"lower" default:"100" min:"20" max:"10000" doc:"An aircraft this far outside that keeps moving away is landed."`
}

// ZoneFile is one entry of fence.keep_in, fence.keep_out or no_land.
type ZoneFile struct {
	Path   string   `key:"file" path:"true" required:"true" alone:"true" doc:"The file's path. An entry may also be just a path."`
	Only   []string `key:"only" filled:"true" example:"Contingency Volume" doc:"Take only the areas with these names, ids, folders or types. * matches anything."`
	Except []string `key:"except" doc:"Leave out these areas, such as a zone that you are authorised for."`
	WidthM float64  `key:"width_m" default:"0" min:"0" max:"100000" doc:"Turn each line into a corridor this wide. With 0, the file's own width is used."`
}

// ZoneFiles returns entries that take all of each file.
func ZoneFiles(paths ...string) (files []ZoneFile) {
	for _, path := range paths {
		files = append(files, ZoneFile{Path: path})
	}
	return files
}

// Terrain is the terrain section.
type Terrain struct {
	Files      []string `key:"files" path:"true" doc:"Elevation files, or folders of them: SRTM .hgt, zipped or not, and GeoTIFF."`
	ClearanceM float64  `key:"clearance_m" default:"20" min:"10" max:"500" doc:"A return or a diversion stays this far above the ground in those files. Allow for trees and masts."`
	Flat       bool     `key:"flat" default:"false" doc:"Declares that the ground is level with home wherever no file covers it. Otherwise that ground is unknown."`
}

// IsKnown reports whether the operator has said anything of the ground.
func (t *Terrain) IsKnown() bool { return t.Flat || len(t.Files) > 0 }

// LandingZone is one entry of landing_zones.
type LandingZone struct {
	Name    string        `key:"name" required:"true" doc:"The site's name in alerts."`
	Lat     float64       `key:"lat" required:"true" min:"-90" max:"90" doc:"WGS84 latitude in degrees."`
	Lon     float64       `key:"lon" required:"true" min:"-180" max:"180" doc:"WGS84 longitude in degrees."`
	HeightM geo.AboveHome `key:"height_above_home_m" default:"0" min:"-3000" max:"3000" doc:"The elevation of the site above home."`
	RadiusM float64       `key:"radius_m" default:"3" min:"1" max:"1000" doc:"The radius within which it is safe to land. The aircraft aims 3 m inside the nearest edge."`
	Base    bool          `key:"base" default:"false" doc:"Treat the site like home: a return may end here without a PAN-PAN, and the energy need only reach it."`
}

// Energy is the energy section.
type Energy struct {
	ReturnFactor float64       `key:"return_factor" param:"FW_RETURN_FACTOR" tighter:"higher" default:"1.3" min:"1" max:"3" doc:"Return when the energy left is this many times what the return needs, plus the reserve."`
	Reserve      time.Duration `key:"reserve" param:"FW_RESERVE_S" tighter:"higher" default:"30s" min:"0s" max:"30m" doc:"The energy reserve, as hover time."`
}

// Position is the position section.
type Position struct {
	SlowErrorM   float64       `key:"slow_error_m" param:"FW_SLOW_ERR_M" tighter:"lower" default:"3" min:"0.1" max:"100" doc:"Slow down when the estimated horizontal error is above this."`
	HoldErrorM   float64       `key:"hold_error_m" param:"FW_HOLD_ERR_M" tighter:"lower" default:"5" min:"0.2" max:"200" doc:"Hold when it is above this. It must be above slow_error_m."`
	SlowSpeedMPS float64       `key:"slow_speed_mps" param:"FW_SLOW_MPS" tighter:"lower" default:"3" min:"0.5" max:"20" doc:"The speed to fly at while the position is degraded."`
	LostTimeout  time.Duration `key:"lost_timeout" param:"FW_POS_LOST_S" default:"20s" min:"3s" max:"10m" doc:"Land when the position has been lost for this long."`
	MaxResumes   int           `key:"max_resumes" param:"FW_MAX_RESUMES" tighter:"lower" default:"3" min:"0" max:"20" doc:"How many times in one flight the mission may resume after a hold for a poor position."`
}

// GroundStation is the ground_station section.
type GroundStation struct {
	Timeout      time.Duration `key:"timeout" param:"FW_GCS_LOST_S" tighter:"lower" default:"10s" auto:"true" min:"3s" max:"24h" doc:"Return when a GCS heard since arming has been silent for this long. auto means 10s, but defers to the autopilot's own GCS failsafe, even one that is set to continue."`
	AllowChanges bool          `key:"allow_changes" default:"true" doc:"Let a GCS change the FW_ parameters and run a drill. Setting false also discards its earlier changes."`

	timeoutGiven bool // by the file, a variable or a flag
}

// Auto lets the supervisor choose the value of a key tagged auto. It is the same as omitting the key.
const Auto = "auto"

// TimeoutKey is the dotted key of GroundStation.Timeout.
const TimeoutKey = "ground_station.timeout"

var defaultTimeout = Default().GroundStation.Timeout

// TimeoutStated reports whether the operator chose Timeout. If so, it applies even when the autopilot is
// set to continue after GCS loss. For a GCS or a Go program, any value other than the default counts as
// chosen, and restoring the default undoes that.
func (g GroundStation) TimeoutStated() bool { return g.timeoutGiven || g.Timeout != defaultTimeout }

// Weather is the weather section.
type Weather struct {
	MaxWindMPS float64 `key:"max_wind_mps" param:"FW_MAX_WIND_MPS" tighter:"lower" default:"10" min:"1" max:"50" doc:"Return when the wind stays above this."`
}

// Recorder is the recorder section.
type Recorder struct {
	Enabled   bool `key:"enabled" default:"true" doc:"Keep a record of each flight."`
	MaxSizeMB int  `key:"max_size_mb" default:"2000" min:"10" max:"1000000" doc:"The oldest records are deleted to keep them all under this size."`
}

// Webhook is the webhook section.
type Webhook struct {
	URL       string        `key:"url" secret:"true" doc:"An http:// or https:// address. Without one, nothing is posted."`
	TokenFile string        `key:"token_file" path:"true" doc:"A file that holds a bearer token to send with each request."`
	Timeout   time.Duration `key:"timeout" default:"5s" min:"100ms" max:"1m" doc:"A request with no answer for this long is tried again."`

	Actions        bool          `key:"actions" default:"false" doc:"Also post every change of action, such as a hold or a return."`
	PositionPeriod time.Duration `key:"position_period" default:"0s" min:"0s" max:"1h" doc:"Also post the position at this interval while the aircraft is armed. Use at least 1s, or 0s for never."`
}

// Signing is the signing section.
type Signing struct {
	KeyFile string  `key:"key_file" path:"true" doc:"A file that holds the key as 64 hex digits, or the ground station's passphrase. Other users must not be able to read it."`
	Require Signers `key:"require" default:"all" oneof:"all autopilot none" doc:"Whose frames must be signed. flightwarden signs its own in every case."`
}
