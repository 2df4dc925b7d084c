package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/ardupilotmega"
	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/sim/internal/aircraft"
	"github.com/flightwarden/flightwarden/supervisor"
)

const (
	maxDistanceM  = 100_000
	maxHeightM    = 10_000
	maxWindMPS    = 60
	maxFlightTime = 4 * time.Hour
)

var (
	fraction = Between(0, 1)
	offset   = Between(-maxDistanceM, maxDistanceM)
	height   = Between(0, maxHeightM)
)

// limits has the valid range of each numeric key.
var limits = map[string]Range{
	"lat": Between(-85, 85), "lon": Between(-180, 180), "height_amsl_m": Between(-500, 6000),
	"north": offset, "east": offset, "south": offset, "west": offset,
	"up": Between(-maxHeightM, maxHeightM), "floor_m": height, "ceiling_m": height, "radius_m": Between(1, maxDistanceM),
	"width_m": Between(10, maxDistanceM), "length_m": Between(0, 2*maxDistanceM), "bearing_deg": Between(-360, 360),
	"speed_mps": Between(0.5, 40), "then_mps": Between(0.5, 40), "payload_kg": Between(-1.5, 10), "drop_kg": Between(0, 10),
	"loss": fraction, "ack_loss": fraction, "ack_lies": fraction, "lost_commands": Between(0, 1000),
	"gps_error_m": Between(0, 1000), "thrust": Between(0, 10), "rc key": Between(1, 16),

	"capacity_mah": Between(100, 1e6), "stated_mah": Between(100, 1e6), "cells": Between(1, 14),
	"charge": Between(0.01, 1), "resistance": Between(0.1, 100), "voltmeter_gain": Between(0.5, 2), "battery_at": Between(0.01, 0.95),
	"lose_charge": fraction, "drain_to": fraction, "pack_resistance": Between(0.1, 100),
	"cells_reported": Between(1, 14), "lands_with": Between(0.01, 1), "holds": Between(0.3, 1.5), "load": Between(0.2, 3),
}

var firmwares = []string{string(aircraft.PX4), string(aircraft.ArduPilot)}

// choices has the valid values of each key that takes one of a few words.
var choices = map[string][]string{
	"firmware": firmwares, "only": firmwares,
	"wild_sample": {"height", "climb", "home"}, "state": {"landed", "failsafe"},
	"fence": {"hold", "return", "land"}, "battery": {"return", "land"}, "ground_station": {"return", "land"},
	"agree key": sortedKeys(measures),

	"sensors": {"voltage", "none"}, "battery_fields": {"zero", "unknown"}, "chemistry": sortedKeys(chemistries),
	"measures": sortedKeys(sources), "monitor_dies": {"frozen", "silent"},
}

var actions = []string{"continue", "slow", "hold", "return", "divert", "land"}

var causes = sync.OnceValue(func() []string {
	tree, _ := supervisor.LoadTree("") // the shipped one always loads
	return append(slices.Sorted(maps.Keys(maps.Collect(tree.Responses))), "rule", "resumed", "none")
})

// validate checks a value that has just been decoded for a key.
func validate(key string, value any) error {
	switch value := value.(type) {
	case time.Duration:
		if key != string(ClockJump) && (value < 0 || value > maxFlightTime) {
			return fmt.Errorf("%v is not from 0s to %v", value, maxFlightTime)
		}
		return nil
	case aircraft.Firmware:
		key = "firmware"
	case Point:
		if value.Land && value.Place {
			return errors.New("a stop is either land or place, not both")
		}
		if key != "mission" && key != "landing_sequence" && key != string(UploadMission) && key != string(GoTo) {
			return need(key != "wind" || value.Vec().Len() <= maxWindMPS, "is over the limit of %d m/s", maxWindMPS)
		}
		return need(math.Abs(value.Up) >= 1, "each point needs a height, as up, at least 1 m above or below home")
	case Battery:
		return value.validate()
	case Hill:
		return value.validate()
	case Zone:
		return value.validate()
	case Area:
		return value.Zone().validate()
	case LandingZone:
		return need(value.Name != "", "each needs a name")
	case Act:
		return value.validate()
	case Step:
		return value.validate()
	case map[string]string:
		_, err := config.Load("", value)
		if err != nil {
			return errors.New(strings.ReplaceAll(err.Error(), "command line: ", ""))
		}
	}
	switch v := reflect.ValueOf(value); {
	case v.Kind() == reflect.String:
		return validateText(key, v.String())
	case v.CanFloat() || v.CanInt():
		limit, limited := limits[key]
		return need(!limited || limit.has(v.Convert(reflect.TypeFor[float64]()).Float()), "%v is not from %v", value, limit)
	}
	return nil
}

func need(holds bool, format string, args ...any) error {
	if holds {
		return nil
	}
	return fmt.Errorf(format, args...)
}

