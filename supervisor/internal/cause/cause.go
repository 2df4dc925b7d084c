// Package cause declares, in one table, every reason that the supervisor has to
// speak or act, and what it does about each.
package cause

import (
	"iter"
	"math/bits"
	"slices"
)

// Action is what the supervisor wants of the aircraft, in order of severity.
type Action uint8

// The actions.
const (
	Continue Action = iota
	Slow
	Hold
	Return
	Divert
	Land
)

func (a Action) String() string {
	return [...]string{"continue", "slow", "hold", "return", "divert", "land"}[a]
}

// Cause is a reason. Of two that call for one action, the later is named.
type Cause uint8

// The causes.
const (
	None Cause = iota

	TelemetryLost
	WrongAirframe
	SeveralAircraft
	AnotherAircraft
	OldFirmware
	NoBatteryData
	BatteryMonitorLost
	PartUsedPack
	CellsInDoubt
	NoHome
	HomeMoved
	FenceNotJudged
	FalseGroundStation
	NoGroundStation
	NoRouteHome
	FailsafeCrosses
	ReturnOverCeiling
	NoReturnForProgram

	RuleSlow
	PositionDegraded

	RuleHold
	Position
	Floor
	Ceiling
	Fence
	OutsideFence

	RuleReturn
	ResumedReturn
	HoldUnanswered
	HoldFailed
	FenceContested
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

// The words of a divert or a landing are short, to leave room in the line for a place.
var table = [Count]struct {
	name   string
	action Action
	words  string
}{
	None: {"none", Continue, ""},

	TelemetryLost:      {"telemetry_lost", Continue, "Autopilot telemetry lost: no protection"},
	WrongAirframe:      {"airframe", Continue, "Not a multicopter: observing only"},
	SeveralAircraft:    {"several_aircraft", Continue, "Several aircraft: observing only, set system_id"},
	AnotherAircraft:    {"another_aircraft", Continue, "Another aircraft is on this link: set system_id"},
	OldFirmware:        {"old_firmware", Continue, "Firmware is too old: observing only"},
	BatteryMonitorLost: {"battery_monitor_lost", Continue, "Battery monitor lost: counting down by time"},
	HomeMoved:          {"home_moved", Continue, "Home has moved: returns go to the new one"},
	FenceNotJudged:     {"fence_not_judged", Continue, "Part of the autopilot's fence is not guarded"},
	FalseGroundStation: {"false_ground_station", Continue, "A program on board poses as a ground station"},
	NoBatteryData:      {"no_battery_data", Continue, "Energy cannot be judged: no battery data"},
	PartUsedPack:       {"part_used_pack", Continue, "Battery is part used: going by its voltage"},
	CellsInDoubt:       {"cells_in_doubt", Continue, "Battery may be part used: set battery.cells"},
	NoHome:             {"no_home", Continue, "Home unknown: return cannot be judged"},
	NoGroundStation:    {"no_ground_station", Continue, "No ground station heard: link not guarded"},
	NoRouteHome:        {"no_route_home", Continue, "No legal route home from here"},
	FailsafeCrosses:    {"failsafe_crosses", Continue, "Failsafe return will cross the fence"},
	NoReturnForProgram: {"no_return_for_program", Continue, "No safe return from a program: take over"},
	ReturnOverCeiling:  {"return_over_ceiling", Continue, "Return follows terrain over the ceiling"},

	PositionDegraded: {"position_degraded", Slow, "Position degraded"},

	Position:     {"position", Hold, "Position unreliable"},
	Floor:        {"floor", Hold, "Floor or keep-out below"},
	Ceiling:      {"ceiling", Hold, "Ceiling reached"},
	Fence:        {"fence", Hold, "Fence ahead"},
	OutsideFence: {"outside_fence", Hold, "Outside the fence"},

	HoldUnanswered: {"hold_unanswered", Return, "Hold not answered"},
	HoldFailed:     {"hold_failed", Return, "Hold had no effect"},
	FenceContested: {"fence_contested", Return, "Program keeps crossing the fence"},
	FailsafeDetour: {"failsafe_detour", Return, "Failsafe would cross the fence"},
	IllegalReturn:  {"illegal_return", Return, "Return crosses the fence"},
	Wind:           {"wind", Return, "Wind over the limit"},
	GroundStation:  {"ground_station", Return, "Ground station silent"},
	FailsafeReturn: {"failsafe_return", Return, "Autopilot failsafe"},
	Energy:         {"energy", Return, "Energy low"},

	HomeOutOfReach: {"home_out_of_reach", Divert, "home too far"},
	BatteryFault:   {"battery_fault", Divert, "battery failing"},

	FarOutside:      {"far_outside", Land, "fly-away"},
	FailsafeLand:    {"failsafe_land", Land, "failsafe"},
	NoSite:          {"no_site", Land, "no site"},
	EnergySpent:     {"energy_spent", Land, "battery"},
	BatteryCollapse: {"battery_collapse", Land, "battery"},
	PositionLost:    {"position_lost", Land, "no GPS"},
	ThrustLost:      {"thrust_lost", Land, "no thrust"},

	RuleSlow:   {"rule", Slow, "Rule"},
	RuleHold:   {"rule", Hold, "Rule"},
	RuleReturn: {"rule", Return, "Rule"},
	RuleDivert: {"rule", Divert, "rule"},
	RuleLand:   {"rule", Land, "rule"},

	ResumedReturn: {"resumed", Return, "Restarted"},
	ResumedDivert: {"resumed", Divert, "restarted"},
	ResumedLand:   {"resumed", Land, "restarted"},
}

// String returns the name used in logs and JSON.
func (c Cause) String() string { return table[c].name }

// Key returns a name that no other cause has, for storing.
func (c Cause) Key() string { return c.Action().String() + "/" + c.String() }

// Action returns what the cause calls for. Continue means that it is only announced.
func (c Cause) Action() Action { return table[c].action }

// Words returns the cause as the pilot is told it.
func (c Cause) Words() string { return table[c].words }

// Set is a set of causes.
type Set uint64

// Airspace is the causes that keep the aircraft inside its fence.
const Airspace Set = 1<<Floor | 1<<Ceiling | 1<<Fence | 1<<OutsideFence

// Rules is the causes of actions that an operator's tree began for no cause of ours.
const Rules Set = 1<<RuleSlow | 1<<RuleHold | 1<<RuleReturn | 1<<RuleDivert | 1<<RuleLand

// Resumed is the causes that carry such an action on after a restart.
const Resumed Set = 1<<ResumedReturn | 1<<ResumedDivert | 1<<ResumedLand

// OfRule returns the one of Rules that calls for an action, or None for Continue.
func OfRule(a Action) Cause { return Rules.For(a).Leading() }

var byAction = func() (sets [Land + 1]Set) {
	for c := None + 1; c < Count; c++ {
		sets[c.Action()].Put(c, true)
	}
	return sets
}()

// Has reports whether c is in the set.
func (s Set) Has(c Cause) bool { return s&(1<<c) != 0 }

// Put adds or removes a cause.
func (s *Set) Put(c Cause, active bool) {
	*s &^= 1 << c
	if active {
		*s |= 1 << c
	}
}

// For returns the causes in the set that call for an action.
func (s Set) For(a Action) Set { return s & byAction[a] }

// Leading returns the most severe cause in the set, or None.
func (s Set) Leading() Cause { return Cause(bits.Len64(uint64(s|1)) - 1) }

// All iterates over the set, most severe first.
func (s Set) All() iter.Seq[Cause] {
	return func(yield func(Cause) bool) {
		for rest := s; rest != 0 && yield(rest.Leading()); {
			rest.Put(rest.Leading(), false)
		}
	}
}

// Keys returns the Key of each cause in the set.
func (s Set) Keys() (keys []string) {
	for c := range s.All() {
		keys = append(keys, c.Key())
	}
	return keys
}

// SetOf undoes Keys, and passes over any that it does not know.
func SetOf(keys ...string) (s Set) {
	for c := None + 1; c < Count; c++ {
		s.Put(c, slices.Contains(keys, c.Key()))
	}
	return s
}

// Intent is the tree's choice.
type Intent struct {
	Action Action
	Cause  Cause
	Rule   string // the name of the condition behind one of Rules, if there was one
}
