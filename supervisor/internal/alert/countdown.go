package alert

import (
	"fmt"

	"github.com/flightwarden/flightwarden/supervisor/internal/cause"
)

// countdown is how many of its marks have been announced.
type countdown int

// passes reports whether the time left has just come down to one of the marks. A mark is re-armed if the time
// grows again, as on a leg towards home.
func (c *countdown) passes(leftS float64, marksS ...float64) bool {
	const wonBackS = 30
	var passed countdown
	for int(passed) < len(marksS) && leftS <= marksS[passed] {
		passed++
	}
	switch {
	case passed > *c:
		*c = passed
		return true
	case *c > 0 && leftS > marksS[*c-1]+wonBackS:
		*c--
	}
	return false
}

// Countdown warns at 60 s and 20 s before we turn back.
func (a *Announcer) Countdown(turnBackS float64, voice Voice) {
	if turnBackS > 0 && a.turnBack.passes(turnBackS, 60, 20) {
		verb := [...]string{Doing: "turning back", Would: "would turn back", Advising: "turn back"}[voice]
		a.Say(Warning, cause.Energy, fmt.Sprintf("Energy: %s in %.0f s", verb, turnBackS))
	}
}

// NoReturn warns at 60 s and 20 s before home is left beyond the energy margin, and when it is.
func (a *Announcer) NoReturn(leftS float64, base string) {
	switch {
	case !a.noReturn.passes(leftS, 60, 20, 0):
	case leftS > 0:
		a.Say(Warning, cause.Energy, fmt.Sprintf("Point of no return in %.0f s", leftS))
	default:
		a.Say(Warning, cause.Energy, "Past the point of no return: on to "+base)
	}
}
