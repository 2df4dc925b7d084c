package replay

import (
	"encoding/json"
	"io"

	"github.com/flightwarden/flightwarden/supervisor/internal/core"
)

// Another release may see the same danger a moment sooner or later.
const sameActionS = 1

// differentAction returns the first action of a replay that is not the flight's, or nil. Another release sends other
// bytes from its first step, and that difference would hide this one.
func differentAction(decisions io.Reader, replayed []core.Event, untilS float64) *Difference {
	var flown core.Event
	for decoder := json.NewDecoder(decisions); decoder.Decode(&flown) == nil && flown.T <= untilS; flown = (core.Event{}) {
		switch {
		case flown.Kind != core.KindAction:
		case len(replayed) == 0 || replayed[0].T > flown.T+sameActionS:
			return &Difference{T: flown.T, Flown: &flown}
		case replayed[0].T < flown.T-sameActionS:
			return &Difference{T: replayed[0].T, Replayed: &replayed[0]}
		case replayed[0].Action != flown.Action || replayed[0].Cause != flown.Cause:
			return &Difference{T: flown.T, Flown: &flown, Replayed: &replayed[0]}
		default:
			replayed = replayed[1:]
		}
	}
	if len(replayed) > 0 {
		return &Difference{T: replayed[0].T, Replayed: &replayed[0]}
	}
	return nil
}
