// Package notice describes what the supervisor announces but does not act on. Each notice is a gap in the protection.
//
// To add one, give it a constant and a row in table, raise it with Situation.Notices.Put, and list it in docs/decisions.md.
package notice

import "iter"

// Notice is one thing to announce. Of two that arise together, the later is said first.
type Notice uint8

// The notices.
const (
	TelemetryLost Notice = iota
	WrongAirframe
	SeveralAircraft
	AnotherAircraft
	OldFirmware
	NoBatteryData
	BatteryMonitorLost
	PartUsedPack
	CellsInDoubt
	NoHome
	NoPosition
	HomeMoved
	FenceNotRead
	FenceNotJudged
	TerrainMismatch
	RuleWithoutData
	FalseGroundStation
	NoGroundStation
	NoRouteHome
	FailsafeCrosses
	ReturnOverCeiling
	ReturnHitsGround
	FailsafeToNoLand
	NoReturnForProgram
	CommandUndone
	NoEnergyToSlow
	SpeedLimitLeft
	BlownAway
	NotDescending

	Count
)

var table = [Count]struct {
	name     string // in logs and JSON
	words    string // for the ground station
	isUrgent bool
	isAnswer bool
}{
	TelemetryLost:      {name: "telemetry_lost", isUrgent: true, words: "Autopilot telemetry lost: no protection"},
	WrongAirframe:      {name: "airframe", words: "Not a multicopter: observing only"},
	SeveralAircraft:    {name: "several_aircraft", words: "Several aircraft: observing only, set system_id"},
	AnotherAircraft:    {name: "another_aircraft", words: "Another aircraft is on this link: set system_id"},
	OldFirmware:        {name: "old_firmware", words: "Firmware is too old: observing only"},
	NoBatteryData:      {name: "no_battery_data", words: "Energy cannot be judged: no battery data"},
	BatteryMonitorLost: {name: "battery_monitor_lost", words: "Battery monitor lost: counting down by time"},
	PartUsedPack:       {name: "part_used_pack", words: "Battery is part used: going by its voltage"},
	CellsInDoubt:       {name: "cells_in_doubt", words: "Battery may be part used: set battery.cells"},
	NoHome:             {name: "no_home", words: "Home unknown: return cannot be judged"},
	NoPosition:         {name: "no_position", words: "No position yet: not guarding"},
	HomeMoved:          {name: "home_moved", words: "Home has moved: returns go to the new one"},
	FenceNotRead:       {name: "fence_not_read", words: "Autopilot's fence not read yet: not guarded"},
	FenceNotJudged:     {name: "fence_not_judged", words: "Part of the autopilot's fence is not guarded"},
	TerrainMismatch:    {name: "terrain_mismatch", words: "Rangefinder disagrees with the terrain's height"},
	RuleWithoutData:    {name: "rule_without_data", words: "A rule has no data"},
	FalseGroundStation: {name: "false_ground_station", words: "A program on board poses as a ground station"},
	NoGroundStation:    {name: "no_ground_station", words: "No ground station heard: link not guarded"},
	NoRouteHome:        {name: "no_route_home", words: "No legal route home from here"},
	FailsafeCrosses:    {name: "failsafe_crosses", words: "Failsafe return will cross the fence"},
	ReturnOverCeiling:  {name: "return_over_ceiling", words: "Return stays over the ceiling for the ground"},
	ReturnHitsGround:   {name: "return_hits_ground", isUrgent: true, isAnswer: true, words: "This return's path runs into the ground"},
	FailsafeToNoLand:   {name: "failsafe_to_no_land", words: "Failsafe return ends in a no-land area"},
	NoReturnForProgram: {name: "no_return_for_program", words: "No safe return from a program: take over"},
	CommandUndone:      {name: "command_undone", isUrgent: true, isAnswer: true, words: "We undid your last command: select it again"},
	NoEnergyToSlow:     {name: "no_energy_to_slow", words: "Position degraded: no energy to fly slowly"},
	SpeedLimitLeft:     {name: "speed_limit_left", words: "Our speed limit is still set: change mode"},
	BlownAway:          {name: "blown_away", isUrgent: true, words: "Blown away by the wind: take over and descend"},
	NotDescending:      {name: "not_descending", isUrgent: true, words: "Landing is not descending: take over"},
}

// String returns the name used in logs and JSON.
func (n Notice) String() string { return table[n].name }

// Words returns the notice as the ground station is told it.
func (n Notice) Words() string { return table[n].words }

// IsUrgent reports whether the pilot must act at once.
func (n Notice) IsUrgent() bool { return table[n].isUrgent }

// IsAnswer reports whether the notice answers something that a person has just done. It is then due each time, however soon.
func (n Notice) IsAnswer() bool { return table[n].isAnswer }

// Set is a set of notices.
type Set uint64

const _ Set = 1 << (Count - 1) // fails to compile once the notices outgrow a Set

// Has reports whether n is in the set.
func (s Set) Has(n Notice) bool { return s&(1<<n) != 0 }

// Put adds or removes a notice.
func (s *Set) Put(n Notice, active bool) {
	*s &^= 1 << n
	if active {
		*s |= 1 << n
	}
}

// All iterates over the set, last first.
func (s Set) All() iter.Seq[Notice] {
	return func(yield func(Notice) bool) {
		for n := Count; n > 0 && s != 0; n-- {
			if s.Has(n-1) && !yield(n-1) {
				return
			}
		}
	}
}
