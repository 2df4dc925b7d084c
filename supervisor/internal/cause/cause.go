package cause

import (
	"cmp"
	"strings"
	"time"
)

// MuteTime is how long a cause or a rule that the pilot overruled must be clear before it can act again (A5).
const MuteTime = 10 * time.Second

// Cause is a reason. They are in order of severity: of two that lead to one action, the later is reported.
type Cause uint8

// The causes.
const (
	None Cause = iota

	RuleSlow
	Corner
	PositionDegraded

	RuleHold
	Position
	Floor
	Ceiling
	Terrain
	Fence
	OutsideFence

	RuleReturn
	ResumedReturn
	HoldUnanswered
	HoldFailed
	FenceContested
	ReturnToNoLand
	MissionToNoLand
	IllegalReturn
	FailsafeDetour
	Wind
	GroundStation
	FailsafeReturn
	Energy

	RuleDivert
	ResumedDivert
	HomeOutOfReach
	BatteryFault

	RuleLand
	ResumedLand
	FarOutside
	FailsafeLand
	NoSite
	EnergySpent
	BatteryCollapse
	PositionLost
	ThrustLost

	Count
)

// Topic is the measurement behind a cause. It picks the figures for the log and the guard on the
// status page, and is the cause's name in a mayday if its own words are too long.
type Topic string

// The topics.
const (
	AboutFence    Topic = "fence"
	AboutCeiling  Topic = "ceiling"
	AboutFloor    Topic = "floor"
	AboutTerrain  Topic = "terrain"
	AboutRoute    Topic = "route"
	AboutEnergy   Topic = "energy"
	AboutVoltage  Topic = "battery"
	AboutPosition Topic = "position"
	AboutWind     Topic = "wind"
	AboutLink     Topic = "GCS lost"
	AboutThrust   Topic = "thrust"
)

type descriptor struct {
	name string // in logs, JSON and trees
	// action is what the shipped tree does, and the least that a tree should.
	action  Action
	mayHold bool // a hold is protection enough, since an unanswered hold becomes a return
	topic   Topic
	words   string // for the ground station; a diversion's and a landing's leave room in the line for a position
	reason  string // for the status page, where words are too short
}

