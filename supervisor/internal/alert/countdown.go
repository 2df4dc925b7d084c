package alert

import (
	"fmt"
	"time"

	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// countdown announces each of its marks once.
type countdown struct {
	announced int
	nearAt    time.Duration // when the time left was last near the latest mark announced
}

// passes reports whether the time left has just come down to one of the marks. A mark is re-armed if the time
// grows again and stays so, as on a leg towards home. A turn or a climb alone makes it leap for a moment.
func (c *countdown) passes(now time.Duration, leftS float64, marksS ...float64) bool {
	const wonBackS, steadyTime = 30, 15 * time.Second
	passed := 0
	for passed < len(marksS) && leftS <= marksS[passed] {
		passed++
	}
	switch {
	case passed > c.announced:
		c.announced, c.nearAt = passed, now
		return true
	case c.announced == 0 || !(leftS > marksS[c.announced-1]+wonBackS):
		c.nearAt = now
	case now-c.nearAt >= steadyTime:
		c.announced--
	}
	return false
}

// Countdown warns at 60 s and 20 s before we turn back.
func (a *Announcer) Countdown(now time.Duration, turnBackS float64, voice Voice) {
	if turnBackS > 0 && a.turnBack.passes(now, turnBackS, 60, 20) {
		verb := [...]string{Doing: "turning back", Would: "would turn back", Advising: "turn back"}[voice]
		a.Say(Warning, cause.Energy, fmt.Sprintf("Energy: %s in %.0f s", verb, turnBackS))
	}
}

// NoReturn warns at 60 s and 20 s before home is left beyond the energy margin, and when it is.
func (a *Announcer) NoReturn(now time.Duration, leftS float64, base string) {
	switch {
	case !a.noReturn.passes(now, leftS, 60, 20, 0):
	case leftS > 0:
		a.Say(Warning, cause.Energy, fmt.Sprintf("Point of no return in %.0f s", leftS))
	default:
		a.Say(Warning, cause.Energy, "Past the point of no return: on to "+base)
	}
}