func validateText(key, text string) error {
	switch key {
	case "action", "first_action", "actions":
		action, cause, _ := strings.Cut(text, "/")
		return need(slices.Contains(actions, action) && slices.Contains(causes(), cause),
			"%.40q is not an action and its cause, such as hold/fence; the actions are %s, and the causes %s", text, strings.Join(actions, ", "), strings.Join(causes(), ", "))
	case "commands", "sent key", string(IgnoreCommands):
		var command common.MAV_CMD
		isAll := key == "sent key" && text == everything || key == string(IgnoreCommands) && text == "all"
		return need(isAll || command.UnmarshalText([]byte("MAV_CMD_"+text)) == nil, "%.40q is not a MAVLink command, such as NAV_LAND", text)
	case "firmware_version":
		return need(Vehicle{Version: text}.PackedVersion() != 0, "%.40q is not a version such as 4.3.7", text)
	case "drop":
		_, known := MessageID(text)
		return need(known || text == "all", "%.40q is not all or a MAVLink message, such as GPS_RAW_INT", text)
	case "heard key", "logged key", "last_heard", "last_logged", "matching":
		_, err := regexp.Compile(text)
		return err
	}
	allowed, limited := choices[key]
	return need(!limited || slices.Contains(allowed, text), "%.40q is not one of %s", text, strings.Join(allowed, ", "))
}

// MessageID returns the id of a message such as GPS_RAW_INT.
func MessageID(name string) (id uint32, known bool) {
	typeName := "Message" + strings.ReplaceAll(name, "_", "")
	for _, m := range ardupilotmega.Dialect.Messages {
		if strings.EqualFold(reflect.TypeOf(m).Elem().Name(), typeName) {
			return m.GetID(), true
		}
	}
	return 0, false
}

func (z Zone) validate() error {
	shapes := 0
	for _, given := range []bool{z.Box != nil, z.Polygon != nil, z.RadiusM > 0} {
		if given {
			shapes++
		}
	}
	corners := z.Shape().Polygon
	switch {
	case shapes != 1:
		return errors.New("a zone needs one of box, polygon and radius_m")
	case z.Box != nil && (z.Box.South >= z.Box.North || z.Box.West >= z.Box.East):
		return errors.New("a box's south must be less than its north, and its west less than its east")
	case z.Polygon != nil && (len(corners) < 3 || len(slices.Compact(append(corners, corners[0]))) <= len(corners)):
		return errors.New("a polygon needs three or more corners, each given once")
	case (z.FloorM > 0 || z.CeilingM > 0 || z.Expired) && (!z.InFile || !z.KeepOut):
		return errors.New("heights and dates need keep_out and in_file")
	}
	return need(z.CeilingM == 0 || z.CeilingM > z.FloorM, "ceiling_m must be above floor_m")
}

func (a Act) validate() error {
	if slices.ContainsFunc(a.Fence, func(z Zone) bool { return z.InFile }) {
		return errors.New("a zone that is uploaded cannot be in_file")
	}
	return need(a.Kind != UploadMission || len(a.Points) > 0, "upload_mission needs a point")
}

func (s Step) validate() error {
	if !s.When.IsZero() {
		return nil
	}
	return cmp.Or(
		need(s.Within == 0, "within limits a wait, and there is no when"),
		need(s.Throughout.IsZero() || s.At+s.After > 0, "throughout is checked during a wait, and there is no at, after or when"),
	)
}

// checkDistances refuses a distance to a fence or a no-land area in a scenario that has none. It would be
// infinite, so any "over" check would pass.
func (d document) checkDistances() (measure string, err error) {
	fence, checks := d.Fence, []Check{d.Expect}
	for _, step := range d.Steps {
		checks = append(checks, step.When, step.Throughout, step.Expect)
		for _, act := range step.Do {
			fence = slices.Concat(fence, act.Fence)
		}
	}
	isWanted := func(measure string) bool {
		_, agreed := d.Agree[measure]
		return agreed || slices.ContainsFunc(checks, func(c Check) bool { _, has := c.Measures[measure]; return has })
	}
	if isWanted(closest) && len(fence) == 0 {
		return closest, errors.New("there is no fence in the scenario to measure to")
	}
	return noLandDistance, need(!isWanted(noLandDistance) || len(d.NoLand) > 0, "there is no no_land area in the scenario to measure to")
}

// checkWhole applies the rules that span keys.
func (s Scenario) checkWhole() error {
	const roundingKg = 1e-6
	switch {
	case s.Title == "" || strings.ContainsFunc(s.Title, unicode.IsControl):
		return errors.New("a scenario needs a title of one line")
	case len(s.Mission) == 0:
		return errors.New("a scenario needs a mission or a plan")
	case s.LandsAt != nil && len(s.LandingSequence) > 0:
		return errors.New("the mission ends with either lands_at or landing_sequence, not both")
	case s.DroppedKg() > max(s.Vehicle.PayloadKg, 0)+roundingKg:
		return errors.New("the mission's drop_kg add up to more than vehicle.payload_kg")
	case len(s.Hills) > 0 && len(s.Terrain) > 0:
		return errors.New("the ground is either hills or terrain, not both")
	case s.HillsKnown && len(s.Hills) == 0:
		return errors.New("hills_known needs hills")
	}
	named, waits := map[string]bool{"": true}, time.Duration(0)
	for i, step := range s.Steps {
		known := named[step.When.Since] && named[step.Throughout.Since]
		named[step.Name] = true
		if !known || !named[step.Expect.Since] {
			return fmt.Errorf("step %d: since names no earlier step", i+1)
		}
		if waits = max(waits, step.At) + step.After + step.Within; waits > maxFlightTime {
			return fmt.Errorf("step %d: the waits add up to more than the limit of %v", i+1, maxFlightTime)
		}
	}
	return cmp.Or(need(named[s.Expect.Since], "expect: since names no step"), s.checkParams())
}
