// Package debrief watches a core go through a log, and keeps the figures of each flight in it. What it
// keeps of a flight is bounded, however long that is.
package debrief

import (
	"math"
	"time"

	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// Flight is one arming in which the aircraft took off. Times are in seconds from the start of the log.
type Flight struct {
	Date      time.Time  `json:"date,omitzero"` // of the take-off, by GNSS
	TakeOffT  web.Number `json:"take_off_t"`
	EndT      web.Number `json:"end_t"`
	AirborneS web.Number `json:"airborne_s"`
	FarthestM web.Number `json:"farthest_m"`
	HighestM  web.Number `json:"highest_m"`
	// EndsInAir says that the log stops at EndT with no landing, as it does in a crash or a brownout.
	EndsInAir bool `json:"ends_in_air"`

	// The least of each margin, and when it was.
	EnergyMarginS web.Number `json:"energy_margin_s"`
	EnergyMarginT web.Number `json:"energy_margin_t"`
	FenceM        web.Number `json:"fence_m"` // to a boundary or a ceiling; negative outside
	FenceT        web.Number `json:"fence_t"`
	GroundM       web.Number `json:"ground_m"`
	GroundT       web.Number `json:"ground_t"`
	// FenceIsCeiling says that FenceM is to a ceiling.
	FenceIsCeiling bool `json:"fence_is_ceiling"`
	// CeilingFromHome says that a ceiling above ground was measured from home, for lack of terrain.
	CeilingFromHome bool `json:"ceiling_from_home"`
	// OldFirmware says that the aircraft would only have been observed, whatever Actions has.
	OldFirmware bool `json:"old_firmware"`

	// Supervised is false for an airframe that is not a multicopter, of which nothing is judged.
	Supervised   bool     `json:"supervised"`
	NotJudged    []string `json:"not_judged"`
	PartlyJudged []string `json:"partly_judged"`

	Actions   []Action   `json:"actions"`
	Modes     []Mode     `json:"modes"`
	Failsafes []Failsafe `json:"failsafes"`
	// Unlisted counts the entries that those lists had no room for.
	Unlisted int `json:"unlisted,omitempty"`

	Battery Battery `json:"battery"`
	// HardestStop is of any kind. LongestHold is the stop in a hold that most outran its prediction.
	HardestStop *Stop `json:"hardest_stop,omitempty"`
	LongestHold *Stop `json:"longest_hold,omitempty"`
}

// Action is a choice of the tree other than continue.
type Action struct {
	T      web.Number `json:"t"`
	UntilT web.Number `json:"until_t"`
	Action string     `json:"action"`
	Cause  string     `json:"cause"`
	Text   string     `json:"text"`

	Severity cause.Action `json:"-"`
}

// Mode is a flight mode that the aircraft really entered.
type Mode struct {
	T    web.Number `json:"t"`
	Mode string     `json:"mode"`
	// By is "failsafe" or "supervisor". It is empty for the pilot, a program or the mission, which a log does not tell apart.
	By string `json:"by,omitempty"`
}

// Worst returns the first of the flight's most severe actions, or nil.
func (f *Flight) Worst() (worst *Action) {
	for i := range f.Actions {
		if worst == nil || f.Actions[i].Severity > worst.Severity {
			worst = &f.Actions[i]
		}
	}
	return worst
}

// Unknown is a figure that the log does not give.
var Unknown = web.Number(math.NaN())

// lower keeps the least known value, with its time, and reports whether that is this one.
func lower(least, at *web.Number, value, t web.Number) bool {
	isLeast := value.Known() && !(*least <= value)
	if isLeast {
		*least, *at = value, t
	}
	return isLeast
}

// greater passes over a value that is unknown.
func greater(a, b web.Number) web.Number {
	if b.Known() && !(a >= b) {
		return b
	}
	return a
}