var table = [Count]descriptor{
	None: {name: "none"},

	Corner:           {name: "corner", action: Slow, topic: AboutFence, words: "Corner near the fence"},
	PositionDegraded: {name: "position_degraded", action: Slow, topic: AboutPosition, words: "Position degraded"},

	Position:     {name: "position", action: Hold, topic: AboutPosition, words: "Position unreliable"},
	Floor:        {name: "floor", action: Hold, topic: AboutFloor, words: "Floor or keep-out below"},
	Ceiling:      {name: "ceiling", action: Hold, topic: AboutCeiling, words: "Ceiling reached"},
	Terrain:      {name: "terrain", action: Hold, topic: AboutTerrain, words: "Rising ground ahead"},
	Fence:        {name: "fence", action: Hold, topic: AboutFence, words: "Fence ahead"},
	OutsideFence: {name: "outside_fence", action: Hold, topic: AboutFence, words: "Outside the fence"},

	HoldUnanswered:  {name: "hold_unanswered", action: Return, words: "Hold not answered"},
	HoldFailed:      {name: "hold_failed", action: Return, words: "Hold had no effect"},
	FenceContested:  {name: "fence_contested", action: Return, words: "Program keeps crossing the fence"},
	FailsafeDetour:  {name: "failsafe_detour", action: Return, words: "Failsafe path is not clear"},
	ReturnToNoLand:  {name: "return_to_no_land", action: Return, topic: AboutRoute, words: "Return ends in a no-land area"},
	MissionToNoLand: {name: "mission_to_no_land", action: Return, topic: AboutRoute, words: "Mission ends in a no-land area"},
	IllegalReturn:   {name: "illegal_return", action: Return, topic: AboutRoute, words: "Return path is not clear"},
	Wind:            {name: "wind", action: Return, mayHold: true, topic: AboutWind, words: "Wind over the limit"},
	GroundStation:   {name: "ground_station", action: Return, mayHold: true, topic: AboutLink, words: "Ground station silent"},
	FailsafeReturn:  {name: "failsafe_return", action: Return, words: "Autopilot failsafe"},
	Energy:          {name: "energy", action: Return, topic: AboutEnergy, words: "Energy low"},

	HomeOutOfReach: {name: "home_out_of_reach", action: Divert, topic: AboutEnergy, words: "home too far", reason: "Home is out of reach"},
	BatteryFault:   {name: "battery_fault", action: Divert, topic: AboutVoltage, words: "battery failing", reason: "The battery is failing"},

	FarOutside:      {name: "far_outside", action: Land, topic: AboutFence, words: "fly-away", reason: "Far outside the fence and flying away"},
	FailsafeLand:    {name: "failsafe_land", action: Land, words: "failsafe", reason: "The autopilot's failsafe called for a landing"},
	NoSite:          {name: "no_site", action: Land, topic: AboutEnergy, words: "no site", reason: "No landing site is within reach"},
	EnergySpent:     {name: "energy_spent", action: Land, topic: AboutEnergy, words: "battery", reason: "Only the energy for the descent is left"},
	BatteryCollapse: {name: "battery_collapse", action: Land, topic: AboutVoltage, words: "battery", reason: "The battery is about to give out"},
	PositionLost:    {name: "position_lost", action: Land, topic: AboutPosition, words: "no GPS", reason: "The position is lost"},
	ThrustLost:      {name: "thrust_lost", action: Land, topic: AboutThrust, words: "no thrust", reason: "Thrust is lost"},

	RuleSlow:   {name: "rule", action: Slow, words: "Rule", reason: "A rule of the tree"},
	RuleHold:   {name: "rule", action: Hold, words: "Rule", reason: "A rule of the tree"},
	RuleReturn: {name: "rule", action: Return, words: "Rule", reason: "A rule of the tree"},
	RuleDivert: {name: "rule", action: Divert, words: "rule", reason: "A rule of the tree"},
	RuleLand:   {name: "rule", action: Land, words: "rule", reason: "A rule of the tree"},

	ResumedReturn: {name: "resumed", action: Return, words: "Restarted", reason: "Carrying on after a restart"},
	ResumedDivert: {name: "resumed", action: Divert, words: "restarted", reason: "Carrying on after a restart"},
	ResumedLand:   {name: "resumed", action: Land, words: "restarted", reason: "Carrying on after a restart"},
}

// Named returns the cause that has a name, or None. The action tells the causes of rules and restarts apart.
func Named(name string, action Action) (found Cause) {
	for c := range Count {
		if c.String() == name && (found == None || c.Action() == action) {
			found = c
		}
	}
	return found
}

// String returns the name used in logs, JSON and trees.
func (c Cause) String() string { return table[c].name }

// Key returns a name that no other cause has, for storing.
func (c Cause) Key() string { return c.Action().String() + "/" + c.String() }

// Action returns what the shipped tree does about the cause.
func (c Cause) Action() Action { return table[c].action }

// Least returns the mildest action that still protects the flight.
func (c Cause) Least() Action {
	if table[c].mayHold {
		return Hold
	}
	return c.Action()
}

// Topic returns what the cause is about, or "".
func (c Cause) Topic() Topic { return table[c].topic }

// Words returns the cause as the ground station is told it.
func (c Cause) Words() string { return table[c].words }

// MaydayWords returns at most 10 characters, which is what a mayday's line has room for.
func (c Cause) MaydayWords() string {
	if c.Action() == Land {
		return c.Words()
	}
	firstWord, _, _ := strings.Cut(c.String(), "_")
	return cmp.Or(string(c.Topic()), firstWord)
}

// Reason returns the cause as the status page gives it.
func (c Cause) Reason() string { return cmp.Or(table[c].reason, c.Words()) }
