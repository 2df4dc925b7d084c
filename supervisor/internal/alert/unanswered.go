package alert

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// A hold says this long beforehand that it will become a return.
const holdWarningTime = 10 * time.Second

// Unanswered announces each new cause that we are not acting on. The pilot must hear of it even after a
// takeover or during a latched action.
func (a *Announcer) Unanswered(now time.Duration, causes cause.Set, responses *cause.Responses, voice Voice) {
	a.told &= causes
	for c := range (causes &^ a.told).All() {
		action := cmp.Or(responses.To(c), c.Action()) // a danger that the tree ignores is announced too
		if action < cause.Hold || c == cause.OutsideFence {
			continue
		}
		if now-a.toldAt[c] >= repeatPeriod {
			words := c.Words()
			a.Say(Critical, c, strings.ToUpper(words[:1])+words[1:]+": "+phrases[action][voice])
		}
		a.noteTold(now, c)
	}
}

// Outside says how far outside the fence or over the ceiling the aircraft is, for as long as it is.
func (a *Announcer) Outside(now time.Duration, besideM, aboveM float64) {
	if besideM <= 0 && aboveM <= 0 || now-a.toldAt[cause.OutsideFence] < repeatPeriod {
		return
	}
	a.noteTold(now, cause.OutsideFence)
	switch {
	case besideM > 0:
		a.Say(Critical, cause.OutsideFence, fmt.Sprintf("Outside the fence by %.0f m", math.Ceil(besideM)))
	default:
		a.Say(Critical, cause.Ceiling, fmt.Sprintf("Over the ceiling by %.0f m", math.Ceil(aboveM)))
	}
}

// HoldCountdown warns once before a hold becomes a return. A pause that changes nothing cannot
// always be seen, and a pilot who has answered in that way must not be surprised.
func (a *Announcer) HoldCountdown(left time.Duration, waiting bool, next cause.Action) {
	due := waiting && left <= holdWarningTime
	if due && !a.holdWarned && left > 0 {
		a.Say(Warning, cause.HoldUnanswered, fmt.Sprintf("Holding: %s in %.0f s unless you take over", phrases[next][Doing], left.Seconds()))
	}
	a.holdWarned = due
}

func (a *Announcer) noteTold(now time.Duration, c cause.Cause) {
	a.told.Put(c, true)
	a.toldAt[c] = now
}
